"""Laying out a drawing for a page: as a schematic, with labels and a human for scale, or as a small portrait."""

from textwrap import wrap
from typing import Any, NamedTuple

from droidforge.pictures.drawing import Drawing, drawing
from droidforge.sheets.models import Revision
from rules.sketch import Sketch
from rules.wording import number

CENTRE, GROUND, ROOM, REACH = 232, 236, 188, 110
HUMAN_CM, HUMAN_DRAWN, SCALE_ROOM, SCALE_REACH = 180, 100, 58, 28
# In a link's picture: the tallest human that fits, and the human's height and the half width of a model beside it.
HUMAN_ROOM, INSET_ROOM, INSET_REACH = 550, 240, 75
MOST_CALLOUTS = 8
# In characters.
CALLOUT_WIDTH, CAPTION_WIDTH = 21, 64
FIRST_LINE, LAST_LINE, CAPTION_LINE, LEADING, CALLOUT_GAP = 30, 222, 252, 11, 14
PORTRAIT_SIZE, PORTRAIT_HEADROOM = 124, 16
# A plain humanoid has a small head, so its portrait shows this much less.
SMALL_FACE = 0.7


class Callout(NamedTuple):
    """A fitting's label in a schematic, and the point that its line leads to."""

    # Each line of the label, with its height.
    lines: list[tuple[str, int]]
    underline: int
    x: int
    y: int


def portrait(source: Sketch | Revision) -> dict[str, Any]:
    """Return the context that draws a droid's head and shoulders."""
    droid = drawing(source if isinstance(source, Sketch) else source.sketch, "portrait")
    return {"droid": droid, "view": _portrait_view_box(droid)}


def schematic(source: Sketch | Revision, with_portrait: bool = False, id: str = "") -> dict[str, Any]:
    """Return the context that draws a schematic, and a portrait if asked. With an `id`, other SVGs can reuse it."""
    sketch = source if isinstance(source, Sketch) else source.sketch
    droid = drawing(sketch)
    zoom = round(min(ROOM / droid.height, REACH / droid.reach, 1.15), 2)
    # A wide droid needs as much room as a taller one.
    cm = SCALE_ROOM / max(sketch.height_cm * max(droid.reach / SCALE_REACH * SCALE_ROOM / droid.height, 1), HUMAN_CM)
    callouts = _callouts(sketch, droid, zoom)
    caption = _lines(f"{sketch.size} · plan" if sketch.planned else sketch.size, CAPTION_WIDTH, CAPTION_LINE)
    # The sheet grows to hold its words.
    top = min(callouts[0].lines[0][1] - 16, 0) if callouts else 0
    return {
        "sketch": sketch,
        "droid": droid,
        "view": f"0 {top} 420 {caption[-1][1] + 8 - top}",
        "portrait_view": with_portrait and _portrait_view_box(droid),
        "id": id,
        "zoom": zoom,
        "callouts": callouts,
        "caption": caption,
        "human_zoom": f"{HUMAN_CM * cm / HUMAN_DRAWN:.3f}",
        "model_zoom": f"{sketch.height_cm * cm / droid.height:.3f}",
        "height": f"{number(sketch.height_cm / 100)} m",
    }


def picture_scale(sketch: Sketch, droid: Drawing, zoom: float) -> dict[str, str]:
    """Return the zoom of the human in a link's picture, where the droid is drawn at `zoom`.

    If the human would not fit, it is drawn smaller, with a model of the droid to scale beside it.
    """
    humans_per_droid = HUMAN_CM / max(sketch.height_cm, 1)
    if (human := zoom * droid.height * humans_per_droid) <= HUMAN_ROOM:
        return {"human_zoom": f"{human / HUMAN_DRAWN:.3f}"}
    model = min(INSET_ROOM / humans_per_droid / droid.height, INSET_REACH / droid.reach)
    return {"human_zoom": f"{model * droid.height * humans_per_droid / HUMAN_DRAWN:.3f}", "model_zoom": f"{model:.3f}"}


def _portrait_view_box(droid: Drawing) -> str:
    """Return a square viewBox that shows the head, and as much below it as fits."""
    size = round(PORTRAIT_SIZE * (1 if droid.finish.styled or droid.body != "humanoid" else SMALL_FACE))
    return f"{-size // 2} {droid.top - PORTRAIT_HEADROOM * size // PORTRAIT_SIZE} {size} {size}"


def _lines(text: str, width: int, first: int) -> list[tuple[str, int]]:
    """Wrap text, and return each line with its height on the page."""
    return [(line, first + index * LEADING) for index, line in enumerate(wrap(text, width) or [""])]


def _callouts(sketch: Sketch, droid: Drawing, zoom: float) -> list[Callout]:
    """Return the fittings' labels, from the highest fitting down, so that their lines seldom cross."""
    labels = [(droid.at[fitting.replace("-", "_")], label) for fitting, label in sketch.fittings[:MOST_CALLOUTS]]
    needed = sum(len(_lines(label, CALLOUT_WIDTH, 0)) * LEADING + CALLOUT_GAP for _, label in labels)
    row, callouts = min(FIRST_LINE, LAST_LINE + LEADING + CALLOUT_GAP - needed), []
    for (x, y), label in sorted(labels, key=lambda each: each[0][1]):
        lines = _lines(label, CALLOUT_WIDTH, row)
        end = round(CENTRE + x * zoom), round(GROUND + (y - droid.clearance) * zoom)
        callouts.append(Callout(lines, lines[-1][1] + 4, *end))
        row += len(lines) * LEADING + CALLOUT_GAP
    return callouts
