"""What every game's table models share, and how their rows become frozen values."""

from dataclasses import fields
from types import MappingProxyType
from typing import Any, ClassVar, TypeVar, get_args, get_type_hints

from django.db import models

from rules.rulebook import Rulebook

BookT = TypeVar("BookT", bound=Rulebook)


class Table(models.Model):
    """A slug is never reused or removed: stored Documents name it."""

    # The slugs of the rules that use this table. The reference links each of them to it.
    used_by: ClassVar[tuple[str, ...]] = ()

    slug = models.SlugField(primary_key=True, max_length=100)
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=100)
    description = models.TextField(blank=True)

    class Meta:
        abstract = True
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name


class ConstantsTable(Table):
    """A game's figures that stand alone, such as the price of a point."""

    value = models.IntegerField()

    class Meta(Table.Meta):
        abstract = True


class RulesTable(Table):
    """A game's rules in words, which ledger lines, figures and problems point at."""

    # The slugs of the rules that are words alone. Every other rule is in some table's `used_by`.
    without_table: ClassVar[tuple[str, ...]] = ()

    ruling = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    borrowed_from = models.TextField(blank=True)

    class Meta(Table.Meta):
        abstract = True


def read_book(book_type: type[BookT], **tables: type[Table]) -> BookT:
    """Each keyword is a field of the rulebook, whose annotation says what that table's rows become."""
    types = get_type_hints(book_type)
    return book_type(**{name: _read(table, types[name]) for name, table in tables.items()})


def _read(table: type[Table], annotation: Any) -> Any:
    if issubclass(table, ConstantsTable):
        return annotation(**{row.slug.replace("-", "_"): row.value for row in table._default_manager.all()})
    _, row_type = get_args(annotation)
    rows = table._default_manager.values_list(*(field.name for field in fields(row_type)))
    return MappingProxyType({row[0]: row_type(*map(_frozen, row)) for row in rows})


def _frozen(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    if isinstance(value, dict):
        # Sorted, because PostgreSQL reorders keys and the digest must not depend on the database.
        return MappingProxyType({key: _frozen(value[key]) for key in sorted(value)})
    return value
