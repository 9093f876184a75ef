"""A game's tables, read from the database and put into words. A new model shows up with no change here."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import Field
from django.utils.text import capfirst, slugify

from rules.system import AnySystem
from rules.tables import RulesTable, Table
from rules.wording import number

NOTHING = "–"


class Cell(NamedTuple):
    text: str
    numeric: bool


class PrintedRow(NamedTuple):
    slug: str
    name: str
    description: str
    cells: list[Cell]


@dataclass(frozen=True)
class PrintedTable:
    model: type[Table]

    @property
    def title(self) -> str:
        return capfirst(str(self.model._meta.verbose_name_plural))

    @property
    def anchor(self) -> str:
        return f"table-{slugify(self.title)}"

    @property
    def headings(self) -> list[Cell]:
        return [Cell(capfirst(str(column.verbose_name)), _is_numeric(column)) for column in self._columns]

    def rows(self) -> list[PrintedRow]:
        return [
            PrintedRow(
                row.slug,
                row.name,
                row.description,
                [Cell(in_words(getattr(row, column.name)), _is_numeric(column)) for column in self._columns],
            )
            for row in self.model._default_manager.all()
        ]

    @cached_property
    def _columns(self) -> list["Field[Any, Any]"]:
        shared = {column.name for column in Table._meta.fields}
        return [column for column in self.model._meta.fields if column.name not in shared]


def tables_of(system: AnySystem) -> list[PrintedTable]:
    return [
        PrintedTable(model)
        for model in apps.get_app_config("rules").get_models()
        if model.__module__.startswith(f"rules.{system.slug}.")
        and issubclass(model, Table)
        and not issubclass(model, RulesTable)
    ]


def in_words(value: object) -> str:
    match value:
        case None | "":
            return NOTHING
        case bool():
            return "Yes" if value else "No"
        case int() | float() | Decimal():
            return number(value)
        case [int(low), int(high)] if low < high:
            return f"{number(low)}–{number(high)}"
        case list():
            return ", ".join(map(in_words, value)) or NOTHING
        case dict():
            return "; ".join(f"{key.replace('_', ' ')} {in_words(part)}" for key, part in value.items()) or NOTHING
    return str(value)


def _is_numeric(column: "Field[Any, Any]") -> bool:
    return column.get_internal_type().endswith(("IntegerField", "DecimalField"))
