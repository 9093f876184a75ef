"""Bringing back encounters from an account's download. They come back in no campaign, with nothing to undo."""

from functools import partial
from secrets import SystemRandom
from typing import Annotated, Any

from django.db import transaction
from pydantic import AfterValidator, BaseModel, Field

from droidforge.account_data.imports.archive import Date, ImportSteps, Text, name_for_message, read_design, read_object
from droidforge.account_data.imports.play import import_log, read_state
from droidforge.account_data.imports.run import ArchiveImport
from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Owner
from droidforge.encounters.limits import MAX_ENCOUNTERS, MAX_QUANTITY, MAX_STEPS, MAX_UNITS
from droidforge.encounters.models import Combatant, Encounter, Sight
from droidforge.encounters.roles import run_by
from droidforge.encounters.saved_names import save_names
from droidforge.play.models import Unit
from droidforge.play.units import own_unit
from droidforge.sheets.models import Droid
from rules.fields import MAX_NAME
from rules.play.forms import RefusedError
from rules.registry import SYSTEMS
from rules.schema.validation import MalformedError

Name = Annotated[Text, AfterValidator(lambda name: name[:MAX_NAME])]
TypedFigures = Annotated[dict[Text, bool | int | Text], Field(max_length=20)]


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
    initiative_inputs: TypedFigures
    profile: TypedFigures = {}
    initiative: ArchivedInitiative | None
    document: dict[str, Any] | None
    state: dict[str, Any]


class ArchivedName(BaseModel):
    name: Annotated[Name, Field(min_length=1)]
    system: Text
    profile: TypedFigures
    initiative_inputs: TypedFigures


def import_saved_names(run: ArchiveImport) -> ImportSteps:
    for _ in run.reader.items():
        value = run.reader.value()
        try:
            source = ArchivedName.model_validate(value)
            system = SYSTEMS[source.system]
            profile = system.plain_unit.checked(system, source.profile).profile_json
            system.initiative.roll(source.initiative_inputs, SystemRandom())
        except (ValueError, KeyError, RefusedError):
            run.leave_out("A name that was kept for encounters could not be read.")
        else:
            _save_name(source, profile, run)
        yield


def _save_name(source: ArchivedName, profile: dict[str, Any], run: ArchiveImport) -> None:
    try:
        with transaction.atomic():
            save_names(run.lock_importer(), source.system, [source.name], profile, source.initiative_inputs)
    except RefusedError as error:
        run.leave_out(f"{source.name}: {error.message}")


def import_encounters(run: ArchiveImport) -> ImportSteps:
    for _ in run.reader.items():
        yield from read_object(run.reader, ArchivedEncounter, "units", partial(_import_encounter, run))


def _import_encounter(run: ArchiveImport, members: dict[str, Any]) -> ImportSteps:
    try:
        encounter = _find_or_create_encounter(ArchivedEncounter.model_validate(members), run)
    except ValueError:
        encounter = None
        run.leave_out(f"{name_for_message(members, 'An encounter')}: It could not be read.")
    if encounter is None:
        yield from run.reader.skip()
        return
    for number, _ in enumerate(run.reader.items(), 1):
        yield from read_object(run.reader, ArchivedUnit, "events", partial(_import_unit, run, encounter, number))


def _import_unit(run: ArchiveImport, encounter: Encounter, number: int, members: dict[str, Any]) -> ImportSteps:
    try:
        unit = _add_unit(ArchivedUnit.model_validate(members), number, encounter, run)
    except (ValueError, RefusedError):
        unit = None
        run.leave_out(f"{name_for_message(members, 'A unit')}, in {encounter.name}: It could not be read.")
    yield from import_log(unit, run)


def _new_id(old_id: str, within: object) -> str:
    """Return an id derived from the file's, so that a second import finds what the first one made."""
    return old_id and hashed(f"{within} {old_id}")[:18]


def _id_for(owner: Owner, old_id: str, salt: str) -> str:
    """Return an imported encounter's id here, passing over earlier imports of it that other GMs now run."""
    others = Encounter.objects.exclude(id__in=run_by(owner).values("id"))
    new_id = _new_id(old_id, salt)
    while others.filter(id=new_id).exists():
        new_id = _new_id(new_id, salt)
    return new_id


@transaction.atomic
def _find_or_create_encounter(source: ArchivedEncounter, run: ArchiveImport) -> Encounter | None:
    """Find or create the encounter to put the units in. Return None if there is nothing to add to."""
    owner = run.lock_importer()
    kept = run_by(owner)
    if kept.filter(id=source.id).exists():
        return None
    ids = [_id_for(owner, source.id, salt) for salt in run.salts]
    new_id = ids[0]
    if found := kept.filter(id__in=ids).order_by("id").first():
        return None if found.step_count else found
    if source.system not in SYSTEMS or not new_id:
        raise ValueError("An encounter has no id, or is of an unknown game.")
    if kept.filter(owner=owner).count() >= MAX_ENCOUNTERS:
        run.leave_out(f"{source.name}: You have {MAX_ENCOUNTERS:,} encounters. Delete some for good, and import again.")
        return None
    fields = source.model_dump(exclude={"id", "system", "turn"})
    run.outcome.encounters += 1
    return owner.encounters.create(id=new_id, system_slug=source.system, turn=_new_id(source.turn, new_id), **fields)


def _add_unit(source: ArchivedUnit, number: int, encounter: Encounter, run: ArchiveImport) -> Unit | None:
    """Add and return a unit, or None if it needs no log. Someone else's droid comes back as a plain name."""
    new_id = _new_id(source.id, encounter.id)
    if number > MAX_UNITS or not new_id:
        raise ValueError("An encounter has too many units.")
    droid = Droid.objects.filter(id=run.droid_ids.get(source.droid or ""), erased=False).first()
    # Priced before the transaction, for which other writers wait.
    design = {"system_slug": droid.system_slug, "droid": droid} if droid else _design_fields(source.document, encounter)
    system, is_plain = encounter.system, not droid and source.document is None
    profile = system.plain_unit.checked(system, source.profile).profile_json if is_plain else {}
    with transaction.atomic():
        run.lock_importer()
        if found := Combatant.objects.filter(id=new_id).select_related("unit").first():
            return None if found.unit.is_own else found.unit
        if droid and source.itself and not encounter.combatants.filter(unit=droid.id).exists():
            unit = own_unit(droid)
        else:
            unit = Unit(name=source.name, members=source.members, **design)
            unit.state = read_state(unit, source.state)
            unit.save()
        fields = source.model_dump(include={"name", "in_party", "sight", "initiative_inputs"}) | {"profile": profile}
        rolled = source.initiative.model_dump() if source.initiative else {}
        encounter.combatants.create(id=new_id, unit=unit, number=number, initiative_json=rolled, **fields)
    return None if unit.is_own else unit


def _design_fields(data: dict[str, Any] | None, encounter: Encounter) -> dict[str, Any]:
    """Return a unit's fields for a design that the file carries, priced by today's rules."""
    if data is None:
        return {"system_slug": encounter.system_slug}
    try:
        document = read_design(data)
    except MalformedError as error:
        raise ValueError("A unit's design is malformed.") from error
    result = SYSTEMS[document.system].evaluate(document)
    return {"system_slug": document.system, "document_json": document.as_json(), "result_json": result.as_json()}
