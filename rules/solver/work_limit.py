"""Counts the solver's work. It stops at a count and never by the clock, so one question always has one answer."""

from rules.document import Document
from rules.schema.declarations import declared, walk

# In steps, each about the work of weighing one measured option.
MOST_STEPS = 1_700_000
# Asking the engine takes this many steps, and more for each field of the Document that it must read.
ENGINE_STEPS, STEPS_A_FIELD = 250, 2
# Each figure that is asked for after the first makes every step costlier, so it takes this much off the limit.
PERCENT_A_FIGURE = 4


class OutOfWorkError(Exception):
    pass


class WorkLimit:
    def __init__(self, document: Document, most: int, figures: int = 1) -> None:
        self.most, self.done = most * (100 - PERCENT_A_FIGURE * max(figures - 1, 0)) // 100, 0
        fields = sum(1 for _ in walk(declared(type(document)), document))
        self._engine_steps = ENGINE_STEPS + STEPS_A_FIELD * fields

    def spend(self, steps: int) -> None:
        """Count these steps, and raise OutOfWorkError once the limit is passed."""
        self.done += steps
        if self.done > self.most:
            raise OutOfWorkError

    def ask_engine(self) -> None:
        """Count the work of one call to the engine."""
        self.spend(self._engine_steps)
