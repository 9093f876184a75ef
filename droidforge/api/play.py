from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Router, Schema
from ninja.errors import HttpError

from droidforge.api.droids import EditKey
from droidforge.api.schemas import Malformed, Refusal, as_json
from droidforge.encounters import own_units
from droidforge.play.log import Viewer, read_lines
from droidforge.play.models import LONGEST_KEY, Event, Role, Unit
from droidforge.play.recording import Actor, validate_key
from droidforge.play.units import unit_at
from droidforge.sheets.lookup import find_revision
from rules.play.forms import RefusedError
from rules.play.state import Status, public_state
from rules.schema.validation import MalformedError, read_json

router = Router(tags=["Play"])

LATEST = 50
ACTION = {
    "type": "object",
    "properties": {"id": {"type": "string", "minLength": 1, "maxLength": LONGEST_KEY}, "action": {"type": "string"}},
    "required": ["id", "action"],
}
ACTION_BODY = {"requestBody": {"required": True, **as_json(ACTION, {"id": "hit-1", "action": "damage", "amount": 5})}}


class UnitState(Schema):
    damage: int
    status: Status
    counts: dict[str, int]
    conditions: list[dict[str, Any]]


class PlayEvent(Schema):
    id: str
    number: int
    action: str
    asked: dict[str, Any]
    title: str
    words: list[str]
    rolls: list[dict[str, Any]]
    offers: list[dict[str, Any]] = []
    undoes: str | None
    undone: bool
    by: str
    at: str


class Play(Schema):
    state: UnitState
    events: list[PlayEvent]


@router.get("/droids/{id}/play", response={200: Play, 404: Refusal})
def play(request: HttpRequest, id: str) -> HttpResponse:
    """The droid's state in play, and its latest events, oldest first."""
    return _play_reply(unit_at(find_revision(id)[0]))


@router.post(
    "/droids/{id}/play",
    auth=EditKey(),
    response={200: Play, **dict.fromkeys([401, 403, 404, 413, 429], Refusal), 422: Malformed},
    openapi_extra=ACTION_BODY,
    url_name="play_event",
)
def play_event(request: HttpRequest, id: str) -> HttpResponse:
    """Takes an action. Every game has `damage` and `repair` (`amount`), and `undo` (`event`).

    An id that the droid has had before changes nothing. In a running encounter, `initiative` goes to the encounter,
    and `next_round` and `end_encounter` are refused.
    """
    revision, _ = find_revision(id)
    if not revision.droid.opens_with(request.auth):  # type: ignore[attr-defined]
        raise HttpError(403, "That is not this droid's edit key.")
    body, unit = read_json(request.body), unit_at(revision)
    if not isinstance(body, dict):
        raise MalformedError({"body": "must be an object with the keys id and action"})
    try:
        own_units.record_in_encounter(unit, validate_key(body.pop("id", None)), body, Actor(None, Role.PROGRAM), "")
    except RefusedError as error:
        errors = [{"field": error.field, "message": error.message}]
        return JsonResponse({"detail": error.message, "errors": errors}, status=422)
    return _play_reply(unit)


def _play_reply(unit: Unit) -> HttpResponse:
    """Return the unit's state and its latest events, without members' names."""
    log = Event.objects.filter(unit=unit.id, number__lte=unit.version)
    latest = reversed(read_lines(log, Viewer(None, sees_names=False), LATEST))
    state = public_state(unit.playable.current(unit.state))
    return JsonResponse({"state": state, "events": [line.as_json() for line in latest]})
