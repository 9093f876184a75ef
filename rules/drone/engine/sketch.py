"""Describes a drone's shape for its picture."""

from collections import Counter

from rules.drone.design import Document
from rules.drone.engine.drives import chosen_drives
from rules.drone.engine.parts import parts_table
from rules.drone.rulebook import Book, Size
from rules.sketch import Body, Fitting, Limb, Mover, Sketch, fitting_for, held_of, limbs_of

_MOVERS: dict[str, Mover] = {"wheeled": "wheels", "tracked": "tracks", "hovering": "hover", "flying": "jets"}
_BODIES: dict[Mover, Body] = {"legs": "humanoid", "wheels": "barrel", "hover": "orb", "jets": "orb"}
_DRIVES: dict[str, Fitting] = {"burrower_drive": "drill", "underwater_drive": "propeller", "stabilizers": "gyro"}
_LIMBS: dict[str, Limb] = {
    "hand": "hand",
    "claw": "claw",
    "tool": "tool",
    "stabilized-tool": "tool",
    "instrument": "probe",
    "probe": "probe",
}


def sketch(document: Document, size: Size, book: Book) -> Sketch:
    design = document.design
    movers = [_MOVERS.get(row.type, "legs" if row.biped else "many-legs") for row in design.locomotion] or ["base"]
    limbs: Counter[Limb] = Counter()
    fittings = {_DRIVES[drive.flag]: drive.name for drive in chosen_drives(design, book)}
    parts = parts_table(document.house_rules, book)
    for row in design.parts:
        if row.item in _LIMBS:
            limbs[_LIMBS[row.item]] += row.quantity
        else:
            name = parts[row.item].name
            fittings.setdefault(fitting_for(name) or "pack", name)
    for item in design.custom_items:
        fittings.setdefault(fitting_for(item.name) or "pack", item.name)
    body = _BODIES.get(movers[0], "box")
    held = held_of(row.item or row.name for row in design.weapons)
    distinct = tuple(dict.fromkeys(movers))
    return Sketch(body, size.height_cm, size.name, distinct, limbs_of(limbs), tuple(fittings.items()), held=held)
