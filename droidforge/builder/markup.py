"""A control as a value, and its markup from `builder/controls.html`.

Rendering is the slow part of a live update, and little but prices changes from one to the next. So a control is
rendered once, as a stencil with gaps for its prices and inner controls, and is filled in each time.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from django.template.loader import get_template
from django.utils.safestring import SafeString

from droidforge.builder.offers import Offer
from rules.edits import Edit

# Longer controls hold users' notes, which would make the caches' size unbounded in bytes.
LONGEST_CACHED = 5000
# Users' text is escaped, so it is never taken for a gap.
_GAP = re.compile(r"<gap (\d+)>")

Edits = tuple[Edit, ...]


class Option(NamedTuple):
    value: str
    label: str
    note: str = ""
    # The change whose price is shown on it, if any is.
    priced: Edits = ()
    chosen: bool = False
    group: str = ""


class Remark(NamedTuple):
    severity: str
    message: str
    fix_label: str = ""
    fix_value: str = ""
    path: str = ""
    rule: str = ""


class Control(NamedTuple):
    partial: str
    path: str
    label: str = ""
    help: str = ""
    text: str = ""
    fault: str = ""
    remarks: tuple[Remark, ...] = ()
    button: str = ""
    placeholder: str = ""
    options: tuple[Option, ...] = ()
    # A group's, list's or row's controls, already drawn.
    inner: str = ""
    # For a flag, the change whose price is shown on it.
    priced: Edits = ()


class Stencil(NamedTuple):
    # Markup and gaps, turn about.
    pieces: list[str]
    # For each gap, a change to price or the markup that goes there.
    gaps: list[Edits | str]

    def filled(self, price_of: Callable[[Edits], str]) -> SafeString:
        pieces = self.pieces.copy()
        pieces[1::2] = [gap if isinstance(gap, str) else price_of(gap) for gap in self.gaps]
        return SafeString("".join(pieces))


def stencil(control: Control) -> Stencil:
    *head, options, inner, priced = control
    unpriced = tuple([(value, name, note, bool(edits), on, group) for value, name, note, edits, on, group in options])
    is_long = len(control.text) + sum([len(option.note) for option in options]) > LONGEST_CACHED
    pieces = (_render if is_long else _render_cached)(tuple(head), unpriced, bool(inner), bool(priced))
    fillings: list[Edits | str] = [inner, priced, *[option.priced for option in options]]
    return Stencil(pieces, [fillings[int(number)] for number in pieces[1::2]])


def draw(control: Control) -> SafeString:
    """One that shows no price."""
    return stencil(control).filled(lambda edits: "")


def offers_stencil(offers: Sequence[Offer], priced: bool, label: str, help: str) -> Stencil:
    """As a row of buttons or, given a label, folded into a catalogue."""
    is_long = sum([len(offer.note) for offer in offers]) > LONGEST_CACHED
    return (_offers if is_long else _offers_cached)(tuple(offers), priced, label, help)


def _offers(offers: tuple[Offer, ...], priced: bool, label: str, help: str) -> Stencil:
    options = tuple(Option(o.value, o.label, o.note, o.previewed if priced else (), group=o.group) for o in offers)
    return stencil(Control("catalogue" if label else "buttons", "", label, help, options=options))


def _render(head: tuple[Any, ...], options: Sequence[tuple[Any, ...]], inner: bool, priced: bool) -> list[str]:
    control = Control(*head)
    gapped = [
        _Gapped(value, name, note, _gap(number, has_price), chosen, group)
        for number, (value, name, note, has_price, chosen, group) in enumerate(options, 2)
    ]
    context = control._asdict() | {"options": gapped, "inner": _gap(0, inner), "price": _gap(1, priced)}
    if control.partial in ("map", "buttons", "catalogue"):
        # A long list seldom changes by more than one button, so each is rendered by itself.
        groups = groupby(gapped, lambda option: option.group)
        context["offers"] = [(name, SafeString("".join(map(_button, group)))) for name, group in groups]
    return _GAP.split(_partial(control.partial).render(context))


_offers_cached = lru_cache(maxsize=128)(_offers)
_render_cached = lru_cache(maxsize=768)(_render)


class _Gapped(NamedTuple):
    """An Option as the template sees it."""

    value: str
    label: str
    note: str
    price: str
    chosen: bool
    group: str


@lru_cache(maxsize=2048)
def _button(option: _Gapped) -> str:
    return _partial("offer").render({"option": option})  # type: ignore[no-any-return]


def _gap(number: int, wanted: bool) -> str:
    return SafeString(f"<gap {number}>") if wanted else ""


@cache
def _partial(name: str) -> Any:
    return get_template(f"builder/controls.html#{name}")
