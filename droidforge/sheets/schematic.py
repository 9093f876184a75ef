"""Lays a Sketch out for `sheets/schematic.html`. The origin is the bottom centre of the body, and up is negative."""

from typing import Any, NamedTuple, get_args
from zlib import crc32

from django.utils.text import Truncator

from rules.sketch import Body, Fitting, Mover, Sketch
from rules.wording import number


class Frame(NamedTuple):
    half_width: int
    top: int
    eye: int
    shoulder: int
    chest: int


FRAMES: dict[Body, Frame] = {
    "humanoid": Frame(28, -112, -96, -62, -44),
    "barrel": Frame(36, -120, -100, -60, -44),
    "box": Frame(48, -96, -85, -52, -34),
    "orb": Frame(45, -92, -62, -44, -30),
}
CLEARANCE: dict[Mover, int] = {
    "legs": 80,
    "many-legs": 50,
    "wheels": 40,
    "tracks": 40,
    "hover": 40,
    "jets": 40,
    "base": 26,
}
AIRBORNE: tuple[Mover, ...] = ("hover", "jets")

CENTRE, GROUND, ROOM = 232, 236, 188
HUMAN_CM, HUMAN_DRAWN, SCALE_ROOM = 180, 100, 58
MOST_CALLOUTS = 8


def schematic(sketch: Sketch) -> dict[str, Any]:
    frame = FRAMES[sketch.body]
    grounded = [mover for mover in dict.fromkeys(sketch.movers) if mover not in AIRBORNE]
    main = (grounded or sketch.movers or ("base",))[0]
    clearance = 52 if main == "legs" and sketch.body != "humanoid" else CLEARANCE[main]
    height = clearance - frame.top
    zoom = round(min(ROOM / height, 1.15), 2)
    cm = SCALE_ROOM / max(sketch.height_cm, HUMAN_CM)
    fitted = dict(sketch.fittings)
    return {
        "sketch": sketch,
        "id": f"droid-{crc32(repr(sketch).encode()):x}",
        "frame": frame,
        "main": main,
        "leg_scale": round(clearance / CLEARANCE["legs"], 2),
        "clearance": clearance,
        "stowed": list(zip(grounded[1:], (-1 * (frame.half_width + 22), frame.half_width + 22), strict=False)),
        "limbs": [(limb, 1 - 2 * (i % 2), (0, -38, -76)[i // 2]) for i, limb in enumerate(sketch.limbs)],
        "fitted": {fitting.replace("-", "_"): fitting in fitted for fitting in get_args(Fitting)},
        "zoom": zoom,
        "callouts": _callouts(sketch, frame, clearance, zoom),
        "human_zoom": f"{HUMAN_CM * cm / HUMAN_DRAWN:.3f}",
        "model_zoom": f"{sketch.height_cm * cm / height:.3f}",
        "model_x": 352 if sketch.body == "humanoid" else 342,
        "height": f"{number(sketch.height_cm / 100)} m",
    }


def _callouts(sketch: Sketch, frame: Frame, clearance: int, zoom: float) -> list[tuple[str, int, int, int]]:
    """Each label with its own height, and the point that its line ends on."""
    side = -frame.half_width
    points: dict[Fitting, tuple[int, int]] = {
        "antenna": (-12, frame.top - 18),
        "brain": (0, frame.top + 2),
        "sensors": (-18, frame.eye),
        "shield": (side - 44, frame.chest),
        "pack": (side - 6, frame.shoulder - 16),
        "rear-cannon": (side - 14, frame.shoulder - 24),
        "cannon": (frame.half_width, frame.shoulder - 24),
        "armor": (side + 8, frame.shoulder + 8),
        "reactor": (0, frame.chest),
        "gyro": (-10, -18),
        "drill": (frame.half_width + 8, -16),
        "propeller": (side - 18, -14),
    }
    fittings = sorted(sketch.fittings[:MOST_CALLOUTS], key=lambda fitting: points[fitting[0]][1])
    return [
        (
            Truncator(label).chars(21),
            30 + index * 25,
            round(CENTRE + points[fitting][0] * zoom),
            round(GROUND + (points[fitting][1] - clearance) * zoom),
        )
        for index, (fitting, label) in enumerate(fittings)
    ]
