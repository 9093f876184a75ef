"""The builder's page, for a new droid or a saved one, and its live update."""

from dataclasses import replace

from django.core.exceptions import BadRequest
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_safe

from droidforge.accounts.visitors import note_visitor, owner_of
from droidforge.builder.form.binding import Form
from droidforge.builder.games import builder_of
from droidforge.builder.page import Page
from droidforge.builder.refit_checks import roll_check
from droidforge.errors import MembersOnlyError, refusal
from droidforge.sheets.earlier_notes import NotesFilter
from droidforge.sheets.garage_terms import GarageTerms
from droidforge.sheets.lookup import editable_revision, find_revision
from droidforge.sheets.models import Revision
from droidforge.sheets.references import read_count
from droidforge.sheets.save_hooks import save_hooks
from rules.document import Document
from rules.registry import SYSTEMS
from rules.schema.validation import MalformedError
from rules.system import AnySystem


@require_http_methods(["GET", "HEAD", "POST"])
def build(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the builder for a new droid or, for a post, answer a live update."""
    if request.method == "POST":
        return _live_update(request, posted_page(request, slug))
    system = system_or_404(slug)
    # The page restores a draft, which a browser that has been locked out must first forget.
    note_visitor(request)
    return show_new_droid(request, Page(system, Form(_starting_document(request, system), system.book)))


def show_new_droid(request: HttpRequest, page: Page) -> HttpResponse:
    """Render the builder for an unsaved droid, in any garage or campaign that the address names."""
    system, hooks, original = page.system, save_hooks(), _own_original(request)
    garage = _garage_for_new_droid(request, system, original)
    page.copy_of = request.GET.get("copy", "")
    campaign_id = request.GET.get("campaign") or (garage.campaign if garage else "")
    page.apply_terms(hooks.find_terms(request, system, original, campaign_id))
    return _first_page(request, page, garage)


@require_safe
def edit(request: HttpRequest, droid_id: str) -> HttpResponse:
    revision, _ = editable_revision(request, droid_id)
    system = revision.droid.system
    page = Page(system, Form(revision.document, system.book), droid_id=droid_id, base=str(revision.number))
    page.apply_terms(save_hooks().find_terms(request, system, revision, ""))
    return _first_page(request, page, save_hooks().find_garage(request, system, revision, ""))


def reread_garage(request: HttpRequest, page: Page) -> None:
    """Bring the page's garage up to date, after a save that may have paid from it."""
    if page.garage:
        newest = Revision.objects.filter(droid=page.droid_id, number=F("droid__newest")).first()
        page.apply_garage(save_hooks().find_garage(request, page.system, newest, page.garage.id))


def quote_from_base(request: HttpRequest, page: Page) -> None:
    """Price an outdated page from the design that it began with, so that what another tab fitted is not "removed"."""
    if page.garage and (base := read_count(page.base)) and base < page.garage.paid_number:
        revision = Revision.objects.filter(droid=page.droid_id, number=base).first()
        if (then := save_hooks().find_garage(request, page.system, revision, "")) and then.paid:
            page.garage = replace(page.garage, paid=then.paid)


def _live_update(request: HttpRequest, page: Page) -> HttpResponse:
    """Answer a live update. Only the first after a save makes any query."""
    if page.garage and page.garage.read_for != page.version:
        reread_garage(request, page)
        quote_from_base(request, page)
    if "check" in request.POST:
        roll_check(page, request.POST)
    return page.respond(request)


def system_or_404(slug: str) -> AnySystem:
    if slug not in SYSTEMS:
        raise Http404
    return SYSTEMS[slug]


def posted_page(request: HttpRequest, slug: str) -> Page:
    """Return the page that a post carries, or refuse the request if its hidden state is malformed."""
    try:
        return Page.posted(request, system_or_404(slug))
    except MalformedError as error:
        # Only the hidden state can be malformed here; what people type is answered beside its field.
        raise BadRequest from error


def _first_page(request: HttpRequest, page: Page, garage: GarageTerms | None) -> HttpResponse:
    """Render the builder's first page, after any start that the address names."""
    try:
        page.system.parse(page.form.data)
    except MalformedError as error:
        advice = "It was saved before that limit. Export its JSON, shorten it, and import it."
        return refusal(request, 422, "This droid is too large to edit", f"{error.messages[0]} {advice}")
    is_duplicate = request.GET.get("copy") and "duplicate" in builder_of(page.system).starts
    if name := request.GET.get("start") or ("duplicate" if is_duplicate else ""):
        page.change(lambda document: _apply_start(request, page.system, name, document))
    page.apply_garage(garage)
    return page.respond(request)


def _apply_start(request: HttpRequest, system: AnySystem, name: str, document: Document) -> Document:
    """Return the Document as the game's start of this name changes it, such as a copy ready to be reprogrammed."""
    builder = builder_of(system)
    if name not in builder.starts:
        raise Http404
    if builder.vet_start and (droid_id := request.GET.get("copy")):
        revision, editable = find_revision(droid_id, read_count(request.GET.get("revision", "")), owner_of(request))
        builder.vet_start(revision, name, editable)
    started: Document = builder.starts[name](document, system.book)
    return started


def _garage_for_new_droid(request: HttpRequest, system: AnySystem, original: Revision | None) -> GarageTerms | None:
    """Return the garage that the address names, or else that of the droid which this one starts from."""
    hooks, named = save_hooks(), request.GET.get("garage", "")
    originals = hooks.find_garage(request, system, original, "") if original and not named else None
    garage = hooks.find_garage(request, system, None, originals.id if originals else named)
    if named and garage is None:
        raise MembersOnlyError("A garage’s builder opens only for its owner, and for its own game.")
    return garage


def _own_original(request: HttpRequest) -> Revision | None:
    """Return the visitor's own droid that this one starts from, whose campaign it joins. A plain copy has none."""
    if not (request.GET.get("start") and request.GET.get("copy")):
        return None
    revision, editable = find_revision(request.GET["copy"], None, owner_of(request))
    return revision if editable else None


def _starting_document(request: HttpRequest, system: AnySystem) -> Document:
    """Return the Document that the address names: a saved droid's, an example's, or a blank one."""
    document: Document
    if droid_id := request.GET.get("copy"):
        revision, _ = find_revision(droid_id, read_count(request.GET.get("revision", "")))
        document = NotesFilter(request).shown(revision).document
    elif example := request.GET.get("example"):
        if example not in system.examples:
            raise Http404
        document = system.examples[example].document
    else:
        document = system.blank()
    if document.system != system.slug:
        raise Http404
    return document
