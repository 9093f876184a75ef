"""Paying for a garage's droids: builds, refits and sales, and taking a payment back."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from droidforge.garages.crafting import workshop
from droidforge.garages.limits import MAX_DROIDS
from droidforge.garages.models import EntryKind, Garage, GarageDroid, PurseEntry, Refit, Settlement
from droidforge.garages.party.seats import enter_droid, withdraw_droid
from droidforge.garages.permissions import garage_of
from droidforge.garages.purse import add_entry, lock_garage
from droidforge.sheets.models import Droid, Revision
from droidforge.sheets.saving import lock_droid
from rules.crafting import price_due
from rules.play.forms import RefusedError
from rules.refit import RefitPrice, outlay

DROID_SALE = "droid-sale:"
SETTLING = (EntryKind.BUILD, EntryKind.REFIT)


@dataclass(frozen=True)
class Unpaid:
    """The price of a revision: of the whole droid if it is a plan, or else of the changes since it was paid for."""

    is_build: bool
    price: RefitPrice
    # For a build: the part of the droid's bill that its attempts have paid, which the price leaves out.
    prepaid: int = 0

    @property
    def cost(self) -> int:
        """Return what paying would take from the purse."""
        return self.price.cost


def last_refit(droid_id: str, *, up_to: int | None = None) -> Refit | None:
    """Return the droid's latest settled revision, with a number of at most `up_to`, or None if it is a plan."""
    refits = Refit.objects.filter(droid=droid_id).select_related("revision").order_by("revision__number")
    return (refits.filter(revision__number__lte=up_to) if up_to else refits).last()


def unpaid(subject: Droid | Revision) -> Unpaid | None:
    """Price what is not paid for in a revision, or in a droid's newest. Return None if there is nothing."""
    revision = subject.revisions.get(number=subject.newest) if isinstance(subject, Droid) else subject
    last = last_refit(revision.droid_id)
    if last and last.revision.number >= revision.number:
        return None
    system, settled = revision.droid.system, last.revision if last else None
    links = GarageDroid.objects.select_related("garage").filter(droid=revision.droid_id)
    link = links.first() if system.crafting else None
    state = workshop.state_of(link.garage, link, settled) if link else {}
    price = price_due(system, settled.document if settled else None, revision.document, state, revision.result)
    if settled is None:
        return Unpaid(True, price, outlay(revision.result) - price.cost)
    return Unpaid(False, price) if price.needs_settling else None


@transaction.atomic
def add_droid(garage: Garage, droid: Droid, *, made_here: bool = False) -> None:
    """Put one of its owner's droids in a garage. What has been paid for stays so. Raises RefusedError.

    Unless it was `made_here`, in the garage's builder, the attempts that it comes with earn the crafter nothing.
    """
    droid, garage = lock_droid(droid.id), lock_garage(garage.id)
    if droid.owner_id == garage.owner_id and droid.deleted:
        raise RefusedError(f"{droid.title} has been deleted. Bring it back under My droids first.")
    if droid.owner_id != garage.owner_id:
        raise RefusedError("A garage holds only droids that you own.")
    if droid.system_slug != garage.system_slug:
        raise RefusedError(f"This garage is for {garage.system.name}, and {droid.title} is not.")
    present = garage_of(droid.id)
    if present == garage:
        return
    if present and present.owner_id == garage.owner_id:
        raise RefusedError(f"{droid.title} is in another of your garages. Take it out of that one first.")
    if droid_sales(garage).filter(droid=droid).exists():
        raise RefusedError(f"{droid.title} was sold. Take back its sale to have it again.")
    if garage.droids.filter(droid__deleted=None).count() >= MAX_DROIDS:
        raise RefusedError(f"A garage holds at most {MAX_DROIDS:,} droids. Take one out first.")
    link, _ = GarageDroid.objects.update_or_create(droid=droid, defaults={"garage": garage})
    if not made_here:
        workshop.adopt(link)


@transaction.atomic
def remove_droid(garage: Garage, droid_id: str) -> None:
    """Take a droid out of a garage. No money moves."""
    lock_droid(droid_id)
    garage.droids.filter(droid=droid_id).delete()


@transaction.atomic
def settle(garage: Garage, revision: Revision, settlement: str, sale_price: int | None = None) -> Refit | None:
    """Pay for a build or a refit, or record it as a gift or a correction, and sell what it takes out.

    Return the new Refit, or None if nothing was left to settle, as on a repeat. Raises RefusedError.
    """
    droid = _lock_with_droid(garage, revision.droid_id)
    if settlement == Settlement.PAID:
        workshop.record_attempts(garage, revision)
    if (due := unpaid(revision)) is None:
        return None
    kind = EntryKind.BUILD if due.is_build else EntryKind.REFIT
    # A revision whose payment was taken back is paid for again under a new cause.
    earlier = garage.entries.filter(revision=revision, kind__in=SETTLING).count()
    key = f"{revision.pk}:{earlier + 1}" if earlier else str(revision.pk)
    is_paid = settlement == Settlement.PAID
    how = "" if is_paid else f"{Settlement(settlement).label}. "
    reason = f"{how}{'; '.join(change.label for change in due.price.changes)}".strip()
    about = {"droid": droid, "revision": revision}
    cost, hours = due.cost if is_paid else 0, workshop.fitting_hours(revision, settlement)
    add_entry(garage, kind, f"{kind}:{key}", -cost, hours=hours, reason=reason or droid.title, **about)
    if sale_price and due.price.takes_out and settlement != Settlement.CORRECTION:
        add_entry(garage, EntryKind.SALE, f"sale:{key}", sale_price, reason="What the refit took out", **about)
    return Refit.objects.create(droid=droid, revision=revision, settlement=settlement, price=due.price.as_json())


@transaction.atomic
def sell_droid(garage: Garage, droid_id: str, price: int, token: str) -> None:
    """Sell a whole droid, which leaves the garage and its campaign. A repeat with the same token does nothing."""
    lock_droid(droid_id)
    cause = f"{DROID_SALE}{token}"
    if garage.entries.filter(cause=cause).exists():
        return
    droid = _lock_with_droid(garage, droid_id)
    if last_refit(droid_id) is None:
        raise RefusedError(f"{droid.title} is only a plan, so there is nothing to sell.")
    add_entry(garage, EntryKind.SALE, cause, price, reason=droid.title, droid=droid)
    remove_droid(garage, droid_id)
    withdraw_droid(garage, droid_id)


def droid_sales(garage: Garage) -> QuerySet[PurseEntry]:
    """Return the sales of whole droids that have not been taken back."""
    return garage.entries.filter(kind=EntryKind.SALE, cause__startswith=DROID_SALE, reversal=None)


@transaction.atomic
def take_back(garage: Garage, entry: PurseEntry, *, by_gm: bool = False) -> None:
    """Cancel an entry with its opposite, once, and undo what it paid for. Raises RefusedError.

    A build becomes a plan again, a refit's changes become unpaid, and a droid that was sold comes back.
    """
    if entry.droid_id:
        Droid.objects.select_for_update().filter(id=entry.droid_id).first()
    lock_garage(garage.id)
    if garage.entries.filter(reverses=entry).exists():
        return
    if refusal := why_it_stays(entry, by_gm=by_gm):
        raise RefusedError(refusal)
    _reverse(garage, entry, by_gm)
    if entry.kind in SETTLING:
        _unsettle(garage, entry, by_gm)
    elif entry.kind == EntryKind.MATERIALS:
        workshop.refund(garage, entry)
    elif entry.cause.startswith(DROID_SALE) and entry.droid and entry.droid.owner_id == garage.owner_id:
        add_droid(garage, entry.droid)
        enter_droid(garage, entry.droid.id)


def why_it_stays(entry: PurseEntry, *, by_gm: bool) -> str:
    """Return why the owner, or a GM, can never take back this entry, or "" if they may try."""
    if entry.kind == EntryKind.REVERSAL:
        return "That entry only takes back another. Make the first one again instead."
    if entry.kind == EntryKind.PURCHASE:
        return "A purchase from the shop is final. A GM can pay the money back."
    return "Only a GM can take back a GM's entry." if entry.by_gm and not by_gm else ""


def _lock_with_droid(garage: Garage, droid_id: str) -> Droid:
    """Lock a droid and its garage, and return the droid. Raises RefusedError if it has left."""
    droid = lock_droid(droid_id)
    if lock_garage(garage.id).deleted or not garage.droids.filter(droid=droid).exists():
        raise RefusedError(f"{droid.title} is no longer in this garage.")
    return droid


def _reverse(garage: Garage, entry: PurseEntry, by_gm: bool) -> None:
    reason = f"{entry.get_kind_display()}: {entry.reason}" if entry.reason else entry.get_kind_display()
    same = {"hours": -entry.hours, "droid_id": entry.droid_id, "reverses": entry, "by_gm": by_gm}
    add_entry(garage, EntryKind.REVERSAL, f"reversal:{entry.pk}", -entry.amount, reason=reason, **same)


def _unsettle(garage: Garage, entry: PurseEntry, by_gm: bool) -> None:
    """Delete the Refit that an entry paid for, and take back the sale that went with it."""
    if not entry.droid_id or not garage.droids.filter(droid=entry.droid_id).exists():
        raise RefusedError("That droid is no longer in this garage, so its payment stands.")
    last = last_refit(entry.droid_id)
    if last is None or last.revision_id != entry.revision_id:
        raise RefusedError("That droid has been refitted since. Take back its later refits first.")
    for sale in garage.entries.filter(kind=EntryKind.SALE, revision=last.revision_id, reversal=None):
        _reverse(garage, sale, by_gm)
    last.delete()
