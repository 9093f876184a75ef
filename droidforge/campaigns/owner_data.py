"""The campaigns' part in merging, listing, downloading and deleting an owner, and in deleting droids for good."""

from typing import Any

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from droidforge.accounts.models import Owner
from droidforge.campaigns.members.membership import RENAMED, merge_seats, vacate
from droidforge.campaigns.models import Campaign, Comment, Entry, Event, Member, Roll, Status, Submission, Turn
from droidforge.campaigns.permissions import seats_of
from droidforge.notices.models import Notice
from rules.wording import counted, listed

FORMER_MEMBER = "Former member"
DELETED_DROID = "a deleted droid"


def move_seats(source: Owner, target: Owner) -> None:
    """Give the source's campaign memberships to the target. Two in one campaign become one."""
    held = {seat.campaign_id: seat for seat in target.members.all()}
    for seat in source.members.filter(campaign__in=held):
        other = held[seat.campaign_id]
        if other.left and not seat.left:
            merge_seats(other, seat)
        else:
            merge_seats(seat, other)
    source.members.update(owner=target)


def list_campaigns(owner: Owner) -> list[str]:
    return [f"{seat.campaign.name} (as {seat.name})" for seat in seats_of(owner)]


def download_campaigns(owner: Owner) -> list[dict[str, Any]]:
    return [_download(seat) for seat in owner.members.select_related("campaign").order_by("joined")]


def _download(seat: Member) -> dict[str, Any]:
    """Return one campaign membership as the account's download holds it."""
    campaign = seat.campaign
    comments = Comment.objects.filter(submission__member=seat) | seat.comments.all()
    data = {
        "campaign": campaign.name,
        "name": seat.name,
        "is_gm": seat.is_gm,
        "joined": seat.joined,
        "left": seat.left,
        "droids": list(seat.entries.order_by("droid").values_list("droid", flat=True)),
        "submissions": list(
            seat.submissions.order_by("created").values(
                "id", "droid", "revision__number", "note", "automatic", "status", "created"
            )
        ),
        "comments": list(comments.order_by("id").values("submission", "author__name", "line_label", "text", "created")),
        "rolls": list(seat.rolls.order_by("created").values("id", "droid", "record", "summary", "created")),
        "payments": list(
            seat.payments.order_by("created").values(
                "currency", "amount", "reason", "is_starting_funds", "delivered", "created"
            )
        ),
        "approved_crafters": list(seat.crafter_approvals.order_by("id").values("system_slug", "figures", "created")),
        "waivers": list(seat.waivers.order_by("id").values("submission", "message", "reason", "created")),
    }
    if seat.is_gm:
        rules = campaign.game_rules.values("system_slug", "limits", "bans", "house_rules")
        data["settings"] = {
            "systems": campaign.system_slugs,
            "budget": campaign.budget,
            "budgets": campaign.budgets,
            "starting_funds": campaign.starting_funds,
            "sell_percent": campaign.sell_percent,
            "review_purchases": campaign.review_purchases,
            "rules": list(rules),
        }
    return data


def release_droids(droid_ids: list[str]) -> None:
    """Remove erased droids from campaigns. A submission and its revision stay only if another GM can read them."""
    submissions = Submission.objects.filter(droid__in=droid_ids)
    gms = Member.objects.filter(campaign=OuterRef("campaign"), is_gm=True, left=None)
    submissions.exclude(Exists(gms.exclude(id=OuterRef("member")))).delete()
    # The player never sent an automatic one, so it stays only if a GM has answered it.
    unanswered = [Status.PENDING, Status.WITHDRAWN, Status.REPLACED]
    submissions.filter(automatic=True, status__in=unanswered, comments=None, waivers=None).delete()
    waiting = submissions.filter(status=Status.PENDING)
    waiting.update(status=Status.WITHDRAWN, closed_by=F("member"), closed=timezone.now())
    submissions.update(news_for_gms=False, news_for_player=False)
    Notice.objects.filter(droid__in=droid_ids).delete()
    Entry.objects.filter(droid__in=droid_ids).delete()
    Turn.objects.filter(droid__in=droid_ids).delete()
    Roll.objects.filter(droid__in=droid_ids).update(droid=None, news_for_player=False)
    Event.objects.filter(droid__in=droid_ids).update(droid=None, droid_title=DELETED_DROID, detail="")


def erase_seats(owner: Owner) -> None:
    """Take the owner out of every campaign, leaving no name. Delete each campaign that nobody is left in."""
    for seat in owner.members.all():
        vacate(seat, seat)
        seat.payments.all().delete()
        seat.crafter_approvals.all().delete()
    Notice.objects.filter(Q(actor__owner=owner) | Q(reader__owner=owner)).delete()
    owner.members.update(name=FORMER_MEMBER)
    Event.objects.filter(actor__owner=owner, verb=RENAMED).update(detail="")
    present = Member.objects.filter(campaign=OuterRef("id"), left=None)
    Campaign.objects.filter(members__owner=owner).exclude(Exists(present)).delete()


def list_kept(owner: Owner) -> list[str]:
    """Describe what each campaign with other members would keep of a deleted owner."""
    others = Member.objects.filter(campaign=OuterRef("campaign"), left=None).exclude(owner=owner)
    seats = owner.members.filter(Exists(others)).select_related("campaign").order_by("joined")
    return [_kept_of(seat) for seat in seats]


def _kept_of(seat: Member) -> str:
    """Describe what one campaign would keep of this member."""
    counts = {"comment": seat.comments.count(), "waiver": seat.waivers.count(), "recorded roll": seat.rolls.count()}
    kept = [counted(count, noun) for noun, count in counts.items() if count]
    rules = ["its rules"] if seat.is_gm else []
    return f"{seat.campaign.name} ({listed([*rules, *kept, 'your lines in its log'])})"
