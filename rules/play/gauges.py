"""The counts of a state that a page shows and a player can set."""

from dataclasses import dataclass

from rules.wording import counted, number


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
    # True while it needs no attention. A page then lists it only among the things to set by hand.
    folded: bool = False
    # For a countdown to upkeep, what it counts in, such as "day".
    time_unit: str = ""

    def shown(self, count: int) -> int:
        """Turn a count into the value that the page shows, or that value back into the count."""
        return (self.maximum or 0) - count if self.counts_down else count

    def within(self, count: int) -> int:
        """Cap a count at the maximum, which a new revision may have lowered."""
        return min(count, self.maximum) if self.capped and self.maximum is not None else count

    def text(self, count: int) -> str:
        if self.steps:
            return self.steps[count]
        value = self.shown(count)
        if self.time_unit:
            return time_left(value, self.time_unit)
        return number(value) + ("" if self.maximum is None or value < 0 else f" of {number(self.maximum)}")


def time_left(left: int, unit: str) -> str:
    """Return how a countdown to upkeep stands: "due in 2 days", "due now" or "28 days overdue"."""
    if left < 0:
        return f"{counted(-left, unit)} overdue"
    return f"due in {counted(left, unit)}" if left else "due now"


def countdown(key: str, label: str, every: int, unit: str) -> Gauge:
    """Return the gauge of the time until some upkeep. It is folded, since a condition says when that is due."""
    return Gauge(key, label, every, counts_down=True, capped=False, folded=True, time_unit=unit)
