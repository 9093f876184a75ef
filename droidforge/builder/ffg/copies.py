"""Who may start a Doppelganger's copy of a saved droid, and how many times."""

from typing import cast

from django.db.models import F

from droidforge.sheets.models import Revision
from rules.ffg import copies
from rules.ffg.design import Document
from rules.ffg.entry import SYSTEM
from rules.validation import MalformedError


def copies_left(revision: Revision) -> int:
    """Counts the copies that anyone who may edit the original has saved."""
    original = cast(Document, revision.document)
    newest = Revision.objects.filter(
        droid__owner__accesses__droid=revision.droid_id,
        droid__system_slug=SYSTEM.slug,
        droid__deleted=None,
        number=F("droid__newest"),
        document_json__design__chassis=original.design.chassis,
    )
    # A few at a time: twenty at the limits would take 100 MB together.
    saved = (cast(Document, each.document) for each in newest.only("document_json").iterator(2))
    return copies.copies_left(original, saved, SYSTEM.book)


def vet_start(revision: Revision, start: str, editable: bool) -> None:
    if start == "copy" and not (editable and copies_left(revision)):
        raise MalformedError({"This droid": "has no Doppelganger left for you, so this is an ordinary copy"})
