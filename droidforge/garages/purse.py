"""A garage's purse: adding an entry, and adding them up."""

from typing import Any

from django.db.models import Sum
from django.shortcuts import get_object_or_404

from droidforge.garages.models import EntryKind, Garage, PurseEntry


def lock_garage(garage_id: str) -> Garage:
    """Lock and return a garage. Take this lock after any owner's or droid's."""
    return get_object_or_404(Garage.objects.select_for_update(no_key=True), id=garage_id)


def add_entry(garage: Garage, kind: EntryKind, cause: str, amount: int, **details: Any) -> PurseEntry:
    """Add an entry to the purse, unless its cause has one already, and return that cause's entry."""
    return garage.entries.get_or_create(cause=cause, defaults={"kind": kind, "amount": amount, **details})[0]


def balance(garage: Garage) -> int:
    """Return the sum of the purse's entries."""
    return int(garage.entries.aggregate(total=Sum("amount", default=0))["total"])
