"""What a drawing of the droid shows."""

from rules.ffg.engine.droid import Droid
from rules.ffg.engine.gear import items_of
from rules.sketch import Body, Fitting, Limb, Mover, Sketch, held_of

_FRAMES: dict[str, tuple[Body, Mover, tuple[Limb, ...]]] = {
    "monotask": ("orb", "wheels", ("probe",)),
    "labor": ("box", "tracks", ("claw", "claw")),
    "combat": ("humanoid", "legs", ("hand", "hand")),
    "specialist": ("barrel", "wheels", ("hand", "claw")),
    "advanced-combat": ("humanoid", "legs", ("hand", "claw", "claw", "claw")),
}
_TOOLS: dict[str, Limb] = {"combat": "gun", "elimination": "gun", "repair": "tool", "healing": "probe"}
_IMPLANT_LIMBS: dict[str, Limb] = {"weapon-implant": "gun", "scanner-limb": "probe"}
# By the slug of a directive, an option or an implant.
_FITTINGS: dict[str, Fitting] = {
    "navigation": "antenna",
    "translation": "antenna",
    "armor-plating": "armor",
    "reinforced-chassis": "armor",
    "implant-armor": "armor",
    "deflective-carapace": "shield",
    "narrow-profile": "shield",
    "erratic-power-core": "reactor",
    "volatile-power-core": "reactor",
    "brain-implant": "brain",
    "archival-functions": "brain",
    "adaptive-programming": "brain",
    "cybernetic-eyes": "sensors",
    "superior-hardware": "pack",
}


def sketch(droid: Droid, planned: bool) -> Sketch:
    body, mover, limbs = _FRAMES.get(droid.chassis.slug, _FRAMES["combat"])
    weapons = droid.document.design.weapons
    if not weapons and (tool := _TOOLS.get(droid.directive.slug if droid.directive else "")):
        limbs = (tool, *limbs[1:])
    limbs += tuple(_IMPLANT_LIMBS[row.slug] for row in droid.implants[:1] if row.slug in _IMPLANT_LIMBS)
    fittings: dict[Fitting, str] = {}
    for row in (*droid.implants, *(option for option, _ in droid.taken), *filter(None, [droid.directive])):
        if row.slug in _FITTINGS:
            fittings.setdefault(_FITTINGS[row.slug], row.name)
    for item in items_of(droid.document, droid.book):
        if item.soak or item.defense:
            fittings.setdefault("armor", item.name)
    silhouette = droid.stat("silhouette")
    height = min(droid.book.silhouettes.values(), key=lambda row: abs(row.size - silhouette)).height_cm
    size, held = f"Silhouette {silhouette}", held_of(row.item or row.name for row in weapons)
    return Sketch(body, height, size, (mover,), limbs, tuple(fittings.items()), planned, nominal=True, held=held)
