"""The campaign's log."""

from django.db.models import QuerySet

from droidforge.campaigns.models import Entry, Event, Member
from droidforge.sheets.models import Droid


def record(
    actor: Member, verb: str, *, subject: Member | None = None, droid: Droid | None = None, detail: str = ""
) -> None:
    """What happens to a droid that is off the roster is for the GMs' eyes."""
    Event.objects.create(
        campaign_id=actor.campaign_id,
        actor=actor,
        verb=verb,
        subject=subject,
        droid=droid,
        droid_title=droid.title if droid else "",
        detail=detail,
        for_gms=bool(droid) and Entry.objects.filter(droid=droid, on_roster=False).exists(),
    )


def events_for(member: Member) -> QuerySet[Event]:
    events = member.campaign.events.select_related("actor", "subject").order_by("-id")
    return events if member.is_gm else events.filter(for_gms=False)
