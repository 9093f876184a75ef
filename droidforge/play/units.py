"""Fetches a droid's own unit."""

from django.db import transaction

from droidforge.play.models import Unit
from droidforge.sheets.models import Droid, Revision
from droidforge.sheets.saving import lock_droid


def unit_at(revision: Revision) -> Unit:
    """Return a droid's own unit, given its newest revision. The unit is unsaved until something happens to it."""
    droid = revision.droid
    unit = Unit.objects.filter(id=droid.id).first() or Unit(id=droid.id, droid=droid, system_slug=droid.system_slug)
    unit.revision = revision
    return unit


def own_unit(droid: Droid) -> Unit:
    """Return the unit in which a saved droid plays as itself, and create it if there is none."""
    if unit := Unit.objects.filter(id=droid.id).first():
        return unit
    with transaction.atomic():
        lock_droid(droid.id)
        return Unit.objects.get_or_create(id=droid.id, droid=droid, system_slug=droid.system_slug)[0]
