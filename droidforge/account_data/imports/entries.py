"""Brings back a purse's entries. Each gets a cause that is true here, so that none blocks or repeats a payment."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from django.db.models import CharField, OuterRef, Subquery, Value
from django.db.models.functions import Cast, Concat, Substr
from pydantic import Field

from droidforge.account_data.imports.archive import Date, Text
from droidforge.account_data.imports.refits import Place
from droidforge.accounts.keys import hashed
from droidforge.garages.limits import LARGEST_ENTRY
from droidforge.garages.models import EntryKind, Garage, PurseEntry

BATCH = 500
# Until its row is stored, a reversal's cause is this mark and the cause of the entry that it takes back.
UNDOES = "~"
LONGEST_CAUSE = 120 - len(UNDOES)
# The first words of the causes that go on with a revision's primary key, and with a nonce.
OF_A_REVISION, OF_A_FORM = {"build", "refit", "sale"}, {"typed", "droid-sale", "imported"}

Figure = Annotated[int, Field(ge=-LARGEST_ENTRY, le=LARGEST_ENTRY)]


@dataclass(frozen=True, slots=True)
class ArchivedEntry:
    """An entry in a download. Its `by_gm` is not read, since a file cannot prove it."""

    kind: EntryKind
    cause: Text
    amount: Figure
    created: Date
    hours: Figure = 0
    reason: Text = ""
    droid: Text | None = None
    revision: int | None = None
    # The cause of the entry that it takes back.
    reverses: Text | None = None


def check_entries(entries: list[ArchivedEntry]) -> None:
    """Raise ValueError unless each cause comes once, and each reversal cancels an earlier entry that stands."""
    causes: set[str] = set()
    standing: dict[str | None, ArchivedEntry] = {}
    for entry in entries:
        if entry.cause in causes:
            raise ValueError("Two entries have one cause.")
        causes.add(entry.cause)
        if entry.kind != EntryKind.REVERSAL:
            standing[entry.cause] = entry
        elif not (first := standing.pop(entry.reverses, None)) or first.amount != -entry.amount:
            raise ValueError("A reversal cancels no entry.")


@dataclass(frozen=True)
class Links:
    """What the file's droids and revisions are here. It has only the importer's own."""

    droids: dict[str, str]
    revisions: dict[Place, int]

    def revision_of(self, entry: ArchivedEntry) -> int | None:
        return self.revisions.get((entry.droid or "", entry.revision or 0)) if entry.droid in self.droids else None


def by_new_cause(entries: list[ArchivedEntry], links: Links) -> dict[str, ArchivedEntry]:
    """Return checked entries in order, each under its cause here."""
    renamed: dict[str, ArchivedEntry] = {}
    new_causes: dict[str | None, str] = {}
    for entry in entries:
        if entry.kind == EntryKind.REVERSAL:
            cause = UNDOES + new_causes[entry.reverses]
        else:
            cause = _rewritten_cause(entry, links)
            while not cause or cause in renamed or len(cause) > LONGEST_CAUSE:
                cause = f"imported:{hashed(f'{entry.cause} {cause}')[:24]}"
            new_causes[entry.cause] = cause
        renamed[cause] = entry
    return renamed


def _rewritten_cause(entry: ArchivedEntry, links: Links) -> str:
    """Return an entry's cause with this site's ids, or "" if it must not be claimed, as a GM's payment must not."""
    word, *parts = entry.cause.split(":")
    if word in OF_A_REVISION and (revision := links.revision_of(entry)):
        return ":".join([word, str(revision), *parts[1:]])
    return entry.cause if word in OF_A_FORM else ""


def causes_in(garage: Garage) -> set[str]:
    """Return the causes of a purse's entries, as `by_new_cause` writes them."""
    rows = garage.entries.values_list("cause", "reverses__cause")
    return {UNDOES + undone if undone else cause for cause, undone in rows}


def store_entries(garage: Garage, entries: Iterable[tuple[str, ArchivedEntry]], links: Links) -> None:
    """Add entries to a locked garage's purse, in order, and point each reversal at what it takes back."""
    rows = (_row(garage, cause, entry, links) for cause, entry in entries)
    while batch := list(islice(rows, BATCH)):
        PurseEntry.objects.bulk_create(batch)
    reversals = garage.entries.filter(cause__startswith=UNDOES)
    undone = garage.entries.filter(cause=Substr(OuterRef("cause"), len(UNDOES) + 1))
    reversals.update(reverses=Subquery(undone.values("pk")))
    reversals.update(cause=Concat(Value("reversal:"), Cast("reverses", CharField())))


def _row(garage: Garage, cause: str, entry: ArchivedEntry, links: Links) -> PurseEntry:
    return PurseEntry(
        garage=garage,
        kind=entry.kind,
        cause=cause,
        amount=entry.amount,
        hours=entry.hours,
        reason=entry.reason,
        droid_id=links.droids.get(entry.droid or ""),
        revision_id=links.revision_of(entry),
        created=entry.created,
    )
