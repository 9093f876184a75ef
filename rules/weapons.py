from rules.document import Design, Weapon
from rules.result import Block, Figure


def weapons_block(design: Design) -> Block:
    figures = tuple(Figure(weapon.name, _profile(weapon), origin="typed") for weapon in design.weapons)
    return Block("Weapons", "notes", figures, essential=True)


def _profile(weapon: Weapon) -> str:
    parts = {"": weapon.attack, "damage ": weapon.damage, "range ": weapon.range, "critical ": weapon.critical}
    return "; ".join(filter(None, [*(label + text for label, text in parts.items() if text), weapon.notes]))
