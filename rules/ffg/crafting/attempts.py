"""Turns a design's attempts into checks, each with its pool, its outcome and what it hands to the next."""

from dataclasses import dataclass
from functools import cached_property

from rules.ffg.crafting.payment import SymbolsToSpend
from rules.ffg.crafting.pools import Pool, difficulty_dice, skill_dice
from rules.ffg.crafting.templates import Template, chassis_of, directive_of, with_talents
from rules.ffg.design import CONSTRUCTION, CRAFTER, GM, PROGRAMMING, Attempt, Crafter, Document, Roll, Spend
from rules.ffg.rulebook import Book, Option

PLAN = Attempt()


@dataclass
class Check:
    """One attempt at construction or programming, whether rolled or only planned."""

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
        """Return the attempt's path in the design, such as "construction.0"."""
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
        """Return the crafter's rank in this step's skill."""
        rank: int = getattr(self.crafter, self.skill)
        return rank

    def talent(self, effect: str) -> int:
        """Return one column of the talent table, summed over the crafter's talents that help in this step."""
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
        """Return how many Chassis Schematics or Program Patterns the crafter has for this template."""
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
            *difficulty_dice(self.difficulty, attempt.upgrades),
            max(attempt.setback - self.talent("setback_removed"), 0),
        )

    @property
    def traded(self) -> int:
        """Return the successes traded for advantage. A trade that would leave no success does not happen."""
        roll = self.attempt.roll
        return self.attempt.traded if roll and self.attempt.traded < net_successes(roll) else 0

    @property
    def successes(self) -> int:
        """Return the net successes after any trade. Failures are negative."""
        return net_successes(self.attempt.roll) - self.traded if self.attempt.roll else 0

    @property
    def advantage(self) -> int:
        """Return the net advantage after any trade. Threat is negative."""
        roll = self.attempt.roll
        return roll.advantage - roll.threat + self.traded if roll else 0

    def symbols_for(self, spender: str) -> SymbolsToSpend:
        """Return the symbols that the crafter or the GM has to spend."""
        roll = self.attempt.roll or Roll()
        extra = self.talent("extra_symbols") if self.passed else 0
        if spender == GM:
            return SymbolsToSpend(max(-self.advantage, 0) + extra, roll.despair)
        return SymbolsToSpend(max(self.advantage, 0) + extra, roll.triumph)

    def allows(self, option: Option) -> bool:
        """Return whether the option belongs to this step, and can be bought with this outcome."""
        return option.step == self.step and (option.on_failure or not self.failed)

    @cached_property
    def spends(self) -> list[tuple[int, Option, Spend]]:
        """Return the spends that take effect, each as its index in the attempt, its option and itself."""
        rows = ((index, self.book.options[spend.option], spend) for index, spend in enumerate(self.attempt.spends))
        return [row for row in rows if self.allows(row[1])]

    def bought(self, spender: str = CRAFTER) -> list[Option]:
        """Return the options that the crafter or the GM bought in this attempt."""
        return [option for _, option, _ in self.spends if option.spender == spender]

    def gained(self, effect: str) -> int:
        """Return the total amount of one effect, such as "lesson", that this attempt's spends give."""
        return sum(option.amount for _, option, _ in self.spends if option.effect == effect)

    @property
    def lessons_left(self) -> int:
        return max(self.gained("lesson") - self.attempt.lessons_used, 0)


def net_successes(roll: Roll) -> int:
    return roll.success + roll.triumph - roll.failure - roll.despair


def with_implied_plan(attempts: tuple[Attempt, ...]) -> tuple[Attempt, ...]:
    """Return the attempts, followed by an empty plan if there is none or the last one failed."""
    last = attempts[-1] if attempts else None
    unfinished = last is None or (last.roll is not None and net_successes(last.roll) <= 0)
    return (*attempts, PLAN) if unfinished else attempts


def checks_of(document: Document, book: Book) -> list[Check]:
    """Return a check for each of the design's attempts, oldest first. With no directive there is no programming."""
    design, rules = document.design, document.house_rules
    if design.profile:
        return []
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
    """Return the last check of each step, by step."""
    return {check.step: check for check in checks}


def build_status(checks: list[Check]) -> str:
    """Return "planned" until construction passes, "built" until programming does, and then "online".

    A ready-made droid has no checks, and is online.
    """
    if not checks:
        return "online"
    passed = {check.step for check in checks if check.passed}
    return "planned" if CONSTRUCTION not in passed else "online" if PROGRAMMING in passed else "built"
