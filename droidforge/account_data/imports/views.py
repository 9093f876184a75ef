"""The Import page, which takes one Document, stat blocks, or an account's whole download.

A Document opens in the builder. It waits in the session under an address of its own, so that Reload, Back and the
browser's draft all work as they do for any other design.
"""

from io import BytesIO
from typing import IO

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from droidforge.account_data.imports.archive import is_archive
from droidforge.account_data.imports.jobs import BusyError, progress_of, start_import
from droidforge.accounts.keys import hashed, new_id
from droidforge.accounts.visitors import owner_of
from droidforge.builder.form.binding import Form
from droidforge.builder.page import Page
from droidforge.builder.views.pages import show_new_droid
from droidforge.errors import try_later
from droidforge.generator.saving import save_batch
from droidforge.hosting.environment import MAX_ARCHIVE_BYTES
from droidforge.sheets.references import read_count
from droidforge.sheets.waiting_imports import base_of_import, find_import, is_forgotten, keep_import
from rules.document import Document
from rules.fields import MAX_BYTES
from rules.reading.droids import IncompleteError, read_droids, readable_systems
from rules.reading.files import is_document, text_of
from rules.reading.reader import MAX_DROIDS
from rules.registry import SYSTEMS, parse
from rules.schema.validation import MalformedError, read_json
from rules.wording import counted


@require_http_methods(["GET", "HEAD", "POST"])
def import_document(request: HttpRequest) -> HttpResponse:
    """Take an upload or pasted text. A stat block gets a preview, whose `open` then names one of its droids."""
    if request.method != "POST":
        return _page(request, chosen=request.GET.get("system", ""))
    file, text, chosen = request.FILES.get("file"), request.POST.get("text", ""), request.POST.get("system", "")
    content = file or BytesIO(text.strip().strip("`").removeprefix("json").encode(errors="replace"))
    if is_archive(content):
        return _import_archive(request, content)
    try:
        content.seek(0)
        text = text_of(file.read(MAX_BYTES + 1)) if file else text
        if is_document(plain := text_of(text)):
            return _open(request, parse(read_json(plain)))
        droids, left_out = read_droids(plain, chosen)
    except MalformedError as error:
        page = _refusal(request, error, file=file, text=text, chosen=chosen)
        page.status_code = 413 if file and (file.size or 0) > MAX_BYTES else 200
        return page
    if 0 < (place := read_count(request.POST.get("open", "")) or 0) <= len(droids):
        return _open(request, droids[place - 1].document)
    system = SYSTEMS[droids[0].document.system]
    found = [(droid, system.evaluate(droid.document)) for droid in droids]
    return _page(request, found=found, left_out=left_out, read_as=system, text=plain, chosen=chosen)


@require_POST
def save_all(request: HttpRequest) -> HttpResponse:
    """Save every droid of a previewed text. One that the visitor already has, unchanged, is not saved again."""
    text, chosen = request.POST.get("text", ""), request.POST.get("system", "")
    try:
        droids, left_out = read_droids(text, chosen)
        saved = save_batch(request, [droid.document for droid in droids], reason="Imported")
    except MalformedError as error:
        return _refusal(request, error, text=text, chosen=chosen)
    messages.success(request, f"Saved {counted(len({revision.droid_id for revision in saved}), 'droid')}.")
    if left_out:
        messages.warning(request, f"Left out {counted(len(left_out), 'droid')} that could not be read.")
    return redirect("my-droids")


@require_safe
def imported(request: HttpRequest, token: str) -> HttpResponse:
    """Open an imported, unsaved Document in the builder."""
    data = find_import(request, token)
    if data is None:
        messages.warning(request, "That import is not in this browser. Import the file again, unless you saved it.")
        return redirect("import")
    if is_forgotten(data):
        messages.info(request, "That import was saved or deleted. Your saved droids are under My droids.")
    document = parse(data)
    system = SYSTEMS[document.system]
    return show_new_droid(request, Page(system, Form(document, system.book), base=base_of_import(token)))


@require_safe
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    """Render the progress of the visitor's background imports."""
    return render(request, "account_data/import_progress.html", _progress(request))


def _progress(request: HttpRequest) -> dict[str, object]:
    owner = owner_of(request)
    imports = progress_of(owner) if owner else []
    return {"imports": imports, "running": any(each.running for each in imports)}


def _page(request: HttpRequest, **context: object) -> HttpResponse:
    limits = {"archive_megabytes": MAX_ARCHIVE_BYTES // 1_000_000, "most_droids": MAX_DROIDS}
    context |= {"nonce": new_id(), "readable": readable_systems(), **limits, **_progress(request)}
    return render(request, "account_data/import.html", context)


def _refusal(request: HttpRequest, error: MalformedError, **context: object) -> HttpResponse:
    """Render the Import page with the error's messages."""
    faults = MalformedError({"The text" if field == "text" else field: fault for field, fault in error.faults.items()})
    examples = error.examples.items() if isinstance(error, IncompleteError) else ()
    return _page(request, faults=faults.messages, examples=examples, **context)


def _open(request: HttpRequest, document: Document) -> HttpResponse:
    """Keep a Document in the session, and redirect to it in the builder."""
    # The same for both halves of a double tap, of which the session keeps only one.
    token = hashed(f"{request.POST.get('nonce') or new_id()} {document.model_dump_json()}")[:20]
    keep_import(request, token, document)
    messages.success(request, f"Imported {document.title}. It is not saved yet.")
    # The builder that sent the visitor here names its game, and any garage or campaign.
    is_same_game = document.system == request.GET.get("system")
    places = {key: request.GET[key] for key in ("garage", "campaign") if is_same_game and request.GET.get(key)}
    return redirect(reverse("imported", args=[token], query=places))


def _import_archive(request: HttpRequest, file: IO[bytes]) -> HttpResponse:
    try:
        outcome = start_import(request, file)
    except BusyError:
        return try_later(request, 503, "This site is busy with other imports.", 120)
    if outcome is None:
        return redirect("import")
    if not outcome.is_whole:
        return _page(request, outcome=outcome)
    messages.success(request, outcome.summary)
    return redirect("my-droids")
