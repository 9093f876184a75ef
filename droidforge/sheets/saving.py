from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import lock_owner
from droidforge.sheets.models import Access, Droid, Revision
from droidforge.sheets.new_ids import with_new_ids
from droidforge.sheets.save_hooks import save_hooks
from rules.document import Document
from rules.registry import SYSTEMS, parse_stored
from rules.schema.row_ids import with_ids
from rules.schema.validation import MalformedError


class StaleError(Exception):
    """The droid was saved again after the revision that this save started from."""

    def __init__(self, newest: int) -> None:
        super().__init__(f"The newest revision is {newest}.")
        self.newest = newest


@transaction.atomic
def create_droid(
    document: Document, owner: Owner | None, browser_token: str, *, reason: str = "", save_token: str | None = None
) -> Revision:
    """Save a new droid, and return its first revision. `droid.key_for(browser_token)` is its edit key."""
    droid = Droid(system_slug=document.system, owner=owner)
    revision = new_revision(droid, document, reason, save_token)
    droid.set_key(browser_token)
    if owner:
        lock_owner(owner)
    save_hooks().check(droid, document)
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
    """Save a new revision, made from `started_from` or else `base`. Raises StaleError unless `base` is the newest."""
    droid = lock_droid(droid_id)
    if document.system != droid.system_slug:
        raise MalformedError({"system": f"must stay {droid.system_slug}; save another game's droid as a new one"})
    if droid.newest != base:
        raise StaleError(droid.newest)
    hooks = save_hooks()
    hooks.check(droid, document)
    document = hooks.amend(droid, document)
    stored = droid.revisions.values_list("document_json", flat=True).get(number=base)
    # Rows keep their ids even through a program that sends none.
    document = with_new_ids(document, with_ids(parse_stored(stored)))
    droid.newest += 1
    revision = new_revision(droid, document, reason, save_token)
    revision.started_from = started_from or base
    revision.save(force_insert=True)
    droid.save(update_fields=["newest", "name", "cost", "updated"])
    hooks.after_revise(revision)
    return revision


def lock_droid(droid_id: str) -> Droid:
    """Lock and return a droid. Raises Http404 if it has been deleted for good."""
    return get_object_or_404(Droid.objects.select_for_update(), id=droid_id, erased=False)


def lock_newest(droid_id: str) -> Revision:
    """Lock a droid against saves until this transaction ends, and return its newest revision."""
    droid = lock_droid(droid_id)
    return droid.revisions.get(number=droid.newest)


def new_revision(droid: Droid, document: Document, reason: str, save_token: str | None) -> Revision:
    """Price a Document into an unsaved revision, and copy its name and cost to the droid."""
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
