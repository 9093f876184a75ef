"""A d20 droid as it stands after its service log: its gear, its levels and its training."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from rules.d20.design import Design, Document, Level
from rules.d20.engine.characteristics import modifier
from rules.d20.engine.equipment import FittedRow, Gear, HomebrewRows
from rules.d20.engine.training.classes import Career, career_of
from rules.d20.engine.training.feats import Feats
from rules.d20.engine.training.levels import free_will_threshold
from rules.d20.engine.training.wipes import WipeChoices, rows_left
from rules.d20.rulebook import Armor, Book, Size
from rules.result import Figure, Problem, fix
from rules.schema.edits import Edit


@dataclass(frozen=True)
class Mind:
    """A droid's XP, levels and training: all that a backup stores."""

    earned_xp: int
    levels: dict[str, int]
    # The logged levels, by their fields.
    gains: dict[str, Level] = field(default_factory=dict)
    # Once a wipe has taken Hero levels: the design with the ranks and bonuses that stayed, and the rows that went.
    built: Design | None = None
    lost_rows: frozenset[str] = frozenset()

    @property
    def wiped(self) -> bool:
        return self.built is not None


@dataclass
class Droid:
    """A design with its gear fitted and its service log applied. `service_log.droid_now` makes one."""

    document: Document
    book: Book
    mind: Mind
    movement: str
    speed: int
    gear: list[tuple[str, FittedRow, Gear]] = field(default_factory=list)
    augmentations: dict[str, list[str]] = field(default_factory=dict)
    box_steps: int = 0
    wired_steps: int = 0
    backup: Mind | None = None
    # Each logged level's field, with the mind just after it.
    minds_at_levels: list[tuple[str, Mind]] = field(default_factory=list)
    history: list[Figure] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # How many it has of each listed or homebrew item.
    items: Counter[str] = field(default_factory=Counter)
    homebrew: HomebrewRows = field(default_factory=dict)
    # What each wipe's entry may choose among, by its field.
    wipe_choices: dict[str, WipeChoices] = field(default_factory=dict)

    @property
    def design(self) -> Design:
        return self.document.design

    @property
    def size(self) -> Size:
        return self.book.sizes[self.design.size]

    @property
    def armor(self) -> Armor | None:
        """Return its strongest armor. No other counts."""
        fitted = [row for row in self.book.armor.values() if self.has(row.item)]
        return max(fitted, key=lambda row: row.damage_reduction, default=None)

    @property
    def remote(self) -> bool:
        """Return whether it is designed for a remote processor, or has been given one."""
        return self.design.remote_processor or any(map(self.has, self.book.remote_processors))

    @property
    def gear_kg(self) -> Decimal:
        return sum((gear.kg for _, _, gear in self.gear), Decimal(0))

    @property
    def wiring_cost(self) -> int:
        """Return the XP that hard-wired memory takes from its progress toward free will."""
        return self.wired_steps * self.book.constants.hard_wiring_xp

    @property
    def free_willed(self) -> bool:
        threshold, _ = free_will_threshold(self.design, self.book)
        return not self.remote and self.mind.earned_xp - self.wiring_cost > threshold

    @property
    def level(self) -> int:
        return sum(self.mind.levels.values())

    @property
    def built(self) -> Design:
        """Return the design, less the ranks and typed bonuses that a wipe took."""
        return self.mind.built or self.design

    # These two are cached, so they may be read only once the whole log is applied.
    @cached_property
    def career(self) -> Career:
        return career_of(self.design, self.mind.gains.values(), self.book, wiped=self.mind.wiped)

    @cached_property
    def feats(self) -> Feats:
        return Feats(
            rows_left(self.training, "chosen_feats", self.mind.lost_rows).items(),
            self.design.all_specialities,
            self.book,
        )

    @property
    def typed_feats(self) -> dict[str, str]:
        """Return the names of the feats that were typed as free text and not lost to a wipe, by field."""
        return rows_left(self.training, "feats", self.mind.lost_rows)

    @property
    def typed_classes(self) -> dict[str, str]:
        """Return the names of the classes that were typed as free text and not lost to a wipe, by field."""
        return rows_left({"": self.built}, "classes", self.mind.lost_rows)

    @property
    def training(self) -> dict[str, Design | Level]:
        """Return the sources of its skills and feats: the design and each logged level, keyed by field prefix."""
        return {"": self.built, **{f"{place}.": gain for place, gain in self.mind.gains.items()}}

    def score(self, ability: str) -> int:
        """Return an ability score, with augmentations and the increases of logged levels."""
        return self.augmented_score(ability) + sum(gain.ability == ability for gain in self.mind.gains.values())

    def modifier(self, ability: str) -> int:
        return modifier(self.score(ability), self.book)

    def augmented_score(self, ability: str) -> int:
        bonus = len(self.augmentations.get(ability, ())) * self.book.constants.augmentation_bonus
        return self.design.abilities.score(ability) + bonus

    def typed_class_bonus(self, name: str) -> int:
        """Return the sum of one class bonus as the user typed it in the design and in each logged level."""
        return sum(getattr(source.class_bonuses, name) for source in self.training.values())

    def ranks(self, skill: str) -> int:
        """Return its ranks in a skill, as built and from logged levels."""
        return sum(source.skills.get(skill, 0) for source in self.training.values())

    def has(self, slug: str) -> bool:
        """Return whether it has this listed or homebrew piece of equipment."""
        return slug in self.items

    def refuse(self, key: str, field: str, message: str, rule: str) -> None:
        """Record an error whose fix removes the row that holds `field`."""
        self.problems.append(Problem(key, "error", field, message, rule, fix("Remove it", removal(field))))


def removal(field: str) -> Edit:
    """Return the edit that removes the design's row that holds `field`."""
    return Edit("remove", ".".join(["design", *field.split(".")[:2]]))
