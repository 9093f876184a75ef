"""A garage's purse: adding an entry, and adding them up."""

from typing import Any, NamedTuple

from django.db.models import Count, Sum
from django.shortcuts import get_object_or_404

from droidforge.garages.limits import LARGEST_ENTRY, MAX_ENTRIES
from droidforge.garages.models import LONGEST_REASON, EntryKind, Garage, PurseEntry
from rules.play.forms import RefusedError
from rules.wording import amount as in_money


class Totals(NamedTuple):
    balance: int
    hours: int
    entries: int


def lock_garage(garage_id: str) -> Garage:
    """Lock and return a garage. Take this lock after any owner's or droid's."""
    return get_object_or_404(Garage.objects.select_for_update(no_key=True), id=garage_id)


def add_entry(
    garage: Garage, kind: EntryKind, cause: str, amount: int, *, reason: str = "", **details: Any
) -> PurseEntry:
    """Add an entry to a locked garage's purse, unless its cause has one already, and return that cause's entry.

    Raises RefusedError past a limit.
    """
    if entry := garage.entries.filter(cause=cause).first():
        return entry
    if abs(amount) > LARGEST_ENTRY:
        raise RefusedError(f"One entry can be for at most {in_money(LARGEST_ENTRY, garage.system.currency)}.")
    if garage.entries.count() >= MAX_ENTRIES:
        raise RefusedError(f"A purse holds at most {MAX_ENTRIES:,} entries. Start a new garage with its balance.")
    return garage.entries.create(kind=kind, cause=cause, amount=amount, reason=reason[:LONGEST_REASON], **details)


def balance(garage: Garage) -> int:
    """Return the sum of the purse's entries."""
    return totals(garage).balance


def totals(garage: Garage) -> Totals:
    """Return the purse's balance, its hours in the workshop and its number of entries, from one query."""
    sums = garage.entries.aggregate(money=Sum("amount", default=0), time=Sum("hours", default=0), count=Count("*"))
    return Totals(int(sums["money"]), int(sums["time"]), sums["count"])
