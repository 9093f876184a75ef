"""An encounter's own buttons that ask for something, as Offers, so that they use the dialog that units use."""

from collections.abc import Iterable, Sequence
from typing import Any

from droidforge.encounters.models import Combatant, Encounter, Sight
from rules.units.forms import FormField
from rules.units.playable import Playable
from rules.units.view import Offer

SIDES = (("false", "Opposition"), ("true", "Party"))


def _field(
    name: str,
    label: str,
    default: Any = "",
    options: Iterable[tuple[str, Any]] = (),
    help: str = "",
    needed: bool = True,
) -> FormField:
    choices = tuple(options)
    return FormField(name, label, help, "choice" if choices else "text", needed, default, 0, 0, "", choices)


def initiative_offer(row: Combatant) -> Offer:
    field = _field("initiative", "Initiative", help="From real dice. Leave it blank to roll it here", needed=False)
    return Offer("set_initiative", "Roll or set initiative", fields=(field,), note=row.title)


def _sight_offer(sight: str) -> Offer:
    return Offer("set_sight", "Show or hide", fields=(_field("sight", "Players see", sight, Sight.choices),))


def for_one(encounter: Encounter, row: Combatant) -> list[Offer]:
    return [
        *([Offer("take_turn", "Give it the turn")] if encounter.running and encounter.turn != row.id else []),
        *([_sight_offer(row.sight)] if encounter.campaign_id else []),
        Offer("rename", "Rename", fields=(_field("name", "Name", row.title),)),
        Offer("remove", "Remove"),
    ]


def for_several(encounter: Encounter, rows: Sequence[Combatant]) -> list[Offer]:
    """The buttons for ticked units. The first is Damage, with the fields of the encounter's game."""
    droid = next((row.unit for row in rows if row.is_droid and row.unit.system is encounter.system), None)
    unit = droid.playable if droid else Playable(encounter.system, {}, {"totals": {}})
    view, conditions = unit.compact({}), tuple(row.name for row in unit.known_conditions().values())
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
