"""Checks any number of a campaign's droids in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.db.models import F

from droidforge.campaigns.flags import Flag, design_problems, game_problems, gravest_first, terms_problems
from droidforge.campaigns.models import Campaign, Member, Roll, Status, Waiver
from droidforge.campaigns.terms import CampaignRules
from droidforge.sheets.models import Revision
from rules.dice import Dice, Record, Use
from rules.document import Document
from rules.marks import mark_of
from rules.registry import SYSTEMS, evaluate
from rules.result import Problem, Result
from rules.system import AnySystem
from rules.terms import Terms


@dataclass(frozen=True)
class DiceReport:
    uses: list[tuple[Use, Roll | None]]
    unused: list[Roll]
    # The ids of the rolls on which the GM has yet to spend.
    awaiting: set[str]


class Checker:
    def __init__(self, campaign: Campaign, members: Iterable[Member]) -> None:
        self.rules = CampaignRules(campaign)
        self._members = [member.id for member in members]

    def flags(self, member: Member, droid_id: str, document: Document, result: Result) -> list[Flag]:
        problems = self._problems(member, droid_id, document, result, self.rules.terms(member, document.system))
        waivers = self.waivers(member, droid_id)
        marks = _marks_today(document, problems) if waivers else {}
        return [
            Flag(problem, mark_of(problem, document), waivers.get(marks.get(problem.key, ""), ()))
            for problem in gravest_first(problems)
        ]

    def waivers(self, member: Member, droid_id: str) -> dict[str, list[Waiver]]:
        """By the mark that each one's problem has today, which is found by checking the waived revision again."""
        found = defaultdict(list)
        waivers = self._waivers[member.id, droid_id]
        for (submission, terms), alike in groupby(waivers, lambda waiver: (waiver.submission, Terms(**waiver.terms))):
            document, result = submission.revision.document, submission.revision.result
            marks = _marks_today(document, self._problems(member, droid_id, document, result, terms))
            for waiver in alike:
                if mark := marks.get(_key_today(waiver.problem_key, SYSTEMS[document.system])):
                    found[mark].append(waiver)
        return dict(found)

    def _problems(
        self, member: Member, droid_id: str, document: Document, result: Result, terms: Terms
    ) -> list[Problem]:
        problems = [
            *game_problems(document, self.rules.campaign),
            *terms_problems(document, result, terms),
            *design_problems(result),
        ]
        if dice := SYSTEMS[document.system].dice:
            rolls = self._rolls[member.id, document.system]
            records = {roll.id: roll.record for roll in rolls}
            problems += dice.problems(document, records, self._rivals(member, droid_id, document, dice, records))
            problems += _gm_spend_problems(dice, document, rolls)
        return problems

    def dice_report(self, member: Member, droid_id: str, document: Document) -> DiceReport | None:
        dice, slug = SYSTEMS[document.system].dice, document.system
        if dice is None:
            return None
        rolls = {roll.id: roll for roll in self._rolls[member.id, slug]}
        records = {roll.id: roll.record for roll in rolls.values()}
        uses = dice.uses(document, records, self._rivals(member, droid_id, document, dice, records))
        elsewhere = [
            each for known in (self._newest, self._approved) for each in _others(known[member.id], droid_id, slug)
        ]
        used = {use.roll_id for each in (document, *elsewhere) for use in dice.uses(each, records)}
        return DiceReport(
            [(use, rolls.get(use.roll_id or "")) for use in uses],
            [roll for roll in rolls.values() if roll.id not in used],
            {
                turn.roll_id
                for turn in dice.gm_turns(document)
                if turn.roll_id in rolls and not rolls[turn.roll_id].spent
            },
        )

    def _rivals(
        self, member: Member, droid_id: str, document: Document, dice: Dice[Document], records: dict[str, Record]
    ) -> list[Document]:
        """The member's other droids, as they are now or as they were approved: whichever clashes more."""
        newest, approved = self._newest[member.id], self._approved[member.id]
        readings = [_others(both, droid_id, document.system) for both in (newest + approved, approved + newest)]
        return max(readings, key=lambda rivals: sum(bool(use.fault) for use in dice.uses(document, records, rivals)))

    @cached_property
    def _waivers(self) -> dict[tuple[str, str], list[Waiver]]:
        found = defaultdict(list)
        waivers = Waiver.objects.filter(submission__member__in=self._members).select_related("author")
        for waiver in waivers.prefetch_related("submission__revision").order_by("id"):
            found[waiver.submission.member_id, waiver.submission.droid_id].append(waiver)
        return found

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
        """An approved design has used up its rolls, even if the droid is then changed or deleted."""
        return self._revisions("submission__member", submission__status=Status.APPROVED)

    def _revisions(self, member_path: str, **wanted: object) -> dict[str, list[Revision]]:
        """Only a member with a recorded roll can have used one twice, so nobody else's droids are opened."""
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
    """By key. A stored Result has the words of the release that made it, so today's engine words them again."""
    return {each.key: mark_of(each, document) for each in (*problems, *design_problems(evaluate(document)))}


def _key_today(key: str, system: AnySystem) -> str:
    """A ban has a new name once its item has moved to another table."""
    aliases = system.ban_aliases(system.book) if system.ban_aliases else {}
    ban, _, occurrence = key.removeprefix("ban:").partition("#")
    return f"ban:{aliases[ban]}#{occurrence}" if ban in aliases else key


def _others(revisions: list[Revision], droid_id: str, system_slug: str) -> list[Document]:
    """Each other droid of the game once, as the last of its revisions here."""
    last = {each.droid_id: each for each in revisions if each.droid_id != droid_id}
    return [each.document for each in last.values() if each.document_json["system"] == system_slug]


def _gm_spend_problems(dice: Dice[Document], document: Document, rolls: list[Roll]) -> Iterator[Problem]:
    by_id = {roll.id: roll for roll in rolls}
    for turn in dice.gm_turns(document):
        roll = by_id.get(turn.roll_id)
        if roll and not roll.spent:
            message = f"{turn.label} awaits the GM, who has {turn.symbols} to spend."
            yield Problem(f"awaiting-gm:{roll.id}", "warning", turn.field, message)
        elif roll and dice.with_gm_spends(document, {roll.id: roll.spends}) != document:
            message = f"The GM's spends on {turn.label} came after this revision. An approval carries over to them."
            yield Problem(f"spent-since:{roll.id}", "note", turn.field, message)
