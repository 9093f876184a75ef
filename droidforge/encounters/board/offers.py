"""An encounter's own buttons, as Offers, so that they use the dialog that units use."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from droidforge.encounters.models import Combatant, Encounter, Sight
from rules.play.forms import FormField
from rules.play.playable import Playable
from rules.play.view import Offer

SIDES = (("false", "Opposition"), ("true", "Party"))


def _field(name: str, label: str, default: str = "", options: Sequence[tuple[str, Any]] = ()) -> FormField:
    return FormField(name, label, "", "choice" if options else "text", True, default, 0, 0, "", tuple(options))


def initiative_offer(row: Combatant) -> Offer:
    advice = "From real dice. Leave it blank to roll it here"
    field = replace(_field("initiative", "Initiative"), help=advice, required=False)
    return Offer("set_initiative", "Roll or set initiative", fields=(field,), note=row.title)


def _sight_offer(sight: str) -> Offer:
    return Offer("set_sight", "Show or hide", fields=(_field("sight", "Players see", sight, Sight.choices),))


def for_one(encounter: Encounter, row: Combatant) -> list[Offer]:
    """Return the GM's buttons for one combatant."""
    return [
        *([Offer("take_turn", "Give it the turn")] if encounter.running and encounter.turn != row.id else []),
        *([_sight_offer(row.sight)] if encounter.campaign_id else []),
        Offer("rename", "Rename", fields=(_field("name", "Name", row.title),)),
        Offer("remove", "Remove"),
    ]


def for_several(encounter: Encounter, droid: Combatant | None) -> list[Offer]:
    """Return the offers for ticked units, Damage first. They have the droid's fields, or else a plain name's."""
    unit = droid.unit.playable if droid else Playable(encounter.system, {}, {"totals": {}})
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
