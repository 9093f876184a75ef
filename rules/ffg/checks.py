"""A design's attempts as the game reads them: each with its pool, its outcome, and what it hands to the next."""

from dataclasses import dataclass
from functools import cached_property

from rules.ffg.choices import CONSTRUCTION, CRAFTER, GM, PROGRAMMING, Attempt, Choices, Crafter, Roll, Spend
from rules.ffg.payment import Purse
from rules.ffg.pools import MAX_DICE, Pool, skill_dice, upgraded
from rules.ffg.rulebook import Book, Option
from rules.ffg.templates import Template, chassis_of, directive_of, with_talents

PLAN = Attempt()


@dataclass
class Check:
    step: str
    index: int
    template: Template
    attempt: Attempt
    crafter: Crafter
    book: Book
    lessons: int
    practice: int
    # The plan that ends a step which has no attempt, or whose last one failed. It is in no Document.
    implied: bool = False

    @property
    def field(self) -> str:
        return f"{self.step}.{self.index}"

    @property
    def label(self) -> str:
        return f"{self.book.steps[self.step].name} attempt {self.index + 1}"

    @property
    def planned(self) -> bool:
        return self.attempt.roll is None

    @property
    def passed(self) -> bool:
        return self.attempt.roll is not None and net_successes(self.attempt.roll) > 0

    @property
    def generated(self) -> bool:
        return not self.planned and self.attempt.origin == "generated"

    @cached_property
    def failed(self) -> bool:
        return self.attempt.roll is not None and net_successes(self.attempt.roll) <= 0

    @property
    def skill(self) -> str:
        return self.book.steps[self.step].skill

    @property
    def rank(self) -> int:
        rank: int = getattr(self.crafter, self.skill)
        return rank

    def talent(self, effect: str) -> int:
        """How much of one column of the crafters' talents this crafter has, in this step."""
        if not self.crafter.talents:
            return 0
        rows = self.book.crafter_talents
        return sum(
            getattr(rows[slug], effect) * rank
            for slug, rank in self.crafter.talents.items()
            if self.step in rows[slug].steps
        )

    @property
    def know_how(self) -> int:
        """Chassis Schematics or Program Patterns for this template."""
        held = self.crafter.schematics if self.step == CONSTRUCTION else self.crafter.patterns
        return held.get(self.template.slug, 0)

    @property
    def difficulty(self) -> int:
        return max(self.template.difficulty - self.know_how - self.lessons, 0)

    @cached_property
    def pool(self) -> Pool:
        attempt = self.attempt
        return Pool(
            *skill_dice(self.crafter.intellect, self.rank),
            attempt.boost + self.practice + self.talent("boost"),
            *upgraded(self.difficulty, attempt.upgrades),
            max(attempt.setback - self.talent("setback_removed"), 0),
        )

    @property
    def traded(self) -> int:
        """A trade that would leave no success does not happen."""
        roll = self.attempt.roll
        return self.attempt.traded if roll and self.attempt.traded < net_successes(roll) else 0

    @property
    def successes(self) -> int:
        return net_successes(self.attempt.roll) - self.traded if self.attempt.roll else 0

    @property
    def advantage(self) -> int:
        """After cancelling; threat is negative."""
        roll = self.attempt.roll
        return roll.advantage - roll.threat + self.traded if roll else 0

    def purse(self, spender: str) -> Purse:
        roll = self.attempt.roll or Roll()
        extra = self.talent("extra_symbols") if self.passed else 0
        if spender == GM:
            return Purse(max(-self.advantage, 0) + extra, roll.despair)
        return Purse(max(self.advantage, 0) + extra, roll.triumph)

    def allows(self, option: Option) -> bool:
        return option.step == self.step and (option.on_failure or not self.failed)

    @cached_property
    def spends(self) -> list[tuple[int, Option, Spend]]:
        """Those that take effect, each with its place in the attempt."""
        rows = ((index, self.book.options[spend.option], spend) for index, spend in enumerate(self.attempt.spends))
        return [row for row in rows if self.allows(row[1])]

    def bought(self, spender: str = CRAFTER) -> list[Option]:
        return [option for _, option, _ in self.spends if option.spender == spender]

    def gained(self, effect: str) -> int:
        return sum(option.amount for _, option, _ in self.spends if option.effect == effect)

    @property
    def lessons_left(self) -> int:
        """The Lessons Learned that it hands to the next attempt."""
        return max(self.gained("lesson") - self.attempt.lessons_used, 0)


def net_successes(roll: Roll) -> int:
    return roll.success + roll.triumph - roll.failure - roll.despair


def with_implied_plan(attempts: tuple[Attempt, ...]) -> tuple[Attempt, ...]:
    last = attempts[-1] if attempts else None
    unfinished = last is None or (last.roll is not None and net_successes(last.roll) <= 0)
    return (*attempts, PLAN) if unfinished else attempts


def checks_of(document: Choices, book: Book) -> list[Check]:
    """Oldest first. With no directive there is no programming."""
    design, rules = document.design, document.house_rules
    book = with_talents(book, rules)
    templates: dict[str, Template] = {CONSTRUCTION: chassis_of(design.chassis, rules, book)}
    if design.directive:
        templates[PROGRAMMING] = directive_of(design.directive, rules, book)
    lessons, practice, checks = design.carried_over.lessons, design.carried_over.practice, []
    for step, template in templates.items():
        attempts = design.attempts(step)
        for index, attempt in enumerate(with_implied_plan(attempts)):
            crafter, boost = attempt.crafter or design.crafter, practice if step == CONSTRUCTION else 0
            check = Check(step, index, template, attempt, crafter, book, lessons, boost, index == len(attempts))
            lessons, practice = (check.lessons_left, check.gained("practice")) if attempt.spends else (0, 0)
            checks.append(check)
    return checks


def last_checks(checks: list[Check]) -> dict[str, Check]:
    return {check.step: check for check in checks}


def status(checks: list[Check]) -> str:
    passed = {check.step for check in checks if check.passed}
    return "planned" if CONSTRUCTION not in passed else "online" if PROGRAMMING in passed else "built"


def oversized_pools(document: Choices, book: Book) -> dict[str, str]:
    for check in checks_of(document, book):
        if (dice := sum(check.pool)) > MAX_DICE:
            field = f"design.{check.step if check.implied else check.field}"
            return {field: f"would roll {dice:,} dice ({check.pool.words}), and the limit for one check is {MAX_DICE}"}
    return {}
