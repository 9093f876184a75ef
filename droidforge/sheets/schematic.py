"""Sets a drawing out for a page: as a schematic, with its labels and a human for scale, or as a small portrait."""

from textwrap import wrap
from typing import Any, NamedTuple

from droidforge.sheets.drawing import Drawing, drawing
from droidforge.sheets.models import Revision
from droidforge.sheets.sketches import sketch_of
from rules.sketch import Sketch
from rules.wording import number

CENTRE, GROUND, ROOM, REACH = 232, 236, 188, 110
HUMAN_CM, HUMAN_DRAWN, SCALE_ROOM, SCALE_REACH = 180, 100, 58, 28
MOST_CALLOUTS = 8
# In characters.
CALLOUT_WIDTH, CAPTION_WIDTH = 21, 64
FIRST_LINE, LAST_LINE, CAPTION_LINE, LEADING, CALLOUT_GAP = 30, 222, 252, 11, 14
PORTRAIT_SIZE, PORTRAIT_HEADROOM = 124, 16
# A plain humanoid has a small head, so its portrait shows this much less.
SMALL_FACE = 0.7


class Callout(NamedTuple):
    # Each line of the label, with its height.
    lines: list[tuple[str, int]]
    underline: int
    x: int
    y: int


def portrait(source: Sketch | Revision) -> dict[str, Any]:
    droid = drawing(sketch_of(source), "portrait")
    return {"droid": droid, "view": _bust(droid)}


def schematic(source: Sketch | Revision, with_portrait: bool = False, id: str = "") -> dict[str, Any]:
    """`with_portrait` adds one that reuses the drawing, for a page that shows either. With an `id`, any SVG can."""
    sketch = sketch_of(source)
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
        "portrait_view": with_portrait and _bust(droid),
        "id": id,
        "zoom": zoom,
        "callouts": callouts,
        "caption": caption,
        "human_zoom": f"{HUMAN_CM * cm / HUMAN_DRAWN:.3f}",
        "model_zoom": f"{sketch.height_cm * cm / droid.height:.3f}",
        "height": f"{number(sketch.height_cm / 100)} m",
    }


def _bust(droid: Drawing) -> str:
    """A square viewBox that shows the head, and as much below it as fits."""
    size = round(PORTRAIT_SIZE * (1 if droid.finish.styled or droid.body != "humanoid" else SMALL_FACE))
    return f"{-size // 2} {droid.top - PORTRAIT_HEADROOM * size // PORTRAIT_SIZE} {size} {size}"


def _lines(text: str, width: int, first: int) -> list[tuple[str, int]]:
    return [(line, first + index * LEADING) for index, line in enumerate(wrap(text, width) or [""])]


def _callouts(sketch: Sketch, droid: Drawing, zoom: float) -> list[Callout]:
    """From the highest fitting down, so that their lines seldom cross."""
    labels = [(droid.at[fitting.replace("-", "_")], label) for fitting, label in sketch.fittings[:MOST_CALLOUTS]]
    needed = sum(len(_lines(label, CALLOUT_WIDTH, 0)) * LEADING + CALLOUT_GAP for _, label in labels)
    row, callouts = min(FIRST_LINE, LAST_LINE + LEADING + CALLOUT_GAP - needed), []
    for (x, y), label in sorted(labels, key=lambda each: each[0][1]):
        lines = _lines(label, CALLOUT_WIDTH, row)
        end = round(CENTRE + x * zoom), round(GROUND + (y - droid.clearance) * zoom)
        callouts.append(Callout(lines, lines[-1][1] + 4, *end))
        row += len(lines) * LEADING + CALLOUT_GAP
    return callouts
