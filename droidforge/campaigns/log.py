from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils.text import Truncator

from droidforge.campaigns.models import Entry, Event, Member
from droidforge.sheets.models import Droid

MOST_CHANGES = 20
LONGEST_VALUE = 120


def log_event(
    actor: Member,
    verb: str,
    *,
    subject: Member | None = None,
    droid: Droid | None = None,
    detail: str = "",
    private_to: Member | None = None,
) -> None:
    """Add a line to the log. One that is `private_to` a member, or on their hidden droid, is for them and the GMs."""
    hidden = Entry.objects.filter(droid=droid, on_roster=False).first() if droid else None
    reader_id = private_to.id if private_to else hidden.member_id if hidden else None
    Event.objects.create(
        campaign_id=actor.campaign_id,
        actor=actor,
        verb=verb,
        subject=subject,
        droid=droid,
        droid_title=droid.title if droid else "",
        detail=detail,
        for_gms=reader_id is not None,
        reader_id=reader_id,
    )


def describe_changes(values: Iterable[tuple[str, str, str]]) -> str:
    """Return the changes in words. Each value is a label, which may be empty, with its old and its new text."""
    changes = [_describe_change(label, old, new) for label, old, new in values if old != new]
    more = [f"and {len(changes) - MOST_CHANGES:,} more"] if len(changes) > MOST_CHANGES else []
    return "; ".join([*changes[:MOST_CHANGES], *more])


def events_for(member: Member) -> QuerySet[Event]:
    """Return the lines of the campaign's log that this member may read, newest first."""
    events = member.campaign.events.select_related("actor", "subject").order_by("-id")
    return events if member.is_gm else events.filter(Q(for_gms=False) | Q(reader=member))


def _describe_change(label: str, old: str, new: str) -> str:
    if label:
        return f"{label} from {_shorten(old)} to {_shorten(new)}"
    if old and new:
        return f"{_shorten(old)} became {_shorten(new)}"
    return f"added {_shorten(new)}" if new else f"removed {_shorten(old)}"


def _shorten(value: str) -> str:
    return Truncator(value or "none").chars(LONGEST_VALUE)
