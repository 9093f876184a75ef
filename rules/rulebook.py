"""A game's tables as frozen values."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256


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

    @cached_property
    def digest(self) -> str:
        return sha256(repr(self).encode()).hexdigest()
