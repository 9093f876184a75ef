"""What a review shows of money: the price of the change, and whether the player's purse covers it."""

from dataclasses import dataclass

from droidforge.campaigns.models import Approval, Submission
from droidforge.garages import payments
from droidforge.garages.models import Garage, Refit, Settlement
from droidforge.garages.party.seats import member_garages
from droidforge.garages.purse import balance
from droidforge.sheets.models import Revision
from rules.crafting import price_due
from rules.refit import RefitPrice, outlay


@dataclass(frozen=True)
class PurseCheck:
    """A purse as it is today, against what the submitted revision has yet to pay."""

    garage: Garage
    balance: int
    due: int
    # False for a droid that is kept outside the garage, so that its purse will not be charged.
    holds_droid: bool
    # The gifts and corrections since the last approval, which cost the purse nothing.
    free_refits: list[Refit]

    @property
    def left(self) -> int:
        return self.balance - self.due

    @property
    def short(self) -> int:
        return max(-self.left, 0)


def approved_before(submission: Submission) -> Revision | None:
    """Return the droid's latest revision before this submission that had an approval, or None."""
    approvals = Approval.objects.filter(
        submission__droid=submission.droid_id,
        submission__member=submission.member_id,
        revision__number__lt=submission.revision.number,
    )
    last = approvals.select_related("revision").order_by("-revision__number").first()
    return last.revision if last else None


def price_of_change(submission: Submission, approved: Revision | None) -> RefitPrice | None:
    """Price the change from the approved revision to the submitted one. Return None for a first submission."""
    return price_due(submission.droid.system, approved.document, submission.revision.document, {}) if approved else None


def check_purse(submission: Submission, approved: Revision | None, change: RefitPrice | None) -> PurseCheck | None:
    """Compare a waiting submission's price with its player's purse. Return None if they have no garage in its game."""
    droid, revision = submission.droid, submission.revision
    if not submission.pending or submission.member.left or droid.deleted:
        return None
    garages = member_garages(submission.member).filter(system_slug=droid.system_slug)
    home = garages.filter(droids__droid=droid).first()
    if not (garage := home or garages.first()):
        return None
    if not home:
        price = change.cost if change else outlay(revision.result)
        return PurseCheck(garage, balance(garage), price, False, [])
    refits = droid.refits.filter(revision__number__gt=approved.number if approved else 0)
    free = [each for each in refits.exclude(settlement=Settlement.PAID).order_by("id") if each.price.get("cost")]
    due = payments.unpaid(revision)
    return PurseCheck(garage, balance(garage), due.cost if due else 0, True, free)
