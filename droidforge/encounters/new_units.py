"""Adds droids and plain names to an encounter."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Max, QuerySet

from droidforge.campaigns.models import Entry
from droidforge.campaigns.permissions import live_entries
from droidforge.encounters.designs import total_size
from droidforge.encounters.limits import MAX_DESIGNS_SIZE, MAX_UNITS
from droidforge.encounters.models import Combatant, Sight
from droidforge.encounters.roles import Watcher
from droidforge.encounters.saved_names import saved_names_of
from droidforge.encounters.steps import Change
from droidforge.play.gm_secrets import Secrets
from droidforge.play.models import Unit, newest_revisions
from droidforge.play.units import own_unit
from droidforge.sheets.models import Droid
from rules.document import droid_title
from rules.fields import MAX_NAME
from rules.generator.batch import Generated
from rules.play.forms import RefusedError
from rules.wording import counted

NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")


class PlainName(NamedTuple):
    """Someone with no sheet: their name, their typed figures, and what they roll initiative with."""

    name: str
    profile: Mapping[str, Any]
    initiative_inputs: Mapping[str, Any]


@dataclass(frozen=True)
class Arrival:
    """The settings that new combatants start with."""

    in_party: bool = False
    sight: str = Sight.NAME


def roster_of(watcher: Watcher) -> QuerySet[Entry]:
    """Return the entries of the droids in the encounter's campaign, or none unless the watcher is its GM."""
    entries = live_entries().filter(member__campaign=watcher.encounter.campaign_id, droid__deleted=None)
    return entries if watcher.is_gm else entries.none()


def add_droids(change: Change, quantities: Mapping[str, int], themselves: bool, arrival: Arrival) -> str:
    """Add a quantity of each saved droid. All are copies, but with `themselves` one of each is its own unit."""
    own = Droid.objects.filter(accesses__owner=change.watcher.owner, deleted=None, id__in=quantities)
    on_roster = roster_of(change.watcher).filter(droid__in=quantities).select_related("droid")
    droids = {droid.id: droid for droid in (*own, *(entry.droid for entry in on_roster))}
    if len(droids) < len(quantities):
        raise RefusedError("One of those droids is no longer yours to add. Choose again.")
    _check_size(change, droids.values(), 0)
    newest = {revision.droid_id: revision for revision in newest_revisions().filter(droid__in=droids)}
    here = {row.unit_id for row in change.rows if not row.removed}
    own_units, copies = [], []
    for droid_id, quantity in quantities.items():
        droid = droids[droid_id]
        sample = Unit(system_slug=droid.system_slug, droid=droid, name=droid.title)
        # Given here, so that no sample makes queries of its own.
        sample.revision, sample.secrets = newest[droid_id], Secrets()
        if themselves and droid_id not in here and (quantity == 1 or not sample.playable.forms_groups):
            own_units.append(own_unit(droid))
            quantity -= 1
        copies += _copies(sample, quantity)
    return _add_combatants(change, copies, arrival, own_units)


def add_generated(change: Change, droids: Iterable[Generated], quantity: int, arrival: Arrival) -> str:
    """Add generated droids. They are saved with the encounter alone, so that a mob does not fill My droids."""
    samples = (
        Unit(
            system_slug=change.encounter.system_slug,
            name=droid_title(droid.document.name),
            document_json=droid.document.as_json(),
            result_json=droid.result.as_json(),
        )
        for droid in droids
    )
    units = [unit for sample in samples for unit in _copies(sample, quantity)]
    _check_count(change, len(units))
    _check_size(change, (), sum(len(json.dumps([unit.document_json, unit.result_json])) for unit in units))
    return _add_combatants(change, units, arrival)


def add_names(change: Change, names: Sequence[PlainName], arrival: Arrival) -> str:
    units = [Unit(system_slug=change.encounter.system_slug, name=each.name) for each in names]
    figures = {
        unit.id: {"profile": each.profile, "initiative_inputs": each.initiative_inputs}
        for unit, each in zip(units, names, strict=True)
    }
    return _add_combatants(change, units, arrival, figures=figures)


def add_saved_names(change: Change, quantities: Mapping[str, int], arrival: Arrival) -> str:
    """Add a quantity of each of the sender's saved names."""
    saved = saved_names_of(change.watcher.owner).filter(system_slug=change.encounter.system_slug, id__in=quantities)
    if len(saved) < len(quantities):
        raise RefusedError("One of those names has been deleted. Choose again.")
    _check_count(change, sum(quantities.values()))
    names = [
        PlainName(row.name, row.profile, row.initiative_inputs) for row in saved for _ in range(quantities[row.id])
    ]
    return add_names(change, names, arrival)


def _copies(sample: Unit, quantity: int) -> list[Unit]:
    """Return this many unsaved copies of a unit. Minions become one group of that size."""
    fields = {name: getattr(sample, name) for name in ("system_slug", "droid", "name", "document_json", "result_json")}
    if quantity and sample.playable.forms_groups:
        return [Unit(**fields, members=quantity)]
    return [Unit(**fields) for _ in range(quantity)]


def _add_combatants(
    change: Change,
    new_units: Sequence[Unit],
    arrival: Arrival,
    own_units: Sequence[Unit] = (),
    figures: Mapping[str, Mapping[str, Any]] | None = None,
) -> str:
    """Save the new units, give them and `own_units` places in the encounter, and return the words for Undo.

    `figures` holds the fields of plain names' combatants, by unit id.
    """
    count = len(new_units) + len(own_units)
    _check_count(change, count)
    taken = [*(row.title for row in change.present), *(unit.title for unit in own_units)]
    for unit, name in zip(new_units, list(_number_duplicates([unit.name for unit in new_units], taken)), strict=True):
        unit.name = name
    Unit.objects.bulk_create(new_units)
    last = change.encounter.combatants.aggregate(last=Max("number"))["last"] or 0
    rows = [
        Combatant(
            encounter=change.encounter, unit=unit, number=number, **vars(arrival), **(figures or {}).get(unit.id, {})
        )
        for number, unit in enumerate([*own_units, *new_units], last + 1)
    ]
    Combatant.objects.bulk_create(rows)
    change.step.combatants_before |= {row.id: {"removed": True} for row in rows}
    return f"Add {rows[0].title if count == 1 else counted(count, 'unit')}"


def _number_duplicates(names: Sequence[str], taken: Sequence[str]) -> Iterator[str]:
    """Add a number to each name that repeats, going on from the highest in the encounter: Guard 3, Guard 4."""
    highest = Counter(set(taken))
    for found in filter(None, map(NUMBERED.fullmatch, taken)):
        highest[found[1]] = max(highest[found[1]], int(found[2]))
    for name in names:
        if highest[name] or names.count(name) > 1:
            highest[name] += 1
            yield f"{name[: MAX_NAME - 8]} {highest[name]}"
        else:
            yield name


def _check_count(change: Change, more: int) -> None:
    """Refuse if `more` units would pass the limit on one encounter."""
    here = sum(not row.removed for row in change.rows)
    if here + more > MAX_UNITS:
        raise RefusedError(
            f"An encounter can hold at most {MAX_UNITS} units. This one has {here}, and that would add {more:,}."
        )


def _check_size(change: Change, droids: Iterable[Droid], more: int) -> None:
    """Refuse if these droids, and `more` characters besides, would pass the limit on the size of designs."""
    if total_size(change.present, [(droid.id, droid.newest) for droid in droids]) + more > MAX_DESIGNS_SIZE:
        raise RefusedError(f"The designs in an encounter can come to at most {MAX_DESIGNS_SIZE // 10**6} MB together.")
