from rules.android.design import Design
from rules.sketch import Fitting, Limb, Sketch, fitting_for, limbs_of

# The rules give no heights. These only rank the bodies in a drawing.
_DRAWN_CM = {"very large": 270, "large": 220, "medium": 180, "small": 130}


def sketch(design: Design) -> Sketch:
    flags: dict[Fitting, str] = {
        "brain": "Independent brain" if design.independent_brain else "",
        "antenna": "Remote link" if design.remote_link else "Communicator" if design.communicator else "",
        "armor": f"Armour {design.armour:,}" if design.armour else "",
    }
    fittings = {fitting: label for fitting, label in flags.items() if label}
    guns = 0
    for item in design.items:
        if not item.weapon:
            fittings.setdefault(fitting_for(item.name) or "pack", item.name)
        elif item.facing == "rear":
            fittings.setdefault("rear-cannon", item.name)
        elif item.location in ("left-arm", "right-arm", "carried") and guns < 2:
            guns += 1
        else:
            fittings.setdefault("cannon", item.name)
    limbs: dict[Limb, int] = {"gun": guns, "hand": max(design.hands - guns, 0)}
    name = design.body.name
    height = next((cm for word, cm in _DRAWN_CM.items() if word in name.lower()), _DRAWN_CM["medium"])
    return Sketch("humanoid", height, name, ("legs",), limbs_of(limbs), (*fittings.items(),), nominal=True)
