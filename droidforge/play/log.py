"""Reads a unit's log as one visitor may see it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from droidforge.accounts.models import Owner
from droidforge.campaigns.models import Member
from droidforge.play.models import Event, Role
from rules.play import events


class Viewer(NamedTuple):
    """Someone who reads a log. It decides which names and secrets they are shown."""

    owner: Owner | None
    # The campaign that the viewer and the unit share, whose members' names the log uses.
    campaign_id: str | None = None
    is_gm: bool = False
    # A stranger who watches is told only each person's role.
    sees_names: bool = True


@dataclass(frozen=True)
class LogLine:
    unit_id: str
    number: int
    event: events.Event
    who: str
    when: datetime
    undone: bool
    can_undo: bool
    secret: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        return event_json(self.event, self.number, self.who, self.when) | {"undone": self.undone}


def event_json(event: events.Event, number: int, who: str, when: datetime) -> dict[str, Any]:
    """Return an event as JSON, without its secret or its workings."""
    return event.public() | {"number": number, "by": who, "at": when}


def read_lines(log: QuerySet[Event], viewer: Viewer, limit: int, before: int | None = None) -> list[LogLine]:
    """Return one unit's latest events, or those numbered below `before`, newest first."""
    shown = log if before is None else log.filter(number__lt=before)
    return lines_of(list(shown.order_by("-number")[:limit]), viewer)


def lines_of(rows: list[Event], viewer: Viewer, names: Mapping[int | None, str] | None = None) -> list[LogLine]:
    """Return events as the viewer may read them. `names`, by owner id, saves looking up who did each."""
    own: dict[int | None, str] = {viewer.owner.pk: "You"} if viewer.owner else {}
    names = {**(names or _names({row.actor_id for row in rows if row.actor_id} - own.keys(), viewer)), **own}
    return [
        LogLine(
            row.unit_id,
            row.number,
            row.happened,
            names.get(row.actor_id) or Role(row.role).label + (" (imported)" if row.imported else ""),
            row.created,
            row.undone,
            not row.imported and not row.undone,
            row.happened.secret if viewer.is_gm and row.secret_for == viewer.campaign_id else (),
        )
        for row in rows
    ]


def member_label(name: str, is_gm: bool) -> str:
    return f"{name} (GM)" if is_gm else name


def _names(actors: set[int], viewer: Viewer) -> dict[int | None, str]:
    """Return the names by which the viewer knows these owners: their names in the campaign, or their usernames."""
    if not actors or not viewer.sees_names:
        return {}
    if viewer.campaign_id:
        seats = Member.objects.filter(campaign=viewer.campaign_id, owner__in=actors)
        return {owner: member_label(name, is_gm) for owner, name, is_gm in seats.values_list("owner", "name", "is_gm")}
    return dict(Owner.objects.filter(pk__in=actors).values_list("pk", "user__username"))
