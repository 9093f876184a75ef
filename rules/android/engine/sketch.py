"""What a drawing of the android shows."""

from rules.android.design import Design
from rules.android.rulebook import Size
from rules.sketch import Fitting, Limb, Sketch, fitting_for, held_of, limbs_of

# A body of no known size is drawn as tall as the human beside it.
_NOMINAL_CM = 180


def sketch(design: Design, size: Size | None) -> Sketch:
    flags: dict[Fitting, str] = {
        "brain": "Independent brain" if design.independent_brain else "",
        "antenna": "Remote link" if design.remote_link else "Communicator" if design.communicator else "",
        "armor": f"Armour {design.armour:,}" if design.armour else "",
    }
    fittings = {fitting: label for fitting, label in flags.items() if label}
    guns = 0
    carried: list[str] = []
    for item in design.items:
        if item.provides and not item.weapon:
            continue
        if not item.weapon:
            fittings.setdefault(fitting_for(item.name) or "pack", item.name)
        elif item.facing == "rear":
            fittings.setdefault("rear-cannon", item.name)
        elif item.location == "carried" and guns + len(carried) < 2:
            carried.append(item.name)
        elif item.location in ("left-arm", "right-arm") and guns + len(carried) < 2:
            guns += 1
        else:
            fittings.setdefault("cannon", item.name)
    limbs: dict[Limb, int] = {"gun": guns, "hand": max(design.hands - guns, 0)}
    held = held_of([*carried, *(row.item or row.name for row in design.weapons)])
    height, fitted = size.height_cm if size else _NOMINAL_CM, tuple(fittings.items())
    return Sketch("humanoid", height, design.body.name, ("legs",), limbs_of(limbs), fitted, nominal=not size, held=held)
