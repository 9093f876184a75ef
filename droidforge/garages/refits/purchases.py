"""Paying from the purse for what a droid buys on its play page."""

from droidforge.accounts.models import Owner
from droidforge.garages import payments
from droidforge.garages.models import EntryKind, Garage, Settlement
from droidforge.garages.permissions import garage_of
from droidforge.sheets.models import Revision


def settle_service_entry(owner: Owner | None, revision: Revision, undone: int | None) -> None:
    """Pay for the purchase that a revision logs or, if it undoes revision `undone`, take that one's payment back.

    Only the garage's owner pays, and only if all else is paid for: one tap in play never settles other changes.
    """
    garage = garage_of(revision.droid_id)
    last = payments.last_refit(revision.droid_id) if garage else None
    if garage is None or last is None:
        return
    if (due := payments.unpaid(revision)) is None:
        return
    if due.price.takes_out:
        # A purchase that was undone and redone has been paid for under a later revision, with the same Document.
        if undone and revision.droid.revisions.get(number=undone).document == last.revision.document:
            _refund(garage, last.revision)
    elif owner and owner.pk == garage.owner_id:
        before = revision.droid.revisions.get(number=revision.number - 1)
        if payments.unpaid(before) is None:
            payments.settle(garage, revision, Settlement.PAID)


def _refund(garage: Garage, revision: Revision) -> None:
    """Take back the payment for a refit, if there was one."""
    entry = garage.entries.filter(kind=EntryKind.REFIT, revision=revision, reversal=None).first()
    if entry:
        payments.take_back(garage, entry)
