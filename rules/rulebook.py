"""A game's tables as frozen values."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from hashlib import sha256
from typing import TypeVar


@dataclass(frozen=True)
class Row:
    slug: str
    name: str
    description: str


@dataclass(frozen=True)
class Rule(Row):
    ruling: str
    reason: str
    borrowed_from: str


@dataclass(frozen=True)
class Rulebook:
    rules: Mapping[str, Rule]

    def table(self, name: str) -> Mapping[str, Row]:
        rows: Mapping[str, Row] = getattr(self, name)
        return rows

    def names_by_slug(self) -> dict[str, str]:
        """Return each slug's name, where the game's tables agree on it."""
        found = defaultdict(set)
        for table in (getattr(self, field.name) for field in fields(self) if field.name != "rules"):
            for row in table.values() if isinstance(table, Mapping) else ():
                if isinstance(row, Row):
                    found[row.slug].add(row.name)
        return {slug: next(iter(names)) for slug, names in found.items() if len(names) == 1}

    @cached_property
    def digest(self) -> str:
        """Return a hash of every table, which a revision stores to say what priced it."""
        return sha256(repr(self).encode()).hexdigest()


BookT = TypeVar("BookT", bound=Rulebook)
