"""Telling the other side: a badge, and mail where it is configured."""

import logging
from collections import Counter
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import send_mass_mail
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from droidforge.campaigns.models import Entry, Member, Roll, Status, Submission, Turn

logger = logging.getLogger(__name__)


def tell(actor: Member, verb: str, submission: Submission, site: str) -> None:
    to_gms = actor.id == submission.member_id
    side = "news_for_gms" if to_gms else "news_for_player"
    Submission.objects.filter(id=submission.id).update(**{side: True})
    readers = actor.campaign.members.filter(Q(is_gm=True) if to_gms else Q(id=submission.member_id))
    mail(actor, f"{verb} {submission.droid.title}", readers, site + submission.get_absolute_url())


def mail(actor: Member, deed: str, readers: QuerySet[Member], link: str) -> None:
    """Holds nobody's comment, since an address is not confirmed."""
    if not settings.MAIL_CONFIGURED:
        return
    present = readers.filter(left=None, owner__user__email__gt="").exclude(id=actor.id)
    subject = " ".join(f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}{actor.name} {deed}".split())
    body = f"In {actor.campaign.name}, {actor.name} {deed}.\n\n{link}\n"
    letters = [(subject, body, None, [address]) for address in present.values_list("owner__user__email", flat=True)]

    def send() -> None:
        try:
            send_mass_mail(letters)
        except OSError as error:
            logger.error("Mail was not sent: %s", type(error).__name__)

    transaction.on_commit(send, robust=True)


def to_answer(seats: Sequence[Member]) -> QuerySet[Submission]:
    """Their own submissions that have news, or that need mending."""
    resubmitted = Submission.objects.filter(droid=OuterRef("droid"), created__gt=OuterRef("created"))
    still_in = Entry.objects.filter(droid=OuterRef("droid"), member=OuterRef("member"))
    to_mend = Q(status=Status.CHANGES) & ~Exists(resubmitted) & Exists(still_in)
    return Submission.objects.filter(Q(news_for_player=True) | to_mend, member__in=seats, droid__deleted=None)


def rolls_to_spend(campaign_ids: Sequence[str]) -> QuerySet[Roll]:
    in_use = Exists(Turn.objects.live().filter(roll=OuterRef("id")))
    return Roll.objects.filter(in_use, member__campaign__in=campaign_ids, spent_by=None)


def player_badges(seats: Sequence[Member]) -> Counter[str]:
    """By campaign id, as are the GM's."""
    return _by_campaign(to_answer(seats), Roll.objects.filter(member__in=seats, news_for_player=True))


def gm_badges(seats: Sequence[Member]) -> Counter[str]:
    runs = [seat.campaign_id for seat in seats if seat.is_gm]
    unread = Q(status=Status.PENDING) | Q(news_for_gms=True)
    return _by_campaign(Submission.objects.filter(unread, campaign__in=runs, droid__deleted=None), rolls_to_spend(runs))


def badges(seats: Sequence[Member]) -> Counter[str]:
    return player_badges(seats) + gm_badges(seats)


def _by_campaign(submissions: QuerySet[Submission], rolls: QuerySet[Roll]) -> Counter[str]:
    return Counter([*submissions.values_list("campaign", flat=True), *rolls.values_list("member__campaign", flat=True)])


def take_spent_rolls(reader: Member) -> list[Roll]:
    """The news of these is given once."""
    rolls = list(reader.rolls.filter(news_for_player=True).select_related("droid"))
    if rolls:
        Roll.objects.filter(id__in=[roll.id for roll in rolls]).update(news_for_player=False)
    return rolls


def mark_read(reader: Member, submission: Submission) -> None:
    """Comments are shared by a droid's submissions, so reading one reads them all."""
    if reader.id == submission.member_id:
        submission.earlier_and_later.filter(news_for_player=True).update(news_for_player=False)
    if reader.is_gm:
        submission.earlier_and_later.filter(news_for_gms=True).update(news_for_gms=False)
        if not submission.looks.filter(member=reader).exists():
            _note_look(reader, submission)


@transaction.atomic
def _note_look(gm: Member, submission: Submission) -> None:
    if Submission.objects.select_for_update(no_key=True).filter(id=submission.id).exists():
        submission.looks.get_or_create(member=gm)
