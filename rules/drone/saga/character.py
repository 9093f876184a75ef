"""What every figure of the stat block starts from: levels, abilities, feats and the parts that matter."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from rules.drone.design import Design
from rules.drone.fitted import armor_of, slugs_fitted
from rules.drone.rulebook import Armor, Book, Size
from rules.drone.saga.design import FeatRow, Saga
from rules.drone.saga.rulebook import CharacterClass, Degree, Processor
from rules.drone.saga.sums import Sum, Term, summed

# A feat's slug, and its choice if it takes one.
FeatKey = tuple[str, str | None]


def feat_key(row: FeatRow, book: Book) -> FeatKey | None:
    """None for a feat that lacks a choice of the kind that it needs."""
    feat = book.feats[row.feat]
    if not feat.choice:
        return row.feat, None
    return (row.feat, row.choice) if row.choice in book.choices_for(feat) else None


def feat_name(key: FeatKey, book: Book) -> str:
    slug, choice = key
    return f"{book.feats[slug].name} ({choice_name(choice, book)})" if choice else book.feats[slug].name


def choice_name(choice: str, book: Book) -> str:
    """As it reads inside a feat's brackets."""
    name = book.feat_choices[choice].name
    return name.replace("(", "[").replace(")", "]") if choice in book.skills else name.lower()


@dataclass(frozen=True)
class Character:
    """Made for one evaluation. Each property is worked out once, which keeps the engine linear in rows."""

    design: Design
    saga: Saga
    book: Book

    @property
    def size(self) -> Size:
        return self.book.sizes[self.design.size]

    @property
    def degree(self) -> Degree:
        return next(degree for degree in self.book.degrees.values() if degree.number == self.saga.degree)

    @cached_property
    def classes(self) -> list[tuple[CharacterClass, int]]:
        """Each class that it has levels in, the first one first. A class entered twice is counted as one."""
        levels: Counter[str] = Counter()
        for row in self.saga.classes:
            if row.levels:
                levels[row.slug] += row.levels
        return [(self.book.classes[slug], count) for slug, count in levels.items()]

    @cached_property
    def level(self) -> int:
        return sum(levels for _, levels in self.classes)

    @cached_property
    def heroic_level(self) -> int:
        return sum(levels for each, levels in self.classes if each.heroic)

    @cached_property
    def fitted(self) -> frozenset[str]:
        return slugs_fitted(self.design)

    @cached_property
    def armor(self) -> Armor | None:
        return armor_of(self.design, self.book)

    @cached_property
    def processors(self) -> list[Processor]:
        """The fitted processors, or else the basic one. A legal droid has exactly one."""
        every = self.book.processors.values()
        return [each for each in every if each.part in self.fitted] or [each for each in every if not each.part]

    @cached_property
    def improvises(self) -> bool:
        return any(processor.improvises for processor in self.processors)

    @cached_property
    def abilities(self) -> dict[str, Sum]:
        sources = [
            (self.degree.modifiers, self.degree.name),
            (self.book.frames[self.design.size].modifiers, "size"),
            *((processor.modifiers, processor.name.lower()) for processor in self.processors),
        ]
        scores = {}
        for slug, typed in self.saga.abilities:
            score = summed((typed, ""), *((modifiers.get(slug, 0), source) for modifiers, source in sources))
            scores[slug] = summed(*score.terms, (max(1 - score.value, 0), "a score is at least 1"))
        return scores

    @cached_property
    def feats(self) -> Counter[FeatKey]:
        """How many times each counts. Repeats that are not allowed do not."""
        taken = Counter(key for row in self.saga.feats if (key := feat_key(row, self.book)))
        return Counter({key: min(count, self.book.feats[key[0]].most or count) for key, count in taken.items()})

    @cached_property
    def trained(self) -> frozenset[str]:
        by_feat = (choice for slug, choice in self.feats if slug == "skill-training" and choice)
        return frozenset((*self.saga.trained_skills, *by_feat))

    @cached_property
    def base_attack(self) -> Sum:
        by_class = ((int(each.base_attack * levels), f"{each.name} {levels:,}") for each, levels in self.classes)
        return summed(*by_class, *self.bonuses("base_attack"))

    @cached_property
    def check_penalty(self) -> Term:
        unskilled = self.armor and not self.has("armor-proficiency", self.armor.armor_class)
        return self.armor.check_penalty if self.armor and unskilled else 0, "armor without proficiency"

    def modifier(self, ability: str) -> Term:
        return (self.abilities[ability].value - 10) // 2, self.book.abilities[ability].name

    def has(self, feat: str, choice: str | None = None) -> int:
        return self.feats[feat, choice]

    def feat_bonus(self, feat: str, choice: str | None = None) -> Term:
        return self.has(feat, choice) * self.book.feats[feat].amount, self.book.feats[feat].name

    def bonuses(self, target: str) -> list[Term]:
        return self._bonuses.get(target, [])

    @cached_property
    def _bonuses(self) -> dict[str, list[Term]]:
        by_target = defaultdict(list)
        for bonus in self.saga.bonuses:
            by_target[bonus.to].append((bonus.amount, bonus.reason.strip() or "typed bonus"))
        return by_target
