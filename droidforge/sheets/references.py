"""A revision as an address names it: `<id>` for the newest, `<id>.<number>`, or a sheet's whole link."""

import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.db.models.fields.json import KT

from droidforge.sheets.models import Revision
from droidforge.sheets.stored_size import STORED_SIZE
from rules.document import droid_title

_SHORT = re.compile(r"(\w{1,20})(?:\.(\d{1,9}))?", re.ASCII)
_LINK = re.compile(r"/d/(\w{1,20})\b(?:/r/(\d{1,9})\b)?", re.ASCII)


class Reference(NamedTuple):
    """A droid's id with a revision's number, or with None for its newest."""

    droid_id: str
    number: int | None = None

    def __str__(self) -> str:
        return self.droid_id if self.number is None else f"{self.droid_id}.{self.number}"


def read_count(text: str) -> int | None:
    """Return the small whole number in an address or a hidden field, or None if it is not one."""
    return int(text) if text.isdecimal() and len(text) < 10 else None


def read_reference(text: str) -> Reference | None:
    text = text.strip().lower()
    found = _SHORT.fullmatch(text) or _LINK.search(text)
    return Reference(found[1], int(found[2]) if found[2] else None) if found else None


def revisions_named(references: Iterable[Reference]) -> Iterator[tuple[Reference, Revision]]:
    """Yield each reference that exists with its revision, in no order, one at a time from one query."""
    wanted = set(references)
    for revision in _matching(wanted).select_related("droid").iterator(chunk_size=2):
        for reference in wanted & _references_to(revision.droid_id, revision.number, revision.droid.newest):
            yield reference, revision


def titles_and_sizes(references: Iterable[Reference], room: int) -> dict[Reference, tuple[str, int | None]]:
    """Return the title and stored size of each revision that exists.

    Measuring one reads it, so past `room` the rest get their droid's title and no size.
    """
    wanted = set(references)
    found: dict[Reference, tuple[str, int | None]] = {}
    revisions = _matching(wanted).values_list("droid", "number", "droid__newest")
    measured = revisions.annotate(name=KT("document_json__name"), size=STORED_SIZE)
    # With no transaction PostgreSQL would measure them all before giving the first. With one SQLite would block saves.
    with transaction.atomic(savepoint=False) if connection.vendor == "postgresql" else nullcontext():
        for droid_id, number, newest, name, size in measured.iterator(chunk_size=1):
            found |= dict.fromkeys(wanted & _references_to(droid_id, number, newest), (droid_title(name or ""), size))
            if (room := room - size) < 0:
                break
        else:
            return found
    for droid_id, number, newest, name in revisions.annotate(name=F("droid__name")):
        for reference in wanted & _references_to(droid_id, number, newest):
            found.setdefault(reference, (droid_title(name), None))
    return found


def _matching(references: set[Reference]) -> QuerySet[Revision]:
    """Return the revisions that these references name, without those of deleted droids."""
    any_of = Q(pk__in=[])
    for droid_id, number in references:
        any_of |= Q(droid=droid_id, number=F("droid__newest") if number is None else number)
    return Revision.objects.filter(any_of, droid__deleted=None)


def _references_to(droid_id: str, number: int, newest: int) -> set[Reference]:
    """Return the references that name this revision: by number and, for the newest, without one."""
    return {Reference(droid_id, number), Reference(droid_id, None if number == newest else number)}
