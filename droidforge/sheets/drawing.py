"""The parts of a sheet that follow from its revision. That never changes, so a worker keeps the latest that it drew."""

from typing import NamedTuple

from django.core.cache.backends.locmem import LocMemCache
from django.template.loader import render_to_string

from droidforge.sheets.history import changes_today
from droidforge.sheets.models import Revision
from rules.terms import meters

# In characters. Larger sheets are drawn every time, so that the cache's size is bounded in bytes.
LARGEST_KEPT = 80_000
_KEPT = LocMemCache("sheets", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 100}})
_PARTIALS = ("preview", "picture", "heading", "formats", "body")


class Drawing(NamedTuple):
    title: str
    outdated: bool
    # By the name of its partial in `sheets/drawing.html`.
    html: dict[str, str]


def drawing_of(revision: Revision, editable: bool) -> Drawing:
    droid = revision.droid
    # A game's own part of the sheet may offer its owner more on the newest revision.
    key = f"{droid.id}:{revision.number}:{droid.system.book.digest}:{editable}:{revision.number == droid.newest}"
    drawing: Drawing | None = _KEPT.get(key)
    if drawing is None:
        drawing = _draw(revision, editable)
        if sum(map(len, drawing.html.values())) <= LARGEST_KEPT:
            _KEPT.set(key, drawing)
    return drawing


def _draw(revision: Revision, editable: bool) -> Drawing:
    """With no request in the context, nothing of one visitor's can be kept for the next."""
    system, document, result = revision.droid.system, revision.document, revision.result
    context = {
        "revision": revision,
        "droid": revision.droid,
        "system": system,
        "document": document,
        "result": result,
        "meters": meters(result, document.budget, system.currency),
        "editable": editable,
    }
    html: dict[str, str] = {name: render_to_string(f"sheets/drawing.html#{name}", context) for name in _PARTIALS}
    return Drawing(document.title, changes_today(revision) is not None, html)
