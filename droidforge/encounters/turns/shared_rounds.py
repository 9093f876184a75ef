"""Makes time pass once for a droid that plays as itself in several running encounters."""

from django.db.models import QuerySet, Subquery

from droidforge.encounters.models import Combatant, Encounter, Step
from droidforge.play.models import Event


def units_that_had_the_round(encounter: Encounter) -> set[str]:
    """Return the ids of the units that another board has moved on a round since this one's round began."""
    places = _places_elsewhere(encounter)
    began = encounter.steps.filter(undoable=True, encounter_before__round__lt=encounter.round).order_by("-id")
    since = Step.objects.filter(encounter__in=places.values("encounter"), id__gt=Subquery(began.values("id")[:1]))
    events = Event.objects.filter(unit__in=places.values("unit"), key__in=since.values("key"), undone=False)
    return set(events.filter(data__action="next_round").values_list("unit", flat=True))


def units_busy_elsewhere(encounter: Encounter) -> set[str]:
    """Return the ids of the units that follow another running encounter, which was used after this one."""
    later = _places_elsewhere(encounter).filter(encounter__updated__gt=encounter.updated)
    return set(later.values_list("unit", flat=True))


def _places_elsewhere(encounter: Encounter) -> QuerySet[Combatant]:
    """Return the places that this encounter's units have in other running encounters."""
    places = Combatant.objects.filter(unit__in=encounter.combatants.values("unit"), removed=False)
    running = places.filter(encounter__round__gt=0, encounter__ended=False, encounter__deleted=None)
    return running.exclude(encounter=encounter)
