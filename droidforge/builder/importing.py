"""A Document from a file or the clipboard, opened in the builder.

It waits in the session under an address of its own, so that Reload, Back and the browser's draft all work as they do
for any other design.
"""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from droidforge.accounts.keys import new_id
from droidforge.builder.adapter import Form
from droidforge.builder.page import Page
from rules.document import Document
from rules.registry import SYSTEMS, parse
from rules.validation import MalformedError, read_json

SESSION_KEY = "imports"
MOST_WAITING = 5
# Text copied from a chat comes in its code block. The line breaks stay, so that a fault's line number is right.
_CODE_FENCE = re.compile(r"\A\s*```(json)?|```(?=\s*\Z)", re.IGNORECASE)


@require_http_methods(["GET", "HEAD", "POST"])
def import_document(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "exports/import.html")
    try:
        document = _posted_document(request)
    except MalformedError as error:
        context = {"faults": error.messages, "file": request.FILES.get("file"), "text": request.POST.get("text", "")}
        return render(request, "exports/import.html", context)
    token = new_id()
    request.session[SESSION_KEY] = [*request.session.get(SESSION_KEY, []), [token, document.as_json()]][-MOST_WAITING:]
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


def _posted_document(request: HttpRequest) -> Document:
    files = request.FILES.getlist("file")
    content = files[0].read() if files else _CODE_FENCE.sub("", request.POST.get("text", ""))
    if not content.strip():
        raise MalformedError({"": "is empty: choose a file, or paste its text"})
    return parse(read_json(content))
