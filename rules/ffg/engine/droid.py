"""The droid that a design makes. Each figure is kept as its terms, so that it can say where it came from."""

from collections import Counter
from dataclasses import dataclass, field

from rules.ffg.design import MINION, NEMESIS, Document
from rules.ffg.rulebook import Book, Chassis, Directive, Implant, Option
from rules.sums import Term, add_up

STATS = {
    "soak": "Soak",
    "wounds": "Wound threshold",
    "melee_defense": "Melee defense",
    "ranged_defense": "Ranged defense",
    "silhouette": "Silhouette",
}


class FittedTerm(Term):
    """A term from an implant or from gear, which no limit bounds."""


TermsBySlug = dict[str, list[Term]]


@dataclass
class Droid:
    document: Document
    book: Book
    chassis: Chassis
    directive: Directive | None
    # Characteristics and STATS, by slug.
    stats: TermsBySlug
    skills: TermsBySlug = field(default_factory=dict)
    talents: TermsBySlug = field(default_factory=dict)
    implants: list[Implant] = field(default_factory=list)
    # Every spend that took effect, with its choice.
    taken: list[tuple[Option, str]] = field(default_factory=list)
    taken_slugs: set[str] = field(default_factory=set)
    # What its flaws add to its checks, by the option's target.
    hindrances: Counter[str] = field(default_factory=Counter)

    @property
    def type(self) -> str:
        """Return "minion", "rival" or "nemesis"."""
        return NEMESIS if self.directive and self.directive.makes_nemesis else self.chassis.type

    @property
    def is_minion(self) -> bool:
        return self.type == MINION

    def stat(self, slug: str) -> int:
        return add_up(self.stats[slug])

    @property
    def strain(self) -> int | None:
        """Return its strain threshold, which only a nemesis has."""
        if self.type != NEMESIS:
            return None
        return self.stat("wounds") if self.chassis.strain is None else self.chassis.strain

    @property
    def copies(self) -> int:
        """Return how many droids this build makes, counting Doppelgangers."""
        earned = sum(option.amount for option, _ in self.options_with_effect("copy"))
        return 1 if self.document.design.is_copy else 1 + earned

    def options_with_effect(self, *effects: str) -> list[tuple[Option, str]]:
        return [(option, choice) for option, choice in self.taken if option.effect in effects]

    def group_rank(self, standing: int) -> int:
        return min(standing - 1, self.book.constants.top_skill)

    def rank(self, skill: str) -> int:
        """Return its rank in a skill. A minion's comes from the size of its group."""
        if skill not in self.skills:
            return 0
        return self.group_rank(self.document.design.group_size) if self.is_minion else add_up(self.skills[skill])


def add_term(figures: TermsBySlug, slug: str, term: Term) -> None:
    """Add a term to a figure. Terms from one source merge, so that a formula stays short however much is bought."""
    terms = figures.setdefault(slug, [])
    for index, held in enumerate(terms):
        if held.name == term.name and type(held) is type(term):
            terms[index] = type(held)(held.name, held.value + term.value, held.origin)
            return
    terms.append(term)


def own_total(terms: list[Term] | None) -> int:
    """Return the sum without implants and gear. Limits apply to this, and it decides whether a skill is held."""
    return sum([term.value for term in terms or () if not isinstance(term, FittedTerm)])
