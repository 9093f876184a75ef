"""How a game lets the generator be asked for droids of one level."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.generator.roles import Kit, Part, Role


@dataclass(frozen=True)
class Levels:
    """A game's measure of how strong a droid is."""

    # Such as "Challenge level".
    name: str
    # Given the rulebook, the levels that some role can have.
    span: Callable[[Any], range]
    # Given the rulebook, the role with only those options that make this level, or None if it cannot have it.
    role_at: Callable[[Role, int, Any], Role | None]
    # The keys of warnings that only say that a level is high for a player. Asking for the level accepts them.
    accepted: frozenset[str] = frozenset()


def with_level_options(role: Role, options: Sequence[Part]) -> Role | None:
    """Return the role with these options in its first kit, which holds its levels, or None if there are none."""
    return replace(role, kits=(Kit(tuple(options), graded=True), *role.kits[1:])) if options else None
