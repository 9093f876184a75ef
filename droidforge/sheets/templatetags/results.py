"""Draws the parts of a Result, for the builder's panel, the sheet and every other page.

A live update draws these often, so each tag hands its template plain dicts of ready text, and no row is an include.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django import template
from django.contrib.staticfiles import finders
from django.template.loader import get_template, render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import mark_safe

from droidforge.sheets.display import stat_block as layout
from droidforge.sheets.display.choices import house_rules_in_force
from droidforge.sheets.display.footnotes import FOOTNOTES, SOURCES, footnotes_of, sign_of
from droidforge.sheets.display.ledger import lines_by_account, spent_by_section
from droidforge.sheets.display.table_width import width_class
from rules.result import Block, Figure, Meter, Origin, Result
from rules.system import AnySystem
from rules.wording import amount

register = template.Library()
register.filter("house_rules", house_rules_in_force)

# In characters: the rows that fit three or two abreast, and the running text that is kept on one line.
SHORT_LABEL, SHORT_VALUE, MEDIUM_ROW, BRIEF = 22, 3, 30, 32
TONES = 5
NUMBER_RANGE = re.compile(r"\d[\d,]{0,8}–[\d,]{0,8}\d")

Context = dict[str, Any]


@register.inclusion_tag("sheets/ledger.html")
def ledger(result: Result, system: AnySystem, unfolded: bool = False) -> Context:
    """Draw the itemised bill, with a total for each account."""
    accounts = []
    for account, lines in lines_by_account(result):
        entries = [Figure(e.label, amount(e.amount, account.unit), e.formula, e.rule, e.origin) for e in lines]
        total = amount(result.totals[account.total], account.unit)
        accounts.append((account.label, total, _rows(entries, system)))
    return {"accounts": accounts, "unfolded": unfolded, "rules_page": _rules_page(system)}


@register.inclusion_tag("sheets/figures.html")
def figures(block: Block, system: AnySystem) -> Context:
    """Draw one block, for a page that draws the title itself."""
    return {"part": _part(block, system, "rules"), "rules_page": _rules_page(system)}


@register.inclusion_tag("sheets/figures.html")
def headline(result: Result, system: AnySystem) -> Context:
    """Draw the Result's leading figures."""
    return {"part": {"style": "headline", "rows": _rows(result.headline, system)}, "rules_page": _rules_page(system)}


@register.inclusion_tag("sheets/stat_block.html")
def stat_block(result: Result, system: AnySystem, prose: bool = False) -> Context:
    """Draw the blocks that a player looks up in play; or, with `prose`, the reminders and records."""
    return _sections(layout.aside_blocks(result) if prose else layout.leading_blocks(result), system)


@register.inclusion_tag("sheets/stat_block.html")
def short_stat_block(result: Result, system: AnySystem) -> Context:
    """Draw the stat block without what `folds` draws."""
    return _sections(layout.unfolded_blocks(result), system)


@register.inclusion_tag("sheets/folds.html")
def folds(result: Result, system: AnySystem) -> Context:
    """Draw what a player seldom needs, each block in a closed fold."""
    parts = [_part(block, system, layout.shared_origin(block)) for block in layout.folded_blocks(result)]
    return {"parts": parts, "rules_page": _rules_page(system)}


@register.inclusion_tag("sheets/card_blocks.html")
def card_figures(blocks: Iterable[Block], system: AnySystem) -> Context:
    return {"parts": [_part(block, system, layout.shared_origin(block)) for block in blocks]}


@register.inclusion_tag("sheets/tracks.html")
def tracks(result: Result) -> Context:
    """Draw the boxes in which damage and other tracks are ticked off on paper."""
    return {"tracks": layout.boxes_of(result)}


@register.inclusion_tag("sheets/footnotes.html")
def footnotes(result: Result) -> Context:
    """Draw the key to the footnote marks. A page that shows figures has this once."""
    in_blocks = (figure for block in result.stat_block for figure in block.figures)
    return {"footnotes": footnotes_of([*result.headline, *in_blocks, *result.ledger])}


@register.inclusion_tag("sheets/meter.html", takes_context=True)
def meter(context: template.Context, meter: Meter) -> Context:
    """Draw a meter. It links to its rule on a page that has a `system`."""
    scale = max(meter.used, meter.limit) or 1
    widths = {"used": f"{max(meter.used, 0) / scale:.1%}", "limit": f"{max(meter.limit, 0) / scale:.1%}"}
    system = context.get("system")
    return {"meter": meter, **widths, **(rule_link(system, meter.rule) if system else {"rule": None})}


@register.inclusion_tag("sheets/spending.html")
def spending(result: Result) -> Context:
    """Draw a bar of each section's share of the cost."""
    sections = spent_by_section(result)
    whole, start, slices = sum(sections.values()), 0, []
    for index, (section, cost) in enumerate(sections.items()):
        share = cost / whole
        percent = f"{share:.0%}" if share >= 0.01 else "under 1%"
        slices.append((section, f"tone-{index % TONES}", f"{start / whole:.1%}", f"{share:.1%}", percent))
        start += cost
    return {"slices": slices}


@register.inclusion_tag("sheets/rule_link.html")
def rule_link(system: AnySystem, slug: str) -> Context:
    """Draw a link to a rule. It opens in a tab of its own, so that a builder stays as it is."""
    rule = system.book.rules.get(slug)
    return {"rule": rule, "rules_page": rule and _rules_page(system)}


@register.filter
def icons(names: tuple[str, ...]) -> str:
    """Draw icons, as decoration beside words that say the same."""
    return render_to_string("sheets/icons.html", {"icons": _icons(names)}) if names else ""


@register.filter
def whole_ranges(text: str) -> str:
    """Escape the text, and keep each range such as 21–24 on one line. Browsers would break it at the dash."""
    return mark_safe(NUMBER_RANGE.sub(r'<span class="range">\g<0></span>', escape(text)))


@register.filter
def footnote(figure: Figure) -> str:
    """Return a figure's footnote mark, or ""."""
    return sign_of(figure.origin)


@register.inclusion_tag("sheets/system_style.html")
def system_style(system: AnySystem) -> Context:
    """Link the game's own stylesheet, if it has one."""
    path = f"systems/{system.slug}/style.css"
    return {"path": path if finders.find(path) else None}


@register.filter
def own(system: AnySystem, name: str) -> str | None:
    """Return the path of the game's own template of this name, or None if it has none."""
    path = f"systems/{system.slug}/{name}.html"
    try:
        get_template(path)
    except template.TemplateDoesNotExist:
        return None
    return path


def _rules_page(system: AnySystem) -> str:
    return reverse("system-rules", args=[system.slug])


def _sections(blocks: list[Block], system: AnySystem) -> Context:
    """Return the blocks as the templates take them, grouped under the headings that they share."""
    sections = [
        (section, [_part(block, system, layout.shared_origin(block)) for block in neighbours])
        for section, neighbours in groupby(blocks, lambda block: block.section)
    ]
    return {"sections": sections, "rules_page": _rules_page(system)}


def _part(block: Block, system: AnySystem, marked: Origin) -> Context:
    """Return a block as the templates take it. `marked` is the origin whose footnote mark is on the title."""
    block = layout.without_empty_columns(block)
    return {
        "title": block.title,
        "style": block.style,
        "width": _row_width(block) if block.style == "rows" else "",
        "table_width": width_class(block) if block.style == "table" else "",
        "columns": block.columns,
        "mark": FOOTNOTES.get(marked),
        "rows": _rows(block.figures, system, marked, block.columns),
    }


def _row_width(block: Block) -> str:
    """Return the CSS class that says how many of a block's rows fit abreast."""
    if all(len(each.label) <= SHORT_LABEL and len(each.value) <= SHORT_VALUE for each in block.figures):
        return "short"
    return "medium" if all(len(each.label + each.value) <= MEDIUM_ROW for each in block.figures) else ""


def _rows(
    figures: Iterable[Figure], system: AnySystem, marked: Origin = "rules", columns: tuple[str, ...] = ()
) -> list[Context]:
    """Return each figure as a dict for the templates. One whose origin is `marked` gets no footnote mark."""
    rows = []
    for figure in figures:
        rule = system.book.rules.get(figure.rule)
        rows.append(
            {
                "label": figure.label,
                "value": figure.value,
                "formula": figure.formula,
                "mark": None if figure.origin == marked else FOOTNOTES.get(figure.origin),
                "icons": _icons(figure.icons),
                "cells": [
                    (name, cell.text, _icons(cell.icons)) for name, cell in zip(columns[1:], figure.cells, strict=False)
                ],
                "brief": " brief" if len(figure.label) + len(figure.value) <= BRIEF else "",
                "source": SOURCES.get(figure.origin, ""),
                "opens": bool(rule or figure.formula or figure.origin in SOURCES),
                "rule": rule and rule.slug,
                "rule_name": rule and rule.name,
                "rule_text": rule and rule.description,
                "ruling": rule and rule.ruling,
            }
        )
    return rows


def _icons(names: tuple[str, ...]) -> list[tuple[str, str]]:
    """Return each icon's sprite address, and its id in that sprite."""
    if not names:
        return []
    pairs = [name.split("/") for name in names]
    sprites = {system: static(f"systems/{system}/icons.svg") for system in dict(pairs)}
    return [(sprites[system], symbol) for system, symbol in pairs]
