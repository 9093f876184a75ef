from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from droidforge.exports.formats import offers
from droidforge.sheets.earlier_notes import NotesFilter
from droidforge.sheets.lookup import find_revision


@require_safe
def texts(request: HttpRequest, droid_id: str, number: int) -> HttpResponse:
    """Show the sheet's list of formats again, with the text of those that are pasted."""
    revision = NotesFilter(request).shown(find_revision(droid_id, number)[0])
    formats = offers(revision.document, revision.result, with_texts=True)
    return render(request, "exports/formats.html", {"revision": revision, "formats": formats})
