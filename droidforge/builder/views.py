from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from droidforge.accounts.visitors import owner_of
from droidforge.builder.adapter import Form
from droidforge.builder.games import builder_of
from droidforge.builder.page import Page
from droidforge.builder.terms import stored_terms
from droidforge.errors import refusal
from droidforge.sheets.lookup import editable_revision, find_revision
from droidforge.sheets.models import Revision
from droidforge.sheets.references import read_count
from rules.document import Document
from rules.registry import SYSTEMS
from rules.system import AnySystem
from rules.validation import MalformedError


@require_http_methods(["GET", "HEAD", "POST"])
def build(request: HttpRequest, slug: str) -> HttpResponse:
    """The builder; and, posted to, its live update."""
    if request.method == "POST":
        return posted_page(request, slug).respond(request)
    system = system_or_404(slug)
    page = Page(system, Form(_starting_point(request, system), system.book))
    page.hold_to(stored_terms(request, system, _sibling(request), request.GET.get("campaign", "")))
    return _open(request, page)


@require_safe
def edit(request: HttpRequest, droid_id: str) -> HttpResponse:
    revision, _ = editable_revision(request, droid_id)
    system = revision.droid.system
    page = Page(system, Form(revision.document, system.book), droid_id=droid_id, base=str(revision.number))
    page.hold_to(stored_terms(request, system, revision, ""))
    return _open(request, page)


def system_or_404(slug: str) -> AnySystem:
    if slug not in SYSTEMS:
        raise Http404
    return SYSTEMS[slug]


def posted_page(request: HttpRequest, slug: str) -> Page:
    try:
        return Page.posted(request, system_or_404(slug))
    except MalformedError as error:
        # Only the hidden state can be malformed here; what people type is answered beside its field.
        raise BadRequest from error


def _open(request: HttpRequest, page: Page) -> HttpResponse:
    try:
        page.system.parse(page.form.data)
    except MalformedError as error:
        advice = "It was saved before that limit. Export its JSON, shorten it, and import it."
        return refusal(request, 422, "This droid is too large to edit", f"{error.messages[0]} {advice}")
    is_duplicate = request.GET.get("copy") and "duplicate" in builder_of(page.system).starts
    if name := request.GET.get("start") or ("duplicate" if is_duplicate else ""):
        page.change(lambda document: _started(request, page.system, name, document))
    return page.respond(request)


def _started(request: HttpRequest, system: AnySystem, name: str, document: Document) -> Document:
    builder = builder_of(system)
    if name not in builder.starts:
        raise Http404
    if builder.vet_start and (droid_id := request.GET.get("copy")):
        revision, editable = find_revision(droid_id, read_count(request.GET.get("revision", "")), owner_of(request))
        builder.vet_start(revision, name, editable)
    started: Document = builder.starts[name](document, system.book)
    return started


def _sibling(request: HttpRequest) -> Revision | None:
    """A droid started from one of the visitor's own is for the same campaign. A plain copy is for none."""
    if not (request.GET.get("start") and request.GET.get("copy")):
        return None
    revision, editable = find_revision(request.GET["copy"], None, owner_of(request))
    return revision if editable else None


def _starting_point(request: HttpRequest, system: AnySystem) -> Document:
    document: Document
    if droid_id := request.GET.get("copy"):
        document = find_revision(droid_id, read_count(request.GET.get("revision", "")))[0].document
    elif example := request.GET.get("example"):
        if example not in system.examples:
            raise Http404
        document = system.examples[example].document
    else:
        document = system.blank()
    if document.system != system.slug:
        raise Http404
    return document
