"""A unit's log as one visitor may read it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from droidforge.accounts.models import Owner
from droidforge.campaigns.models import Member
from droidforge.play.models import Event, Role
from rules.units import events


class Viewer(NamedTuple):
    owner: Owner | None
    # The campaign that the viewer and the unit share, whose members' names the log uses.
    campaign_id: str | None = None
    is_gm: bool = False
    # A stranger who watches is told only each person's role.
    sees_names: bool = True


@dataclass(frozen=True)
class Line:
    unit_id: str
    number: int
    event: events.Event
    who: str
    when: datetime
    undone: bool
    can_undo: bool
    secret: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        return public(self.event, self.number, self.who, self.when) | {"undone": self.undone}


def public(event: events.Event, number: int, who: str, when: datetime) -> dict[str, Any]:
    return event.public() | {"number": number, "by": who, "at": when}


def lines(log: QuerySet[Event], viewer: Viewer, limit: int, before: int | None = None) -> list[Line]:
    """The latest events, or those numbered below `before`. The newest comes first."""
    shown = log if before is None else log.filter(number__lt=before)
    ordered = shown if shown.ordered else shown.order_by("-id")
    later = [] if before is None else log.filter(number__gte=before, data__action="undo").order_by("-number")
    return lines_of(list(ordered[:limit]), viewer, later)


def lines_of(rows: list[Event], viewer: Viewer, later: Iterable[Event] = ()) -> list[Line]:
    """`rows` and `later` are both newest first. `later` has the undos that came after the rows."""
    undone = _undone([*later, *rows])
    names = _names({row.actor_id for row in rows if row.actor_id}, viewer)
    return [
        Line(
            row.unit_id,
            row.number,
            row.happened,
            names.get(row.actor_id) or Role(row.role).label + (" (imported)" if row.imported else ""),
            row.created,
            (row.unit_id, row.key) in undone,
            not row.imported and (row.unit_id, row.key) not in undone,
            row.happened.secret if viewer.is_gm and row.secret_for == viewer.campaign_id else (),
        )
        for row in rows
    ]


def _undone(newest_first: list[Event]) -> set[tuple[str, str]]:
    """The undone events, as (unit id, key): an encounter's log mixes units, which may use the same key."""
    by_unit: dict[str, list[events.Event]] = {}
    for row in reversed(newest_first):
        by_unit.setdefault(row.unit_id, []).append(row.happened)
    return {(unit_id, key) for unit_id, log in by_unit.items() for key in events.undone(log)}


def _names(actors: set[int], viewer: Viewer) -> dict[int | None, str]:
    own: dict[int | None, str] = {viewer.owner.pk: "You"} if viewer.owner else {}
    if not (others := actors - own.keys()) or not viewer.sees_names:
        return own
    if viewer.campaign_id:
        seats = Member.objects.filter(campaign=viewer.campaign_id, owner__in=others)
        rows = seats.values_list("owner", "name", "is_gm")
        return own | {owner: f"{name} (GM)" if is_gm else name for owner, name, is_gm in rows}
    return own | dict(Owner.objects.filter(pk__in=others).values_list("pk", "user__username"))
