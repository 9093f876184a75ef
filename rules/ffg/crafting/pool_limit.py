"""The limit on the dice in one crafting check."""

from pydantic import ConfigDict

from rules.ffg.crafting.attempts import checks_of
from rules.ffg.crafting.pools import MAX_DICE
from rules.ffg.design import Document
from rules.ffg.rulebook import Book


# The class that the System parses with. It is not in design.py, because sizing a pool needs that module.
class PoolLimitedDocument(Document):
    model_config = ConfigDict(title="Document")

    def refusals(self, book: Book) -> dict[str, str]:
        """Refuse a design with a check that would roll too many dice."""
        for check in checks_of(self, book):
            if (dice := sum(check.pool)) > MAX_DICE:
                field = f"design.{check.step if check.implied else check.field}"
                limit = f"the limit for one check is {MAX_DICE}"
                return {field: f"would roll {dice:,} dice ({check.pool.words}), and {limit}"}
        return {}
