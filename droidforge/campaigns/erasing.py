"""What a campaign keeps of a droid or an account that is deleted for good."""

from typing import Any

from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from droidforge.accounts.models import Owner
from droidforge.campaigns.membership import vacate
from droidforge.campaigns.models import Campaign, Entry, Event, Member, Roll, Status, Submission, Turn
from rules.wording import counted, listed

FORMER_MEMBER = "Former member"
DELETED_DROID = "a deleted droid"


def release_droids(droid_ids: list[str], **kwargs: Any) -> None:
    """A submission stays, and with it its revision, only if another GM is there to read it."""
    submissions = Submission.objects.filter(droid__in=droid_ids)
    gms = Member.objects.filter(campaign=OuterRef("campaign"), is_gm=True, left=None)
    submissions.exclude(Exists(gms.exclude(id=OuterRef("member")))).delete()
    waiting = submissions.filter(status=Status.PENDING)
    waiting.update(status=Status.WITHDRAWN, closed_by=F("member"), closed=timezone.now())
    submissions.update(news_for_gms=False, news_for_player=False)
    Entry.objects.filter(droid__in=droid_ids).delete()
    Turn.objects.filter(droid__in=droid_ids).delete()
    Roll.objects.filter(droid__in=droid_ids).update(droid=None, news_for_player=False)
    Event.objects.filter(droid__in=droid_ids).update(droid=None, droid_title=DELETED_DROID, detail="")


def erase_seats(owner: Owner, **kwargs: Any) -> None:
    """A campaign that nobody is left in goes whole."""
    for seat in owner.members.all():
        vacate(seat, seat)
    owner.members.update(name=FORMER_MEMBER)
    present = Member.objects.filter(campaign=OuterRef("id"), left=None)
    Campaign.objects.filter(members__owner=owner).exclude(Exists(present)).delete()


def list_kept(owner: Owner, **kwargs: Any) -> tuple[str, list[str]]:
    others = Member.objects.filter(campaign=OuterRef("campaign"), left=None).exclude(owner=owner)
    seats = owner.members.filter(Exists(others)).select_related("campaign").order_by("joined")
    return f"In campaigns, under the name “{FORMER_MEMBER}”", [_kept_of(seat) for seat in seats]


def _kept_of(seat: Member) -> str:
    counts = {"comment": seat.comments.count(), "waiver": seat.waivers.count(), "recorded roll": seat.rolls.count()}
    kept = [counted(count, noun) for noun, count in counts.items() if count]
    rules = ["its rules"] if seat.is_gm else []
    return f"{seat.campaign.name} ({listed([*rules, *kept, 'your lines in its log'])})"
