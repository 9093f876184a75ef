"""The droid that a design makes. Each figure is kept as its parts, so that it can say where it came from."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.ffg.design import MINION, NEMESIS, Document
from rules.ffg.rulebook import Book, Chassis, Directive, Implant, Option
from rules.result import Origin

STATS = {
    "soak": "Soak",
    "wounds": "Wound threshold",
    "melee_defense": "Melee defense",
    "ranged_defense": "Ranged defense",
    "silhouette": "Silhouette",
}


class Part(NamedTuple):
    amount: int
    source: str
    # From an implant or from gear, which no limit bounds.
    implanted: bool = False
    origin: Origin = "rules"


Parts = dict[str, list[Part]]


@dataclass
class Droid:
    document: Document
    book: Book
    chassis: Chassis
    directive: Directive | None
    # Characteristics and STATS, by slug.
    stats: Parts
    skills: Parts = field(default_factory=dict)
    talents: Parts = field(default_factory=dict)
    implants: list[Implant] = field(default_factory=list)
    # Every spend that took effect, with its choice.
    taken: list[tuple[Option, str]] = field(default_factory=list)
    taken_slugs: set[str] = field(default_factory=set)
    # What its flaws add to its checks, by the option's target.
    hindrances: Counter[str] = field(default_factory=Counter)

    @property
    def type(self) -> str:
        return NEMESIS if self.directive and self.directive.makes_nemesis else self.chassis.type

    @property
    def is_minion(self) -> bool:
        return self.type == MINION

    def stat(self, slug: str) -> int:
        return total(self.stats[slug])

    @property
    def strain(self) -> int | None:
        if self.type != NEMESIS:
            return None
        return self.stat("wounds") if self.chassis.strain is None else self.chassis.strain

    @property
    def copies(self) -> int:
        return 1 if self.document.design.is_copy else 1 + sum(option.amount for option, _ in self.of_effect("copy"))

    def of_effect(self, *effects: str) -> list[tuple[Option, str]]:
        return [(option, choice) for option, choice in self.taken if option.effect in effects]

    def group_rank(self, standing: int) -> int:
        return min(standing - 1, self.book.constants.top_skill)

    def rank(self, skill: str) -> int:
        """A minion's comes from the size of its group."""
        if skill not in self.skills:
            return 0
        return self.group_rank(self.document.design.group_size) if self.is_minion else total(self.skills[skill])


def add(figures: Parts, slug: str, part: Part) -> None:
    """Parts from one source merge, which keeps an explanation short however often an option is bought."""
    parts = figures.setdefault(slug, [])
    for index, held in enumerate(parts):
        if (held.source, held.implanted) == (part.source, part.implanted):
            parts[index] = held._replace(amount=held.amount + part.amount)
            return
    parts.append(part)


def total(parts: list[Part]) -> int:
    return sum([part.amount for part in parts])


def own(parts: list[Part] | None) -> int:
    """Before any implant or gear: what the limits bound, and what counts as held."""
    return sum([part.amount for part in parts or () if not part.implanted])


def explained(parts: list[Part]) -> str:
    text = " ".join(f"{'−' if part.amount < 0 else '+'} {abs(part.amount):,} ({part.source})" for part in parts)
    return text.removeprefix("+ ")
