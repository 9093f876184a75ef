"""Opens the designs of an encounter's units, within a bound on memory. A saved droid can grow after it joins."""

from collections.abc import Sequence
from copy import copy
from functools import reduce
from operator import or_

from django.core.cache import caches
from django.db.models import Q, QuerySet

from droidforge.encounters.limits import MAX_DESIGNS_SIZE
from droidforge.encounters.models import Combatant
from droidforge.play.gm_secrets import Secrets, secrets_of
from droidforge.play.models import Unit
from droidforge.sheets.models import Revision
from droidforge.sheets.stored_size import STORED_SIZE
from rules.play.playable import AnyPlayable

# A saved droid's id and a revision's number, or the id of a unit that carries its own design and 0.
DesignKey = tuple[str, int]


def mark_fitting(rows: Sequence[Combatant]) -> None:
    """Set each row's `fits`. As many designs fit as the limit allows, the smallest first and at least one."""
    designs = set(filter(None, map(design_key, rows)))
    sizes = _sizes(designs) if len(designs) > 1 else dict.fromkeys(designs, 0)
    room, fitting = MAX_DESIGNS_SIZE, set[DesignKey]()
    for design in sorted(sizes, key=lambda design: (sizes[design], design)):
        room -= sizes[design]
        if room >= 0 or not fitting:
            fitting.add(design)
    for row in rows:
        row.fits = design_key(row) in fitting or not row.is_droid


def open_designs(rows: Sequence[Combatant]) -> None:
    """Give each row's unit its design, secrets and Playable, in a fixed number of queries."""
    if not rows:
        return
    chosen = set(filter(None, map(design_key, rows)))
    revisions = {(each.droid_id, each.number): each for each in _revisions(chosen).select_related("droid")}
    carried = {id: design for id, *design in _carriers(chosen).values_list("id", "document_json", "result_json")}
    secrets = secrets_of(revisions.values())
    shared: dict[object, AnyPlayable] = {}
    for row in rows:
        unit, design = row.unit, design_key(row)
        unit.revision = revisions.get(design) if design else None
        unit.document_json, unit.result_json = carried.get(unit.id, (None, None))
        unit.secrets = secrets.get(unit.droid_id or "", Secrets())
        if row.profile:
            unit.playable = unit.system.plain_unit(unit.system, row.profile)
            continue
        alike = design, unit.system_slug, unit.members
        unit.playable = shared[alike] = shared.get(alike) or unit.playable


def unit_with_design(row: Combatant) -> Unit:
    """Return a combatant's unit with its design. One that did not fit is opened in a copy, which is not kept."""
    if not row.fits:
        row = copy(row)
        row.unit = copy(row.unit)
        open_designs([row])
    return row.unit


def total_size(rows: Sequence[Combatant], more: Sequence[DesignKey] = ()) -> int:
    """Return the stored size of the combatants' different designs and of `more`, in characters."""
    return sum(_sizes({*filter(None, map(design_key, rows)), *more}).values())


def design_key(row: Combatant) -> DesignKey | None:
    """Return the key of the design that a combatant plays, or None if it has none or it is withheld."""
    if row.withheld or not row.is_droid:
        return None
    if droid := row.unit.droid:
        return droid.id, row.joined_as[0] if row.joined_as else droid.newest
    return row.unit_id, 0


def _sizes(designs: set[DesignKey]) -> dict[DesignKey, int]:
    """Return each design's stored size. A design never changes, so its size is cached."""
    cache, keys = caches["boards"], {f"size:{id}:{number}": (id, number) for id, number in designs}
    sizes = {keys[key]: size for key, size in cache.get_many(keys).items()}
    if missing := designs - sizes.keys():
        saved = _revisions(missing).values_list("droid", "number", STORED_SIZE)
        sizes |= {(id, number): size for id, number, size in saved}
        sizes |= {(id, 0): size for id, size in _carriers(missing).values_list("id", STORED_SIZE)}
        cache.set_many({key: sizes[design] for key, design in keys.items() if design in sizes})
    return sizes


def _revisions(designs: set[DesignKey]) -> QuerySet[Revision]:
    """Return a query for the saved revisions among these designs."""
    numbers = {number for _, number in designs if number}
    each = (Q(number=number, droid__in=[id for id, its in designs if its == number]) for number in numbers)
    return Revision.objects.filter(reduce(or_, each, Q(pk__in=[])))


def _carriers(designs: set[DesignKey]) -> QuerySet[Unit]:
    """Return a query for the units among these designs that hold their own, with no saved droid."""
    return Unit.objects.filter(id__in=[id for id, number in designs if not number])
