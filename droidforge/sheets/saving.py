"""The two ways that a revision comes to be."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.dispatch import Signal
from django.shortcuts import get_object_or_404
from django.utils import timezone

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import hold
from droidforge.sheets.models import Access, Droid, Revision
from rules.document import Document
from rules.registry import SYSTEMS
from rules.validation import MalformedError

# Sent inside the save's transaction, with the new `revision`.
revised = Signal()
# For programs written against 1.0.0, which get a `draft` and may replace its document. The site uses `hooks.amend`.
revising = Signal()


@dataclass
class Hooks:
    """What a higher package supplies when it starts."""

    # Returns the Document to store in place of the one being saved.
    amend: Callable[[Droid, Document], Document] = lambda droid, document: document


hooks = Hooks()


@dataclass
class Draft:
    droid: Droid
    document: Document


class StaleError(Exception):
    def __init__(self, newest: int) -> None:
        super().__init__(f"The newest revision is {newest}.")
        self.newest = newest


@transaction.atomic
def create_droid(
    document: Document, owner: Owner | None, browser_token: str, *, reason: str = "", save_token: str | None = None
) -> Revision:
    """`revision.droid.key_for(browser_token)` is its edit key."""
    droid = Droid(system_slug=document.system, owner=owner)
    revision = new_revision(droid, document, reason, save_token)
    droid.set_key(browser_token)
    if owner:
        hold(owner)
    droid.save(force_insert=True)
    revision.save(force_insert=True)
    if owner:
        Access.objects.create(droid=droid, owner=owner)
    return revision


@transaction.atomic
def revise(
    droid_id: str,
    document: Document,
    base: int,
    *,
    started_from: int | None = None,
    reason: str = "",
    save_token: str | None = None,
) -> Revision:
    """Refuses unless `base` is the newest revision. `started_from` names an older one that the work came from."""
    droid = locked_droid(droid_id)
    if document.system != droid.system_slug:
        raise MalformedError({"system": f"must stay {droid.system_slug}; save another game's droid as a new one"})
    if droid.newest != base:
        raise StaleError(droid.newest)
    draft = Draft(droid, hooks.amend(droid, document))
    revising.send(Revision, draft=draft)
    droid.newest += 1
    revision = new_revision(droid, draft.document, reason, save_token)
    revision.started_from = started_from or base
    revision.save(force_insert=True)
    droid.save(update_fields=["newest", "name", "cost", "updated"])
    revised.send(Revision, revision=revision)
    return revision


def locked_droid(droid_id: str) -> Droid:
    """Raises Http404 if it was deleted for good while this request was on its way."""
    return get_object_or_404(Droid.objects.select_for_update(), id=droid_id, erased=False)


def locked_newest(droid_id: str) -> Revision:
    """For a transaction that must queue behind this droid's saves, and they behind it."""
    droid = locked_droid(droid_id)
    return droid.revisions.get(number=droid.newest)


def new_revision(droid: Droid, document: Document, reason: str, save_token: str | None) -> Revision:
    system = SYSTEMS[document.system]
    result = system.evaluate(document)
    droid.name, droid.cost, droid.updated = document.name, min(result.cost, 2**63 - 1), timezone.now()
    return Revision(
        droid=droid,
        number=droid.newest,
        document_json=document.as_json(),
        result_json=result.as_json(),
        tables_digest=system.book.digest,
        reason=reason,
        save_token=save_token,
    )
