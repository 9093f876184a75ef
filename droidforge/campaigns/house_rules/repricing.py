"""Previews a saved revision under the campaign's present rules. Nothing is stored."""

from dataclasses import dataclass
from functools import cached_property

from droidforge.sheets.diff import Diff, diff
from droidforge.sheets.models import Revision
from rules.document import Document
from rules.registry import evaluate
from rules.result import Result
from rules.schema.validation import MalformedError
from rules.terms.checks import Terms, apply_terms


@dataclass(frozen=True)
class RepricedRevision:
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
        """Say whether the campaign's rules change the bill, totals, stat block or problems."""
        if self.result == self._before:
            return False
        return bool(self.changes.lines or self.changes.totals or self.changes.figures or self.changes.problems)

    @cached_property
    def _before(self) -> Result:
        """Return the revision's Result in today's words, so that rewording is no change and a new price is one."""
        if self.result == self.revision.result:
            return self.result
        reworded = evaluate(self.revision.document)
        return reworded if reworded.cost == self.revision.result.cost else self.revision.result


def reprice(revision: Revision, terms: Terms) -> RepricedRevision:
    """Evaluate the revision's Document with the house rules of these Terms written in."""
    try:
        document = apply_terms(revision.document, terms)
    except MalformedError as error:
        return RepricedRevision(revision, revision.document, revision.result, str(error))
    return RepricedRevision(revision, document, evaluate(document))
