"""What a droid looks like, in terms that every game shares. One renderer draws it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from rules.appearance import PLAIN, Appearance

MOST_LIMBS, MOST_HELD = 6, 2

Body = Literal["humanoid", "barrel", "box", "orb"]
Mover = Literal["legs", "many-legs", "wheels", "tracks", "hover", "jets", "base"]
Limb = Literal["hand", "claw", "tool", "probe", "gun"]
Held = Literal["pistol", "rifle", "heavy", "blade", "axe", "staff", "grenade"]
Fitting = Literal[
    "antenna",
    "sensors",
    "brain",
    "armor",
    "shield",
    "pack",
    "reactor",
    "drill",
    "propeller",
    "cannon",
    "rear-cannon",
    "gyro",
]
_FITTING_WORDS: dict[str, Fitting] = {
    "shield": "shield",
    "shell": "armor",
    "plating": "armor",
    "armor": "armor",
    "armour": "armor",
    "generator": "reactor",
    "battery": "reactor",
    "sensor": "sensors",
    "vision": "sensors",
    "searchlight": "sensors",
    "comlink": "antenna",
    "communicator": "antenna",
    "remote link": "antenna",
    "memory": "brain",
    "processor": "brain",
    "brain": "brain",
}
# The first that matches decides. Anything else is drawn as a rifle.
_WEAPON_WORDS: dict[Held, str] = {
    "pistol": r"pistol|revolver|hold-?out|(sporting|heavy|ion)[- ]blaster$",
    "heavy": r"cannon|launcher|repeating|tube|projector|minigun|e-web|missile",
    "grenade": r"grenade|detonator|bomb",
    "axe": r"axe?\b|hammer",
    "blade": r"knife|dagger|blade|sword|sab(er|re)|machete",
    "staff": r"staff|baton|club|pike|stick|truncheon|spear|prod|probe",
}
_WORN_WEAPONS = r"glove|knuckle|gauntlet|unarmed|fist|claw"


@dataclass(frozen=True)
class Sketch:
    body: Body
    height_cm: int
    size: str
    movers: tuple[Mover, ...] = ()
    limbs: tuple[Limb, ...] = ()
    # Each with the words that point at it.
    fittings: tuple[tuple[Fitting, str], ...] = ()
    planned: bool = False
    # Whether `height_cm` is only for the drawing, and so is not written on it.
    nominal: bool = False
    # The Document's, which `System.evaluate` fills in for every game.
    appearance: Appearance = PLAIN
    # The weapons in its hands or claws. A "gun" among the limbs is one that is built in.
    held: tuple[Held, ...] = ()


def fitting_for(name: str) -> Fitting | None:
    """Return the fitting to draw for a piece of gear, going by a word in its name."""
    name = name.lower()
    return next((fitting for word, fitting in _FITTING_WORDS.items() if word in name), None)


def limbs_of(counts: dict[Limb, int]) -> tuple[Limb, ...]:
    """Return as many of these limbs as a drawing has room for."""
    return tuple(limb for limb, count in counts.items() for _ in range(min(count, MOST_LIMBS)))[:MOST_LIMBS]


def held_of(weapons: Iterable[str]) -> tuple[Held, ...]:
    """Return the shapes to draw for weapons, going by words in their names. One worn on the hand is left out."""
    names = (name.lower() for name in weapons)
    kinds: Iterable[Held] = (
        next((kind for kind, words in _WEAPON_WORDS.items() if re.search(words, name)), "rifle")
        for name in names
        if not re.search(_WORN_WEAPONS, name)
    )
    return tuple(islice(kinds, MOST_HELD))
