from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Router, Schema

from droidforge.api.schemas import Malformed, Refusal, as_json, component
from droidforge.generator import randomness
from rules.generator.order import MOST_DROIDS, UnmetError, read_system, systems_with_roles
from rules.registry import SYSTEMS
from rules.schema.validation import read_json

router = Router(tags=["Generator"])

COST = {"type": ["integer", "null"], "minimum": 0}
SEED = {"type": ["integer", "string"]}
ORDER = {
    "type": "object",
    "required": ["system"],
    "properties": {
        "system": {"enum": list(systems_with_roles())},
        "role": {"type": ["string", "array", "null"], "items": {"type": "string"}, "description": "Null is a mix."},
        "min_cost": COST,
        "max_cost": COST,
        "count": {"type": "integer", "minimum": 1, "maximum": MOST_DROIDS, "default": 1},
        "seed": SEED,
        "level": {"type": ["integer", "null"], "description": "The level or challenge level, where the game has one."},
    },
}
BATCH = {"type": "object", "properties": {"documents": {"type": "array", "items": component("Document")}, "seed": SEED}}
EXAMPLE = {"system": next(iter(SYSTEMS)), "count": 3, "seed": 1}


class Role(Schema):
    slug: str
    name: str
    description: str


class Unmet(Malformed):
    nearest_cost: int | None = None


@router.get("/roles", response={200: list[Role], 422: Malformed})
def roles(request: HttpRequest, system: str) -> list[Any]:
    """Lists the roles that a game's droids can be generated for."""
    return list(read_system(system, SYSTEMS).roles.values())


@router.post(
    "/generate",
    response={200: None, 413: Refusal, 422: Unmet, 429: Refusal},
    openapi_extra={"requestBody": {"required": True, **as_json(ORDER, EXAMPLE)}, "responses": {200: as_json(BATCH)}},
)
def generate(request: HttpRequest) -> HttpResponse:
    """Makes legal, complete, named droids. One seed always gives the same ones. Stores nothing."""
    order = randomness.order_from(read_json(request.body))
    try:
        droids = randomness.generate(order)
    except UnmetError as error:
        errors = [{"field": field, "message": error.sentence} for field in error.faults]
        return JsonResponse({"detail": error.sentence, "errors": errors, "nearest_cost": error.nearest}, status=422)
    return JsonResponse({"documents": [droid.document.as_json() for droid in droids], "seed": order.seed})
