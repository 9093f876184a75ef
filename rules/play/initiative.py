"""Who acts first. A game subclasses TurnOrder where its way is not one die and a bonus."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from pydantic import Field

from rules.dice.source import Source
from rules.fields import Modifier
from rules.play.forms import Form, FormField, RefusedError, Rolling, form_fields, read_posted_form, validate_form
from rules.play.rolls import Cup
from rules.rulebook import Rulebook
from rules.sums import Term, add_up
from rules.typed_numbers import read_bare_integer
from rules.wording import number

MAX_TYPED_TOTAL = 9_999

T = TypeVar("T")


@dataclass(frozen=True)
class Initiative:
    # Compared figure by figure, and the higher acts first.
    score: tuple[int, ...]
    text: str
    why: str

    def as_json(self) -> dict[str, Any]:
        return {"score": list(self.score), "text": self.text, "why": self.why}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Initiative":
        return cls(tuple(data["score"]), data["text"], data["why"])


class BonusForm(Rolling):
    up_front = ("bonus",)

    bonus: Modifier = Field(0, title="Initiative bonus")


class TurnOrder:
    explanation = "Each rolls a 20-sided die and adds its bonus. The highest goes first; a higher bonus wins a tie."
    # True where a place in the order is a slot, which anyone of that side may take.
    by_side = False
    sides = 20
    # What is asked of a combatant that is only a name.
    form: ClassVar[type[Form]] = BonusForm

    def __init__(self, book: Rulebook) -> None:
        self.book = book

    @property
    def fields(self) -> tuple[FormField, ...]:
        return form_fields(self.form, self.book)

    def read_form(self, texts: Mapping[str, Any]) -> dict[str, Any]:
        return read_posted_form(self.form, texts)

    def roll(self, data: Mapping[str, Any], source: Source) -> Initiative:
        """Roll initiative for a combatant that is only a name."""
        asked = validate_form(BonusForm, data, self.book)
        return self.rolled(Cup(source, asked.faces), [Term("bonus", asked.bonus)])

    def rolled(self, cup: Cup, terms: list[Term]) -> Initiative:
        """Roll the initiative die, add these terms, and return the result."""
        total = cup.roll("Initiative", self.sides, terms).total
        return Initiative((total, add_up(terms)), number(total), cup.rolls[-1].formula)

    def bonus(self, data: Mapping[str, Any]) -> int:
        """Return the initiative bonus in the form data of a combatant that is only a name."""
        bonus = data.get("bonus")
        return bonus if isinstance(bonus, int) else 0

    def typed(self, text: str, bonus: int = 0) -> Initiative:
        """Read a total from real dice. The unit's bonus is already in it, and only settles a tie."""
        total = read_bare_integer(text)
        if total is None or abs(total) > MAX_TYPED_TOTAL:
            raise RefusedError("Initiative must be a whole number, such as 17.", "initiative")
        return Initiative((total, bonus), number(total), "Set by hand")

    def ordered(
        self,
        rows: Iterable[T],
        initiative: Callable[[T], Initiative | None],
        is_player: Callable[[T], bool] = lambda _: False,
    ) -> list[T]:
        """Sort rows into acting order. Players win a full tie, and whoever has not rolled comes last."""

        def place(row: T) -> tuple[object, ...]:
            rolled = initiative(row)
            return (True, rolled.score, is_player(row)) if rolled else (False,)

        return sorted(rows, key=place, reverse=True)
