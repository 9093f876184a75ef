"""What is asked of the generator, and why it may be refused."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.fields import MAX_AMOUNT, MAX_NAME
from rules.registry import SYSTEMS
from rules.schema.validation import MalformedError
from rules.system import AnySystem
from rules.wording import listed

MOST_DROIDS = 50
KEYS = ("system", "role", "min_cost", "max_cost", "count", "seed", "level")
Seed = int | str


@dataclass(frozen=True)
class Order:
    """A request for droids: their game, roles, range of cost, number, seed and level."""

    system: AnySystem
    seed: Seed
    # None of them asks for a mix.
    roles: tuple[str, ...] = ()
    min_cost: int | None = None
    max_cost: int | None = None
    count: int = 1
    # In the game's own measure, which may be a challenge level.
    level: int | None = None


class UnmetError(MalformedError):
    """No droid fits the order. `nearest` is the closest cost that one can have, if cost is what stands in the way."""

    def __init__(self, field: str, sentence: str, nearest: int | None = None) -> None:
        self.sentence, self.nearest = sentence, nearest
        super().__init__({field: sentence})

    @property
    def messages(self) -> list[str]:
        return [self.sentence]


def systems_with_roles() -> dict[str, AnySystem]:
    return {slug: system for slug, system in SYSTEMS.items() if system.roles}


def read_system(slug: object, systems: Mapping[str, AnySystem]) -> AnySystem:
    if not isinstance(slug, str) or slug not in systems:
        given = "" if slug is None else f"; not {_quoted(slug)}"
        raise MalformedError({"system": f"is required, and must be one of {listed(systems, 'or')}{given}"})
    return systems[slug]


def read_order(data: object, fresh_seed: int) -> Order:
    """Read the JSON of `POST /api/v1/generate`. `fresh_seed` serves if it names none."""
    if not isinstance(data, dict):
        raise MalformedError({"The request": "must be a JSON object"})
    system = read_system(data.get("system"), systems_with_roles())
    given: dict[str, Any] = {key: value for key, value in data.items() if value is not None}
    faults = {
        repr(key)[1:-1][:MAX_NAME]: f"is not a known key; the keys here are {', '.join(KEYS)}"
        for key in [key for key in data if key not in KEYS][: len(KEYS)]
    }
    roles = given.get("role", [])
    roles = roles if isinstance(roles, list) else [roles]
    for role in roles:
        if not isinstance(role, str) or role not in system.roles:
            faults["role"] = f"must be one of {listed(system.roles, 'or')}; not {_quoted(role)}"
    for key, least, most in (("min_cost", 0, MAX_AMOUNT), ("max_cost", 0, MAX_AMOUNT), ("count", 1, MOST_DROIDS)):
        if key in given and not (type(given[key]) is int and least <= given[key] <= most):
            faults[key] = f"must be a whole number from {least} to {most:,}"
    if "level" in given and (fault := _level_fault(given["level"], system)):
        faults["level"] = fault
    seed = given.get("seed", fresh_seed)
    if type(seed) not in (int, str) or not 0 < len(str(seed)) <= MAX_NAME or not str(seed).isprintable():
        faults["seed"] = f"must be a whole number, or text of 1 to {MAX_NAME} characters"
    if faults:
        raise MalformedError(faults)
    low, high = given.get("min_cost"), given.get("max_cost")
    if low is not None and high is not None and low > high:
        raise MalformedError({"min_cost": f"is {low:,}, which is above the highest cost, {high:,}"})
    chosen = tuple(slug for slug in system.roles if slug in roles)
    return Order(system, seed, chosen, low, high, given.get("count", 1), given.get("level"))


def fighting_roles(system: AnySystem) -> list[str]:
    """Return the slugs of the roles that are trained to fight. It is empty, a mix, where the game tells none apart."""
    return [slug for slug, role in system.roles.items() if role.training.get("fights")]


def _level_fault(level: object, system: AnySystem) -> str:
    """Return what is wrong with the level that was asked for, or ""."""
    span = system.level_span
    if not span:
        return f"must be left out, since droids in {system.game} have no levels"
    return "" if type(level) is int and level in span else f"must be a whole number from {span[0]} to {span[-1]}"


def _quoted(value: object) -> str:
    return repr(value)[:MAX_NAME]
