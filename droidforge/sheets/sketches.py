"""A saved droid's Sketch."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from droidforge.sheets.models import Revision
from rules.registry import evaluate, parse_stored
from rules.sketch import Sketch

_SKETCH = TypeAdapter(Sketch)


def sketch_of(source: Sketch | Revision) -> Sketch:
    if isinstance(source, Sketch):
        return source
    return stored_sketch(source.result_json["sketch"], source.document_json)


def needs_its_document(sketch: Mapping[str, Any]) -> bool:
    """Release 1.0.0 drew a weapon as an arm, often an extra one. Only the design can say how many there are."""
    return "held" not in sketch and "gun" in sketch["limbs"]


def stored_sketch(sketch: Mapping[str, Any], document: Any) -> Sketch:
    """Takes a revision's stored JSON. `document` is read only if `needs_its_document`."""
    stored = _SKETCH.validate_python(sketch)
    if not needs_its_document(sketch):
        return stored
    todays = evaluate(parse_stored(document)).sketch
    return replace(stored, limbs=todays.limbs, held=todays.held)
