"""Describes a d20 droid's shape for its picture."""

from rules.d20.design import Weapon
from rules.d20.engine.droid import Droid
from rules.d20.engine.equipment import FLIGHT_ENGINE, REPULSORLIFT
from rules.document import CustomItem
from rules.sketch import Body, Fitting, Limb, Mover, Sketch, fitting_for, held_of, limbs_of

_MOVERS: dict[str, Mover] = {"stationary": "base", "wheeled": "wheels", "tracked": "tracks", "walking": "legs"}
_LIFTS: dict[str, Mover] = {REPULSORLIFT: "hover", FLIGHT_ENGINE: "jets"}


def sketch(droid: Droid) -> Sketch:
    design = droid.design
    lifts = [mover for slug, mover in _LIFTS.items() if droid.has(slug)]
    fittings: dict[Fitting, str] = {}
    if design.heuristic_processor:
        fittings["brain"] = "Heuristic processor"
    if droid.remote:
        fittings["antenna"] = "Remote processor"
    for _, row, gear in droid.gear:
        if isinstance(row, Weapon) or getattr(row, "item", "") in droid.book.remote_processors:
            continue
        fitting = fitting_for(gear.name)
        if fitting or (gear.kg and (isinstance(row, CustomItem) or row.item not in _LIFTS)):
            fittings.setdefault(fitting or "pack", gear.name)
    limbs: dict[Limb, int] = {"hand": design.hands, "claw": design.claws}
    held = held_of(row.item or row.name for _, row, _ in droid.gear if isinstance(row, Weapon))
    movers = (_MOVERS.get(droid.movement, "legs"), *lifts)
    body = _body(droid, bool(lifts))
    return Sketch(body, droid.size.height_cm, droid.size.name, movers, limbs_of(limbs), (*fittings.items(),), held=held)


def _body(droid: Droid, floats: bool) -> Body:
    """Return the shape to draw its body in."""
    design = droid.design
    if droid.movement == "walking" and (design.hands or not droid.has("fusion-generator")):
        return "humanoid"
    if floats:
        return "orb"
    return "barrel" if droid.movement == "wheeled" else "box"
