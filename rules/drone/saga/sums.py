"""A figure as the sum of named terms, so that its value and its formula cannot disagree."""

from typing import NamedTuple

from rules.wording import number

# An amount, and where it comes from.
Term = tuple[int, str]


class Sum(NamedTuple):
    value: int
    terms: tuple[Term, ...]

    @property
    def formula(self) -> str:
        """Such as "10 + 2 (class) − 1 (size)". Terms that add nothing are left out."""
        text = ""
        for amount, source in [term for term in self.terms if term[0]] or self.terms[:1]:
            figure = f" {'−' if amount < 0 else '+'} {abs(amount):,}" if text else number(amount)
            text += f"{figure} ({source})" if source else figure
        return text or "0"


def summed(*terms: Term) -> Sum:
    return Sum(sum([amount for amount, _ in terms]), terms)
