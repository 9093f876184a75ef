"""The check and time of an FFG refit. Only fitting cybernetics has any."""

from rules.ffg.crafting.pools import Pool, difficulty_dice, skill_dice
from rules.ffg.design import Document
from rules.ffg.play.rolls import SymbolsForm, roll_pool
from rules.ffg.rulebook import Book
from rules.play.rolls import Cup
from rules.refit import Check, Labor, Work
from rules.result import Line, Result
from rules.wording import counted


def fitting(line: Line, document: Document, result: Result, book: Book) -> Work:
    """Return the Mechanics check and the time to fit the cybernetic that a ledger line prices."""
    if not line.key.startswith("cybernetic:"):
        return Work()
    index = int(line.field.rpartition(".")[2])
    row = result.totals["fittings"][index]
    dice, time = row["difficulty"], counted(row["hours"], "hour")
    if dice is None:
        return Work(None, time)
    check = Check("Mechanics", dice, by_itself=document.design.cybernetics[index].by == "itself")
    return Work(f"{book.difficulty_name(dice)} ({dice}) Mechanics", time, (check,))


def roll(cup: Cup, check: Check, bonus: int, document: Document, result: Result, book: Book) -> None:
    """Roll the crafter's Mechanics or, for a droid that works on itself, its own as it was before the work."""
    if check.by_itself:
        dice = dict(result.totals["pools"]["mechanics"])
        upgrades = dice.pop("upgrades", 0)
        pool, why = Pool(**dice), "the droid’s own Mechanics"
    else:
        crafter, upgrades = document.design.crafter, 0
        pool = Pool(*skill_dice(crafter.intellect, crafter.mechanics))
        why = f"the crafter’s Intellect {crafter.intellect} and Mechanics {crafter.mechanics}"
    challenge, difficulty = difficulty_dice(check.difficulty, upgrades)
    roll_pool(cup, check.skill, pool._replace(challenge=challenge, difficulty=difficulty), why, SymbolsForm(), book)


LABOR = Labor(fitting, roll)
