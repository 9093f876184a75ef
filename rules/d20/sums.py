"""A figure as the sum of named parts, which also give its formula and its origin."""

from typing import NamedTuple

from rules.d20.rulebook import CharacterClass, Equipment, Feat
from rules.result import Origin
from rules.wording import signed


class Part(NamedTuple):
    name: str
    value: int
    origin: Origin = "rules"


def origin_of(row: CharacterClass | Equipment | Feat) -> Origin:
    return "unconfirmed" if row.unconfirmed else "rules"


def if_any(name: str, value: int, origin: Origin = "rules") -> list[Part]:
    return [Part(name, value, origin)] if value else []


def added(parts: list[Part]) -> int:
    return sum([part.value for part in parts])


def written(parts: list[Part]) -> str:
    return ", ".join([f"{part.name} {signed(part.value)}" for part in parts]) or "Nothing adds to it"


def least_sure(parts: list[Part]) -> Origin:
    origins = {part.origin for part in parts}
    return "typed" if "typed" in origins else "unconfirmed" if "unconfirmed" in origins else "rules"
