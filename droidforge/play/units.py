"""Fetching units."""

from collections.abc import Iterable

from django.db import transaction

from droidforge.play.flaws import Secrets, secrets_of
from droidforge.play.models import Unit, newest_revisions
from droidforge.sheets.models import Droid, Revision
from droidforge.sheets.saving import locked_droid


def unit_at(revision: Revision) -> Unit:
    """The droid's own unit, given its newest revision. It is unsaved until something happens to it."""
    droid = revision.droid
    unit = Unit.objects.filter(id=droid.id).first() or Unit(id=droid.id, droid=droid, system_slug=droid.system_slug)
    unit.revision = revision
    return unit


def own_unit(droid: Droid) -> Unit:
    """The droid's own unit, saved."""
    if unit := Unit.objects.filter(id=droid.id).first():
        return unit
    with transaction.atomic():
        locked_droid(droid.id)
        return Unit.objects.get_or_create(id=droid.id, droid=droid, system_slug=droid.system_slug)[0]


def prepare(units: Iterable[Unit]) -> None:
    """Reads the revisions and secrets of many units in two queries."""
    units = list(units)
    revisions = {each.droid_id: each for each in newest_revisions().filter(droid__in={unit.droid_id for unit in units})}
    secrets = secrets_of(revisions.values())
    for unit in units:
        unit.revision = revisions.get(unit.droid_id or "")
        unit.secrets = secrets.get(unit.droid_id or "", Secrets())
