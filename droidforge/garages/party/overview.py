"""Each member's garages, balances and waiting payments, read in a fixed number of queries."""

from dataclasses import dataclass, field

from django.db.models import Q, Sum

from droidforge.campaigns.models import Member, Payment
from droidforge.campaigns.reviews.crafters import CrafterStanding, approved_crafters
from droidforge.garages.models import EntryKind, Garage


@dataclass(frozen=True)
class GarageMoney:
    garage: Garage
    balance: int
    # Income and sales that the player entered and has not taken back.
    self_entered: int
    crafter: CrafterStanding | None


@dataclass
class MemberMoney:
    member: Member
    garages: list[GarageMoney] = field(default_factory=list)
    # What is theirs and in no purse yet. Starting funds that they have not collected are an unsaved row.
    waiting: list[Payment] = field(default_factory=list)

    @property
    def currencies(self) -> set[str]:
        return {row.garage.system.currency for row in self.garages}

    @property
    def collector(self) -> Garage | None:
        """Return a garage that could take a waiting payment, as one can after its owner has been away."""
        currencies = {payment.currency for payment in self.waiting}
        return next((row.garage for row in self.garages if row.garage.system.currency in currencies), None)


def party_money(viewer: Member) -> list[MemberMoney]:
    """Return the money that this member may see: their own and, for a GM, every present member's."""
    campaign = viewer.campaign
    members = campaign.members.filter(left=None).order_by("is_gm", "joined") if viewer.is_gm else [viewer]
    party = {member.id: MemberMoney(member) for member in members}
    gains = [EntryKind.FUNDS, EntryKind.INCOME, EntryKind.SALE]
    own = Q(entries__by_gm=False, entries__kind__in=gains, entries__reversal=None)
    garages = Garage.objects.filter(member__in=list(party), deleted=None).annotate(
        balance=Sum("entries__amount", default=0), self_entered=Sum("entries__amount", filter=own, default=0)
    )
    approved = approved_crafters(list(party))
    for garage in garages.order_by("created", "id"):
        assert garage.member_id
        crafter = crafter_standing(garage, approved[garage.member_id, garage.system_slug])
        party[garage.member_id].garages.append(
            GarageMoney(garage, int(garage.balance), int(garage.self_entered), crafter)
        )
    wanted = Q(delivered=False) | Q(is_starting_funds=True)
    payments = list(Payment.objects.filter(wanted, member__in=list(party)).order_by("created"))
    funded = {(payment.member_id, payment.currency) for payment in payments if payment.is_starting_funds}
    for each in party.values():
        for currency in () if each.member.is_gm else campaign.currencies:
            if (funds := campaign.starting_funds.get(currency)) and (each.member.id, currency) not in funded:
                each.waiting.append(Payment(currency=currency, amount=funds, is_starting_funds=True))
    for payment in payments:
        if not payment.delivered:
            party[payment.member_id].waiting.append(payment)
    return [each for each in party.values() if not each.member.is_gm or each.garages or each.waiting]


def crafter_standing(garage: Garage, approved: list[str]) -> CrafterStanding | None:
    """Compare the garage's crafter with those approved for its owner. Return None in a game with no crafting."""
    crafting = garage.system.crafting
    return CrafterStanding.of(crafting.typed_figures(garage.crafter), approved) if crafting else None
