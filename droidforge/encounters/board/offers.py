"""An encounter's own buttons, as Offers, so that they use the dialog that units use."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from droidforge.encounters.models import Combatant, Encounter, Sight
from rules.play.forms import FormField
from rules.play.view import Offer
from rules.system import AnySystem

SIDES = (("false", "Opposition"), ("true", "Party"))


def _field(name: str, label: str, default: str = "", options: Sequence[tuple[str, Any]] = ()) -> FormField:
    return FormField(name, label, "", "choice" if options else "text", True, default, 0, 0, "", tuple(options))


def initiative_offer(row: Combatant) -> Offer:
    advice = "Type what you rolled, or leave it blank to roll here"
    field = replace(_field("initiative", "Initiative"), help=advice, required=False)
    return Offer("set_initiative", "Roll or set initiative", fields=(field,), note=row.title)


def _sight_offer(sight: str) -> Offer:
    return Offer("set_sight", "Show or hide", fields=(_field("sight", "Players see", sight, Sight.choices),))


def _figures_offer(row: Combatant, name: FormField) -> Offer:
    """Return the button that edits a plain name, with its present figures filled in."""
    system = row.unit.system
    fields = (replace(each, fold="", default=str(row.profile.get(each.name, ""))) for each in _profile_fields(system))
    return Offer("set_figures", "Edit stats", fields=(name, *fields))


@cache
def _profile_fields(system: AnySystem) -> tuple[FormField, ...]:
    return system.plain_unit.profile_fields(system.book)


def for_one(encounter: Encounter, row: Combatant) -> list[Offer]:
    """Return the GM's buttons for one combatant."""
    name = _field("name", "Name", row.title)
    return [
        *([Offer("take_turn", "Make it their turn")] if encounter.running and encounter.turn != row.id else []),
        *([_sight_offer(row.sight)] if encounter.campaign_id else []),
        Offer("rename", "Rename", fields=(name,)) if row.is_droid else _figures_offer(row, name),
        Offer("remove", "Remove"),
    ]


def for_several(encounter: Encounter, droid: Combatant | None) -> list[Offer]:
    """Return the offers for ticked units, Damage first. They have the droid's fields, or else a plain name's."""
    unit = droid.unit.playable if droid else encounter.system.plain_unit(encounter.system, {})
    view, conditions = unit.compact({}, most=1), tuple(row.name for row in unit.known_conditions().values())
    return [
        Offer("damage", "Damage", fields=view.hit.fields, note="Each applies its own soak, armor or shields"),
        Offer("repair", "Repair", fields=view.repair.fields),
        unit.offer("condition", change={"name": {"suggestions": conditions}}),
        unit.offer("set_status"),
        Offer("initiative", "Roll initiative"),
        *([_sight_offer(Sight.NAME)] if encounter.campaign_id else []),
        Offer("set_side", "Change sides", fields=(_field("party", "Side", "true", SIDES),)),
        Offer("remove", "Remove"),
    ]
