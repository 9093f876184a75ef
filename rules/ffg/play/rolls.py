"""Rolling a pool in play, or reading the symbols typed from real dice; and initiative, which is such a roll."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from annotated_types import Ge, Le
from pydantic import Field, Strict

from rules.dice.codes import MAX_DICE
from rules.dice.source import Source
from rules.ffg.crafting.pools import Pool, icons, skill_dice, symbol_words, tally
from rules.ffg.rulebook import Book
from rules.fields import Count
from rules.play.forms import Form, RefusedError, validate_form
from rules.play.initiative import Initiative, TurnOrder
from rules.play.rolls import Cup, LoggedDie, LoggedRoll

SYMBOLS = ("success", "advantage", "triumph", "failure", "threat", "despair")

DiceCount = Annotated[int, Strict(), Ge(0), Le(10)]


class SymbolsForm(Form):
    """The symbols as they lie on the table, before any cancel. If all are left out, the pool is rolled."""

    real_dice = SYMBOLS

    success: Count | None = Field(None, title="Successes", description="Not counting Triumphs. For blank dice, type 0")
    advantage: Count | None = None
    triumph: Count | None = Field(None, title="Triumphs")
    failure: Count | None = Field(None, title="Failures", description="Not counting Despairs")
    threat: Count | None = None
    despair: Count | None = Field(None, title="Despairs")


class NetSymbols(NamedTuple):
    """The symbols left after cancelling. The first two are negative for failures and for threat."""

    successes: int
    advantage: int
    triumph: int
    despair: int

    @property
    def passed(self) -> bool:
        return self.successes > 0

    @property
    def symbols(self) -> dict[str, int]:
        good, bad = (self.successes, self.advantage, self.triumph), (-self.successes, -self.advantage, self.despair)
        return {name: count for name, count in zip(SYMBOLS, (*good, *bad), strict=True) if count > 0}


def roll_pool(
    cup: Cup, label: str, pool: Pool, why: str, typed: SymbolsForm, book: Book, advantage: int = 0
) -> NetSymbols:
    """Roll the pool, or take the typed symbols if there are any. Record the roll, and return the net symbols.

    `advantage` is gained without rolling, and is negative for threat.
    """
    given = {name: getattr(typed, name) for name in SYMBOLS}
    is_typed, dice = any(count is not None for count in given.values()), []
    if is_typed:
        shown = {name: count or 0 for name, count in given.items()}
    elif sum(pool) > MAX_DICE:
        raise RefusedError(f"A pool can have at most {MAX_DICE} dice. Roll real ones, and type their symbols.")
    else:
        faces = [(die, cup.source.randrange(len(book.faces[die]))) for die, n in pool.dice.items() for _ in range(n)]
        dice = [_die(die, face, book) for die, face in faces]
        shown = tally((die, book.faces[die][face]) for die, face in faces)
    net = NetSymbols(
        shown["success"] + shown["triumph"] - shown["failure"] - shown["despair"],
        shown["advantage"] - shown["threat"] + advantage,
        shown["triumph"],
        shown["despair"],
    )
    formula = f"{pool.words} ({why}) showed {symbol_words(shown)}"
    outcome = "Success" if net.passed else "Failure"
    total = symbol_words(net.symbols)
    cup.rolls.append(LoggedRoll(label, tuple(dice), formula, total, outcome, icons(net.symbols), is_typed))
    return net


def _die(die: str, face: int, book: Book) -> LoggedDie:
    shown = tally([(die, book.faces[die][face])])
    return LoggedDie(book.dice[die].name, face + 1, symbol_words(shown, "blank"), (f"ffg/{die}", *icons(shown)))


def initiative_of(cup: Cup, net: NetSymbols) -> Initiative:
    """Return the initiative that the last roll gives, and clear that roll's verdict of success or failure."""
    cup.judge("")
    return _initiative(max(net.successes, 0), max(net.advantage, 0), cup.rolls[-1].formula)


def _initiative(successes: int, advantage: int, why: str) -> Initiative:
    return Initiative((successes, advantage), f"{successes}.{advantage}", why)


class PlainInitiativeForm(SymbolsForm):
    """The initiative check of someone who has no sheet."""

    up_front = ("characteristic", "rank")

    characteristic: DiceCount = Field(2, title="Presence or Willpower")
    rank: DiceCount = Field(0, title="Ranks in Cool or Vigilance")


class InitiativeSlots(TurnOrder):
    """The order of turns: each check wins a slot that anyone of that side may take."""

    explanation = (
        "Each makes a simple Cool or Vigilance check, written as successes and then advantage: 2.1. Players win a tie. "
        "Each place is a slot that anyone of that side may take."
    )
    by_side = True
    form = PlainInitiativeForm
    book: Book

    def roll(self, data: Mapping[str, Any], source: Source) -> Initiative:
        asked, cup = validate_form(PlainInitiativeForm, data, self.book), Cup(source)
        pool, why = Pool(*skill_dice(asked.characteristic, asked.rank)), f"{asked.characteristic} and rank {asked.rank}"
        return initiative_of(cup, roll_pool(cup, "Initiative", pool, why, asked, self.book))

    def typed(self, text: str, bonus: int = 0) -> Initiative:
        """Read an initiative typed as successes and advantage, such as "2.1"."""
        found = re.fullmatch(r"(\d{1,2})(?:[.,/ ] *(\d{1,2}))?", text.strip())
        if not found:
            raise RefusedError("Initiative must be successes and then advantage, such as 2.1.", "initiative")
        return _initiative(int(found[1]), int(found[2] or 0), "Set by hand")
