"""A game's tables, read from the database and put into words. A new model shows up with no change here."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import Field
from django.utils.text import capfirst, slugify

from rules.rulebook import Rule
from rules.system import AnySystem
from rules.tables import RulesTable, Table
from rules.wording import number

NOTHING = "–"


class PrintedCell(NamedTuple):
    text: str
    numeric: bool


class PrintedRow(NamedTuple):
    slug: str
    name: str
    description: str
    cells: list[PrintedCell]


@dataclass(frozen=True)
class PrintedTable:
    model: type[Table]
    names: Mapping[str, str]

    @property
    def title(self) -> str:
        return capfirst(str(self.model._meta.verbose_name_plural))

    @property
    def anchor(self) -> str:
        return f"table-{slugify(self.title)}"

    def goes_with(self, rule: Rule) -> bool:
        """Say whether the rule uses this table, or has its name."""
        titles = rule.slug, f"{rule.slug}s", slugify(rule.name)
        return rule.slug in self.model.used_by or slugify(self.title) in titles

    @property
    def headings(self) -> list[PrintedCell]:
        return [PrintedCell(capfirst(str(column.verbose_name)), _is_numeric(column)) for column in self._columns]

    def rows(self) -> list[PrintedRow]:
        rows = self.model._default_manager.all()
        return [PrintedRow(row.slug, row.name, row.description, self._cells(row)) for row in rows]

    def _cells(self, row: Table) -> list[PrintedCell]:
        return [
            PrintedCell(_in_words(getattr(row, each.name), self.names), _is_numeric(each)) for each in self._columns
        ]

    @cached_property
    def _columns(self) -> list["Field[Any, Any]"]:
        shared = {column.name for column in Table._meta.fields}
        return [column for column in self.model._meta.fields if column.name not in shared]


def tables_of(system: AnySystem) -> list[PrintedTable]:
    names = system.book.names_by_slug()
    return [
        PrintedTable(model, names)
        for model in apps.get_app_config("rules").get_models()
        if model.__module__.startswith(f"rules.{system.slug}.")
        and issubclass(model, Table)
        and not issubclass(model, RulesTable)
    ]


def _in_words(value: object, names: Mapping[str, str]) -> str:
    """Return a stored value as text for a table's cell, with names in place of slugs."""
    match value:
        case None | "" | []:
            return NOTHING
        case bool():
            return "Yes" if value else "No"
        case int() | float() | Decimal():
            return number(value)
        case [int(low), int(high)] if low < high:
            return f"{number(low)}–{number(high)}"
        case list() if all(isinstance(part, list) for part in value):
            return "; ".join(" + ".join(_in_words(each, names) for each in part) or "blank" for part in value)
        case list() if all(isinstance(part, dict) for part in value):
            return "; ".join(_in_words(part, names) for part in value)
        case list():
            return ", ".join(_in_words(part, names) for part in value)
        case dict():
            # PostgreSQL reorders keys, so those that are slugs follow their table.
            keys = [*(slug for slug in names if slug in value), *sorted(value.keys() - names.keys())]
            pairs = (f"{names.get(key, key.replace('_', ' '))} {_in_words(value[key], names)}" for key in keys)
            return ", ".join(pairs) or NOTHING
    return names.get(str(value), str(value))


def _is_numeric(column: "Field[Any, Any]") -> bool:
    return column.get_internal_type().endswith(("IntegerField", "DecimalField"))
