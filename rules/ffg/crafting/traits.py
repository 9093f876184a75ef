"""Personality traits: the d100 table, and the text that a spend keeps its traits in."""

from rules.dice.source import Source
from rules.ffg.rulebook import Book, Trait

JOINER = "; "
# More than this many names would not fit in a spend's choice. It takes five roll-again results running to be cut off.
MOST_ROLLS = 5


def names_in(choice: str) -> list[str]:
    return [name for part in choice.split(JOINER.strip()) if (name := part.strip())]


def table_of(side: str, book: Book) -> list[Trait]:
    """Return the rows of the positive or the negative table."""
    return [row for row in book.traits.values() if row.side == side]


def row_for(d100: int, side: str, book: Book) -> Trait:
    return next(row for row in table_of(side, book) if row.low <= d100 <= row.high)


def roll_d100s(side: str, source: Source, book: Book) -> list[int]:
    """Roll the d100, and again for as long as the row says to."""
    faces = max(row.high for row in table_of(side, book))
    rolls = [source.randrange(faces) + 1]
    while row_for(rolls[-1], side, book).again and len(rolls) < MOST_ROLLS:
        rolls.append(source.randrange(faces) + 1)
    return rolls


def choice_for(d100s: list[int], side: str, book: Book) -> str:
    """Return the rolled traits as a spend's choice. A row that leaves the trait to someone stands in for it."""
    return JOINER.join(row_for(d100, side, book).name for d100 in d100s)


def only_names_traits(choice: str, rolled: str, book: Book) -> bool:
    """Return whether `choice` differs from `rolled` only by naming the traits that were left to choose."""
    names, stand_ins = [name.casefold() for name in names_in(choice)], {row.name for row in unnamed_rows(rolled, book)}
    wanted = names_in(rolled)
    return len(names) == len(wanted) and all(name in stand_ins or name.casefold() in names for name in wanted)


def unnamed_rows(choice: str, book: Book) -> list[Trait]:
    """Return the rows in a choice that still wait for someone to name a trait."""
    open_rows = {row.name: row for row in book.traits.values() if row.chooser}
    return [open_rows[name] for name in dict.fromkeys(names_in(choice)) if name in open_rows]
