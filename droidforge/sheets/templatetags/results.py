"""Draws the parts of a Result, for the builder's panel, the sheet and every other page."""

from functools import cache, lru_cache
from typing import Any

from django import template
from django.contrib.staticfiles import finders
from django.template.loader import get_template, render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from droidforge.sheets.choices import house_rules_in_force
from droidforge.sheets.ledger import ORIGINS, itemised
from droidforge.sheets.schematic import schematic
from rules.result import Block, Figure, Meter, Result
from rules.system import AnySystem
from rules.wording import amount

register = template.Library()
register.simple_tag(schematic, name="schematic")
register.filter("house_rules", house_rules_in_force)

# Longer entries hold users' notes, which would make the cache's size unbounded in bytes.
LONGEST_CACHED = 500
SHORT_LABEL, SHORT_VALUE = 22, 5


@register.inclusion_tag("sheets/ledger.html")
def ledger(result: Result, system: AnySystem, unfolded: bool = False) -> dict[str, Any]:
    accounts = []
    for account, entries in itemised(result):
        lines = [
            _explained(
                system,
                Figure(line.label, amount(line.amount, account.unit), line.formula, line.rule, line.origin),
                unfolded,
            )
            for line in entries
        ]
        total = amount(result.totals[account.total], account.unit)
        accounts.append({"label": account.label, "total": total, "lines": mark_safe("".join(lines))})
    return {"accounts": accounts}


@register.simple_tag
def figures(block: Block, system: AnySystem) -> SafeString:
    entries = mark_safe("".join([_explained(system, figure, False) for figure in block.figures]))
    return format_html('<div class="figures {}">{}</div>', block.style, entries)


@register.simple_tag
def stat_block(result: Result, system: AnySystem, prose: bool = False) -> SafeString:
    """The blocks that a player looks up in play; or, with `prose`, the rest, which are read once."""
    blocks = [each for each in result.stat_block if prose == (each.style == "notes" and not each.essential)]
    return format_html_join(
        "",
        '<section class="block {}{}"><h2 class="ruled">{}</h2>{}</section>',
        ((each.style, " short" if _has_short_rows(each) else "", each.title, figures(each, system)) for each in blocks),
    )


@register.inclusion_tag("sheets/meter.html")
def meter(meter: Meter) -> dict[str, Any]:
    scale = max(meter.used, meter.limit) or 1
    return {"meter": meter, "used": f"{max(meter.used, 0) / scale:.1%}", "limit": f"{meter.limit / scale:.1%}"}


@register.inclusion_tag("sheets/spending.html")
def spending(result: Result) -> dict[str, Any]:
    sections: dict[str, int] = {}
    for line in result.ledger:
        if line.adds_to == "cost" and line.amount > 0:
            sections[line.section] = sections.get(line.section, 0) + line.amount
    whole, start, slices = sum(sections.values()), 0, []
    for index, (section, cost) in enumerate(sections.items()):
        slices.append(
            (section, f"tone-{index % 5}", f"{start / whole:.1%}", f"{cost / whole:.1%}", f"{cost / whole:.0%}")
        )
        start += cost
    return {"slices": slices}


@register.simple_tag
@lru_cache(maxsize=512)
def rule_link(system: AnySystem, slug: str) -> str:
    """To the rules reference, in a tab of its own so that a builder stays as it is."""
    rule = system.book.rules.get(slug)
    if rule is None:
        return ""
    address = reverse("system-rules", args=[system.slug])
    return format_html('<a class="rule" href="{}#rule-{}" target="rules">Rule: {}</a>', address, slug, rule.name)


@register.filter
def icons(names: tuple[str, ...]) -> SafeString:
    """Decoration beside words that say the same."""
    return format_html_join(
        "",
        '<svg class="icon icon-{1}" aria-hidden="true"><use href="{0}#{1}"/></svg>',
        ((_sprite(system), symbol) for system, _, symbol in (name.partition("/") for name in names)),
    )


@register.simple_tag
@cache
def system_style(system: AnySystem) -> str:
    """The game's own stylesheet, if it has one."""
    path = f"systems/{system.slug}/style.css"
    return format_html('<link rel="stylesheet" href="{}">', static(path)) if finders.find(path) else ""


@register.filter
@cache
def own(system: AnySystem, name: str) -> str | None:
    """The game's own template of this name, if it has one."""
    path = f"systems/{system.slug}/{name}.html"
    try:
        get_template(path)
    except template.TemplateDoesNotExist:
        return None
    return path


def _has_short_rows(block: Block) -> bool:
    """Whether they fit side by side."""
    short = (len(each.label) <= SHORT_LABEL and len(each.value) <= SHORT_VALUE for each in block.figures)
    return block.style == "rows" and all(short)


@cache
def _sprite(system_slug: str) -> str:
    return static(f"systems/{system_slug}/icons.svg")


def _explained(system: AnySystem, figure: Figure, unfolded: bool) -> SafeString:
    """Few figures change from one live update to the next, so each is drawn once."""
    draw = _draw_cached if len(figure.value) < LONGEST_CACHED else _draw
    return draw(system, figure, unfolded)


def _draw(system: AnySystem, figure: Figure, unfolded: bool) -> SafeString:
    context = {
        "figure": figure,
        "origin": ORIGINS.get(figure.origin),
        "rule": system.book.rules.get(figure.rule),
        "system": system,
        "unfolded": unfolded,
    }
    return render_to_string("sheets/figure.html", context)


_draw_cached = lru_cache(maxsize=768)(_draw)
