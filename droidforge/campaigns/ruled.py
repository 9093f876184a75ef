"""A saved revision as the campaign's present rules would make it."""

from dataclasses import dataclass
from functools import cached_property

from droidforge.sheets.diff import Diff, diff
from droidforge.sheets.models import Revision
from rules.document import Document
from rules.registry import evaluate
from rules.result import Result
from rules.terms import Terms, under_terms
from rules.validation import MalformedError


@dataclass(frozen=True)
class Ruled:
    revision: Revision
    document: Document
    result: Result
    # Why the rules cannot be applied, such as too much homebrew between the two. The revision's own then stand.
    fault: str = ""

    @cached_property
    def changes(self) -> Diff:
        return diff((self.revision.document, self._before), (self.document, self.result))

    @property
    def changes_figures(self) -> bool:
        if self.result == self._before:
            return False
        return bool(self.changes.lines or self.changes.totals or self.changes.figures or self.changes.problems)

    @cached_property
    def _before(self) -> Result:
        """In today's words, so that rewording is no change. A corrected price is one."""
        if self.result == self.revision.result:
            return self.result
        reworded = evaluate(self.revision.document)
        return reworded if reworded.cost == self.revision.result.cost else self.revision.result


def ruled(revision: Revision, terms: Terms) -> Ruled:
    try:
        document = under_terms(revision.document, terms)
    except MalformedError as error:
        return Ruled(revision, revision.document, revision.result, str(error))
    return Ruled(revision, document, evaluate(document))
