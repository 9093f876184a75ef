"""What a player has to spend in the shop."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Sum

from droidforge.campaigns.models import Member
from droidforge.garages.party.seats import member_garages
from rules.system import AnySystem


class Purse(NamedTuple):
    """A purse that a member could pay from. With no `garage_id`, buying makes its garage."""

    garage_id: str
    name: str
    system: AnySystem
    balance: int


def purses_of(member: Member, systems: Iterable[AnySystem]) -> list[Purse]:
    """Return the member's purses for these games, with the one that buying would open where they have none."""
    garages = member_garages(member).annotate(total=Sum("entries__amount", default=0))
    purses = []
    for system in systems:
        held = [Purse(each.id, each.name, system, int(each.total)) for each in garages if each.system is system]
        purses += held or [Purse("", member.name, system, _waiting_for(member, system.currency))]
    return purses


def _waiting_for(member: Member, currency: str) -> int:
    """Return what a new garage would collect: payments that wait, and starting funds not yet given."""
    payments = member.payments.filter(currency=currency)
    waiting = int(payments.filter(delivered=False).aggregate(total=Sum("amount", default=0))["total"])
    if payments.filter(is_starting_funds=True).exists():
        return waiting
    return waiting + int(member.campaign.starting_funds.get(currency) or 0)
