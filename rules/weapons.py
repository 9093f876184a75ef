"""A design's weapons: picked from the game's table, or typed. `table` holds that table's rows and any homebrew."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Protocol

from rules.document import Design, Weapon
from rules.result import Block, Figure, Line, Origin
from rules.wording import times


class Priced(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def cost(self) -> int: ...


class Weighed(Protocol):
    @property
    def kg(self) -> Decimal | int: ...


def weapon_name(weapon: Weapon, table: Mapping[str, Priced]) -> str:
    return weapon.name if weapon.item is None else weapon.name.strip() or table[weapon.item].name


def weapon_cost(weapon: Weapon, table: Mapping[str, Priced], prices: Mapping[str, int]) -> int:
    """Return the price of one such weapon. `prices` is the house rule."""
    return weapon.cost if weapon.item is None else prices.get(weapon.item, table[weapon.item].cost)


def weapons_price(weapons: Iterable[Weapon], table: Mapping[str, Priced], prices: Mapping[str, int]) -> int:
    return sum([weapon.quantity * weapon_cost(weapon, table, prices) for weapon in weapons])


def weapon_kg(weapon: Weapon, table: Mapping[str, Weighed]) -> Decimal:
    """Return the weight of the row's whole quantity."""
    return weapon.quantity * Decimal(weapon.kg if weapon.item is None else table[weapon.item].kg)


def weapon_origin(weapon: Weapon, listed: Origin = "rules") -> Origin:
    """Return where a weapon's figures come from. `listed` is the origin of the game's own table."""
    if weapon.item is None:
        return "typed"
    return "house" if weapon.item.startswith("x-") else listed


def weapon_lines(
    weapons: Iterable[Weapon],
    table: Mapping[str, Priced],
    prices: Mapping[str, int],
    rule: str = "weapons",
    listed: Origin = "rules",
) -> Iterator[Line]:
    """Yield a ledger line for each weapon, except a typed one with no price."""
    for index, weapon in enumerate(weapons):
        each = weapon_cost(weapon, table, prices)
        if weapon.item or each:
            yield Line(
                key=f"weapon:{weapon.item or weapon.name}",
                section="Weapons",
                label=times(weapon_name(weapon, table), weapon.quantity),
                formula=f"{weapon.quantity:,} × {each:,}",
                amount=weapon.quantity * each,
                field=f"weapons.{index}",
                rule=rule,
                origin="house" if weapon.item in prices else weapon_origin(weapon, listed),
            )


def typed_profile(weapon: Weapon) -> str:
    """Return a weapon's typed attack, damage, range, critical and notes as one line of text."""
    parts = {"": weapon.attack, "damage ": weapon.damage, "range ": weapon.range, "critical ": weapon.critical}
    return "; ".join(filter(None, [*(label + text for label, text in parts.items() if text), weapon.notes]))


def weapons_block(design: Design, table: Mapping[str, Priced] | None = None, rule: str = "") -> Block:
    """Return a block of the weapons as typed. Without `table`, an unnamed one goes by its slug's words."""

    def figure(weapon: Weapon) -> Figure:
        name = weapon_name(weapon, table) if table else weapon.name or str(weapon.item).replace("-", " ").capitalize()
        return Figure(times(name, weapon.quantity), typed_profile(weapon), rule=rule, origin=weapon_origin(weapon))

    return Block("Weapons", "notes", tuple(map(figure, design.weapons)), essential=True)
