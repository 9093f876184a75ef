"""Brings back which of a download's revisions were paid for. Their prices are worked out again, never read."""

from collections.abc import Generator, Iterable
from itertools import groupby
from operator import itemgetter

from django.db import transaction
from pydantic import BaseModel, TypeAdapter

from droidforge.account_data.imports.archive import Date, ImportSteps, Text
from droidforge.account_data.imports.droids import import_token
from droidforge.account_data.imports.run import ArchiveImport
from droidforge.garages.crafting.workshop import state_of
from droidforge.garages.models import Garage, GarageDroid, PurseEntry, Refit, Settlement
from droidforge.garages.payments import SETTLING
from droidforge.sheets.models import Revision
from rules.crafting import Attempts, price_due

BATCH = 200
# A droid's id and a revision's number, as the file has them.
Place = tuple[str, int]


class ArchivedRefit(BaseModel):
    droid: Text
    revision: int
    settlement: Settlement
    created: Date


_OF_ONE_DROID = TypeAdapter(list[ArchivedRefit])


def import_loose_refits(run: ArchiveImport) -> ImportSteps:
    """Import the refits of droids that are in no garage. The file lists one droid's at a time."""
    for _ in run.reader.items():
        try:
            archived = _OF_ONE_DROID.validate_python(run.reader.value())
        except ValueError:
            run.leave_out("A droid: Its refits could not be read.")
        else:
            # A droid that was here already has its own record.
            copied = [each for each in archived if run.droid_ids.get(each.droid, each.droid) != each.droid]
            revisions = yield from find_revisions(run, {(each.droid, each.revision) for each in copied})
            _store_loose(run, (yield from priced_refits(copied, revisions, {})))
        yield


@transaction.atomic
def _store_loose(run: ArchiveImport, refits: list[Refit]) -> None:
    """Store refits, unless the droid is in a garage here, or the payment has been taken back."""
    ids = lock_own_droids(run, {refit.droid_id for refit in refits})
    ids -= set(GarageDroid.objects.filter(droid__in=ids).values_list("droid", flat=True))
    settling = PurseEntry.objects.filter(droid__in=ids, kind__in=SETTLING)
    # By revision, what took back its latest payment.
    reversals = dict(settling.order_by("pk").values_list("revision", "reversal"))
    wanted = (each for each in refits if each.droid_id in ids and not reversals.get(each.revision_id))
    Refit.objects.bulk_create(wanted, BATCH, ignore_conflicts=True)


def find_revisions(run: ArchiveImport, places: Iterable[Place]) -> Generator[None, None, dict[Place, int]]:
    """Return the primary key here of each of these revisions of the file that is stored."""
    found: dict[Place, int] = {}
    for old_id, of_one in groupby(sorted(places), itemgetter(0)):
        if new_id := run.droid_ids.get(old_id):
            rows = Revision.objects.filter(droid=new_id)
            if new_id == old_id:
                by_number = dict(rows.values_list("number", "pk"))
                found |= {place: by_number[place[1]] for place in of_one if place[1] in by_number}
            else:
                # An import renumbers a history that has gaps.
                by_token = dict(rows.values_list("save_token", "pk"))
                tokens = ((place, import_token(salt, *place)) for place in of_one for salt in run.salts)
                found |= {place: by_token[token] for place, token in tokens if token in by_token}
            yield
    return found


def priced_refits(
    archived: list[ArchivedRefit], revisions: dict[Place, int], workshops: dict[str, Attempts]
) -> Generator[None, None, list[Refit]]:
    """Return unsaved Refits, each priced against its droid's one before. One whose revision is missing is left out."""
    refits = []
    before: Revision | None = None
    for place, source in sorted({(each.droid, each.revision): each for each in archived}.items()):
        if revision := Revision.objects.filter(pk=revisions.get(place, 0)).select_related("droid").first():
            settled = before if before and before.droid_id == revision.droid_id else None
            system, link = revision.droid.system, GarageDroid(workshop=workshops.get(source.droid, []))
            state = state_of(Garage(system_slug=system.slug), link, settled) if link.workshop else {}
            price = price_due(system, settled.document if settled else None, revision.document, state, revision.result)
            fields = source.model_dump(include={"settlement", "created"})
            refits.append(Refit(droid_id=revision.droid_id, revision_id=revision.pk, price=price.as_json(), **fields))
            before = revision
        yield
    return refits


def lock_own_droids(run: ArchiveImport, ids: set[str], **conditions: str) -> set[str]:
    """Lock the importer and those of these droids that they own, and return the droids' ids."""
    droids = run.lock_importer().droids.filter(**conditions).select_for_update().order_by("id")
    wanted = sorted(ids)
    batches = (droids.filter(id__in=wanted[start : start + BATCH]) for start in range(0, len(wanted), BATCH))
    return {droid_id for batch in batches for droid_id in batch.values_list("id", flat=True)}
