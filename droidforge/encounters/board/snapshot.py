"""What a board is drawn from. A worker reads it once for each version of the board, whoever asks.

It holds hidden units and secrets too. Each request picks from it what its own watcher may see.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar, cast

from django.core.cache import caches
from django.db.models import F

from droidforge.accounts.models import Owner
from droidforge.campaigns.models import Member
from droidforge.campaigns.permissions import lost_approvals
from droidforge.encounters.board.fragments import digest
from droidforge.encounters.board.version import board_version
from droidforge.encounters.combatants import read_combatants
from droidforge.encounters.models import Combatant, Encounter, Step
from droidforge.encounters.roles import Watcher, as_watcher
from droidforge.encounters.steps import latest_step
from droidforge.encounters.turns.order import by_initiative
from droidforge.play.log import member_label
from droidforge.play.models import Event

T = TypeVar("T")
LOG_LINES = 30


class BoardSnapshot(NamedTuple):
    version: str
    encounter: Encounter
    # By initiative.
    rows: list[Combatant]
    latest_step: Step | None
    # By owner id: whether each present member of the campaign is a GM, and what the log calls each member.
    is_gm: dict[int, bool]
    names: dict[int | None, str]

    def watcher(self, owner: Owner) -> Watcher | None:
        return as_watcher(self.encounter, owner, self.is_gm.get(owner.pk))

    def events(self, rows: Sequence[Combatant]) -> list[Event]:
        """Return the board's log of these combatants. Initiative would bury the rest, and each card shows its own."""
        ids = [row.id for row in rows]
        return _cached(self.encounter.id, self.version, " ".join(sorted(ids)), lambda: read_events(ids, ["initiative"]))


def board_snapshot(encounter_id: str, version: str) -> BoardSnapshot | None:
    """Return the board at this version or a later one, or None if there is no such encounter."""
    return _cached(encounter_id, version, "snapshot", lambda: _read_snapshot(encounter_id, version))


def read_events(combatant_ids: Sequence[str], leaving_out: Sequence[str] = ()) -> list[Event]:
    """Return the combatants' latest events since they joined, newest first, less those of the actions left out."""
    events = Event.objects.filter(unit__combatants__in=combatant_ids, created__gte=F("unit__combatants__joined"))
    if leaving_out:
        events = events.exclude(data__action__in=leaving_out)
    return list(events.order_by("-id")[:LOG_LINES])


def _read_snapshot(encounter_id: str, version: str) -> BoardSnapshot | None:
    encounter = Encounter.objects.filter(id=encounter_id, deleted=None).select_related("campaign").first()
    if encounter is None:
        return None
    rows = by_initiative(encounter, read_combatants(encounter))
    droids = [row.unit.droid_id for row in rows]
    unapproved = set(lost_approvals().filter(droid__in=droids).values_list("pk", flat=True))
    for row in rows:
        row.unapproved = row.unit.droid_id in unapproved
    members = Member.objects.filter(campaign=encounter.campaign_id).values_list("owner", "name", "is_gm", "left")
    is_gm = {owner: gm for owner, _, gm, left in members if left is None}
    names: dict[int | None, str] = {owner: member_label(name, gm) for owner, name, gm, _ in members if owner}
    return BoardSnapshot(version, encounter, rows, latest_step(encounter), is_gm, names)


def _cached(encounter_id: str, version: str, name: str, read: Callable[[], T]) -> T:
    """Return what `read` gives at this version. A later version takes its place in the cache."""
    cache, key = caches["snapshots"], digest(encounter_id, name)
    cached_version, value = cache.get(key, ("", None))
    if cached_version != version:
        value = read()
        # A change may have come in while it was read.
        if board_version(encounter_id) == version:
            cache.set(key, (version, value))
    return cast("T", value)
