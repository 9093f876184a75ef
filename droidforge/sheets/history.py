"""A droid's revisions, and making an old one the newest."""

from itertools import zip_longest
from operator import attrgetter

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from droidforge.accounts.keys import hashed
from droidforge.accounts.visitors import owner_of
from droidforge.sheets.diff import Diff, diff
from droidforge.sheets.display.choices import ids_of
from droidforge.sheets.earlier_notes import NotesFilter
from droidforge.sheets.lookup import editable_revision, find_revision
from droidforge.sheets.models import Revision
from droidforge.sheets.references import read_count
from droidforge.sheets.saving import StaleError, revise
from droidforge.sheets.stored_size import STORED_SIZE, how_many_fit
from rules.document import Document
from rules.schema.row_ids import with_ids
from rules.schema.validation import MalformedError

PAGE_SIZE = 10
# The stored size that one page opens and compares. Its later entries link to their changes instead.
ROOM = 1_500_000


@require_safe
def history(request: HttpRequest, droid_id: str) -> HttpResponse:
    newest, editable = find_revision(droid_id, None, owner_of(request))
    droid = newest.droid
    page = Paginator(range(droid.newest, 0, -1), PAGE_SIZE).get_page(request.GET.get("page"))
    # One more than the page shows, which its last entry is compared with.
    wanted = droid.revisions.filter(number__range=(page[-1] - 1, page[0])).order_by("-number")
    brief = list(wanted.defer("document_json", "result_json").annotate(size=STORED_SIZE))
    fitting = how_many_fit((revision.size for revision in brief), ROOM)
    whole = len(page) if fitting == len(brief) else max(fitting - 1, 0)
    revisions = list(wanted[: whole + 1]) if whole else []
    if not editable:
        revisions = list(map(NotesFilter(request).shown, revisions))
    steps = [
        (new, diff((old.document, old.result), (new.document, new.result)) if old else None)
        for new, old in zip_longest(revisions[:whole], revisions[1:])
    ]
    context = {"droid": droid, "system": droid.system, "editable": editable, "page": page, "steps": steps}
    return render(request, "sheets/history.html", context | {"unopened": brief[whole : len(page)]})


@require_POST
def restore(request: HttpRequest, droid_id: str, number: int) -> HttpResponse:
    """Save an old revision again as the droid's newest."""
    revision, _ = editable_revision(request, droid_id, number)
    return _save_again(request, revision, read_count(request.POST.get("base", "")) or 0, f"Restored revision {number}")


@require_http_methods(["GET", "HEAD", "POST"])
def update(request: HttpRequest, droid_id: str, number: int) -> HttpResponse:
    """Show what today's rules make of a saved revision, and on a POST save that."""
    if request.method == "POST":
        revision, _ = editable_revision(request, droid_id, number)
        return _save_again(request, revision, number, "Updated to today’s rules")
    saved, editable = find_revision(droid_id, number, owner_of(request))
    revision = NotesFilter(request).shown(saved)
    context = {"revision": revision, "droid": revision.droid, "editable": editable, "diff": changes_today(revision)}
    return render(request, "sheets/update.html", context)


def changes_today(revision: Revision) -> Diff | None:
    """Return how today's rules would change a revision's figures, or None if they would not.

    The engine runs even where the tables' digest is the same, because an engine can be corrected too.
    """
    document, saved = revision.document, revision.result
    today = revision.droid.system.evaluate(document)
    shown = attrgetter("ledger", "stat_block", "problems", "meters")
    if shown(saved) == shown(today):
        return None
    return diff((document, saved), (document, today)) or None


def _with_later_ids(revision: Revision) -> Document:
    """Return the Document of a revision that was stored without row ids, with those that the next one gave its rows."""
    following = revision.droid.revisions.filter(number=revision.number + 1).first()
    # Ids come from the places in the last revision that has none. An earlier one's places may hold other rows.
    return with_ids(revision.document) if following and any(ids_of(following.document)) else revision.document


def _save_again(request: HttpRequest, revision: Revision, base: int, reason: str) -> HttpResponse:
    """Save a revision's Document as the newest, and redirect with a message that says how it went."""
    token = hashed(f"{revision.droid_id} {revision.number} {base} {reason}")
    try:
        document = _with_later_ids(revision)
        revise(revision.droid_id, document, base, started_from=revision.number, reason=reason, save_token=token)
    except StaleError as error:
        # The second half of a double click finds its own work done.
        if not Revision.objects.filter(save_token=token, number=error.newest).exists():
            stale = f"Nothing was changed: the droid is now at revision {error.newest}. Check it, then try again."
            messages.warning(request, stale)
            return redirect("history", revision.droid_id)
    except MalformedError as error:
        messages.error(request, f"Nothing was changed. {error}")
        return redirect("history", revision.droid_id)
    messages.success(request, f"{reason}. It is saved as revision {base + 1}.")
    return redirect(revision.droid)
