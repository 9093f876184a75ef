"""The actions Award XP and Buy. Each adds a row to the service log, and so makes a revision and no event."""

from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.d20.design import ITEM_KINDS
from rules.d20.play.unit import D20Unit
from rules.fields import MAX_ROWS, Amount, Count, Flag, From, Labels, Name, Quantity
from rules.play.actions import Amendment, RecordAction
from rules.play.forms import Form, RefusedError
from rules.schema.edits import Edit, edited
from rules.schema.validation import MalformedError, TooLargeError


class Award(Form):
    up_front = ("share",)

    xp: Amount = Field(title="XP for a hero")
    share: Annotated[str, From("shares")] = "full"


class BuyEquipment(Form):
    item: Name = Field(title="Equipment")
    quantity: Quantity = 1
    improved: Flag = Field(False, description="For sensors of smell, touch or taste")
    xp: Amount | None = Field(None, title="XP held", description="For a backup box or hard-wired memory")
    carried: Flag = Field(False, description="For a backup box")
    ability: Annotated[Literal["str", "dex", "con"], Labels("Str", "Dex", "Con")] | None = Field(
        None, description="For a physical augmentation"
    )
    movement: Annotated[str, From("restorable")] | None = Field(None, description="For restored locomotion")
    speed: Count | None = Field(None, title="Speed (m)", description="For restored locomotion")


class BuyWeapon(Form):
    item: Annotated[str, From("weapons")] = Field(title="Weapon")
    quantity: Quantity = 1


class BuyOther(Form):
    name: Name
    cost: Amount = Field(title="Price")
    kg: Count = Field(0, title="Weight (whole kg)")
    quantity: Quantity = 1


def equipment_options(unit: D20Unit) -> tuple[tuple[str, str], ...]:
    rows = (*unit.book.equipment.values(), *unit.document.house_rules.homebrew.equipment)
    return tuple(sorted(((row.slug, row.name) for row in rows), key=lambda option: option[1].casefold()))


def _buy(unit: D20Unit, asked: BuyEquipment) -> Amendment:
    names = dict(equipment_options(unit))
    if asked.item not in names:
        raise RefusedError("Equipment must be one of those listed.", "item")
    row = asked.model_dump(include=set(ITEM_KINDS.model_for(asked.item).model_fields))
    for key, value in row.items():
        if value is None:
            label = BuyEquipment.model_fields[key].title or key.capitalize()
            raise RefusedError(f"{names[asked.item]} needs “{label}” too.", key)
    if "quantity" not in row and asked.quantity > 1:
        raise RefusedError(f"{names[asked.item]} is bought one at a time.", "quantity")
    return _add_to_log(unit, "purchase", equipment=row)


def _buy_row(key: str, unit: D20Unit, asked: Form) -> Amendment:
    """Return the amendment that logs a purchase. `key` is "weapon" or "custom_item"."""
    return _add_to_log(unit, "purchase", **{key: asked.model_dump()})


def _add_to_log(unit: D20Unit, event: str, **keys: Any) -> Amendment:
    """Return the amendment that adds this event to the service log, with words for what it leads to."""
    if len(unit.document.design.service_log) >= MAX_ROWS:
        raise RefusedError(f"A service log holds at most {MAX_ROWS} entries. Merge some in the builder.")
    edits = (Edit("append", "design.service_log", {"event": event, **keys}),)
    try:
        result = unit.system.evaluate(unit.system.parse(edited(unit.document.as_json(), edits)))
    except TooLargeError as error:
        raise RefusedError(error.messages[0]) from None
    except MalformedError as error:
        raise RefusedError(f"That entry {next(iter(error.faults.values()))}.") from None
    known = {problem["key"] for problem in unit.result["problems"]}
    words = [result.details["service_log"][-1].removesuffix(".") + "."]
    words += [each.message for each in result.problems if each.severity == "error" and each.key not in known]
    if result.totals["free_willed"] and not unit.totals["free_willed"]:
        words.append("It is now free-willed.")
    return Amendment(edits, " ".join(words))


RECORDS = (
    RecordAction(
        "award_xp", "Award XP", Award, lambda unit, asked: _add_to_log(unit, "adventure", **asked.model_dump())
    ),
    RecordAction("buy", "Buy equipment", BuyEquipment, _buy),
    RecordAction("buy_weapon", "Buy a weapon", BuyWeapon, partial(_buy_row, "weapon")),
    RecordAction("buy_other", "Buy something else", BuyOther, partial(_buy_row, "custom_item")),
)
