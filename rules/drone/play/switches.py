"""The switches for feats and talents that change a roll."""

from collections.abc import Iterator
from dataclasses import replace

from rules.drone.play.hits import reduction_switch, reduction_words
from rules.drone.play.modes import AUTOFIRE, clash
from rules.drone.play.state import BRACED, MODE, POINT_BLANK, DroneState
from rules.drone.play.unit import DroneUnit
from rules.play.view import Toggle
from rules.wording import signed


def feat_switches(unit: DroneUnit, state: DroneState) -> Iterator[Toggle]:
    """Yield a switch for each attack mode but autofire, Point-Blank Shot, bracing and conditional damage reduction."""
    lines = {line["mode"]: line for line in reversed(unit.weapons.values()) if line["mode"] not in (None, AUTOFIRE)}
    for mode, line in reversed(lines.items()):
        more = line["mode_dice"]
        dice = f", and {signed(more)} {'die' if more == 1 else 'dice'} of damage" if more else ""
        about = unit.book.modes[mode].description if mode in unit.book.modes else ""
        note = f"{about} {signed(line['mode_penalty'])} to attack{dice}.".strip()
        toggle = unit.toggle(state, MODE + mode, unit.mode_name(mode), note)
        rival = next((each for each in lines if state.count(MODE + each) and clash(unit, mode, each)), None)
        unavailable = f"Switch off {unit.mode_name(rival)} first." if rival and not toggle.on else ""
        yield replace(toggle, flip=replace(toggle.flip, unavailable=unavailable))
    if unit.has_point_blank_shot and any(line["ranged"] for line in unit.weapons.values()):
        note = f"{signed(unit.book.play.point_blank)} to ranged attacks and damage, for a target at point-blank range."
        yield unit.toggle(state, POINT_BLANK, "Point-Blank Shot", note)
    if bracing := max((line["braced"] for line in unit.weapons.values()), default=0):
        note = f"Two swift actions: {signed(bracing)} with a weapon that fires on autofire alone."
        yield unit.toggle(state, BRACED, "Braced", note)
    for key, row in {reduction_switch(row): row for row in unit.reductions if row.get("when")}.items():
        yield unit.toggle(state, key, f"Damage reduction {reduction_words(unit, row)}", "It counts while this is on.")
