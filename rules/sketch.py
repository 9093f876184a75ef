"""What a droid looks like, in terms that every game shares. One renderer draws it."""

from dataclasses import dataclass
from typing import Literal

MOST_LIMBS = 6

Body = Literal["humanoid", "barrel", "box", "orb"]
Mover = Literal["legs", "many-legs", "wheels", "tracks", "hover", "jets", "base"]
Limb = Literal["hand", "claw", "tool", "probe", "gun"]
Fitting = Literal[
    "antenna", "sensors", "brain", "armor", "shield", "pack", "reactor", "drill", "propeller", "cannon", "rear-cannon"
]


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


def limbs_of(counts: dict[Limb, int]) -> tuple[Limb, ...]:
    """As many as a drawing has room for."""
    return tuple(limb for limb, count in counts.items() for _ in range(min(count, MOST_LIMBS)))[:MOST_LIMBS]
