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
from functools import partial
from typing import Any, NamedTuple

from django.db.models import Case, F, Value, When

from droidforge.accounts.models import Owner
from droidforge.sheets.lookup import listed_accesses
from droidforge.sheets.models import Revision, Tag
from rules.document import droid_title
from rules.registry import SYSTEMS
from rules.sketch import Sketch
from rules.stored_results import read_sketch, sketch_needs_document
from rules.system import AnySystem

# Phones type curly quotes, and keyboards straight ones.
_STRAIGHT_QUOTES = str.maketrans(dict.fromkeys("‘’‚‛ʼ′´`", "'") | dict.fromkeys("“”„‟″«»", '"'))


class ListedDroid(NamedTuple):
    """A droid as My droids lists it."""

    id: str
    title: str
    system: AnySystem
    cost: int
    updated: datetime
    deleted: datetime | None
    tags: list[str]
    # False for someone else's droid, opened by its edit link.
    own: bool


class DroidPreview(NamedTuple):
    """The little of a Result that a list shows."""

    sketch: Sketch
    summary: str
    legal: bool
    is_incomplete: bool
    portrait_key: str


def fold_text(text: str) -> str:
    """Return text without letter case or Latin accents, and with straight quotes, for matching."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.translate(_STRAIGHT_QUOTES).casefold()))


def _by_name(entry: ListedDroid) -> list[str | int]:
    """Return a sort key that puts "Guard 2" before "Guard 10"."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d+)", fold_text(entry.title)))]


class SortOrder(NamedTuple):
    label: str
    key: Callable[[ListedDroid], Any]


ORDERS = {
    "newest": SortOrder("Latest first", lambda entry: -entry.updated.timestamp()),
    "oldest": SortOrder("Oldest first", lambda entry: entry.updated),
    "name": SortOrder("By name", _by_name),
    "cheapest": SortOrder("Cheapest first", lambda entry: entry.cost),
    "dearest": SortOrder("Costliest first", lambda entry: -entry.cost),
}


@dataclass(frozen=True)
class Search:
    words: str = ""
    tag: str = ""
    game: str = ""
    order: str = ""
    deleted: bool = False

    def among(self, entries: Iterable[ListedDroid]) -> list[ListedDroid]:
        """Return the droids that match this search, in its order."""
        words, tag = fold_text(self.words).split(), fold_text(self.tag)
        matches = [
            entry
            for entry in entries
            if bool(entry.deleted) == self.deleted
            and self.game in ("", entry.system.slug)
            and (not tag or tag in map(fold_text, entry.tags))
            and all(word in fold_text(" ".join([entry.title, *entry.tags])) for word in words)
        ]
        order = ORDERS.get(self.order, ORDERS["newest"])
        return sorted(matches, key=lambda entry: (order.key(entry), entry.id))


def listed_droids(owner: Owner | None) -> list[ListedDroid]:
    """Return every droid on the owner's list, with those in the bin."""
    if owner is None:
        return []
    tags = defaultdict(list)
    named = Tag.objects.filter(access__owner=owner).values_list("access", "name")
    for access, name in sorted(named, key=lambda tag: fold_text(tag[1])):
        tags[access].append(name)
    columns = ("id", "name", "system_slug", "cost", "updated", "deleted", "owner")
    rows = listed_accesses(owner).values_list("pk", *(f"droid__{column}" for column in columns))
    return [
        ListedDroid(id, droid_title(name), SYSTEMS[slug], cost, updated, deleted, tags[pk], by == owner.pk)
        for pk, id, name, slug, cost, updated, deleted, by in rows
    ]


def previews_of(entries: Iterable[ListedDroid]) -> dict[str, DroidPreview]:
    """Return each droid's preview by its id, without loading whole Results."""
    newest = Revision.objects.filter(droid__in=[entry.id for entry in entries], number=F("droid__newest"))
    # As `Droid.shown_portrait` has it.
    portrait = Case(When(droid__deleted=None, then="droid__portrait_key"), default=Value(""))
    rows = newest.values_list(
        "droid", *(f"result_json__{key}" for key in ("sketch", "summary", "legal", "choices_left")), portrait
    )
    wanted = [id for id, sketch, *_ in rows if sketch_needs_document(sketch)]
    documents = dict(newest.filter(droid__in=wanted).values_list("droid", "document_json"))
    return {
        id: DroidPreview(read_sketch(sketch, partial(documents.get, id)), summary, legal, bool(left), portrait_key)
        for id, sketch, summary, legal, left, portrait_key in rows
    }
