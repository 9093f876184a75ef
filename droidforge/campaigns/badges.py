"""What waits for a GM or a player: counting it for the badge, and marking it as read."""

from collections import Counter
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from droidforge.campaigns.models import Entry, Member, Roll, Status, Submission, Turn


def submissions_to_answer(seats: Sequence[Member]) -> QuerySet[Submission]:
    """Return these members' own submissions that have news, or on which a GM asked for changes."""
    resubmitted = Submission.objects.filter(droid=OuterRef("droid"), created__gt=OuterRef("created"))
    still_in = Entry.objects.filter(droid=OuterRef("droid"), member=OuterRef("member"))
    to_mend = Q(status=Status.CHANGES) & ~Exists(resubmitted) & Exists(still_in)
    return Submission.objects.filter(Q(news_for_player=True) | to_mend, member__in=seats, droid__deleted=None)


def rolls_to_spend(campaign_ids: Sequence[str]) -> QuerySet[Roll]:
    """Return the rolls in these campaigns whose symbols a GM has yet to spend."""
    in_use = Exists(Turn.objects.live().filter(roll=OuterRef("id")))
    return Roll.objects.filter(in_use, member__campaign__in=campaign_ids, spent_by=None)


def player_badges(seats: Sequence[Member]) -> Counter[str]:
    """Count what waits for these members as players, by campaign id."""
    return _count_by_campaign(submissions_to_answer(seats), Roll.objects.filter(member__in=seats, news_for_player=True))


def gm_badges(seats: Sequence[Member]) -> Counter[str]:
    """Count what waits for these members as GMs, by campaign id."""
    runs = [seat.campaign_id for seat in seats if seat.is_gm]
    unread = Q(status=Status.PENDING) | Q(news_for_gms=True)
    return _count_by_campaign(
        Submission.objects.filter(unread, campaign__in=runs, droid__deleted=None), rolls_to_spend(runs)
    )


def badges(seats: Sequence[Member]) -> Counter[str]:
    """Count what waits for these members, as players and as GMs, by campaign id."""
    return player_badges(seats) + gm_badges(seats)


def _count_by_campaign(submissions: QuerySet[Submission], rolls: QuerySet[Roll]) -> Counter[str]:
    return Counter([*submissions.values_list("campaign", flat=True), *rolls.values_list("member__campaign", flat=True)])


def take_spent_rolls(reader: Member) -> list[Roll]:
    """Return the member's rolls that a GM has newly spent, and mark them as read."""
    rolls = list(reader.rolls.filter(news_for_player=True).select_related("droid"))
    if rolls:
        Roll.objects.filter(id__in=[roll.id for roll in rolls]).update(news_for_player=False)
    return rolls


def mark_read(reader: Member, submission: Submission) -> None:
    """Clear this reader's news on all of a droid's submissions, which share their comments."""
    if reader.id == submission.member_id:
        submission.earlier_and_later.filter(news_for_player=True).update(news_for_player=False)
    if reader.is_gm:
        submission.earlier_and_later.filter(news_for_gms=True).update(news_for_gms=False)
        if not submission.looks.filter(member=reader).exists():
            _record_look(reader, submission)


@transaction.atomic
def _record_look(gm: Member, submission: Submission) -> None:
    """Record that this GM has opened the submission, unless it has just been deleted."""
    if Submission.objects.select_for_update(no_key=True).filter(id=submission.id).exists():
        submission.looks.get_or_create(member=gm)
