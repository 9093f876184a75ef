"""Who may start or save a Doppelganger's copy of a saved droid, and how many times."""

from collections.abc import Iterator
from typing import cast

from django.db.models import F, Q

from droidforge.sheets.models import Access, Droid, Revision
from rules.ffg.crafting import copies
from rules.ffg.crafting.attempts import checks_of
from rules.ffg.design import Document
from rules.ffg.entry import SYSTEM
from rules.schema.validation import MalformedError


def copies_left(revision: Revision) -> int:
    """Count the copies still to be had, after those that anyone who may edit the original has saved."""
    original = cast(Document, revision.document)
    batch = _droids_of_build(original, _owned_by_editors_of([revision.droid_id]))
    return copies.copies_left(original, (document for _, document in batch), SYSTEM.book)


def vet_start(revision: Revision, start: str, editable: bool) -> None:
    """Refuse to start a free copy unless the visitor may edit the original and a copy is left."""
    if start == "copy" and not (editable and copies_left(revision)):
        raise MalformedError({"This droid": "has no Doppelganger left for you, so this is an ordinary copy"})


def vet_save(droid: Droid, document: Document) -> None:
    """Refuse a new free copy when all that its construction earned are saved already."""
    if not (document.design.is_copy and droid.owner_id and copies.copies_earned(checks_of(document, SYSTEM.book))):
        return
    # A droid that is such a copy already takes no further one, so it can always be edited.
    if any(before.design.is_copy for _, before in _droids_of_build(document, Q(droid=droid.id))):
        return
    within_reach = Q(droid__accesses__owner=droid.owner_id)
    originals = [droid_id for droid_id, each in _droids_of_build(document, within_reach) if not each.design.is_copy]
    # Two people who may edit one original wait here for each other. One person's tabs wait at their owner's lock.
    list(Droid.objects.select_for_update().filter(id__in=originals).order_by("id").values_list("id"))
    others = (Q(droid__owner=droid.owner_id) | _owned_by_editors_of(originals)) & ~Q(droid=droid.id)
    if not copies.copies_left(document, (each for _, each in _droids_of_build(document, others)), SYSTEM.book):
        fault = (
            "was not saved: every Doppelganger that its construction earned is a saved droid already, "
            "counting any in the bin. Untick “A Doppelganger's copy” to pay for this chassis"
        )
        raise MalformedError({"This droid": fault})


def _owned_by_editors_of(droid_ids: list[str]) -> Q:
    """Return a filter for revisions of these droids, and of any droid whose owner may edit one of them."""
    return Q(droid__owner__in=Access.objects.filter(droid__in=droid_ids).values("owner")) | Q(droid__in=droid_ids)


def _droids_of_build(build: Document, among: Q) -> Iterator[tuple[str, Document]]:
    """Yield the id and newest Document of each droid of this build. One in the bin counts: it can be brought back."""
    newest = Revision.objects.filter(
        among,
        droid__system_slug=SYSTEM.slug,
        droid__erased=False,
        number=F("droid__newest"),
        document_json__design__chassis=build.design.chassis,
    )
    # A few at a time: twenty at the limits would take 100 MB together.
    for revision in newest.only("droid", "document_json").iterator(2):
        document = cast(Document, revision.document)
        if copies.is_same_build(document, build):
            yield revision.droid_id, document
