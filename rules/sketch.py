"""What a droid looks like, in terms that every game shares. One renderer draws it."""

from dataclasses import dataclass
from typing import Literal

from rules.appearance import PLAIN, Appearance

MOST_LIMBS = 6

Body = Literal["humanoid", "barrel", "box", "orb"]
Mover = Literal["legs", "many-legs", "wheels", "tracks", "hover", "jets", "base"]
Limb = Literal["hand", "claw", "tool", "probe", "gun"]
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


def fitting_for(name: str) -> Fitting | None:
    """By a word in the gear's name, so that listed, homebrew and typed items all find their place."""
    name = name.lower()
    return next((fitting for word, fitting in _FITTING_WORDS.items() if word in name), None)


def limbs_of(counts: dict[Limb, int]) -> tuple[Limb, ...]:
    """As many as a drawing has room for."""
    return tuple(limb for limb, count in counts.items() for _ in range(min(count, MOST_LIMBS)))[:MOST_LIMBS]
