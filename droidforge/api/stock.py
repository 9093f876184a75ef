"""Reading stat blocks, and pricing refits."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Router

from droidforge.api.schemas import Malformed, Refusal, as_json, component
from rules.document import Document
from rules.reading.droids import read_droids, readable_systems
from rules.registry import SYSTEMS, parse
from rules.schema.validation import MalformedError, read_json

router = Router(tags=["Stock droids and refits"])

TEXT, WHOLE, FIGURE = {"type": "string"}, {"type": "integer"}, {"type": ["integer", "string", "null"]}
LINES = {"type": "array", "items": TEXT}


def _list_of(**properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": {"type": "object", "properties": properties}}


TO_READ = {
    "type": "object",
    "properties": {"text": TEXT, "system": {"enum": [*(system.slug for system in readable_systems()), None]}},
    "required": ["text"],
}
READ_EXAMPLE = next(({"text": system.reader.example} for system in SYSTEMS.values() if system.reader), None)
DROIDS = _list_of(
    document=component("Document"),
    differences=_list_of(figure=TEXT, printed=FIGURE, ours=FIGURE),
    unread=LINES,
)
SIDES = ("before", "after")
TO_REFIT = {"type": "object", "properties": dict.fromkeys(SIDES, component("Document")), "required": list(SIDES)}
BLANK = {"system": next(iter(SYSTEMS))}
REFIT_EXAMPLE = {"before": BLANK, "after": BLANK | {"design": {"weapons": [{"name": "Prod", "cost": 50}]}}}
REFIT = {"cost": WHOLE, "removed_value": WHOLE, "changes": _list_of(label=TEXT, amount=WHOLE, check=TEXT, time=TEXT)}


@router.post(
    "/read",
    response={200: None, 413: Refusal, 422: Malformed, 429: Refusal},
    openapi_extra={
        "requestBody": {"required": True, **as_json(TO_READ, READ_EXAMPLE)},
        "responses": {200: as_json({"type": "object", "properties": {"droids": DROIDS, "left_out": LINES}})},
    },
)
def read_text(request: HttpRequest) -> HttpResponse:
    """Reads a stat block, or a file of one or many droids, into Documents. Stores nothing."""
    body = _body(request, "text", "system")
    if not isinstance(body.get("text"), str):
        raise MalformedError({"text": "is required, and must be a string"})
    droids, left_out = read_droids(body["text"], body.get("system"))
    return JsonResponse({"droids": [droid.as_json() for droid in droids], "left_out": left_out})


@router.post(
    "/refit",
    response={200: None, 413: Refusal, 422: Malformed},
    openapi_extra={
        "requestBody": {"required": True, **as_json(TO_REFIT, REFIT_EXAMPLE)},
        "responses": {200: as_json({"type": "object", "properties": REFIT})},
    },
)
def refit(request: HttpRequest) -> HttpResponse:
    """Prices the change from one design to another of the same game. Stores nothing."""
    body = _body(request, *SIDES)
    before, after = (_document(body, side) for side in SIDES)
    if after.system != before.system:
        raise MalformedError({"after.system": f"must be {before.system}, the same as before.system"})
    return JsonResponse(SYSTEMS[before.system].refit(before, after).as_json())


def _body(request: HttpRequest, *keys: str) -> dict[str, Any]:
    body = read_json(request.body)
    if not isinstance(body, dict) or not body.keys() <= set(keys):
        raise MalformedError({"body": f"must be an object with no keys but {' and '.join(keys)}"})
    return body


def _document(body: dict[str, Any], key: str) -> Document:
    try:
        return parse(body.get(key))
    except MalformedError as error:
        raise MalformedError({f"{key}.{field}".rstrip("."): fault for field, fault in error.faults.items()}) from None
