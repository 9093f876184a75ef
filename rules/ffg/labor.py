"""The check and time of an FFG refit. Only fitting cybernetics has any."""

from rules.ffg.design import Document
from rules.ffg.rulebook import Book
from rules.refit import Labor, Work
from rules.result import Line, Result
from rules.wording import counted


def fitting(line: Line, document: Document, result: Result, book: Book) -> Work:
    """Return the Mechanics check and the time to fit the cybernetic that a ledger line prices."""
    if not line.key.startswith("cybernetic:"):
        return Work()
    row = result.totals["fittings"][int(line.field.rpartition(".")[2])]
    dice = row["difficulty"]
    check = None if dice is None else f"{book.difficulty_name(dice)} ({dice}) Mechanics"
    return Work(check, counted(row["hours"], "hour"))


LABOR = Labor(fitting)
