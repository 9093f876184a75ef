"""A drone's weapon rows, each with only the controls that bear on it, and the weapons on offer."""

from typing import Any, NamedTuple

from droidforge.builder.form.offers import UNNAMED, Offer
from rules.drone.design import Document, Weapon
from rules.drone.engine.weapons import AnyWeapon, weapon_note, weapons_table
from rules.drone.rulebook import Book
from rules.result import Result
from rules.schema.edits import Edit
from rules.weapons import weapon_name
from rules.wording import amount, number, signed

_ANY = ("name", "attack_bonus", "damage_bonus", "notes")
_TYPED = ("name", "damage", "cost", "kg")
_FOR_AN_ATTACK = ("group", "size", "ranged")
_TEXT = ("attack", "range", "critical")


class WeaponRow(NamedTuple):
    path: str
    title: str
    price: str
    figures: str
    controls: list[str]
    folded_controls: list[str]


def weapon_rows(document: Document, book: Book, result: Result) -> list[WeaponRow]:
    table, has_character = weapons_table(document.house_rules, book), document.design.saga is not None
    prices = {line.field: amount(line.amount, "cr") for line in result.ledger if line.section == "Weapons"}
    # A weapon's plain line comes before its others.
    attacks = {each["weapon"]: each for each in reversed(result.totals.get("attacks", ()))}
    rows = []
    for index, weapon in enumerate(document.design.weapons):
        path, listed = f"design.weapons.{index}", table[weapon.item] if weapon.item else None
        shown = [] if listed else [*_TYPED, *(_FOR_AN_ATTACK if has_character else ())]
        source = listed or weapon
        if has_character and not source.ranged and source.size == document.design.size:
            shown.append("two_handed")
        # Text that a file gave a listed weapon shows in the stat block, so it must be within reach.
        folded = [key for key in _ANY if key not in shown]
        folded += [key for key in _TEXT if not listed or getattr(weapon, key)]
        folded += ["damage"] if listed and weapon.damage else []
        controls, folded_controls = ([f"{path}.{key}" for key in keys] for keys in (shown, folded))
        price, figures = prices.get(f"weapons.{index}", ""), _figures(listed, attacks.get(index))
        rows.append(WeaponRow(path, weapon_name(weapon, table), price, figures, controls, folded_controls))
    return rows


def weapon_catalogue(document: Document, book: Book) -> list[Offer]:
    """Return a button to add each homebrew and listed weapon, and one to type your own."""
    homebrew = [_offer(row, "Homebrew", book) for row in document.house_rules.homebrew.weapons]
    listed = [
        _offer(weapon, group.name, book)
        for group in book.weapon_groups.values()
        for weapon in book.weapons.values()
        if weapon.group == group.slug
    ]
    own = Edit("append", "design.weapons", {"name": UNNAMED})
    own_offer = Offer("Your own weapon", (own,), "Type its figures, price and weight.", "Anything else", ())
    return [*homebrew, *listed, own_offer]


def _offer(weapon: AnyWeapon, heading: str, book: Book) -> Offer:
    note = f"{weapon_note(weapon)}. {book.sizes[weapon.size].name}, {number(weapon.kg)} kg."
    return Offer(weapon.name, (Edit("append", "design.weapons", Weapon(item=weapon.slug)),), note, heading)


def _figures(listed: AnyWeapon | None, attack: dict[str, Any] | None) -> str:
    """Return a weapon's attack bonus and damage if the character gives them, or else its listed figures."""
    if attack and attack["bonus"] is not None:
        return f"{signed(attack['bonus'])} to attack, {attack['damage'].replace('-', '−')} {attack['damage_type']}"
    return weapon_note(listed) if listed else ""
