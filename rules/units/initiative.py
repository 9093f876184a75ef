"""Who acts first. A game subclasses TurnOrder where its way is not one die and a bonus."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from pydantic import Field

from rules.dice import Source
from rules.fields import Modifier
from rules.rulebook import Rulebook
from rules.units.forms import Form, FormField, RefusedError, Rolling, checked, form_fields, posted
from rules.units.rolls import Cup, Term, added
from rules.wording import number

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


class Bonus(Rolling):
    up_front = ("bonus",)

    bonus: Modifier = Field(0, title="Initiative bonus")


class TurnOrder:
    explanation = "Each rolls a 20-sided die and adds its bonus. The highest goes first; a higher bonus wins a tie."
    # True where a place in the order is a slot, which anyone of that side may take.
    by_side = False
    sides = 20
    # What is asked of a combatant that is only a name.
    form: ClassVar[type[Form]] = Bonus

    def __init__(self, book: Rulebook) -> None:
        self.book = book

    @property
    def fields(self) -> tuple[FormField, ...]:
        return form_fields(self.form, self.book)

    def read_form(self, texts: Mapping[str, Any]) -> dict[str, Any]:
        return posted(self.form, texts)

    def roll(self, data: Mapping[str, Any], source: Source) -> Initiative:
        asked = checked(Bonus, data, self.book)
        return self.rolled(Cup(source, asked.faces), [Term("bonus", asked.bonus)])

    def rolled(self, cup: Cup, terms: list[Term]) -> Initiative:
        total = cup.roll("Initiative", self.sides, terms).total
        return Initiative((total, added(terms)), number(total), cup.rolls[-1].formula)

    def typed(self, text: str) -> Initiative:
        digits = text.replace("−", "-").strip()
        if not re.fullmatch(r"[+-]?\d{1,4}", digits):
            raise RefusedError("Initiative must be a whole number, such as 17.", "initiative")
        return Initiative((int(digits), 0), number(int(digits)), "Set by hand")

    def ordered(
        self,
        rows: Iterable[T],
        initiative: Callable[[T], Initiative | None],
        is_player: Callable[[T], bool] = lambda _: False,
    ) -> list[T]:
        """The first to act comes first. Players win a full tie, and whoever has not rolled comes last."""

        def place(row: T) -> tuple[object, ...]:
            rolled = initiative(row)
            return (True, rolled.score, is_player(row)) if rolled else (False,)

        return sorted(rows, key=place, reverse=True)
