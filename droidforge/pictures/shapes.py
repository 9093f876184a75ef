"""The measurements of each body and head, and the colours of each paint. Up is negative."""

from typing import NamedTuple

from rules.appearance import Eyes, Head, Paint, Shape


class BodyShape(NamedTuple):
    """A body. Its origin is its bottom centre."""

    # The painted shell, as a path.
    outline: str
    half_width: int
    top: int
    chin: int
    shoulder: int
    chest: int
    head: Head
    leg_length: int = 80
    # How thick its limbs are.
    bulk: float = 1


class HeadShape(NamedTuple):
    """A head. Its origin is its chin."""

    outline: str
    # The dark glass behind the eyes, as a path.
    face: str
    half_width: int
    top: int
    eye: int
    eyes: Eyes
    eye_zoom: float = 1
    # For a droid with looks of its own, whose face matters more than it does in a plain schematic.
    zoom: float = 1.1


class Colours(NamedTuple):
    paint: str
    # What goes with it as the main paint.
    glow: str
    backdrop: str
    # As the main paint, it dulls the gear and adds seams and grime.
    matte: bool = False


def _rounded_box(half_width: int, top: int, bottom: int, radius: int) -> str:
    """Return the SVG path of a rectangle with rounded corners, centred on x = 0."""
    across, down, arc = 2 * (half_width - radius), bottom - top - 2 * radius, f"a{radius} {radius} 0 0 1"
    return (
        f"M{radius - half_width} {top}h{across}{arc} {radius} {radius}v{down}{arc} -{radius} {radius}"
        f"h-{across}{arc} -{radius} -{radius}v-{down}{arc} {radius} -{radius}z"
    )


BODY_SHAPES: dict[Shape, BodyShape] = {
    "humanoid": BodyShape("M-22-72h44l7 10-9 36h-40l-9-36z", 28, -72, -81, -62, -44, "helm"),
    "heavy": BodyShape(
        "M-30-84h60q16 2 16 18l-6 26-14 16h-52l-14-16-6-26q0-16 16-18z", 44, -84, -87, -66, -50, "crest", 70, 1.25
    ),
    "wiry": BodyShape(
        "M-19-78h38q8 0 6 9l-6 23q-2 7-10 7h-18q-8 0-10-7l-6-23q-2-9 6-9z", 25, -78, -88, -68, -58, "lantern", 80, 0.9
    ),
    "kite": BodyShape("M-40-70l14-10h52l14 10-28 50h-24z", 37, -80, -86, -68, -54, "hammer", 76),
    "cylinder": BodyShape("M-31-86h62v82q-31 8-62 0z", 31, -86, -88, -58, -48, "dome", 52, 0.9),
    "barrel": BodyShape("M-36-84h72v72l-12 14h-48l-12-14z", 36, -84, -88, -60, -44, "drum", 52),
    "bell": BodyShape("M-16-80h32q14 2 16 22t10 46v8h-84v-8q8-26 10-46t16-22z", 32, -80, -85, -62, -46, "saucer", 52),
    "box": BodyShape("M-42-70h84l6 8v54l-6 8h-84l-6-8v-54z", 48, -70, -75, -52, -34, "block", 52),
    "orb": BodyShape(_rounded_box(46, -92, 0, 46), 45, -92, -96, -44, -30, "built-in", 52),
}

HEAD_SHAPES: dict[Head, HeadShape] = {
    "helm": HeadShape(
        "M-16-17a16 14 0 0 1 32 0v8l-8 9h-16l-8-9z", _rounded_box(13, -22, -9, 6), 16, -31, -15, "pair", 0.7, 1.55
    ),
    "dome": HeadShape("M-31 0v-7a31 25 0 0 1 62 0v7z", "M-21-9l3-12h36l3 12z", 31, -32, -15, "visor", 0.72, 1),
    "drum": HeadShape("M-28-30h56l8 12v18h-72v-18z", _rounded_box(24, -24, -5, 9), 35, -30, -14, "single", 1, 1),
    "block": HeadShape(_rounded_box(26, -21, 0, 5), _rounded_box(21, -18, -4, 4), 26, -21, -11, "visor", 0.8, 1.35),
    "screen": HeadShape(_rounded_box(27, -42, 0, 9), _rounded_box(22, -37, -10, 6), 27, -42, -24, "pixels"),
    "saucer": HeadShape(
        "M-35-17q8-17 35-17t35 17q-8 17-35 17t-35-17z", _rounded_box(23, -26, -8, 9), 34, -34, -17, "trio", zoom=1.05
    ),
    "lantern": HeadShape(
        "M-15 0l-6-8v-28l8-9h26l8 9v28l-6 8z", _rounded_box(17, -33, -13, 4), 21, -48, -23, "single", 0.88
    ),
    "crest": HeadShape(
        "M-23-26q0-15 23-15t23 15v12l-14 14h-18l-14-14z", "M-19-30l19 2 19-2v14l-19 6-19-6z", 23, -41, -20, "stern", 0.9
    ),
    "ears": HeadShape(
        "M-27-18q0-21 27-21t27 21q0 18-27 18t-27-18z", _rounded_box(21, -29, -9, 10), 27, -39, -19, "happy"
    ),
    "hammer": HeadShape(
        "M-29-35h58q5 0 5 5v15q0 5-5 5h-11l-6 10h-24l-6-10h-11q-5 0-5-5v-15q0-5 5-5z",
        _rounded_box(27, -31, -14, 3),
        34,
        -35,
        -22,
        "goggles",
        zoom=1.05,
    ),
    "stalk": HeadShape(
        _rounded_box(22, -54, -10, 22), _rounded_box(17, -48, -14, 17), 22, -54, -31, "single", 0.9, 1.05
    ),
    "built-in": HeadShape(
        "M-22 14v-24q0-11 11-11h22q11 0 11 11v24z", _rounded_box(18, -16, 1, 7), 22, -21, -7, "visor", 0.9, 1.1
    ),
}
# An orb wears a built-in head on its shell, so this one is measured from its eye.
ORB_FACE = HeadShape("", _rounded_box(27, -14, 14, 14), 40, -28, 0, "single", 1.25, 1)

_AMBER, _CYAN, _LIME, _CORAL = "#ffc845", "#6ff0ff", "#b6ff6b", "#ff7a66"
_EMBER, _ICE = "#ff6a3d", "#a9e2ea"
COLOURS: dict[Paint, Colours] = {
    "none": Colours("#fdfbf5", _AMBER, "#7fa6d6"),
    "steel": Colours("#90979b", _AMBER, "#525b63", matte=True),
    "gunmetal": Colours("#565c64", _EMBER, "#a09c92", matte=True),
    "bronze": Colours("#94794f", _ICE, "#535d62", matte=True),
    "bone": Colours("#c6c1b0", _ICE, "#5d6a70", matte=True),
    "drab": Colours("#6e7259", _AMBER, "#aaa28e", matte=True),
    "ochre": Colours("#b98a32", _ICE, "#565e66", matte=True),
    "oxide": Colours("#964432", _AMBER, "#a39d90", matte=True),
    "petrol": Colours("#3f6b77", _AMBER, "#a5a194", matte=True),
    "white": Colours("#f4f2ea", _CYAN, "#5f9bc9"),
    "silver": Colours("#c2cad4", _CYAN, "#f0c987"),
    "slate": Colours("#66778f", _AMBER, "#f6ddb0"),
    "black": Colours("#3c4252", _CORAL, "#e9d9c0"),
    "red": Colours("#d9483b", _AMBER, "#bfe0dc"),
    "orange": Colours("#f08a33", _CYAN, "#b7d7ea"),
    "yellow": Colours("#f6cb3f", _CYAN, "#6fa8b8"),
    "sand": Colours("#dcc293", _CYAN, "#7fb0a8"),
    "olive": Colours("#87904c", _AMBER, "#f3dfb4"),
    "green": Colours("#4aa863", _LIME, "#f7ecc4"),
    "teal": Colours("#2aa7a4", _AMBER, "#fbd9bd"),
    "sky": Colours("#8ccbee", _AMBER, "#fbe7b5"),
    "blue": Colours("#3c6fcb", _CYAN, "#fbe0a6"),
    "violet": Colours("#8b64c9", _LIME, "#f8dfd0"),
    "pink": Colours("#f29bb8", _CYAN, "#b8e2d8"),
}
