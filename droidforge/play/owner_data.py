"""Play's part in merging and downloading an owner, and in deleting droids for good."""

from collections.abc import Iterator
from typing import Any

from droidforge.accounts.models import Owner
from droidforge.play.log import event_json
from droidforge.play.models import Event, Role, Unit
from droidforge.sheets.lookup import listed_accesses
from rules.play.state import public_state

EVENTS_IN_MEMORY = 200


def move_events(source: Owner, target: Owner) -> None:
    Event.objects.filter(actor=source).update(actor=target)


def download_play(owner: Owner) -> Iterator[dict[str, Any]]:
    played = Unit.objects.filter(id__in=listed_accesses(owner).values("droid"), version__gt=0)
    for unit in played.order_by("id").iterator():
        yield {"droid": unit.id, **download_unit(unit)}


def download_unit(unit: Unit) -> dict[str, Any]:
    """Return a unit's state and log for a download. They name people by role, and hold no GM's secret."""
    return {"state": public_state(unit.state), "events": _events(unit)}


def _events(unit: Unit) -> Iterator[dict[str, Any]]:
    for row in unit.events.filter(number__lte=unit.version).order_by("number").iterator(EVENTS_IN_MEMORY):
        event = event_json(row.happened, row.number, Role(row.role).label, row.created)
        yield event | {"role": row.role, "undone": row.undone}


def lock_units(droid_ids: list[str]) -> list[str]:
    """Lock these droids' units, which waits for the events under way, and return their ids."""
    units = Unit.objects.select_for_update().filter(droid__in=droid_ids)
    return list(units.order_by("id").values_list("id", flat=True))


def erase_units(unit_ids: list[str]) -> None:
    Unit.objects.filter(id__in=unit_ids).delete()
