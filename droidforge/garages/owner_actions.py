"""The writes behind a garage's own forms."""

from django.db import transaction
from django.shortcuts import get_object_or_404

from droidforge.accounts.visitors import lock_owner
from droidforge.garages import payments
from droidforge.garages.models import EntryKind, Garage, Settlement
from droidforge.garages.party.seats import enter_droid
from droidforge.garages.purse import add_entry, lock_garage
from droidforge.sheets.models import Droid
from droidforge.sheets.saving import lock_droid, lock_newest
from rules.play.forms import RefusedError


@transaction.atomic
def record_typed(garage: Garage, key: str, amount: int, reason: str) -> None:
    """Add income, or an expense if the amount is negative. A repeat with the same key does nothing."""
    kind = EntryKind.INCOME if amount > 0 else EntryKind.EXPENSE
    add_entry(lock_garage(garage.id), kind, f"typed:{key}", amount, reason=reason)


@transaction.atomic
def bring_in(garage: Garage, droid: Droid, *, already_paid: bool) -> None:
    """Add a droid that the owner has, as a plan or as paid for. A repeat never settles a later change."""
    lock_owner(garage.owner)
    lock_droid(droid.id)
    if garage.droids.filter(droid=droid).exists():
        return
    payments.add_droid(garage, droid)
    enter_droid(garage, droid.id)
    if already_paid and payments.last_refit(droid.id) is None:
        payments.settle(garage, lock_newest(droid.id), Settlement.OWNED)


def price_version(garage: Garage, droid: Droid, due: payments.Unpaid) -> str:
    """Return a text that changes whenever the droid is saved, repriced, or has a payment taken back."""
    taken_back = garage.entries.filter(droid=droid, kind=EntryKind.REVERSAL).count()
    return f"{droid.newest}:{due.cost}:{due.price.removed_value}:{taken_back}"


@transaction.atomic
def settle_as_shown(garage: Garage, droid_id: str, number: int, mark: str, settlement: str, sale: int | None) -> None:
    """Settle the revision that a page showed. Raises RefusedError if its price is no longer the one shown."""
    droid = lock_droid(droid_id)
    revision = get_object_or_404(droid.revisions, number=number)
    if (due := payments.unpaid(revision)) is None:
        return
    if mark != price_version(garage, droid, due):
        raise RefusedError("Nothing was paid: the droid or its price has changed. Check the price, and choose again.")
    payments.settle(garage, revision, settlement, sale)
