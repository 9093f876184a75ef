"""Speed and damage bonus: from a group's performance chart, or as typed."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from rules.android.design import Design, Document, PerformanceRow
from rules.android.engine.catalogue import with_listed_figures
from rules.android.engine.items import fitted_weight, total_weight
from rules.android.rulebook import Book
from rules.fields import MAX_AMOUNT
from rules.result import Figure, Problem, fix
from rules.schema.edits import Edit
from rules.wording import number, plain_number, signed

FROM_CHART = "Typed from the performance chart"


def chart_of(document: Document) -> list[PerformanceRow]:
    """Return the rows of the homebrew performance chart, lightest first."""
    return sorted(document.house_rules.homebrew.performance, key=lambda row: row.up_to)


def row_for(weight: Decimal, chart: Sequence[PerformanceRow]) -> PerformanceRow | None:
    """Return the chart's first row that covers this weight, or None if it is too heavy for all."""
    return next((row for row in chart if weight <= row.up_to), None)


def overload_reason(document: Document) -> str:
    """Return why its load stops it from moving, or "" if it can move."""
    design, chart = document.design, chart_of(document)
    weight = total_weight(design)
    if weight > design.body.payload:
        return f"A total weight of {number(weight)} is past its payload of {number(design.body.payload)}"
    if chart and weight > chart[-1].up_to:
        return f"A total weight of {number(weight)} is past the chart’s last row, {number(chart[-1].up_to)}"
    return ""


def with_table_figures(document: Document, book: Book) -> Document:
    """Return the Document with every figure that the weapon table, homebrew or the chart gives written in."""
    document = with_listed_figures(document, book)
    design, chart = document.design, chart_of(document)
    if not chart:
        return document
    row = row_for(total_weight(design), chart)
    speed = row.speed if row and not overload_reason(document) else 0
    figures = {"speed": speed, "damage_bonus": _bonus_row(design, chart).damage_bonus}
    return document.model_copy(update={"design": design.model_copy(update=figures)})


def speed_figure(document: Document) -> Figure:
    design, chart = document.design, chart_of(document)
    value, weight = f"{design.speed:,} cm", total_weight(design)
    if not chart:
        return _typed_figure("Speed", value, design)
    row, reason = row_for(weight, chart), overload_reason(document)
    formula = _row_formula(row, f"a total weight of {number(weight)}") if row and not reason else reason
    return Figure("Speed", value, formula, "performance", "house")


def damage_bonus_figure(document: Document) -> Figure:
    design, chart = document.design, chart_of(document)
    if not chart:
        return _typed_figure("Damage bonus", signed(design.damage_bonus), design)
    weight = f"a weight of {number(fitted_weight(design))} without carried items"
    formula = _row_formula(_bonus_row(design, chart), weight)
    return Figure("Damage bonus", signed(design.damage_bonus), formula, "performance", "house")


def performance_problems(document: Document) -> Iterator[Problem]:
    """Yield a problem if its weight is past the chart, or has changed since its speed was typed."""
    design, chart = document.design, chart_of(document)
    weight, then = total_weight(design), design.typed_at_weight
    if chart and chart[-1].up_to < weight <= design.body.payload:
        message = f"{overload_reason(document)}, so it cannot move. Shed {number(weight - chart[-1].up_to)}."
        yield Problem("past-chart", "warning", "items", message, "performance")
    if not chart and then is not None and plain_number(then) != plain_number(weight):
        message = (
            f"Speed and damage bonus were typed for a total weight of {number(then)}, and it now weighs "
            f"{number(weight)}. Read them from the chart again."
        )
        mend = fix("They still hold", Edit("set", "design.typed_at_weight", plain_number(weight)))
        yield Problem("weight-changed", "note", "speed", message, "performance", mend if weight <= MAX_AMOUNT else None)


def _bonus_row(design: Design, chart: Sequence[PerformanceRow]) -> PerformanceRow:
    """Return the row that gives the damage bonus, for which carried items do not count."""
    return row_for(fitted_weight(design), chart) or chart[-1]


def _row_formula(row: PerformanceRow, weight: str) -> str:
    return f"The group’s chart: {row.name}, up to {number(row.up_to)}, for {weight}"


def _typed_figure(label: str, value: str, design: Design) -> Figure:
    """Return a figure that no chart gives: typed, or assumed while it is still the default."""
    field, then = label.lower().replace(" ", "_"), design.typed_at_weight
    if getattr(design, field) == Design.model_fields[field].default and then is None:
        return Figure(label, value, "The default, until the chart’s figure is typed", "performance", "assumed")
    formula = FROM_CHART if then is None else f"{FROM_CHART}, for a total weight of {number(then)}"
    return Figure(label, value, formula, "performance", "typed")
