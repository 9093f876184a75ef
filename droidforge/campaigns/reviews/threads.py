"""Groups a review's comments by the ledger lines that they are about."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from droidforge.campaigns.models import Comment, Submission
from rules.result import Line
from rules.wording import amount


@dataclass(frozen=True)
class Thread:
    key: str
    label: str
    comments: list[Comment]
    line: Line | None = None
    amount: str = ""

    @cached_property
    def anchor(self) -> str:
        return anchor_of(self.key)

    @property
    def last_id(self) -> int:
        return self.comments[-1].pk if self.comments else 0


@dataclass(frozen=True)
class Threads:
    # Each account's label and total, with a thread for every line.
    accounts: list[tuple[str, str, list[Thread]]]
    # Of lines that this revision does not have.
    gone: list[Thread]
    whole: Thread


def anchor_of(key: str) -> str:
    """Return the HTML id of the thread for a ledger line's key or, for no key, of the general discussion."""
    return f"line-{crc32(key.encode(errors='replace')):x}" if key else "discussion"


def threads_of(submission: Submission) -> Threads:
    """Group the comments on all of this droid's submissions by this revision's ledger lines."""
    by_key = defaultdict(list)
    comments = Comment.objects.filter(submission__in=submission.earlier_and_later).select_related("author")
    for comment in comments.order_by("id"):
        by_key[comment.line_key].append(comment)
    result, whole, accounts = submission.revision.result, Thread("", "", by_key.pop("", [])), []
    for account in result.accounts:
        threads = [
            Thread(line.key, line.label, by_key.pop(line.key, []), line, amount(line.amount, account.unit))
            for line in result.ledger
            if line.adds_to == account.total
        ]
        if threads:
            accounts.append((account.label, amount(result.totals[account.total], account.unit), threads))
    return Threads(accounts, [Thread(key, rest[-1].line_label, rest) for key, rest in by_key.items()], whole)
