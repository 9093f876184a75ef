"""The Import page, which takes one Document or an account's whole download.

A Document opens in the builder. It waits in the session under an address of its own, so that Reload, Back and the
browser's draft all work as they do for any other design.
"""

import codecs
import json
import re
from io import StringIO
from typing import IO, cast

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from droidforge.accounts.json_stream import JsonReader
from droidforge.accounts.keys import hashed, new_id
from droidforge.accounts.visitors import browser_token, ensure_owner
from droidforge.builder.adapter import Form
from droidforge.builder.other_formats import read_document
from droidforge.builder.page import Page
from droidforge.hosting.environment import MAX_ARCHIVE_BYTES
from droidforge.sheets.archive import is_archive
from droidforge.sheets.archive_import import ArchiveImport
from rules.document import Document
from rules.fields import MAX_BYTES
from rules.registry import SYSTEMS, parse
from rules.validation import MalformedError

SESSION_KEY = "imports"
MOST_WAITING = 5
# Text copied from a chat comes in its code block. The line breaks stay, so that a fault's line number is right.
_CODE_FENCE = re.compile(r"\A\s*```(json)?|```(?=\s*\Z)", re.IGNORECASE)


@require_http_methods(["GET", "HEAD", "POST"])
def import_document(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    file, text = request.FILES.get("file"), _CODE_FENCE.sub("", request.POST.get("text", ""))
    if is_archive(JsonReader(_as_text(file, text))):
        return _import_archive(request, _as_text(file, text))
    try:
        document = _read_document(file, text)
    except MalformedError as error:
        page = _page(request, faults=error.messages, file=file, text=request.POST.get("text", ""))
        page.status_code = 413 if file and (file.size or 0) > MAX_BYTES else 200
        return page
    # The same for both halves of a double tap, of which the session keeps only one.
    token = hashed(f"{request.POST.get('nonce') or new_id()} {document.model_dump_json()}")[:20]
    waiting = dict(request.session.get(SESSION_KEY, [])) | {token: document.as_json()}
    request.session[SESSION_KEY] = list(waiting.items())[-MOST_WAITING:]
    messages.success(request, f"Imported {document.title}. It is not saved yet.")
    return redirect("imported", token)


@require_safe
def imported(request: HttpRequest, token: str) -> HttpResponse:
    data = dict(request.session.get(SESSION_KEY, [])).get(token)
    if data is None:
        messages.warning(request, "That import is not in this browser. Import the file again.")
        return redirect("import")
    document = parse(data)
    system = SYSTEMS[document.system]
    return Page(system, Form(document, system.book)).respond(request)


def _page(request: HttpRequest, **context: object) -> HttpResponse:
    limits = {"archive_megabytes": MAX_ARCHIVE_BYTES // 1_000_000}
    return render(request, "exports/import.html", {"nonce": new_id(), **limits, **context})


def _as_text(file: UploadedFile | None, pasted: str) -> IO[str]:
    """From its start, in whichever encoding of JSON an editor saved it."""
    if file is None:
        return StringIO(pasted.removeprefix("\ufeff"))
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    return cast(IO[str], codecs.getreader(encoding)(file))


def _read_document(file: UploadedFile | None, pasted: str) -> Document:
    if file:
        file.seek(0)
    content = file.read(MAX_BYTES + 1) if file else pasted
    if not content.strip() and len(content) <= MAX_BYTES:
        raise MalformedError({"": "is empty: choose a file, or paste its text"})
    return read_document(content)


def _import_archive(request: HttpRequest, file: IO[str]) -> HttpResponse:
    outcome = ArchiveImport(ensure_owner(request), browser_token(request)).run(file)
    if outcome.damaged or outcome.out_of_time or outcome.revisions_left_out:
        return _page(request, outcome=outcome)
    messages.success(request, outcome.summary)
    return redirect("my-droids")
