"""How a player wants a droid drawn. It changes no figure."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from rules.dice.source import Source, one_of
from rules.fields import Labels, Model

# "auto" leaves the body to the design, the head to the body, and the eyes to the head.
Shape = Literal["auto", "humanoid", "heavy", "wiry", "kite", "cylinder", "barrel", "bell", "box", "orb"]
Head = Literal[
    "auto", "helm", "dome", "drum", "block", "screen", "saucer", "lantern", "crest", "ears", "hammer", "stalk",
    "built-in",
]  # fmt: skip
Eyes = Literal["auto", "pair", "single", "visor", "trio", "goggles", "happy", "stern", "pixels"]
Metal = Literal["steel", "gunmetal", "bronze", "bone", "drab"]
Accent = Literal["ochre", "oxide", "petrol"]
Paint = Literal[
    "none", Metal, Accent, "white", "silver", "slate", "black", "red", "orange", "yellow", "sand", "olive", "green",
    "teal", "sky", "blue", "violet", "pink",
]  # fmt: skip
Markings = Literal["none", "stripes", "band", "chevrons", "hazard", "split", "checks", "star"]
Wear = Literal["none", "scuffed", "battered", "rusted"]

# Each metal, with the accents that stand out on it.
_ACCENTS: dict[Metal, tuple[Accent, ...]] = {
    "steel": ("ochre", "oxide", "petrol"),
    "gunmetal": ("ochre", "oxide"),
    "bronze": ("oxide", "petrol"),
    "bone": ("ochre", "oxide", "petrol"),
    "drab": ("ochre", "oxide"),
}


def _labels(choices: object, first: str) -> Labels:
    """Return a label for each value of a Literal, with `first` as the first value's."""
    return Labels(first, *(slug.replace("-", " ").capitalize() for slug in get_args(choices)[1:]))


class Appearance(Model):
    body: Annotated[Shape, _labels(Shape, "Automatic")] = "auto"
    head: Annotated[Head, _labels(Head, "Automatic")] = "auto"
    eyes: Annotated[Eyes, _labels(Eyes, "Automatic")] = "auto"
    paint: Annotated[Paint, _labels(Paint, "Unpainted")] = Field("none", title="Main paint")
    trim: Annotated[Paint, _labels(Paint, "Unpainted")] = Field("none", title="Accent paint")
    markings: Markings = "none"
    wear: Annotated[Wear, _labels(Wear, "Like new")] = "none"


PLAIN = Appearance()


class Style(NamedTuple):
    """The looks that random droids of one kind may have. The defaults suit any working droid."""

    bodies: Sequence[Shape] = get_args(Shape)[1:]
    heads: Sequence[Head] = ("helm", "dome", "drum", "block", "saucer", "lantern", "hammer", "stalk", "built-in")
    eyes: Sequence[Eyes] = ("single", "visor", "trio", "goggles")
    metals: Sequence[Metal] = get_args(Metal)
    markings: Sequence[Markings] = ("none", "stripes", "band", "chevrons", "hazard")
    wear: Sequence[Wear] = ("scuffed", "battered", "rusted")


ANY_STYLE = Style()


def random_appearance(source: Source, style: Style = ANY_STYLE) -> Appearance:
    """Return random looks in this style: a muted metal, one accent colour and some wear."""
    metal = one_of(style.metals, source)
    return Appearance(
        body=one_of(style.bodies, source),
        head=one_of(style.heads, source),
        eyes=one_of(style.eyes, source),
        paint=metal,
        trim=one_of(_ACCENTS[metal], source),
        markings=one_of(style.markings, source),
        wear=one_of(style.wear, source),
    )
