"""A revision as an address names it: `<id>` for the newest, `<id>.<number>`, or a sheet's whole link."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import F, Q

from droidforge.sheets.models import Revision

_SHORT = re.compile(r"(\w{1,20})(?:\.(\d{1,9}))?", re.ASCII)
_LINK = re.compile(r"/d/(\w{1,20})\b(?:/r/(\d{1,9})\b)?", re.ASCII)


class Reference(NamedTuple):
    droid_id: str
    number: int | None = None

    def __str__(self) -> str:
        return self.droid_id if self.number is None else f"{self.droid_id}.{self.number}"


def read_count(text: str) -> int | None:
    """A revision's number, or any other small count that an address or a hidden field carries."""
    return int(text) if text.isdecimal() and len(text) < 10 else None


def read_reference(text: str) -> Reference | None:
    text = text.strip().lower()
    found = _SHORT.fullmatch(text) or _LINK.search(text)
    return Reference(found[1], int(found[2]) if found[2] else None) if found else None


def revisions_named(references: Iterable[Reference]) -> Iterator[tuple[Reference, Revision]]:
    """Those that exist, in no order and in one query. They come one by one, since each may be large."""
    wanted = set(references)
    any_of = Q(pk__in=[])
    for droid_id, number in wanted:
        any_of |= Q(droid=droid_id, number=F("droid__newest") if number is None else number)
    revisions = Revision.objects.select_related("droid").filter(any_of, droid__deleted=None)
    for revision in revisions.iterator(chunk_size=10):
        numbers = [revision.number, None] if revision.number == revision.droid.newest else [revision.number]
        for reference in wanted.intersection(Reference(revision.droid_id, number) for number in numbers):
            yield reference, revision
