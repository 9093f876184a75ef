"""An owner's seats, when the account is merged, listed or downloaded."""

from typing import Any

from droidforge.accounts.models import Owner
from droidforge.campaigns.membership import fold
from droidforge.campaigns.models import Comment, Member
from droidforge.campaigns.roles import seats_of


def move_seats(source: Owner, target: Owner, **kwargs: Any) -> None:
    held = {seat.campaign_id: seat for seat in target.members.all()}
    for seat in source.members.filter(campaign__in=held):
        other = held[seat.campaign_id]
        if other.left and not seat.left:
            fold(other, seat)
        else:
            fold(seat, other)
    source.members.update(owner=target)


def list_campaigns(owner: Owner, **kwargs: Any) -> tuple[str, list[str]]:
    return "Campaigns", [f"{seat.campaign.name} (as {seat.name})" for seat in seats_of(owner)]


def download_campaigns(owner: Owner, **kwargs: Any) -> dict[str, Any]:
    return {"campaigns": [_download(seat) for seat in owner.members.select_related("campaign").order_by("joined")]}


def _download(seat: Member) -> dict[str, Any]:
    campaign = seat.campaign
    comments = Comment.objects.filter(submission__member=seat) | seat.comments.all()
    data = {
        "campaign": campaign.name,
        "name": seat.name,
        "is_gm": seat.is_gm,
        "joined": seat.joined,
        "left": seat.left,
        "droids": list(seat.entries.values_list("droid", flat=True)),
        "submissions": list(
            seat.submissions.order_by("created").values("id", "droid", "revision__number", "note", "status", "created")
        ),
        "comments": list(comments.order_by("id").values("submission", "author__name", "line_label", "text", "created")),
        "rolls": list(seat.rolls.order_by("created").values("id", "droid", "record", "summary", "created")),
        "waivers": list(seat.waivers.order_by("id").values("submission", "message", "reason", "created")),
    }
    if seat.is_gm:
        rules = campaign.game_rules.values("system_slug", "limits", "bans", "house_rules")
        data["settings"] = {
            "systems": campaign.system_slugs,
            "budget": campaign.budget,
            "budgets": campaign.budgets,
            "rules": list(rules),
        }
    return data
