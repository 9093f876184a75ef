"""The counts of a state that a page shows and a player can set."""

from dataclasses import dataclass

from rules.wording import number


@dataclass(frozen=True)
class Gauge:
    """How a game shows one of a state's counts."""

    key: str
    label: str
    maximum: int | None = None
    # True to show what is left of the maximum, where the state counts what is gone.
    counts_down: bool = False
    # False where the count may pass the maximum, as wounds do.
    capped: bool = True
    # Whether it belongs in an encounter's compact row.
    main: bool = False
    # A name for each value from 0 up, where it is a series of steps.
    steps: tuple[str, ...] = ()

    def shown(self, count: int) -> int:
        """Turn a count into the value that the page shows, or that value back into the count."""
        return (self.maximum or 0) - count if self.counts_down else count

    def within(self, count: int) -> int:
        """Cap a count at the maximum, which a new revision may have lowered."""
        return min(count, self.maximum) if self.capped and self.maximum is not None else count

    def text(self, count: int) -> str:
        if self.steps:
            return self.steps[count]
        return number(self.shown(count)) + ("" if self.maximum is None else f" of {number(self.maximum)}")
