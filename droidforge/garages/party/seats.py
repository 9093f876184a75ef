"""Puts a garage in a campaign, under its owner's seat, and takes it out.

Each write locks the campaign, after the owner and before any droid or garage.
"""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from droidforge.campaigns.errors import CLOSED, RefusedError
from droidforge.campaigns.log import log_event
from droidforge.campaigns.members.membership import lock, lock_seat
from droidforge.campaigns.models import Member, Payment
from droidforge.campaigns.permissions import entry_of, has_gm
from droidforge.campaigns.roster.entries import bring_in, take_out
from droidforge.garages import lifecycle
from droidforge.garages.models import EntryKind, Garage
from droidforge.garages.purse import add_entry, balance, lock_garage
from rules.play.forms import RefusedError as LimitError
from rules.system import AnySystem
from rules.wording import amount


def seat_of(garage: Garage) -> Member | None:
    """Return the seat that puts this garage in a campaign, or None if it has none or its owner has left."""
    if garage.member_id is None:
        return None
    return Member.objects.filter(id=garage.member_id, left=None).select_related("campaign").first()


def member_garages(member: Member) -> QuerySet[Garage]:
    """Return the member's garages in their campaign, the oldest first."""
    return member.garages.filter(deleted=None).order_by("created", "id")


@transaction.atomic
def garage_for(member: Member, system: AnySystem) -> Garage:
    """Return the member's garage in this game, starting one under their name if they have none."""
    lock_seat(member)
    if garage := member_garages(member).filter(system_slug=system.slug).first():
        return garage
    _check_takes(member, system)
    assert member.owner
    try:
        garage = lifecycle.create_garage(member.owner, member.name, system.slug)
    except LimitError as error:
        raise RefusedError(error.message) from error
    _seat(garage, member, "started a garage")
    return garage


@transaction.atomic
def attach(garage: Garage, member: Member) -> None:
    """Put a garage in the member's campaign, with those of its droids that are in no other."""
    lock_seat(member)
    garage.refresh_from_db()
    if (seat := seat_of(garage)) == member:
        collect(garage)
        return
    if seat:
        raise RefusedError(f"This garage is in {seat.campaign.name}. Take it out of that campaign first.")
    _check_takes(member, garage.system)
    own = garage.droids.filter(droid__deleted=None, droid__owner=garage.owner_id)
    for droid_id in own.order_by("droid").values_list("droid", flat=True):
        if not entry_of(droid_id):
            bring_in(member, droid_id)
    _seat(garage, member, "brought in a garage", _describe_purse(garage))


@transaction.atomic
def detach(garage: Garage, member: Member) -> None:
    """Take a garage out of the member's campaign. It keeps its purse, and its droids stay on the roster."""
    lock(member.campaign_id)
    if Garage.objects.filter(id=garage.id, member=member).update(member=None):
        log_event(member, "took a garage out of the campaign", detail=_describe_purse(garage), private_to=member)


@transaction.atomic
def set_deleted(garages: QuerySet[Garage], deleted: bool) -> None:
    """Delete garages or bring them back. A campaign logs it, so that no debt vanishes unseen, and pays what waited."""
    seated = [(garage, seat) for garage in garages if (seat := seat_of(garage))]
    for garage, seat in seated:
        lock(seat.campaign_id)
        if garages.filter(id=garage.id, deleted__isnull=deleted).exists():
            verb = "deleted a garage" if deleted else "brought back a garage"
            log_event(seat, verb, detail=_describe_purse(garage), private_to=seat)
    lifecycle.set_deleted(garages, deleted)
    for garage, _ in () if deleted else seated:
        collect(garage)


def enter_droid(garage: Garage, droid_id: str) -> None:
    """Put a droid in its garage's campaign, unless it is in another or the campaign has dropped its game."""
    if seat := seat_of(garage):
        with suppress(RefusedError):
            bring_in(seat, droid_id)


def withdraw_droid(garage: Garage, droid_id: str) -> None:
    """Take a droid that was sold out of its garage's campaign."""
    if (entry := entry_of(droid_id)) and entry.member_id == garage.member_id:
        take_out(entry.member, entry, "sold")


@transaction.atomic
def collect(garage: Garage) -> None:
    """Write in the garage's purse the starting funds and payments that wait for its owner."""
    if not (seat := seat_of(garage)):
        return
    campaign, currency = lock(seat.campaign_id), garage.system.currency
    payments = seat.payments.filter(currency=currency)
    funds = campaign.starting_funds.get(currency)
    if funds and not seat.is_gm and not payments.filter(is_starting_funds=True).exists():
        seat.payments.create(currency=currency, amount=funds, is_starting_funds=True)
    for payment in payments.filter(delivered=False).order_by("-is_starting_funds", "created"):
        deliver(payment, garage)


def deliver(payment: Payment, garage: Garage) -> None:
    """Write a payment in a purse. It goes on waiting if the purse is full, or the garage has just been deleted."""
    if lock_garage(garage.id).deleted:
        return
    kind = EntryKind.EXPENSE if payment.amount < 0 else EntryKind.INCOME
    kind = EntryKind.FUNDS if payment.is_starting_funds else kind
    with suppress(LimitError):
        add_entry(garage, kind, f"gm:{payment.id}", payment.amount, reason=payment.reason, by_gm=True)
        Payment.objects.filter(id=payment.id).update(delivered=True)


def _check_takes(member: Member, system: AnySystem) -> None:
    if not has_gm(member.campaign_id):
        raise RefusedError(CLOSED)
    if system not in member.campaign.systems:
        raise RefusedError(f"This campaign does not use {system.game}.")


def _seat(garage: Garage, member: Member, verb: str, detail: str = "") -> None:
    garage.member = member
    garage.save(update_fields=["member"])
    log_event(member, verb, detail=detail, private_to=member)
    collect(garage)


def _describe_purse(garage: Garage) -> str:
    return f"its purse held {amount(balance(garage), garage.system.currency)}"
