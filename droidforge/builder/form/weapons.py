"""The list of weapons, which every game has."""

from typing import Any, NamedTuple

from droidforge.builder.form.binding import Form
from droidforge.builder.form.offers import UNNAMED, Offer
from rules.result import Result
from rules.schema.declarations import Declaration
from rules.schema.edits import Edit
from rules.wording import amount

PATH = "design.weapons"
# A weapon from the table has these from its row there.
TYPED_ONLY = ("attack", "damage", "range", "critical", "cost", "kg")


class WeaponRow(NamedTuple):
    path: str
    title: str
    price: str
    fields: list[str]


def weapon_rows(form: Form[Any], result: Result) -> list[WeaponRow]:
    declaration, unit, rows = _declaration(form), result.accounts[0].unit, []
    prices = {line.field: amount(line.amount, unit) for line in reversed(result.ledger) if line.adds_to == "cost"}
    names = {slug: name for slug, name, _ in _listed(form)}
    for index, weapon in enumerate(form.value.design.weapons):
        keys = [key for key in declaration.members() if key != "item" and not (weapon.item and key in TYPED_ONLY)]
        title, path = names.get(weapon.item, weapon.name), f"{PATH}.{index}"
        rows.append(WeaponRow(path, title, prices.get(f"weapons.{index}", ""), [f"{path}.{key}" for key in keys]))
    return rows


def weapon_catalogue(form: Form[Any]) -> list[Offer]:
    model = _declaration(form).model
    assert model
    rows = [(name, model.model_validate({"item": slug}), note) for slug, name, note in _listed(form)]
    rows.append(("Your own weapon", model.model_validate({"name": UNNAMED}), "Type its figures, price and weight."))
    return [Offer(name, (Edit("append", PATH, row),), note) for name, row, note in rows]


def _declaration(form: Form[Any]) -> Declaration:
    """Return the declaration of one row of the weapons list."""
    row = form.find(PATH)[0].item
    assert row
    return row


def _listed(form: Form[Any]) -> list[tuple[str, str, str]]:
    """Return the slug, name and note of each weapon in the rulebook or the homebrew."""
    return _declaration(form).members()["item"].options(form.book, form.value.house_rules.homebrew)
