"""How a player wants a droid drawn. It changes no figure."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.dice.source import Source, one_of
from rules.fields import Labels, Model

# "auto" leaves the body to the design, the head to the body, and the eyes to the head.
Shape = Literal["auto", "humanoid", "heavy", "wiry", "kite", "barrel", "bell", "box", "orb"]
Head = Literal[
    "auto", "helm", "drum", "block", "screen", "saucer", "lantern", "crest", "ears", "hammer", "stalk", "built-in"
]
Eyes = Literal["auto", "pair", "single", "visor", "trio", "goggles", "happy", "stern", "pixels"]
Paint = Literal[
    "none", "white", "silver", "slate", "black", "red", "orange", "yellow", "sand", "olive", "green", "teal", "sky",
    "blue", "violet", "pink",
]  # fmt: skip
Markings = Literal["none", "stripes", "band", "chevrons", "hazard", "split", "checks", "star"]
Wear = Literal["none", "scuffed", "battered", "rusted"]

# Each paint, with the trims that stand out well on it.
_SCHEMES: dict[Paint, tuple[Paint, ...]] = {
    "white": ("red", "orange", "teal", "green", "violet", "slate"),
    "silver": ("red", "orange", "teal", "violet", "black"),
    "slate": ("orange", "yellow", "sky", "pink", "white"),
    "black": ("red", "orange", "yellow", "teal", "pink"),
    "red": ("white", "sand", "black", "yellow"),
    "orange": ("white", "slate", "teal", "black"),
    "yellow": ("black", "slate", "blue", "red"),
    "sand": ("red", "teal", "olive", "slate"),
    "olive": ("sand", "orange", "yellow", "white"),
    "green": ("white", "yellow", "sand"),
    "teal": ("white", "orange", "yellow", "pink"),
    "sky": ("white", "orange", "blue", "red"),
    "blue": ("yellow", "orange", "sky", "sand"),
    "violet": ("yellow", "white", "pink", "sky"),
    "pink": ("white", "slate", "teal", "violet"),
}
_USUAL_WEAR = ("none",) * 5 + ("scuffed",) * 3 + ("battered",) * 2 + ("rusted",)


def _labels(choices: object, first: str) -> Labels:
    """Return a label for each value of a Literal, with `first` as the first value's."""
    return Labels(first, *(slug.replace("-", " ").capitalize() for slug in get_args(choices)[1:]))


class Appearance(Model):
    body: Annotated[Shape, _labels(Shape, "Automatic")] = "auto"
    head: Annotated[Head, _labels(Head, "Automatic")] = "auto"
    eyes: Annotated[Eyes, _labels(Eyes, "Automatic")] = "auto"
    paint: Annotated[Paint, _labels(Paint, "Unpainted")] = Field("none", title="Main paint")
    trim: Annotated[Paint, _labels(Paint, "Unpainted")] = Field("none", title="Second paint")
    markings: Markings = "none"
    wear: Annotated[Wear, _labels(Wear, "Like new")] = "none"


PLAIN = Appearance()


def random_appearance(source: Source) -> Appearance:
    """Return a random body, head and eyes, in two paints that go together."""
    paint = one_of(list(_SCHEMES), source)
    return Appearance(
        body=one_of(get_args(Shape)[1:], source),
        head=one_of(get_args(Head)[1:], source),
        eyes=one_of(get_args(Eyes)[1:], source),
        paint=paint,
        trim=one_of(_SCHEMES[paint], source),
        markings=one_of(get_args(Markings), source),
        wear=one_of(_USUAL_WEAR, source),
    )
