"""A member's crafter is approved once, with a droid or by itself, and a later change to it is flagged."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from droidforge.accounts.keys import hashed
from droidforge.campaigns.models import CrafterApproval, Status, Submission
from rules.document import Document
from rules.registry import SYSTEMS
from rules.result import Problem, unnumbered

# The key of the note that a game's review makes of a crafter.
TYPED_CRAFTER = "typed-crafter"


class CrafterStanding(NamedTuple):
    """A crafter's ranks and talents in words, and how they stand with the GMs."""

    figures: str
    is_approved: bool
    # The figures that were approved last, if any were.
    last_approved: str

    @classmethod
    def of(cls, figures: str, approved: Sequence[str]) -> "CrafterStanding":
        return cls(figures, figures in approved, approved[-1] if approved else "")


def crafters_of(document: Document) -> list[str]:
    """Return each crafter that the player made this droid with. Those of a ready-made droid are its maker's."""
    crafting = SYSTEMS[document.system].crafting
    return list(crafting.crafters_in(document)) if crafting else []


def approved_crafters(member_ids: Sequence[str]) -> dict[tuple[str, str], list[str]]:
    """Return the approved crafters by member and game, the latest last. Taking back a droid's approval drops its."""
    given = CrafterApproval.objects.filter(member__in=member_ids)
    rows = list(given.values_list("created", "member", "system_slug", "figures"))
    games = [slug for slug, system in SYSTEMS.items() if system.crafting]
    droids = Submission.objects.filter(member__in=member_ids, status=Status.APPROVED, droid__system_slug__in=games)
    for each in droids.select_related("revision").defer("revision__result_json"):
        document, when = each.revision.document, each.closed or each.created
        rows += [(when, each.member_id, document.system, figures) for figures in crafters_of(document)]
    found = defaultdict(list)
    for _, member_id, slug, figures in sorted(rows, key=lambda row: row[0]):
        found[member_id, slug].append(figures)
    return found


def with_crafter_changes(problems: list[Problem], document: Document, approved: Sequence[str]) -> list[Problem]:
    """Return the problems with a warning for each crafter that is not approved, in place of the game's notes.

    Until the member has an approved crafter, the notes stay. So do a ready-made droid's, which may be of its maker.
    """
    if not approved:
        return problems
    changes = [
        Problem(
            f"crafter-changed:{hashed(figures)[:12]}",
            "warning",
            "",
            f"The crafter has changed since it was approved. Here: {figures}. Approved: {approved[-1]}.",
        )
        for figures in crafters_of(document)
        if figures not in approved
    ]
    return [*(each for each in problems if document.stock or unnumbered(each.key) != TYPED_CRAFTER), *changes]
