"""What every game's table models share, and how their rows become frozen values."""

from collections.abc import Iterable
from dataclasses import fields
from types import MappingProxyType
from typing import Any, ClassVar, get_args, get_type_hints

from django.conf import settings
from django.db import models

from rules.fixture_rows import fixture_rows
from rules.rulebook import BookT


class Table(models.Model):
    """The base of every game's table models. A slug is never reused or removed: stored Documents name it."""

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
    """Build a rulebook from its tables. Each keyword is a field, whose annotation says what the rows become."""
    types = get_type_hints(book_type)
    return book_type(**{name: _read(table, types[name]) for name, table in tables.items()})


def _read(table: type[Table], annotation: Any) -> Any:
    """Return a table as the rulebook holds it: one object of constants, or frozen rows by slug."""
    rows: Iterable[Any] = table._default_manager.all() if settings.RULE_TABLES_IN_DATABASE else fixture_rows(table)
    if issubclass(table, ConstantsTable):
        return annotation(**{row.slug.replace("-", "_"): row.value for row in rows})
    _, row_type = get_args(annotation)
    names = [field.name for field in fields(row_type)]
    return MappingProxyType({row.slug: row_type(*(_frozen(getattr(row, name)) for name in names)) for row in rows})


def _frozen(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    if isinstance(value, dict):
        # Sorted, because PostgreSQL reorders keys and the digest must not depend on the database.
        return MappingProxyType({key: _frozen(value[key]) for key in sorted(value)})
    return value
