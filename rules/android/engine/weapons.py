"""Each weapon's figures for a fight, whether it is listed, homebrew or typed."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.android.design import Document, HomebrewGear, Item, Location
from rules.android.engine.catalogue import WEAPON_FIGURES, Listing, catalogue, missing_figures
from rules.android.rulebook import Book, ListedWeapon
from rules.result import Block, Cell, Figure, Origin, Problem
from rules.weapons import typed_profile, weapon_name
from rules.wording import listed, number, signed, times

# Short, to fit a phone and a pocket card.
COLUMNS = ("Weapon", "Range", "Acc.", "Dmg", "Shots")
UNKNOWN, NOT_APPLICABLE = "?", "–"


@dataclass(frozen=True, slots=True)
class WeaponProfile:
    """A row of `totals.weapons`. A figure that nobody has given is None."""

    name: str
    item: str | None
    location: Location
    facing: str
    range: int | None
    accuracy: int | None
    damage: int | None
    high_explosive: bool
    shots: int | None
    one_a_turn: bool
    passive: bool
    origin: Origin


def weapon_profiles(document: Document, book: Book) -> list[WeaponProfile]:
    """Return the figures of each weapon in `items`, and then of each listed one in `weapons`."""
    rows = catalogue(document, book)
    weapons = [item for item in document.design.items if item.weapon]
    for weapon in document.design.weapons:
        if weapon.item:
            figures = {name: getattr(rows[weapon.item], name) for name in WEAPON_FIGURES}
            name = times(weapon_name(weapon, rows), weapon.quantity)
            weapons.append(Item(item=weapon.item, **figures).model_copy(update={"name": name}))
    return [_profile(item, rows.get(item.item or "")) for item in weapons]


def described_weapons(document: Document, book: Book) -> Block:
    """Return a block of the rows in `weapons` that give their figures as free text."""
    figures = tuple(
        Figure(times(weapon_name(row, book.weapons), row.quantity), typed_profile(row), rule="items", origin="typed")
        for row in document.design.weapons
        if row.item is None or typed_profile(row)
    )
    return Block("Other weapons", "notes", figures, essential=True)


def missing_figure_notes(document: Document, book: Book) -> Iterator[Problem]:
    for index, item in enumerate(document.design.items):
        row = book.weapons.get(item.item or "")
        if row and (missing := [name for name in missing_figures(row) if getattr(item, name) is None]):
            message = f"The {listed(missing)} of {item.name} could not be read. Type what your book gives."
            yield Problem(f"illegible:{row.slug}", "note", f"items.{index}", message, "weapons")


def weapon_words(row: Listing) -> str:
    """Return a listed weapon's known figures as text, such as "range 6, accuracy +1"."""
    figures = {name: getattr(row, name) for name in WEAPON_FIGURES}
    return _join_cells(_cells(_profile(Item(item=row.slug, **figures), row)))


def _profile(item: Item, row: Listing | None) -> WeaponProfile:
    gun = row if isinstance(row, ListedWeapon) else None
    return WeaponProfile(
        name=item.name,
        item=item.item,
        location=item.location,
        facing=item.facing,
        range=item.range,
        accuracy=item.accuracy,
        damage=item.damage,
        high_explosive=item.damage_type == "high-explosive",
        shots=item.shots,
        one_a_turn=bool(gun and gun.one_a_turn and item.shots is None),
        passive=bool(gun and gun.passive),
        origin=_origin(item, row),
    )


def _origin(item: Item, row: Listing | None) -> Origin:
    """Return where a weapon's figures come from. They count as typed if any differs from its row."""
    if row is None or any(getattr(item, name) != getattr(row, name) for name in WEAPON_FIGURES):
        return "typed"
    if isinstance(row, HomebrewGear):
        return "house"
    return "unconfirmed" if set(row.unconfirmed) & set(WEAPON_FIGURES) else "rules"


def _cells(weapon: WeaponProfile) -> dict[str, str]:
    """Return a weapon's range, accuracy, damage and shots as the weapons table shows them."""
    blank = NOT_APPLICABLE if weapon.passive else UNKNOWN
    damage = blank if weapon.damage is None else signed(weapon.damage)
    return {
        "range": blank if weapon.range is None else number(weapon.range),
        "accuracy": blank if weapon.accuracy is None else signed(weapon.accuracy),
        "damage": f"{damage} HE" if weapon.high_explosive else damage,
        "shots": "1 a turn" if weapon.one_a_turn else UNKNOWN if weapon.shots is None else number(weapon.shots),
    }


def _join_cells(cells: dict[str, str]) -> str:
    return ", ".join(f"{name} {text}" for name, text in cells.items() if text not in (UNKNOWN, NOT_APPLICABLE))


def weapon_row(weapon: WeaponProfile, book: Book) -> Figure:
    """Return a weapon's row of the stat block's weapons table."""
    cells, row = _cells(weapon), book.weapons.get(weapon.item or "")
    source = {"typed": "As typed", "house": "Homebrew"}.get(weapon.origin, "From the weapon table")
    if row and weapon.origin == "unconfirmed":
        source += f"; one source only for its {listed(row.unconfirmed)}"
    label = f"{weapon.name} (rear)" if weapon.facing == "rear" else weapon.name
    value = ", ".join(filter(None, ["passive" if weapon.passive else "", _join_cells(cells)])) or "no figures given"
    return Figure(label, value, source, "weapons", weapon.origin, cells=tuple(map(Cell, cells.values())))
