"""Imported Documents that wait in the browser's session, from the upload until they are saved or deleted for good."""

from collections.abc import Callable
from typing import Any

from django.db.models.fields.json import KT
from django.http import HttpRequest

from droidforge.sheets.models import Droid
from rules.document import Document

SESSION_KEY = "imports"
MOST_WAITING = 5


def keep_import(request: HttpRequest, token: str, document: Document) -> None:
    """Store an imported Document in the session under this token. Only the last few are kept."""
    waiting = _waiting(request) | {token: document.as_json()}
    request.session[SESSION_KEY] = list(waiting.items())[-MOST_WAITING:]


def find_import(request: HttpRequest, token: str) -> Any:
    return _waiting(request).get(token)


def is_forgotten(data: Any) -> bool:
    """Return whether a waiting import has been saved or deleted, so that only its game is left."""
    return "design" not in data


def base_of_import(token: str) -> str:
    """Return what the builder's form carries in place of a revision's number, so that a save names its import."""
    return f"i{token[:8]}"


def forget_saved_import(request: HttpRequest, base: str) -> None:
    """Drop the import that a saved form started from, with any other upload of the same Document."""
    if base.startswith("i"):
        saved = [data for token, data in _waiting(request).items() if base_of_import(token) == base]
        _forget(request, lambda data: data in saved)


def forget_imports_of(request: HttpRequest, droid: Droid) -> None:
    """Drop the unsaved imports that have this droid's game and one of its names, such as its own exported file."""
    if _waiting(request):
        names = set(droid.revisions.values_list(KT("document_json__name"), flat=True))
        _forget(request, lambda data: data["system"] == droid.system_slug and data.get("name") in names)


def _waiting(request: HttpRequest) -> dict[str, Any]:
    return dict(request.session.get(SESSION_KEY, []))


def _forget(request: HttpRequest, goes: Callable[[Any], bool]) -> None:
    """Cut the imports that `goes` picks down to their game, so their page still opens for a tab with a draft."""
    waiting = _waiting(request)
    kept = {token: {"system": data["system"]} if goes(data) else data for token, data in waiting.items()}
    if kept != waiting:
        request.session[SESSION_KEY] = [*kept.items()]
