"""Named adjustments: typed amounts that join the engine's own sums."""

import re
from collections.abc import Iterable, Iterator

from rules.d20.design import ADJUSTABLE, Adjustment
from rules.d20.engine.droid import Droid, removal
from rules.d20.engine.training.feats import as_slug
from rules.result import Problem, fix
from rules.sums import Term, add_up
from rules.wording import signed

OF_A_WEAPON = ("attack", "damage", "threat")
OF_ONE_THING = ("skill", *OF_A_WEAPON)


def adjustment_terms(droid: Droid, figure: str, name: str = "") -> list[Term]:
    """Return what the adjustments add to a figure. `name` is that of the skill or weapon, if it has one."""
    rows = _rows(droid, figure, name)
    return [Term(row.reason.strip() or "adjustment", row.amount, "typed") for row in rows if row.amount]


def never_below_zero(terms: list[Term], adjustments: list[Term]) -> list[Term]:
    """Return the terms of a figure such as wounds with its adjustments, and one more if those take it below 0."""
    total = add_up([*terms, *adjustments])
    return [*terms, *adjustments, *([Term("never below 0", -total)] if adjustments and total < 0 else [])]


def split_damage(damage: str) -> tuple[str, int]:
    """Return the dice and the bonus of damage such as "2d6+3"."""
    found = re.fullmatch(r"(.+?) ?([+-]) ?([0-9]{1,4})", damage.replace("−", "-"))
    return (found[1], int(found[2] + found[3])) if found else (damage, 0)


def adjusted_damage(droid: Droid, name: str, damage: str) -> tuple[str, str]:
    """Return a weapon's damage after its adjustments, and words for them, which are empty if it has none."""
    rows = [row for row in _rows(droid, "damage", name) if row.amount or row.dice.strip()]
    if not rows:
        return damage, ""
    dice, bonus = split_damage(damage)
    dice, bonus = _other_dice(rows)[0] or dice, bonus + damage_added(droid, name)
    words = ", ".join(f"{row.reason.strip() or 'adjustment'} {_change(row)}" for row in rows)
    return (f"{dice}{bonus:+}" if bonus else dice), words


def damage_added(droid: Droid, name: str) -> int:
    """Return what the adjustments add to a weapon's damage, with any bonus that was typed among the dice."""
    rows = _rows(droid, "damage", name)
    return sum(row.amount for row in rows) + _other_dice(rows)[1]


def in_words(row: Adjustment) -> str:
    """Return an adjustment as text such as "Skill (Spot) +1: As printed"."""
    subject = f" ({row.of.strip()})" if row.figure in OF_ONE_THING and row.of.strip() else ""
    return f"{ADJUSTABLE[row.figure]}{subject} {_change(row)}: {row.reason.strip()}".removesuffix(": ")


def adjustment_problems(droid: Droid, skills: Iterable[str], weapons: Iterable[str]) -> Iterator[Problem]:
    """Yield a note for each adjustment that names none of the droid's usable skills, or none of its attacks."""
    rows = [(index, row) for index, row in enumerate(droid.design.adjustments) if row.figure in OF_ONE_THING]
    if not rows:
        return
    names = {"skill": set(map(as_slug, skills)), "weapon": set(map(as_slug, weapons))}
    for index, row in rows:
        noun, field = "skill" if row.figure == "skill" else "weapon", f"adjustments.{index}"
        if as_slug(row.of) not in names[noun]:
            message = f"“{in_words(row)}” does nothing until it names a {noun} as the stat block does."
            mend = fix("Remove it", removal(field))
            yield Problem(f"adjustment:{row.figure}:{as_slug(row.of)}", "note", f"{field}.of", message, "combat", mend)


def _rows(droid: Droid, figure: str, name: str) -> list[Adjustment]:
    """Return the adjustments that apply to a figure, or to the skill or weapon called `name`."""
    # Vitality comes of Hero levels, so a wipe that takes those takes its adjustments too.
    if figure == "vitality" and droid.mind.wiped:
        return []
    rows = [row for row in droid.design.adjustments if row.figure == figure]
    return [row for row in rows if as_slug(row.of) == as_slug(name)] if figure in OF_ONE_THING else rows


def _other_dice(rows: list[Adjustment]) -> tuple[str, int]:
    """Return the dice and bonus that the last of these adjustments with dice puts in place of a weapon's own."""
    return split_damage(next((row.dice.strip() for row in reversed(rows) if row.dice.strip()), ""))


def _change(row: Adjustment) -> str:
    """Return what an adjustment changes as text, such as "+1" or "2d8 +1"."""
    dice = row.dice.strip() if row.figure == "damage" else ""
    return f"{dice} {signed(row.amount) if row.amount or not dice else ''}".strip()
