"""The tags that a game's form is written with. Each needs a `Controls` in the context, as `controls`."""

import re
from collections.abc import Sequence
from zlib import crc32

from django import template
from django.template import Context
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from droidforge.builder.controls import Controls
from droidforge.builder.markup import Control, draw
from droidforge.builder.offers import Offer

register = template.Library()

_PRICE = re.compile(r'<span class="(?:price|money)">([^<]*)</span>')


@register.simple_tag(takes_context=True)
def control(
    context: Context,
    path: str,
    style: str = "",
    priced: bool = True,
    label: str | None = None,
    usual: int | None = None,
) -> SafeString:
    """Any declared field. `style` is "plain", "chips", or a stepper's step. `priced=False` leaves out the previews."""
    controls: Controls = context["controls"]
    return controls.draw(path, *controls.find(path), priced=priced, style=style, label=label, usual=usual)


@register.simple_tag(takes_context=True)
def fields(context: Context, path: str, style: str = "", priced: bool = True) -> SafeString:
    """A group's controls with nothing around them."""
    controls: Controls = context["controls"]
    return controls.fields(path, *controls.find(path), priced=priced, style=style)


@register.simple_block_tag(takes_context=True)
def row(context: Context, content: str, path: str, title: str, note: str = "") -> SafeString:
    """One row of a list, with its problems and a button that removes it."""
    controls: Controls = context["controls"]
    return controls.row(path, title, mark_safe(content.strip()), note=note)


@register.simple_tag(takes_context=True)
def offers(context: Context, offered: Sequence[Offer], label: str = "", help: str = "") -> SafeString:
    controls: Controls = context["controls"]
    return controls.offers(offered, label, help)


@register.simple_tag(takes_context=True)
def problems(context: Context, path: str) -> SafeString:
    """The problems of a field that is not drawn as one control."""
    return draw(Control("place", path, remarks=context["controls"].remarks.get(path, ())))


@register.simple_block_tag(takes_context=True)
def region(context: Context, content: str, name: str, title: str = "", folded: bool | None = None) -> SafeString:
    """A part of the page that a live update sends only if the browser's copy differs.

    With a title it is a section of the form; with `folded` too, one that opens and shuts. A region is never inside
    another, and is always on the page, if only empty.
    """
    mark = f"{name}:{crc32(content.encode(errors='replace')):x}"
    drawn = context.get("drawn") or ()
    if mark in drawn:
        return SafeString()
    pieces = _PRICE.split(content)
    if prices := pieces[1::2]:
        # A second mark leaves the prices out. Most changes move nothing else in a long catalogue.
        unpriced = f"{name}~{crc32('<>'.join(pieces[::2]).encode(errors='replace')):x}"
        mark = f"{mark} {unpriced}"
        if unpriced in drawn:
            listed = "</b><b>".join(prices)
            return mark_safe(f'<div id="region-{name}" data-mark="{mark}" data-prices><b>{listed}</b></div>')
    attributes, heading = f'id="region-{name}" data-mark="{mark}"', f"<h2>{escape(title)}</h2>" if title else ""
    if folded is None:
        return mark_safe(f'<div {attributes} class="{"step" if title else "region"}">{heading}{content}</div>')
    state = "" if folded else " open"
    return mark_safe(f'<details {attributes} class="step"{state}><summary>{heading}</summary>{content}</details>')


@register.filter
def is_empty(value: object) -> bool:
    return not value
