"""Searching and sorting one owner's droids.

It is done here and not in SQL: SQLite folds the case of ASCII alone, and neither database puts "Guard 2" before
"Guard 10". Each query starts from the owner's index, so other people's droids add nothing to its time.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from droidforge.accounts.models import Owner
from droidforge.sheets.models import Access, Revision, Tag
from droidforge.sheets.sketches import needs_its_document, stored_sketch
from rules.document import droid_title
from rules.registry import SYSTEMS
from rules.sketch import Sketch
from rules.system import AnySystem

# Phones type curly quotes, and keyboards straight ones.
_STRAIGHT_QUOTES = str.maketrans(dict.fromkeys("‘’‚‛ʼ′´`", "'") | dict.fromkeys("“”„‟″«»", '"'))


class Entry(NamedTuple):
    id: str
    title: str
    system: AnySystem
    cost: int
    updated: datetime
    deleted: datetime | None
    tags: list[str]
    # False for someone else's droid, opened by its edit link.
    own: bool


class Glance(NamedTuple):
    """The little of a Result that a list shows."""

    sketch: Sketch
    summary: str
    legal: bool


def folded(text: str) -> str:
    """Without letter case or Latin accents, and with straight quotes."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.translate(_STRAIGHT_QUOTES).casefold()))


def _by_name(entry: Entry) -> list[str | int]:
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d+)", folded(entry.title)))]


class Order(NamedTuple):
    label: str
    key: Callable[[Entry], Any]


ORDERS = {
    "newest": Order("Latest first", lambda entry: -entry.updated.timestamp()),
    "oldest": Order("Oldest first", lambda entry: entry.updated),
    "name": Order("By name", _by_name),
    "cheapest": Order("Cheapest first", lambda entry: entry.cost),
    "dearest": Order("Costliest first", lambda entry: -entry.cost),
}


@dataclass(frozen=True)
class Search:
    words: str = ""
    tag: str = ""
    game: str = ""
    order: str = ""
    deleted: bool = False

    def among(self, entries: Iterable[Entry]) -> list[Entry]:
        words, tag = folded(self.words).split(), folded(self.tag)
        matches = [
            entry
            for entry in entries
            if bool(entry.deleted) == self.deleted
            and self.game in ("", entry.system.slug)
            and (not tag or tag in map(folded, entry.tags))
            and all(word in folded(" ".join([entry.title, *entry.tags])) for word in words)
        ]
        order = ORDERS.get(self.order, ORDERS["newest"])
        return sorted(matches, key=lambda entry: (order.key(entry), entry.id))


def entries_of(owner: Owner | None) -> list[Entry]:
    if owner is None:
        return []
    tags = defaultdict(list)
    for access, name in Tag.objects.filter(access__owner=owner).values_list("access", "name"):
        tags[access].append(name)
    columns = ("id", "name", "system_slug", "cost", "updated", "deleted", "owner")
    rows = listed_for(owner).values_list("pk", *(f"droid__{column}" for column in columns))
    return [
        Entry(
            id, droid_title(name), SYSTEMS[slug], cost, updated, deleted, sorted(tags[pk], key=folded), by == owner.pk
        )
        for pk, id, name, slug, cost, updated, deleted, by in rows
    ]


def listed_for(owner: Owner) -> QuerySet[Access]:
    """A deleted droid is seen by its owner alone."""
    return Access.objects.filter(Q(droid__deleted=None) | Q(droid__owner=owner), owner=owner)


def glances(entries: Iterable[Entry]) -> dict[str, Glance]:
    newest = Revision.objects.filter(droid__in=[entry.id for entry in entries], number=F("droid__newest"))
    rows = newest.values_list("droid", "result_json__sketch", "result_json__summary", "result_json__legal")
    wanted = [id for id, sketch, _, _ in rows if needs_its_document(sketch)]
    documents = dict(newest.filter(droid__in=wanted).values_list("droid", "document_json"))
    return {id: Glance(stored_sketch(sketch, documents.get(id)), summary, legal) for id, sketch, summary, legal in rows}
