"""Play, when an owner is merged or downloaded, or a droid is deleted for good."""

from collections.abc import Iterator
from typing import Any

from droidforge.accounts.models import Owner
from droidforge.play.log import public
from droidforge.play.models import Event, Role, Unit
from droidforge.sheets.listing import listed_for

EVENTS_IN_MEMORY = 200


def move_events(source: Owner, target: Owner, **kwargs: Any) -> None:
    Event.objects.filter(actor=source).update(actor=target)


def erase_units(droid_ids: list[str], **kwargs: Any) -> None:
    """Also for a droid whose row stays for a GM's record. The lock waits for the events that are under way."""
    ids = list(Unit.objects.select_for_update().filter(droid__in=droid_ids).order_by("id").values_list("id", flat=True))
    Unit.objects.filter(id__in=ids).delete()


def download_play(owner: Owner, **kwargs: Any) -> dict[str, Any]:
    return {"play": _own_units(owner)}


def _own_units(owner: Owner) -> Iterator[dict[str, Any]]:
    for unit in Unit.objects.filter(id__in=listed_for(owner).values("droid"), version__gt=0).order_by("id").iterator():
        yield {"droid": unit.id, **download_unit(unit)}


def download_unit(unit: Unit) -> dict[str, Any]:
    """It names people by role, and has no GM's secret."""
    return {"state": unit.state, "events": _events(unit)}


def _events(unit: Unit) -> Iterator[dict[str, Any]]:
    for row in unit.events.filter(number__lte=unit.version).order_by("number").iterator(EVENTS_IN_MEMORY):
        yield public(row.happened, row.number, Role(row.role).label, row.created) | {"role": row.role}
