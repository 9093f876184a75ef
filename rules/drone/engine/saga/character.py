"""What every figure of the stat block starts from: levels, abilities, feats and the parts that matter."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from rules.drone.design import Design, Document
from rules.drone.engine.parts import armor_of, slugs_fitted
from rules.drone.engine.saga.effects import NO_ATTACK, Effects, Granted, Situation
from rules.drone.engine.saga.homebrew import with_homebrew
from rules.drone.rulebook import Armor, Book, Size
from rules.drone.saga.design import FeatRow, Saga, TalentRow
from rules.drone.saga.rulebook import CharacterClass, Degree, Pick, Processor, Talent
from rules.sums import Sum, Term
from rules.wording import number

# A feat's or a talent's slug, and its choice if it takes one.
FeatKey = tuple[str, str | None]
PROFICIENCIES = ("weapon-proficiency", "armor-proficiency")


def feat_key(row: FeatRow, book: Book) -> FeatKey | None:
    """Return a row's feat and choice, or None if it lacks a choice of the kind that the feat needs."""
    return _key(book.feats[row.feat], row.choice, book)


def talent_key(row: TalentRow, book: Book) -> FeatKey | None:
    """Return a row's talent and choice, or None if it lacks the group that the talent needs."""
    return _key(book.talents[row.talent], row.choice, book)


def _key(pick: Pick, choice: str | None, book: Book) -> FeatKey | None:
    if not pick.choice:
        return pick.slug, None
    return (pick.slug, choice) if choice in book.choices_for(pick) else None


def feat_name(key: FeatKey, book: Book) -> str:
    return _name(book.feats[key[0]], key[1], book)


def talent_name(key: FeatKey, book: Book) -> str:
    return _name(book.talents[key[0]], key[1], book)


def _name(pick: Pick, choice: str | None, book: Book) -> str:
    return f"{pick.name} ({choice_name(choice, book)})" if choice else pick.name


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _counted(keys: Iterable[FeatKey | None], table: Mapping[str, Pick]) -> Counter[FeatKey]:
    """Return how many times each feat or talent counts. Repeats that are not allowed do not."""
    taken = Counter(key for key in keys if key)
    return Counter({key: min(count, table[key[0]].most or count) for key, count in taken.items()})


def choice_name(choice: str, book: Book) -> str:
    """Return a choice's name as it reads inside a feat's brackets."""
    name = book.feat_choices[choice].name
    return name.replace("(", "[").replace(")", "]") if choice in book.skills else name.lower()


@dataclass(frozen=True)
class Character:
    """A drone's Saga character for one evaluation. Its cached properties keep the engine linear in rows."""

    design: Design
    saga: Saga
    # The rulebook, with the Document's homebrew classes, feats and talents.
    book: Book
    fractional_attack: bool

    @classmethod
    def of(cls, document: Document, book: Book) -> Self:
        design, house = document.design, document.house_rules
        assert design.saga
        return cls(design, design.saga, with_homebrew(book, house.homebrew), house.fractional_attack)

    @property
    def size(self) -> Size:
        return self.book.sizes[self.design.size]

    @property
    def degree(self) -> Degree:
        return next(degree for degree in self.book.degrees.values() if degree.number == self.saga.degree)

    @cached_property
    def classes(self) -> list[tuple[CharacterClass, int]]:
        """Return each class with its levels, in the order of the rows. A class entered twice is counted as one."""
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
        """Return the fitted processors, or else the basic one. A legal droid has exactly one."""
        every = self.book.processors.values()
        return [each for each in every if each.part in self.fitted] or [each for each in every if not each.part]

    @cached_property
    def improvises(self) -> bool:
        """Return whether its processor lets it use skills and weapons that it is not trained in."""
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
            shifts = (Term(source, modifiers.get(slug, 0)) for modifiers, source in sources)
            score = Sum(Term("", typed), *shifts, *self._bonuses.get(slug, ()))
            scores[slug] = Sum(*score.terms, Term("a score is at least 1", max(1 - score.value, 0)))
        return scores

    @cached_property
    def feats(self) -> Counter[FeatKey]:
        return _counted((feat_key(row, self.book) for row in self.saga.feats), self.book.feats)

    @cached_property
    def talents(self) -> Counter[FeatKey]:
        return _counted((talent_key(row, self.book) for row in self.saga.picked_talents), self.book.talents)

    @cached_property
    def talents_held(self) -> list[Talent]:
        """Return each talent that it has picked or has typed by name, once for each choice."""
        picked = [self.book.talents[slug] for slug, _ in self.talents]
        typed = (each for each in self.book.talents.values() if self.saga.talents and self.has_typed(each.name))
        return [*picked, *(each for each in typed if not self.talents[each.slug, None])]

    @cached_property
    def effects(self) -> Effects:
        """Return the effects of its classes, feats and talents, and those that were typed in."""
        armor, standing = self.armor, set()
        if armor and self.has("armor-proficiency", armor.armor_class):
            standing.add("armored")
        if armor is None or armor.armor_class == "light":
            standing.add("unburdened")
        return Effects(self._granted(), frozenset(standing))

    @cached_property
    def flags(self) -> frozenset[str]:
        """Return the names of its special rules, such as "evasion"."""
        return frozenset(each.effect.name for each in self.effects.holding("flag") if each.effect.name)

    @cached_property
    def trained(self) -> frozenset[str]:
        """Return the slugs of its trained skills, with those from Skill Training."""
        by_feat = (choice for slug, choice in self.feats if slug == "skill-training" and choice)
        return frozenset((*self.saga.trained_skills, *by_feat))

    @cached_property
    def base_attack(self) -> Sum:
        return self.base_attack_of(self.classes)

    @cached_property
    def check_penalty(self) -> Term:
        """Return the penalty of armor that it is not proficient with."""
        unskilled = self.armor and not self.has("armor-proficiency", self.armor.armor_class)
        return Term("armor without proficiency", self.armor.check_penalty if self.armor and unskilled else 0)

    def modifier(self, ability: str) -> Term:
        return Term(self.book.abilities[ability].name, (self.abilities[ability].value - 10) // 2)

    @property
    def better_of_str_and_dex(self) -> str:
        return max("str", "dex", key=lambda ability: self.modifier(ability).value)

    def base_attack_of(self, classes: list[tuple[CharacterClass, int]]) -> Sum:
        terms = [Term(f"{each.name} {levels:,}", int(each.base_attack * levels)) for each, levels in classes]
        if self.fractional_attack and classes:
            shares = [each.base_attack * levels for each, levels in classes]
            terms = [Term(f"{' + '.join(map(number, shares))}, rounded down by house rule", int(sum(shares)))]
        return Sum(*terms, *self.bonuses("base_attack"))

    def has_typed(self, name: str) -> bool:
        """Return whether a typed feat or talent has this name, whatever its letter case and punctuation."""
        return bool(self._typed_names) and _letters(name) in self._typed_names

    def has(self, feat: str, choice: str | None = None) -> int:
        """Return how many times it has this feat."""
        return self.feats[feat, choice]

    def feat_bonus(self, feat: str, choice: str | None = None) -> Term:
        return Term(self.book.feats[feat].name, self.has(feat, choice) * self.book.feats[feat].amount)

    def bonuses(
        self, target: str, counted: Mapping[str, int] | None = None, during: Situation = NO_ATTACK, without: str = ""
    ) -> list[Term]:
        """Return what typed bonuses and effects add to a figure.

        `counted` says how often the figure counts each ability already. `without` is an ability to leave out.
        """
        terms = [*self._bonuses.get(target, ()), *self.effects.added(target, during)]
        for ability, granted in self.effects.counts(target, during).items():
            if ability != without:
                modifier, more = self.modifier(ability), granted.effect.times - (counted or {}).get(ability, 0)
                terms.append(Term(f"{modifier.name}, by {granted.source}", max(modifier.value, 0) * max(more, 0)))
        return terms

    def _granted(self) -> Iterator[Granted]:
        for each, levels in self.classes:
            yield from (Granted(each.name, effect, None, levels // 2) for effect in each.effects)
        for table, taken in ((self.book.feats, self.feats), (self.book.talents, self.talents)):
            for (slug, choice), count in taken.items():
                yield from (Granted(table[slug].name, effect, choice, count) for effect in table[slug].effects)
        yield from (Granted(effect.reason.strip() or "typed effect", effect) for effect in self.saga.effects)

    @cached_property
    def _typed_names(self) -> frozenset[str]:
        return frozenset(map(_letters, (*self.saga.other_feats, *self.saga.talents)))

    @cached_property
    def _bonuses(self) -> dict[str, list[Term]]:
        by_target = defaultdict(list)
        for bonus in self.saga.bonuses:
            by_target[bonus.to].append(Term(bonus.given_reason or "typed bonus", bonus.amount))
        return by_target
