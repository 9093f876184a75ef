"""Roles, styles and quirks, read from `rules/fixtures/roles/`. They price nothing, so no Rulebook holds them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import resources
from typing import Any, NamedTuple

from rules.appearance import ANY_STYLE, Style
from rules.dice.source import Source

# Part of a design, as JSON.
Part = dict[str, Any]


@dataclass(frozen=True)
class Kit:
    """One choice that a role leaves open."""

    options: tuple[Part, ...]
    # Whether the options run from plain to fine. If not, they are a matter of taste.
    graded: bool


@dataclass(frozen=True)
class Role:
    """A job that the generator makes droids for: a base design, and the choices left open."""

    slug: str
    name: str
    description: str
    # The letters that start its droids' serial numbers.
    series: tuple[str, ...]
    base: Part
    kits: tuple[Kit, ...]
    # Such as the skills to train first. With any, the System's `complete_generated` makes the free choices.
    training: Mapping[str, Any]

    @property
    def style(self) -> Style:
        """Return the looks that suit the role, which are the same in every game."""
        return STYLES.get(self.slug, ANY_STYLE)

    def design(self, picks: Iterable[int]) -> Part:
        """Return the base design, with one option of each kit laid over it."""
        design = self.base
        for kit, pick in zip(self.kits, picks, strict=True):
            design = _merged(design, kit.options[pick])
        return design


class Quirk(NamedTuple):
    """A nickname and a line of personality for a generated droid."""

    nickname: str
    text: str
    # Empty if it suits any role.
    role: str = ""


class CompletionJob(NamedTuple):
    """What a game is told when it completes a design."""

    role: Role
    source: Source
    # The campaign's bans, as "<table>:<slug>".
    bans: frozenset[str] = frozenset()
    # For a player's own droid: the Document in their builder. Its dice are then left for them to roll.
    own: Any = None


def read_roles(system: str) -> dict[str, Role]:
    file = resources.files("rules").joinpath(f"fixtures/roles/{system}.json")
    if not file.is_file():
        return {}
    data = json.loads(file.read_bytes())
    kits = {slug: Kit(tuple(kit["options"]), kit["graded"]) for slug, kit in data["kits"].items()}
    roles = {}
    for slug, row in data["roles"].items():
        series, own_kits, training = (
            tuple(row["series"]),
            tuple(kits[kit] for kit in row["kits"]),
            row.get("training", {}),
        )
        roles[slug] = Role(slug, row["name"], row["description"], series, row["base"], own_kits, training)
    return roles


def _merged(design: Any, part: Any) -> Any:
    """Lay a part over a design: lists are joined, and any other value is replaced."""
    if isinstance(design, dict):
        return design | {key: _merged(design.get(key), value) for key, value in part.items()}
    return design + part if isinstance(design, list) else part


def _read_shared(name: str) -> Any:
    """Return the JSON of a file that every game's roles share."""
    return json.loads(resources.files("rules").joinpath(f"fixtures/roles/{name}.json").read_bytes())


QUIRKS = tuple(Quirk(*row) for row in _read_shared("quirks"))
STYLES = {role: Style(**row) for role, row in _read_shared("styles").items()}
