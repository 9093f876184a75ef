"""The campaign's log."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils.text import Truncator

from droidforge.campaigns.models import Entry, Event, Member
from droidforge.sheets.models import Droid

MOST_CHANGES = 20
LONGEST_VALUE = 120


def record(
    actor: Member,
    verb: str,
    *,
    subject: Member | None = None,
    droid: Droid | None = None,
    detail: str = "",
    private_to: Member | None = None,
) -> None:
    """Only the GMs and one member read a line that is `private_to` them, or about their droid off the roster."""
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


def old_and_new(values: Iterable[tuple[str, str, str]]) -> str:
    """Words the changes among these, each a label with its old and its new value. A row needs no label."""
    changes = [_change(label, old, new) for label, old, new in values if old != new]
    more = [f"and {len(changes) - MOST_CHANGES:,} more"] if len(changes) > MOST_CHANGES else []
    return "; ".join([*changes[:MOST_CHANGES], *more])


def events_for(member: Member) -> QuerySet[Event]:
    events = member.campaign.events.select_related("actor", "subject").order_by("-id")
    return events if member.is_gm else events.filter(Q(for_gms=False) | Q(reader=member))


def _change(label: str, old: str, new: str) -> str:
    if label:
        return f"{label} from {_short(old)} to {_short(new)}"
    if old and new:
        return f"{_short(old)} became {_short(new)}"
    return f"added {_short(new)}" if new else f"removed {_short(old)}"


def _short(value: str) -> str:
    return Truncator(value or "none").chars(LONGEST_VALUE)
