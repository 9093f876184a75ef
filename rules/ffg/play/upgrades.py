"""What a droid's talents and cybernetics do to its rolls, and the switches for those that are a choice."""

from collections.abc import Iterator
from dataclasses import replace

from rules.ffg.engine.skill_pools import covers
from rules.ffg.play.state import ELSEWHERE, IMPLANT_ON, TALENT_ON, FfgState
from rules.ffg.play.unit import FfgUnit, PlayCheck
from rules.ffg.rulebook import Talent
from rules.play.view import Toggle


def held_talents(unit: FfgUnit) -> list[tuple[Talent, int]]:
    """Return each of its talents with its rank."""
    return [(unit.book_with_talents.talents[slug], rank) for slug, rank in sorted(unit.totals["talents"].items())]


def talents_in_force(unit: FfgUnit, state: FfgState) -> list[tuple[Talent, int]]:
    """Return the talents that always apply, and those that are switched on."""
    held = held_talents(unit)
    return [(row, rank) for row, rank in held if row.applies == "always" or state.count(TALENT_ON + row.slug)]


def talents_for(unit: FfgUnit, state: FfgState, skill: str, reach: str = "") -> list[tuple[Talent, int]]:
    """Return the talents in force for a check. `reach` is an attack's range band."""
    in_force = talents_in_force(unit, state)
    return [(row, rank) for row, rank in in_force if covers(row.skills, skill) and covers(row.ranges, reach)]


def add_upgrades(
    unit: FfgUnit, state: FfgState, check: PlayCheck, skill: str, surroundings: int, reach: str = "", defense: int = 0
) -> None:
    """Apply its talents and implants to a check that has all its other dice.

    `surroundings` and `defense` say how many of its Setback dice the GM added, and how many the target.
    """
    for talent, rank in talents_for(unit, state, skill, reach):
        check.change(talent.name, boost=talent.boost * rank)
        knack = unit.book_with_talents.knacks.get(talent.slug)
        if knack and covers(knack.skills, skill):
            removable = min(surroundings, check.setback) if talent.slug == "brace" else check.setback
            check.change(talent.name, setback=-min(rank, removable))
        if (ignored := min(talent.defense_ignored * rank, defense)) and not unit.cannot_choose_strain(state):
            check.change(talent.name, setback=-ignored)
            check.strain += ignored
            defense -= ignored
        if talent.applies == "once" and (reach or knack or talent.boost):
            check.uses_up.append(TALENT_ON + talent.slug)
    for implant in unit.working_implants(state):
        if skill in implant.advantage_on:
            check.add_symbol(implant.name, "advantage")
        can_pay = not (implant.strain and unit.cannot_choose_strain(state))
        if skill in implant.eases and state.count(IMPLANT_ON + implant.slug) and can_pay:
            check.change(implant.name, difficulty=-1)
            check.strain += implant.strain
            check.uses_up.append(IMPLANT_ON + implant.slug)


def upgrade_toggles(unit: FfgUnit, state: FfgState) -> Iterator[Toggle]:
    """Yield a switch for each talent and implant that changes a roll only when its player says so."""

    def toggle(key: str, label: str, note: str, costs_strain: bool = False) -> Toggle:
        made = unit.toggle(state, key, label, note)
        reason = unit.cannot_choose_strain(state) if costs_strain and not made.on else ""
        return replace(made, flip=replace(made.flip, unavailable=reason))

    for talent, _ in held_talents(unit):
        if talent.applies != "always":
            yield toggle(TALENT_ON + talent.slug, talent.name, talent.description, bool(talent.defense_ignored))
    for implant in unit.implants:
        if implant.eases:
            yield toggle(IMPLANT_ON + implant.slug, implant.name, implant.description, bool(implant.strain))
        if implant.only_in:
            yield toggle(ELSEWHERE + implant.slug, f"Not in {implant.only_in}", f"{implant.name} gives it no ranks.")
