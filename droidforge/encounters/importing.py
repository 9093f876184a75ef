"""Bringing back encounters from an account's download. They come back in no campaign, with nothing to undo."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated, Any

from django.db import transaction
from pydantic import AfterValidator, BaseModel, Field

from droidforge.accounts.json_stream import JsonReader
from droidforge.accounts.keys import hashed
from droidforge.accounts.visitors import hold
from droidforge.encounters.limits import MAX_ENCOUNTERS, MAX_QUANTITY, MAX_STEPS, MAX_UNITS
from droidforge.encounters.models import Combatant, Encounter, Sight
from droidforge.play.importing import import_log, read_state
from droidforge.play.models import Unit
from droidforge.play.units import own_unit
from droidforge.sheets.archive import Date, Text
from droidforge.sheets.archive_import import ArchiveImport
from droidforge.sheets.models import Droid
from rules.fields import MAX_NAME
from rules.registry import SYSTEMS, parse_stored
from rules.validation import MalformedError

Name = Annotated[Text, AfterValidator(lambda name: name[:MAX_NAME])]


class ArchivedEncounter(BaseModel):
    id: Text
    name: Name
    system: Text
    round: Annotated[int, Field(ge=0, le=MAX_STEPS)]
    turn: Text
    ended: bool
    updated: Date
    deleted: Date | None


class ArchivedInitiative(BaseModel):
    score: Annotated[list[Annotated[int, Field(gt=-(10**6), lt=10**6)]], Field(max_length=5)]
    text: Text
    why: Annotated[str, Field(max_length=1000, pattern=r"^[^\x00]*$")]


class ArchivedUnit(BaseModel):
    id: Text
    name: Name
    droid: Text | None
    itself: bool
    members: Annotated[int, Field(ge=1, le=MAX_QUANTITY)] | None
    in_party: bool
    sight: Sight
    initiative_inputs: Annotated[dict[Text, bool | int | Text], Field(max_length=20)]
    initiative: ArchivedInitiative | None
    document: dict[str, Any] | None
    state: dict[str, Any]


def import_encounters(key: str, reader: JsonReader, run: ArchiveImport, **kwargs: Any) -> bool:
    if key != "encounters":
        return False
    for _ in reader.items():
        for members in _members_before("units", reader):
            encounter, numbers = _encounter(ArchivedEncounter.model_validate(members), run), count(1)
            for _ in reader.items():
                for members in _members_before("events", reader):
                    source = ArchivedUnit.model_validate(members)
                    import_log(_unit(source, next(numbers), encounter, run) if encounter else None, reader)
    return True


def _members_before(last: str, reader: JsonReader) -> Iterator[dict[str, Any]]:
    """Reads an object, and stops at its long member with those that came before, so that the caller can stream it."""
    members: dict[str, Any] = {}
    for name in reader.members():
        if name == last:
            yield members
        else:
            members[name] = reader.value()


def _new_id(old_id: str, within: object) -> str:
    """The same each time, so that a second import adds only what is missing."""
    return old_id and hashed(f"{within} {old_id}")[:18]


@transaction.atomic
def _encounter(source: ArchivedEncounter, run: ArchiveImport) -> Encounter | None:
    """None for one that is the importer's already."""
    hold(run.owner)
    kept, new_id = run.owner.encounters, _new_id(source.id, run.owner.pk)
    if kept.filter(id=source.id).exists():
        return None
    if found := kept.filter(id=new_id).first():
        return None if found.step_count else found
    if source.system not in SYSTEMS or not new_id or kept.count() >= MAX_ENCOUNTERS:
        raise ValueError("An encounter is of an unknown game, or there are too many.")
    fields = source.model_dump(exclude={"id", "system", "turn"})
    run.outcome.encounters += 1
    return kept.create(id=new_id, system_slug=source.system, turn=_new_id(source.turn, new_id), **fields)


@transaction.atomic
def _unit(source: ArchivedUnit, number: int, encounter: Encounter, run: ArchiveImport) -> Unit | None:
    """None if it needs no log. Someone else's droid is not in the file, and comes back as a plain name."""
    hold(run.owner)
    new_id = _new_id(source.id, encounter.id)
    if number > MAX_UNITS or not new_id:
        raise ValueError("An encounter has too many units.")
    if found := Combatant.objects.filter(id=new_id).select_related("unit").first():
        return None if found.unit.is_own else found.unit
    droid = Droid.objects.filter(id=run.droid_ids.get(source.droid or ""), erased=False).first()
    if droid and source.itself and not encounter.combatants.filter(unit=droid.id).exists():
        unit = own_unit(droid)
    else:
        design = {"system_slug": droid.system_slug, "droid": droid} if droid else _priced(source.document, encounter)
        unit = Unit(name=source.name, members=source.members, **design)
        unit.state = read_state(unit, source.state)
        unit.save()
    fields = source.model_dump(include={"name", "in_party", "sight", "initiative_inputs"})
    rolled = source.initiative.model_dump() if source.initiative else {}
    encounter.combatants.create(id=new_id, unit=unit, number=number, initiative_json=rolled, **fields)
    return None if unit.is_own else unit


def _priced(data: dict[str, Any] | None, encounter: Encounter) -> dict[str, Any]:
    if data is None:
        return {"system_slug": encounter.system_slug}
    try:
        document = parse_stored(data)
    except MalformedError as error:
        raise ValueError("A unit's design is malformed.") from error
    result = SYSTEMS[document.system].evaluate(document)
    return {"system_slug": document.system, "document_json": document.as_json(), "result_json": result.as_json()}
