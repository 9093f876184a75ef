"""Brings back a download's garages, in no campaign. Each is stored whole or not at all, so no balance is half right."""

import json
from collections.abc import Generator
from typing import Annotated, Any

from django.db import transaction
from pydantic import BaseModel, Field, TypeAdapter

from droidforge.account_data.imports.archive import Date, ImportSteps, Text, name_for_message
from droidforge.account_data.imports.entries import (
    ArchivedEntry,
    Links,
    by_new_cause,
    causes_in,
    check_entries,
    store_entries,
)
from droidforge.account_data.imports.refits import ArchivedRefit, Place, find_revisions, lock_own_droids, priced_refits
from droidforge.account_data.imports.run import ArchiveImport
from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Owner
from droidforge.garages.limits import MAX_DROIDS, MAX_ENTRIES, MAX_GARAGES
from droidforge.garages.models import Garage, GarageDroid, Refit
from droidforge.garages.payments import SETTLING
from rules.fields import MAX_NAME
from rules.registry import SYSTEMS
from rules.schema.validation import MalformedError

BATCH = 500
ROWS_A_STEP = 20
# In bytes of the file. A garage's lists are held in memory, and a full purse of the longest reasons fits in this.
LONGEST_LIST = 80_000_000


class ArchivedPlacement(BaseModel):
    droid: Text
    workshop: list[Any] = []
    created: Date


class ArchivedGarage(BaseModel):
    id: Text
    name: Annotated[Text, Field(min_length=1)]
    system: Text
    created: Date
    deleted: Date | None = None
    crafter: dict[str, Any] = {}
    droids: list[ArchivedPlacement]
    refits: list[ArchivedRefit]
    entries: list[ArchivedEntry]


# The lists that are read a row at a time.
ROWS: dict[str, TypeAdapter[Any]] = {
    "droids": TypeAdapter(ArchivedPlacement),
    "refits": TypeAdapter(ArchivedRefit),
    "entries": TypeAdapter(ArchivedEntry),
}


def import_garages(run: ArchiveImport) -> ImportSteps:
    for _ in run.reader.items():
        members = yield from _read_members(run)
        try:
            source = _checked(members)
        except (ValueError, MalformedError):
            run.leave_out(f"{name_for_message(members, 'A garage')}: It could not be read.")
        else:
            if not run.owner.garages.filter(id=source.id).exists():
                places = {(row.droid, row.revision) for row in source.refits}
                places |= {(row.droid or "", row.revision or 0) for row in source.entries}
                revisions = yield from find_revisions(run, places)
                workshops = {row.droid: row.workshop for row in source.droids}
                refits = yield from priced_refits(source.refits, revisions, workshops)
                _store(run, source, revisions, refits)
        yield


def _checked(members: dict[str, Any]) -> ArchivedGarage:
    """Return a garage of the file, with its crafter and attempts as its game reads them. Raises if it is damaged."""
    source = ArchivedGarage.model_validate(members)
    check_entries(source.entries)
    if source.system not in SYSTEMS:
        raise ValueError("A garage is of an unknown game.")
    crafting = SYSTEMS[source.system].crafting
    source.crafter = crafting.clean_crafter(source.crafter) if crafting else {}
    for row in source.droids:
        row.workshop = crafting.clean_attempts(row.workshop) if crafting else []
    text = json.dumps([source.crafter, *(row.workshop for row in source.droids)], ensure_ascii=False).encode()
    if b"\\u0000" in text:
        raise ValueError("PostgreSQL cannot store a NUL.")
    return source


def _read_members(run: ArchiveImport) -> Generator[None, None, dict[str, Any]]:
    """Read the garage that comes next, whatever the order of its keys."""
    members: dict[str, Any] = {}
    for key in run.reader.members():
        if key in ROWS:
            members[key] = yield from _read_rows(run, ROWS[key])
        elif key in ArchivedGarage.model_fields:
            members[key] = run.reader.value()
        else:
            yield from run.reader.skip()
    return members


def _read_rows(run: ArchiveImport, row_type: TypeAdapter[Any]) -> Generator[None, None, list[Any] | None]:
    """Read the list that comes next. Return None if a row is damaged, or there are more than a garage can have."""
    rows: list[Any] | None = []
    start = run.reader.bytes_read
    for count, _ in enumerate(run.reader.items(), 1):
        if rows is None or count > MAX_ENTRIES or run.reader.bytes_read - start > LONGEST_LIST:
            rows = None
            yield from run.reader.skip()
        else:
            try:
                rows.append(row_type.validate_python(run.reader.value()))
            except ValueError:
                rows = None
        if count % ROWS_A_STEP == 0:
            yield
    return rows


@transaction.atomic
def _store(run: ArchiveImport, source: ArchivedGarage, revisions: dict[Place, int], refits: list[Refit]) -> None:
    """Make the garage, or add what a later download has to one that was imported before."""
    named = {*(row.droid for row in source.droids), *(row.droid for row in source.refits)}
    named |= {row.droid for row in source.entries if row.droid}
    new_ids = {old_id: new_id for old_id, new_id in run.droid_ids.items() if old_id in named}
    owned = lock_own_droids(run, set(new_ids.values()), system_slug=source.system)
    links = Links({old_id: new_id for old_id, new_id in new_ids.items() if new_id in owned}, revisions)
    entries = by_new_cause(source.entries, links)
    ids = [_id_for(run.owner, source, salt) for salt in run.salts]
    if garage := run.owner.garages.select_for_update(no_key=True).filter(id__in=ids).order_by("id").first():
        here = causes_in(garage)
        if entries.keys() <= here:
            return
        if not here <= entries.keys():
            run.leave_out(f"{garage.name}: Its purse has other entries here than in the file, so it is left as it is.")
            return
    elif garage := _new_garage(run, source, ids[0]):
        here = set()
    else:
        return
    run.outcome.garages += 1
    Garage.objects.filter(id=garage.id).update(crafter=source.crafter)
    store_entries(garage, ((cause, entry) for cause, entry in entries.items() if cause not in here), links)
    _place_droids(run, garage, source, links)
    _settle(garage, refits)


def _id_for(owner: Owner, source: ArchivedGarage, salt: str) -> str:
    """Return an imported garage's id here, passing over earlier imports that a rescue link gave to someone else."""
    new_id = hashed(f"{salt} {source.system} {source.id}")[:18]
    while Garage.objects.filter(id=new_id).exclude(owner=owner).exists():
        new_id = hashed(new_id)[:18]
    return new_id


def _new_garage(run: ArchiveImport, source: ArchivedGarage, new_id: str) -> Garage | None:
    """Make an empty garage, or return None if the importer has too many."""
    if run.owner.garages.count() >= MAX_GARAGES:
        run.leave_out(f"{source.name}: You have {MAX_GARAGES:,} garages. Delete some for good, and import again.")
        return None
    dates = source.model_dump(include={"created", "deleted"})
    return run.owner.garages.create(id=new_id, name=source.name[:MAX_NAME], system_slug=source.system, **dates)


def _place_droids(run: ArchiveImport, garage: Garage, source: ArchivedGarage, links: Links) -> None:
    """Put the file's droids in the garage, and take out those that have left it. One in another garage stays there."""
    placed = {links.droids[row.droid]: row for row in source.droids if row.droid in links.droids}
    here = set(garage.droids.values_list("droid", flat=True))
    # Those that stay are put back with the file's record of their attempts.
    garage.droids.filter(droid__in=here & set(links.droids.values())).delete()
    rows = (GarageDroid(droid_id=id, garage=garage, **row.model_dump(exclude={"droid"})) for id, row in placed.items())
    GarageDroid.objects.bulk_create(rows, BATCH, ignore_conflicts=True)
    surplus = garage.droids.filter(droid__deleted=None).order_by("created", "droid").values("droid")[MAX_DROIDS:]
    if garage.droids.filter(droid__in=surplus).delete()[0]:
        run.leave_out(f"{garage.name}: A garage holds at most {MAX_DROIDS:,} droids. The rest are under My droids.")


def _settle(garage: Garage, refits: list[Refit]) -> None:
    """Store the refits of the garage's droids, and drop any whose payment the file has taken back."""
    settling = garage.entries.filter(kind__in=SETTLING).exclude(revision=None)
    stored = Refit.objects.filter(revision__in=settling.values("revision"))
    stored = stored.exclude(droid__in=GarageDroid.objects.exclude(garage=garage).values("droid"))
    stored.exclude(revision__in=settling.filter(reversal=None).values("revision")).delete()
    housed = set(garage.droids.values_list("droid", flat=True))
    Refit.objects.bulk_create((each for each in refits if each.droid_id in housed), BATCH, ignore_conflicts=True)
