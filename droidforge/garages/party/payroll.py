"""What a GM does with the party's money: paying, charging, and setting the starting funds."""

from dataclasses import dataclass

from django.db import transaction

from droidforge.accounts.keys import hashed
from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.log import describe_changes, log_event
from droidforge.campaigns.members.membership import lock
from droidforge.campaigns.models import Campaign, Member, Payment
from droidforge.campaigns.settings import CURRENCIES, SettingValues, merge_changes
from droidforge.garages.models import Garage
from droidforge.garages.party.seats import collect, deliver, member_garages
from rules.wording import amount

# For one member. It bounds what a new garage has to take in at once.
MOST_WAITING = 500


@dataclass(frozen=True)
class Payee:
    """A member to pay or charge and, if they have several, which of their garages."""

    member: Member
    garage: Garage | None = None


@transaction.atomic
def pay(gm: Member, payee: Payee | None, currency: str, money: int, reason: str, nonce: str) -> None:
    """Pay one member or, given None, each player. A negative amount is a charge. A repeat changes nothing."""
    lock(gm.campaign_id)
    to = payee and (payee.member.id, payee.garage and payee.garage.id)
    prefix = hashed(repr((gm.id, nonce, to, currency, money, reason)))[:14]
    # The first payment stands for them all, so that a repeat does not pay someone who has joined since.
    if Payment.objects.filter(id=f"{prefix}0").exists():
        return
    present = gm.campaign.members.filter(left=None)
    members = present.filter(id=payee.member.id) if payee else present.filter(is_gm=False)
    if not members:
        raise RefusedError(f"{payee.member.name} has left the campaign." if payee else "There are no players yet.")
    for place, member in enumerate(members):
        payment = member.payments.create(id=f"{prefix}{place}", currency=currency, amount=money, reason=reason)
        _send(payment, payee.garage if payee else None)
    verb, told = "paid" if money > 0 else "charged", amount(abs(money), currency)
    if payee:
        log_event(gm, verb, subject=payee.member, detail=f"{told}, {reason}", private_to=payee.member)
    else:
        log_event(gm, f"{verb} the party", detail=f"{told} each, {reason}")


@transaction.atomic
def cancel(gm: Member, payment: Payment) -> None:
    """Cancel a payment or a charge that is still waiting. A repeat changes nothing. Raises RefusedError."""
    lock(gm.campaign_id)
    payment.refresh_from_db()
    member = payment.member
    if not payment.amount:
        return
    if payment.delivered:
        raise RefusedError(f"Nothing was cancelled: it has reached {member.name}'s garage. Take it back there.")
    # The row stays, so that a repeat of the form that made it pays nothing.
    Payment.objects.filter(id=payment.id).update(amount=0, delivered=True)
    verb = "cancelled a payment to" if payment.amount > 0 else "cancelled a charge to"
    detail = f"{amount(abs(payment.amount), payment.currency)}, {payment.reason}"
    log_event(gm, verb, subject=member, detail=detail, private_to=member)


def _send(payment: Payment, chosen: Garage | None) -> None:
    """Deliver a payment to the chosen garage, or to the member's oldest in its currency, or leave it to wait."""
    member = payment.member
    garages = [garage for garage in member_garages(member) if garage.system.currency == payment.currency]
    if chosen and chosen not in garages:
        raise RefusedError(f"{chosen.name} is no longer in the campaign.")
    if garages:
        deliver(payment, chosen or garages[0])
        collect(garages[0])
    elif member.payments.filter(delivered=False).count() > MOST_WAITING:
        raise RefusedError(f"{member.name} has {MOST_WAITING} payments waiting. Ask them to start a garage first.")


def money_settings(campaign: Campaign) -> SettingValues:
    """Return the starting funds by currency, with the selling rate and whether purchases need a review."""
    others = {"sell_percent": campaign.sell_percent, "review_purchases": campaign.review_purchases}
    return {**dict.fromkeys(CURRENCIES), **campaign.starting_funds, **others}


@transaction.atomic
def save_money_settings(gm: Member, was: SettingValues, typed: SettingValues) -> None:
    """Store and log what this GM changed, and give starting funds to each player who has had none."""
    campaign = lock(gm.campaign_id)
    now = money_settings(campaign)
    if (wanted := merge_changes(was, typed, now)) == now:
        return
    labels = {"sell_percent": "selling rate", "review_purchases": "review of listed purchases"}
    changes = (
        (labels.get(key, "starting funds"), describe_setting(key, now[key]), describe_setting(key, wanted[key]))
        for key in now
    )
    log_event(gm, "changed the money settings", detail=describe_changes(changes))
    campaign.sell_percent, campaign.review_purchases = wanted.pop("sell_percent"), wanted.pop("review_purchases")
    campaign.starting_funds = wanted
    campaign.save(update_fields=["starting_funds", "sell_percent", "review_purchases"])
    garages = Garage.objects.filter(member__campaign=campaign, member__left=None, deleted=None)
    for garage in garages.order_by("created", "id"):
        collect(garage)


def describe_setting(key: str, value: int | None) -> str:
    """Return one of the money settings in words."""
    if key == "review_purchases":
        return "on" if value else "off"
    if value is None:
        return "none"
    return f"{value}%" if key == "sell_percent" else amount(value, key)
