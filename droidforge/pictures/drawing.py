"""Poses a Sketch for `pictures/drawing/droid.html`. The origin is the bottom centre of the body, and up is negative."""

from dataclasses import replace
from math import radians, sin
from typing import NamedTuple
from zlib import crc32

from droidforge.pictures.shapes import BODY_SHAPES, COLOURS, HEAD_SHAPES, ORB_FACE, BodyShape, HeadShape
from rules.appearance import PLAIN, Appearance
from rules.sketch import Fitting, Held, Limb, Mover, Sketch

CLEARANCE: dict[Mover, int] = {"many-legs": 50, "wheels": 40, "tracks": 40, "hover": 40, "jets": 40, "base": 26}
AIRBORNE: tuple[Mover, ...] = ("hover", "jets")
GRIPS: tuple[Limb, ...] = ("hand", "claw")
LEG_DRAWN, ARM_DRAWN = 80, 84
# In degrees from hanging straight down: a forearm that holds a weapon up, and arms that keep clear of what is below.
RAISED, CLEAR_OF_GEAR, CLEAR_OF_GROUND, CLEAR_OF_WHEELS = -104, -44, -30, -14
JETS_CLEAR_OF_ARMS = -42
# An arm as it is drawn: two lengths, and the angles at which its elbow and hand hang.
UPPER_ARM, ARMED_FOREARM, ELBOW_OUT, HAND_OUT = 38, 52, 31, 16
# The least distance between the centres of a reactor and a gyroscope.
DIAL_ROOM = 24
# A large head looks like a toy, so a matte droid's is smaller, unless it is cut to fit the body.
MATTE_HEAD, FITTED_HEADS = 0.8, ("dome", "built-in")


class Arm(NamedTuple):
    limb: Limb
    side: int
    turn: int
    bend: int = 0
    weapon: Held | None = None

    @property
    def reach(self) -> int:
        """Return about how far the arm stands out from the shoulder."""
        if self.weapon:
            return round(UPPER_ARM * sin(radians(ELBOW_OUT - self.turn))) + ARMED_FOREARM
        return round((ARM_DRAWN + 4) * sin(radians(min(HAND_OUT - self.turn, 90)))) + 4


class Finish(NamedTuple):
    """The colours, markings and wear that a body or a head is drawn with."""

    id: str
    # Whether it has looks of its own. Without any it is a plain schematic, with a simpler face and no shading.
    styled: bool
    # Whether it has no paint, and so takes the page's colours.
    bare: bool
    matte: bool
    paint: str
    trim: str
    glow: str
    backdrop: str
    markings: str
    wear: str


class Drawing(NamedTuple):
    """A droid's shapes, positions and angles, ready for the SVG template."""

    finish: Finish
    body: str
    frame: BodyShape
    head: str
    skull: HeadShape
    eyes: str
    chin: int
    head_zoom: float
    mover: Mover
    clearance: int
    leg_zoom: float
    lifts: list[Mover]
    # Its other ways to move, folded away, each with its side.
    stowed: list[tuple[Mover, int]]
    arms: list[Arm]
    jet_turn: int
    # Where each fitting is fixed, by its name with underscores.
    at: dict[str, tuple[int, int]]
    top: int
    # A plan is drawn in dashes until it is painted.
    dashed: bool

    @property
    def height(self) -> int:
        return self.clearance - self.top

    @property
    def reach(self) -> int:
        """Return half the droid's width, with room for the widest gear."""
        return self.frame.half_width + max([50, *(arm.reach for arm in self.arms)])

    @property
    def shield(self) -> tuple[int, int]:
        """Return the centre and half the height of a shield's field."""
        if self.finish.styled:
            return (self.top + self.clearance) // 2 - 8, self.height // 2 + 8
        return self.frame.chest, 84


def finish_of(looks: Appearance, id: str) -> Finish:
    """Return the colours, markings and wear to draw for an Appearance."""
    paint, glow, backdrop, matte = COLOURS[looks.paint]
    # Unpainted trim is bare metal, or a darker metal where that would not show.
    metal = COLOURS["slate" if looks.paint in ("none", "white", "silver") else "silver"]
    trim = metal if looks.trim == "none" and looks != PLAIN else COLOURS[looks.trim]
    bare = looks.paint == looks.trim == "none"
    return Finish(id, looks != PLAIN, bare, matte, paint, trim.paint, glow, backdrop, looks.markings, looks.wear)


def drawing(sketch: Sketch, prefix: str = "droid") -> Drawing:
    """Return a Sketch posed for drawing. `prefix` keeps apart the ids of two drawings of one droid on a page."""
    sketch, looks = _with_spare_weapons_mounted(sketch), sketch.appearance
    finish = finish_of(looks, f"{prefix}-{crc32(repr(sketch).encode()):x}")
    body = sketch.body if looks.body == "auto" else looks.body
    frame = BODY_SHAPES[body]
    head = frame.head if looks.head == "auto" else looks.head
    skull, chin = HEAD_SHAPES[head], frame.chin
    if head == "built-in":
        skull, chin = (ORB_FACE, -64 if finish.styled else -60) if body == "orb" else (skull, frame.top - 5)
    zoom = skull.zoom if finish.styled else 1
    if finish.matte and head not in FITTED_HEADS:
        zoom = round(zoom * MATTE_HEAD, 2)
    top = min(chin + round(skull.top * zoom), frame.top)
    grounded = [mover for mover in dict.fromkeys(sketch.movers) if mover not in AIRBORNE]
    mover = (grounded or sketch.movers or ("base",))[0]
    clearance = CLEARANCE.get(mover, frame.leg_length)
    fitted = {fitting for fitting, _ in sketch.fittings}
    places = _places(frame, top, chin + round(skull.eye * zoom), round(skull.half_width * zoom), fitted)
    has_low_gear = bool(grounded[1:] or fitted & {"drill", "propeller"})
    arms = _arms(sketch, CLEAR_OF_GEAR if has_low_gear else _lowest_turn(frame, mover, clearance))
    return Drawing(
        finish=finish,
        body=body,
        frame=frame,
        head=head,
        skull=skull,
        eyes=skull.eyes if looks.eyes == "auto" else looks.eyes,
        chin=chin,
        head_zoom=zoom,
        mover=mover,
        clearance=clearance,
        leg_zoom=round(clearance / LEG_DRAWN, 3),
        lifts=[each for each in sketch.movers if each in AIRBORNE],
        stowed=list(zip(grounded[1:], (-1, 1), strict=False)),
        arms=arms,
        jet_turn=JETS_CLEAR_OF_ARMS if any(arm.turn or arm.weapon for arm in arms) else 0,
        at={fitting.replace("-", "_"): place for fitting, place in places.items() if fitting in fitted},
        top=top,
        dashed=sketch.planned and finish.bare,
    )


def _with_spare_weapons_mounted(sketch: Sketch) -> Sketch:
    """Return the Sketch with a shoulder cannon if it has weapons and nothing to hold them in."""
    if sketch.held and not any(limb in GRIPS for limb in sketch.limbs):
        return replace(sketch, fittings=(*sketch.fittings, ("cannon", "")))
    return sketch


def _places(
    frame: BodyShape, top: int, eye: int, head_half: int, fitted: set[Fitting]
) -> dict[Fitting, tuple[int, int]]:
    """Return the point at which each kind of fitting is fixed."""
    side, gyro = frame.half_width, -18
    apart = 13 if {"reactor", "gyro"} <= fitted and gyro - frame.chest < DIAL_ROOM else 0
    # Clear of a head that is wider than the shoulders.
    mount = max(side, head_half + 12) if eye < frame.top else side
    perch = min(frame.shoulder - 24, frame.top + 4)
    return {
        "antenna": (-12, top - 18),
        "brain": (0, top),
        "sensors": (-head_half - 2, eye),
        "shield": (-side - 46, frame.chest),
        "pack": (-side, frame.shoulder),
        "rear-cannon": (-mount, perch),
        "cannon": (mount, perch),
        "armor": (-side, frame.shoulder),
        "reactor": (-apart, frame.chest),
        "gyro": (apart, gyro),
        "drill": (side, -16),
        "propeller": (-side, -14),
    }


def _lowest_turn(frame: BodyShape, mover: Mover, clearance: int) -> int:
    """Return the lowest angle at which an arm clears the ground and the wheels."""
    if mover == "many-legs" or frame.shoulder + ARM_DRAWN > clearance - 6:
        return CLEAR_OF_GROUND
    return CLEAR_OF_WHEELS if mover in ("wheels", "tracks") else 0


def _arms(sketch: Sketch, lowest: int) -> list[Arm]:
    """Return the arms, fanned upwards on alternate sides. Each side holds at most one weapon, in its highest arm."""
    arms, weapons = [], iter(sketch.held)
    for side, limbs in ((1, list(sketch.limbs[::2])), (-1, list(sketch.limbs[1::2]))):
        grip = next((limb for limb in limbs if limb in GRIPS), None)
        weapon = next(weapons, None) if grip else None
        turns = [lowest - place * (30 if lowest else 38) for place in range(len(limbs))]
        if grip and weapon:
            limbs.remove(grip)
            # With room below it, the elbow stays by the body.
            turn = turns[-1] - 14 if limbs else lowest if lowest == CLEAR_OF_GEAR else 0
            arms.append(Arm(grip, side, turn, RAISED - turn, weapon))
        arms += [Arm(limb, side, turn) for limb, turn in zip(limbs, turns, strict=False)]
    return arms
