from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Router

from droidforge.api.schemas import Malformed, Refusal, as_json, component
from rules.registry import SYSTEMS
from rules.schema.validation import read_json
from rules.solver.answers import solve as find_designs
from rules.solver.wishes import Asked, read_request

router = Router(tags=["Solver"])

EXAMPLE = {
    "document": {"system": next(slug for slug in SYSTEMS if SYSTEMS[slug].solver)},
    "budget": 5000,
    "playable": True,
}
QUESTION = {
    "type": "object",
    "properties": {"document": component("Document"), **Asked.model_json_schema()["properties"]},
    "required": ["document"],
}
DESIGN = {
    "document": component("Document"),
    "result": component("Result"),
    "new_warnings": {"type": "array", "items": {"type": "string"}},
}
STEP = {"cost": {"type": "integer"}, "figure": {"type": "number"}}
ANSWER = {
    "designs": {"type": "array", "items": {"type": "object", "properties": DESIGN}},
    "optimal": {"type": "boolean"},
    "reason": {"type": "string", "description": "With no designs: what to relax, and by how much."},
    "chart": {"type": "array", "items": {"type": "object", "properties": STEP}},
    "space": {"type": "string", "description": "The choices that were searched."},
}


@router.post(
    "/solve",
    response={200: None, 413: Refusal, 422: Malformed, 429: Refusal},
    openapi_extra={
        "requestBody": {"required": True, **as_json(QUESTION, EXAMPLE)},
        "responses": {200: as_json({"type": "object", "properties": ANSWER})},
    },
)
def solve(request: HttpRequest) -> HttpResponse:
    """Finds up to three designs, the best first, starting from a Document. Stores nothing."""
    return JsonResponse(find_designs(*read_request(read_json(request.body))).as_json())
