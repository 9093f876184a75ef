"""Two droids or revisions side by side."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from droidforge.accounts.visitors import owner_of
from droidforge.library.search import Search, listed_droids
from droidforge.sheets.diff import diff
from droidforge.sheets.earlier_notes import NotesFilter
from droidforge.sheets.models import Revision
from droidforge.sheets.references import read_reference, revisions_named

SIDES = ("first", "second")


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    """Show two droids side by side, or the form that chooses them."""
    typed = [text for text in request.GET.getlist("d") if text.strip()]
    references = [read_reference(text) for text in typed[:2]]
    reader = NotesFilter(request)
    found = {reference: reader.shown(revision) for reference, revision in revisions_named(filter(None, references))}
    sides = [found.get(reference) if reference else None for reference in references]
    fault, status = _fault(sides, len(typed))
    if fault or len(sides) < 2:
        games = [side.droid.system_slug for side in sides if side]
        mine = Search(game=games[0] if games else "").among(listed_droids(owner_of(request)))
        choice = {"typed": [*typed, "", ""][:2], "first": sides[0] if sides else None, "fault": fault, "mine": mine}
        return render(request, "library/compare_choice.html", choice, status=status)
    address = f"{reverse('compare')}?d={references[0]}&d={references[1]}"
    if typed != [str(reference) for reference in references]:
        # A pasted link may be an edit link, whose key must not be passed on with this page's address.
        return redirect(address)
    old, new = (side for side in sides if side)
    whole = "differences" not in request.GET
    same_droid = old.droid_id == new.droid_id
    context = {
        "sides": (old, new),
        "system": old.droid.system,
        "names": [f"Revision {side.number}" if same_droid else side.document.title for side in (old, new)],
        "diff": diff((old.document, old.result), (new.document, new.result), whole=whole, one_droid=same_droid),
        "whole": whole,
        "address": address,
        "swapped": [str(reference) for reference in reversed(references)],
    }
    return render(request, "library/compare.html", context)


def _fault(sides: list[Revision | None], count: int) -> tuple[str, int]:
    """Return why these sides cannot be compared, or nothing if they can, with the HTTP status."""
    if count > 2:
        return f"A comparison takes two droids, and this names {count}. The first two are filled in.", 200
    for which, side in zip(SIDES, sides, strict=False):
        if side is None:
            return f"The {which} link leads to no droid. Check that all of it was copied.", 404
    games = list(dict.fromkeys(side.droid.system.game for side in sides if side))
    if len(games) > 1:
        return f"These are from different games, {games[0]} and {games[1]}. Choose two from one game.", 200
    return "", 200
