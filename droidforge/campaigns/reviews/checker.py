"""Finds the flags, waivers and dice of any number of a campaign's droids in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.db.models import F

from droidforge.accounts.keys import hashed
from droidforge.campaigns.house_rules.terms import CampaignRules
from droidforge.campaigns.models import Campaign, Member, Roll, Status, Waiver
from droidforge.campaigns.reviews.crafters import approved_crafters, crafters_of, with_crafter_changes
from droidforge.campaigns.reviews.flags import (
    Flag,
    advice_keys,
    design_problems,
    game_problems,
    purchase_problems,
    terms_problems,
)
from droidforge.sheets.models import Revision
from rules.dice.rolls import Dice, Record, Use
from rules.document import Document
from rules.registry import SYSTEMS, evaluate
from rules.result import Problem, Result
from rules.terms.checks import Terms
from rules.terms.problem_marks import mark_of
from rules.wording import counted

GRAVEST_FIRST = ("error", "warning", "note")


@dataclass(frozen=True)
class DiceReport:
    """A design's dice for a review: each attempt with its recorded roll, and the rolls left unused."""

    uses: list[tuple[Use, Roll | None]]
    unused: list[Roll]
    # The ids of the rolls on which the GM has yet to spend.
    awaiting: set[str]


class Checker:
    """Checks the droids of the given members. Each kind of row is read once, when it is first needed."""

    def __init__(self, campaign: Campaign, members: Iterable[Member]) -> None:
        self.rules = CampaignRules(campaign)
        self._members = [member.id for member in members]

    def flags(self, member: Member, droid_id: str, document: Document, result: Result) -> list[Flag]:
        """Return the droid's flags with their waivers: the gravest first, and the game's advice last."""
        problems = self._problems(member, droid_id, document, result, self.rules.terms(member, document.system))
        waivers = self.waivers(member, droid_id)
        marks = _marks_today(document, problems) if waivers else {}
        advice = advice_keys(result)
        flags = [
            Flag(each, mark_of(each, document), waivers.get(marks.get(each.key, ""), ()), each.key in advice)
            for each in problems
        ]
        return sorted(flags, key=lambda flag: (flag.is_advice, GRAVEST_FIRST.index(flag.problem.severity)))

    def raised_problems(self, member: Member, droid_id: str, document: Document) -> list[Problem]:
        """Return what a review would flag today, waived or not."""
        result = evaluate(document)
        problems = self._problems(member, droid_id, document, result, self.rules.terms(member, document.system))
        advice = advice_keys(result)
        return [problem for problem in problems if problem.key not in advice]

    def waivers(self, member: Member, droid_id: str) -> dict[str, list[Waiver]]:
        """Return the droid's waivers, keyed by the digest (`mark_of`) that each waived problem has today."""
        found = defaultdict(list)
        waivers = self._waivers[member.id, droid_id]
        for (submission, terms), alike in groupby(waivers, lambda waiver: (waiver.submission, Terms(**waiver.terms))):
            document, result = submission.revision.document, submission.revision.result
            marks = _marks_today(document, self._problems(member, droid_id, document, result, terms))
            for waiver in alike:
                if mark := marks.get(waiver.problem_key):
                    found[mark].append(waiver)
        return dict(found)

    def _problems(
        self, member: Member, droid_id: str, document: Document, result: Result, terms: Terms
    ) -> list[Problem]:
        """Return all that a review checks: the game, the campaign's Terms, the design and its dice."""
        problems = [
            *game_problems(document, self.rules.campaign),
            *terms_problems(document, result, terms),
            *design_problems(document, result),
        ]
        if self.rules.campaign.review_purchases:
            problems += purchase_problems(document, result)
        if SYSTEMS[document.system].crafting:
            problems = with_crafter_changes(problems, document, self._crafters[member.id, document.system])
        if dice := SYSTEMS[document.system].dice:
            rolls = self._rolls[member.id, document.system]
            records = {roll.id: roll.record for roll in rolls}
            rivals = self._rival_documents(member, droid_id, document, dice, records)
            problems += dice.problems(document, records, rivals)
            problems += _gm_spend_problems(dice, document, rolls)
            problems += _unused_roll_problems(self._unused_rolls(member, droid_id, document, dice))
        return problems

    def approved_crafters_in(self, member: Member, document: Document) -> list[str]:
        """Return those of the design's crafters that a GM has approved for this member."""
        return [each for each in crafters_of(document) if each in self._crafters[member.id, document.system]]

    def dice_report(self, member: Member, droid_id: str, document: Document) -> DiceReport | None:
        """Match the design's attempts with the member's recorded rolls. Return None for a game without dice."""
        dice, slug = SYSTEMS[document.system].dice, document.system
        if dice is None:
            return None
        rolls = {roll.id: roll for roll in self._rolls[member.id, slug]}
        records = {roll.id: roll.record for roll in rolls.values()}
        uses = dice.uses(document, records, self._rival_documents(member, droid_id, document, dice, records))
        unspent = {roll.id for roll in rolls.values() if not roll.spent}
        return DiceReport(
            [(use, rolls.get(use.roll_id or "")) for use in uses],
            self._unused_rolls(member, droid_id, document, dice),
            unspent.intersection(turn.roll_id for turn in dice.gm_turns(document)),
        )

    def _unused_rolls(self, member: Member, droid_id: str, document: Document, dice: Dice[Document]) -> list[Roll]:
        """Return the member's rolls that are not in this design, another droid of theirs or an approved revision."""
        rolls = self._rolls[member.id, document.system]
        if not rolls:
            return []
        records = {roll.id: roll.record for roll in rolls}
        approved = [each.document for each in self._approved[member.id] if each.document.system == document.system]
        designs = [document, *approved, *_latest_documents(self._newest[member.id], droid_id, document.system)]
        used = {use.roll_id for each in designs for use in dice.uses(each, records)}
        return [roll for roll in rolls if roll.id not in used]

    def _rival_documents(
        self, member: Member, droid_id: str, document: Document, dice: Dice[Document], records: dict[str, Record]
    ) -> list[Document]:
        """Return the member's other droids, as they are now or as approved: whichever reuses more rolls."""
        newest, approved = self._newest[member.id], self._approved[member.id]
        readings = [
            _latest_documents(both, droid_id, document.system) for both in (newest + approved, approved + newest)
        ]
        return max(readings, key=lambda rivals: sum(bool(use.fault) for use in dice.uses(document, records, rivals)))

    @cached_property
    def _waivers(self) -> dict[tuple[str, str], list[Waiver]]:
        found = defaultdict(list)
        waivers = Waiver.objects.filter(submission__member__in=self._members).select_related("author")
        for waiver in waivers.prefetch_related("submission__revision").order_by("id"):
            found[waiver.submission.member_id, waiver.submission.droid_id].append(waiver)
        return found

    @cached_property
    def _crafters(self) -> dict[tuple[str, str], list[str]]:
        return approved_crafters(self._members)

    @cached_property
    def _rolls(self) -> dict[tuple[str, str], list[Roll]]:
        found = defaultdict(list)
        for roll in Roll.objects.filter(member__in=self._members).order_by("created"):
            found[roll.member_id, roll.system_slug].append(roll)
        return found

    @cached_property
    def _newest(self) -> dict[str, list[Revision]]:
        return self._revisions("droid__entry__member", number=F("droid__newest"), droid__deleted=None)

    @cached_property
    def _approved(self) -> dict[str, list[Revision]]:
        """Return the approved revisions by member. They have used up their rolls, whatever the droid became."""
        return self._revisions("submission__member", submission__status=Status.APPROVED)

    def _revisions(self, member_path: str, **wanted: object) -> dict[str, list[Revision]]:
        """Return the matching revisions by member, but only of members who have a recorded roll to reuse."""
        with_dice = [slug for slug, system in SYSTEMS.items() if system.dice]
        members = {member for (member, _), rolls in self._rolls.items() if rolls}
        revisions = Revision.objects.filter(
            droid__system_slug__in=with_dice, **{f"{member_path}__in": members}, **wanted
        )
        found: dict[str, list[Revision]] = defaultdict(list)
        for revision in revisions.annotate(member_id=F(member_path)).defer("result_json").order_by("number"):
            found[revision.member_id].append(revision)
        return found


def _marks_today(document: Document, problems: list[Problem]) -> dict[str, str]:
    """Return each problem's digest by its key. A stored Result may have older words, so it is evaluated again."""
    return {each.key: mark_of(each, document) for each in (*problems, *design_problems(document, evaluate(document)))}


def _latest_documents(revisions: list[Revision], droid_id: str, system_slug: str) -> list[Document]:
    """Return the Document of the last of these revisions for each other droid in this game."""
    last = {each.droid_id: each for each in revisions if each.droid_id != droid_id}
    return [each.document for each in last.values() if each.document_json["system"] == system_slug]


def _unused_roll_problems(rolls: list[Roll]) -> Iterator[Problem]:
    """Yield one warning for them all. Its key names the rolls, so that a waiver does not cover later ones."""
    if rolls:
        digest = hashed(" ".join(sorted(roll.id for roll in rolls)))[:12]
        message = f"This player discarded {counted(len(rolls), 'recorded roll')}: see Dice, below."
        yield Problem(f"unused-rolls:{digest}", "warning", "", message)


def _gm_spend_problems(dice: Dice[Document], document: Document, rolls: list[Roll]) -> Iterator[Problem]:
    """Yield a problem for each roll that a GM has yet to spend, or spent after this revision."""
    by_id = {roll.id: roll for roll in rolls}
    for turn in dice.gm_turns(document):
        roll = by_id.get(turn.roll_id)
        if roll and not roll.spent:
            message = f"{turn.label} awaits the GM, who has {turn.symbols} to spend."
            yield Problem(f"awaiting-gm:{roll.id}", "warning", turn.field, message)
        elif roll and dice.with_gm_spends(document, {roll.id: roll.spends}) != document:
            message = f"The GM's spends on {turn.label} came after this revision. An approval carries over to them."
            yield Problem(f"spent-since:{roll.id}", "note", turn.field, message)
