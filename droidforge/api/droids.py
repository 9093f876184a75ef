import json

from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Router
from ninja.errors import HttpError
from ninja.security import HttpBearer

from droidforge.accounts.keys import hashed, new_key
from droidforge.api.schemas import Created, Malformed, Refusal, Saved, Stale, as_json, component
from droidforge.sheets.earlier_notes import NotesFilter
from droidforge.sheets.lookup import find_revision
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import StaleError, create_droid, revise
from droidforge.sheets.sharing import edit_url
from droidforge.ui import absolute
from rules import registry
from rules.document import Document
from rules.schema.validation import MalformedError, read_json

router = Router(tags=["Droids"])

EXAMPLE = {"system": next(iter(registry.SYSTEMS)), "name": "Mule"}
DOCUMENT_BODY = {"requestBody": {"required": True, **as_json(component("Document"), EXAMPLE)}}
UPDATE_BODY = {
    "requestBody": {"required": True, **as_json(component("Update"), {"base_revision": 1, "document": EXAMPLE})}
}
# Whoever repeats a request gets its edit key, so its name must be too long to guess.
SHORTEST_KEY = 20
REPEATABLE = {
    "parameters": [
        {
            "in": "header",
            "name": "Idempotency-Key",
            "schema": {"type": "string", "minLength": SHORTEST_KEY},
            "description": "Random and secret. A repeat with the same key and body gets the first answer again.",
        }
    ]
}
# For the OpenAPI schema: the edit key is optional.
MAY_TAKE_A_KEY: dict[str, object] = {"security": [{}, {"EditKey": []}]}


class EditKey(HttpBearer):
    """Requires a bearer token. Each route checks it against its own droid."""

    def authenticate(self, request: HttpRequest, token: str) -> str:
        return token


@router.post(
    "/evaluate",
    response={200: None, 413: Refusal, 422: Malformed},
    openapi_extra={**DOCUMENT_BODY, "responses": {200: as_json(component("Result"))}},
)
def evaluate(request: HttpRequest) -> HttpResponse:
    """Works out a Document's totals, ledger and problems. Stores nothing."""
    return JsonResponse(registry.evaluate(registry.parse(read_json(request.body))).as_json())


@router.post(
    "/droids",
    response={201: Created, 409: Refusal, 413: Refusal, 422: Malformed, 429: Refusal},
    openapi_extra=DOCUMENT_BODY | REPEATABLE,
)
def create(request: HttpRequest) -> HttpResponse:
    """Saves a new droid. The edit key is given only here."""
    document = registry.parse(read_json(request.body))
    secret = _idempotency_secret(request, document)
    token = hashed(secret)
    try:
        revision = create_droid(document, None, secret, save_token=token)
    except IntegrityError:
        revision = Revision.objects.get(save_token=token)
    if not (key := revision.droid.key_for(secret)):
        raise HttpError(409, "That request has already made a droid, whose edit key has since been replaced.")
    links = {"edit_url": edit_url(request, revision.droid, key), "edit_key": key}
    return JsonResponse(_saved_reply(request, revision) | links, status=201)


@router.get(
    "/droids/{id}",
    response={200: None, 404: Refusal, 422: Malformed},
    openapi_extra={"responses": {200: as_json(component("Stored"))}, **MAY_TAKE_A_KEY},
)
def read(request: HttpRequest, id: str, revision: int | None = None) -> HttpResponse:
    """The newest revision, or the one named, with the figures that it was saved with.

    Notes that the newest no longer has are empty, unless the edit key is sent.
    """
    found = readable_revision(request, id, revision)
    return JsonResponse(
        {"id": id, "revision": found.number, "document": found.document_json, "result": found.result_json}
    )


@router.put(
    "/droids/{id}",
    auth=EditKey(),
    response={200: Saved, **dict.fromkeys([401, 403, 404, 413, 429], Refusal), 409: Stale, 422: Malformed},
    openapi_extra=UPDATE_BODY | REPEATABLE,
)
def update(request: HttpRequest, id: str) -> HttpResponse:
    """Saves a new revision, unless `base_revision` is no longer the newest."""
    if not find_revision(id)[0].droid.opens_with(request.auth):  # type: ignore[attr-defined]
        raise HttpError(403, "That is not this droid's edit key.")
    body = read_json(request.body)
    if not isinstance(body, dict) or body.keys() != {"base_revision", "document"}:
        raise MalformedError({"body": "must be an object with the keys base_revision and document, and no other"})
    if type(body["base_revision"]) is not int:
        raise MalformedError({"base_revision": "must be a whole number"})
    document, base = registry.parse(body["document"]), body["base_revision"]
    token = hashed(f"{_idempotency_secret(request, document)} {id} {base}")
    try:
        revision = revise(id, document, base, save_token=token)
    except StaleError:
        if not (first := Revision.objects.filter(save_token=token).first()):
            raise
        revision = first
    return JsonResponse(_saved_reply(request, revision))


def _idempotency_secret(request: HttpRequest, document: Document) -> str:
    """Return a secret that is the same for a repeat of this request, if it has an Idempotency-Key."""
    key = request.headers.get("Idempotency-Key", new_key())
    if len(key) < SHORTEST_KEY:
        raise MalformedError({"Idempotency-Key": f"must be at least {SHORTEST_KEY} random characters, such as a UUID"})
    return hashed(f"{key} {json.dumps(document.as_json(), sort_keys=True)}")


def _saved_reply(request: HttpRequest, revision: Revision) -> dict[str, str | int]:
    address = absolute(request, revision.droid.get_absolute_url())
    return {"id": revision.droid_id, "url": address, "revision": revision.number}


def readable_revision(request: HttpRequest, droid_id: str, number: int | None) -> Revision:
    """Return the newest revision or the one named. Its earlier notes need the edit key, or an editor's browser."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    reader = NotesFilter(request, key.strip() if scheme.lower() == "bearer" else "")
    return reader.shown(find_revision(droid_id, number)[0])
