"""The droid as it is now: its gear fitted in order, then its service log played from the start."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.d20.classes import Career, career_of
from rules.d20.design import (
    STATIONARY,
    Adventure,
    Augmentation,
    BackupBox,
    Design,
    Document,
    Event,
    HardWiredMemory,
    Level,
    PlainItem,
    Purchase,
    RestoredLocomotion,
    Weapon,
)
from rules.d20.equipment import (
    REMOVED_LOCOMOTION,
    Gear,
    HomebrewRows,
    Row,
    bought,
    built_in,
    gear_of,
    homebrew_of,
    xp_steps,
)
from rules.d20.feats import Feats
from rules.d20.levels import free_will_threshold
from rules.d20.rulebook import Book
from rules.document import CustomItem
from rules.edits import Edit
from rules.result import Figure, Problem, fix


@dataclass(frozen=True)
class Mind:
    """All that a backup stores."""

    earned_xp: int
    levels: dict[str, int]
    gains: tuple[Level, ...] = ()
    # Where each of `gains` stands in the design.
    gain_fields: tuple[str, ...] = ()
    # Whether a wipe has taken the Hero levels that the droid was built with.
    wiped: bool = False


@dataclass
class Droid:
    document: Document
    book: Book
    mind: Mind
    movement: str
    speed: int
    gear: list[tuple[str, Row, Gear]] = field(default_factory=list)
    augmentations: dict[str, list[str]] = field(default_factory=dict)
    box_steps: int = 0
    wired_steps: int = 0
    backup: Mind | None = None
    history: list[Figure] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # How many it has of each listed or homebrew item.
    items: Counter[str] = field(default_factory=Counter)
    homebrew: HomebrewRows = field(default_factory=dict)

    @property
    def remote(self) -> bool:
        """Whether it is designed for a remote processor, or has been given one."""
        return self.document.design.remote_processor or any(map(self.has, self.book.remote_processors))

    @property
    def weapons(self) -> list[Weapon]:
        return [row for _, row, _ in self.gear if isinstance(row, Weapon)]

    @property
    def wiring_cost(self) -> int:
        return self.wired_steps * self.book.constants.hard_wiring_xp

    @property
    def free_willed(self) -> bool:
        threshold, _ = free_will_threshold(self.document.design, self.book)
        return not self.remote and self.mind.earned_xp - self.wiring_cost > threshold

    @property
    def level(self) -> int:
        return sum(self.mind.levels.values())

    @property
    def training(self) -> tuple[Design | Level, ...]:
        """Whatever gives it skills, feats and class bonuses."""
        return (self.document.design, *self.mind.gains)

    # These two are asked for only once the whole log is played.
    @cached_property
    def career(self) -> Career:
        return career_of(self.document.design, self.mind.gains, self.book, wiped=self.mind.wiped)

    @cached_property
    def feats(self) -> Feats:
        rows = (
            (f"{place}chosen_feats.{index}", row)
            for place, source in self.placed_training
            for index, row in enumerate(source.chosen_feats)
        )
        return Feats(rows, self.document.design.specialities, self.book)

    @property
    def placed_training(self) -> list[tuple[str, Design | Level]]:
        """Each of `training`, after what its fields' paths start with."""
        gains = zip(self.mind.gain_fields, self.mind.gains, strict=False)
        return [("", self.document.design), *((f"{place}.", gain) for place, gain in gains)]

    def score(self, ability: str) -> int:
        return self.augmented_score(ability) + sum(gain.ability == ability for gain in self.mind.gains)

    def augmented_score(self, ability: str) -> int:
        bonus = len(self.augmentations.get(ability, ())) * self.book.constants.augmentation_bonus
        return self.document.design.abilities.score(ability) + bonus

    def class_bonus(self, name: str) -> int:
        return sum(getattr(source.class_bonuses, name) for source in self.training)

    def ranks(self, skill: str) -> int:
        return sum(source.skills.get(skill, 0) for source in self.training)

    def has(self, slug: str) -> bool:
        return slug in self.items

    def refuse(self, key: str, field: str, message: str, rule: str) -> None:
        self.problems.append(Problem(key, "error", field, message, rule, fix("Remove it", removal(field))))


def removal(field: str) -> Edit:
    """Removes the design's row that holds `field`."""
    return Edit("remove", ".".join(["design", *field.split(".")[:2]]))


def droid_now(document: Document, book: Book) -> Droid:
    design = document.design
    droid = Droid(document, book, Mind(0, design.levels), design.movement, design.speed, homebrew=homebrew_of(document))
    for place, row in built_in(document):
        _fit(droid, place, row)
    for index, event in enumerate(design.service_log):
        droid.history.append(replace(_play(droid, f"service_log.{index}", event), rule="service-log"))
    return droid


def _fit(droid: Droid, field: str, row: Row) -> Gear:
    gear = gear_of(row, droid.document, droid.book, droid.homebrew)
    droid.gear.append((field, row, gear))
    if not isinstance(row, CustomItem | Weapon):
        droid.items[row.item] += row.quantity if isinstance(row, PlainItem) else 1
    match row:
        case Augmentation():
            droid.augmentations.setdefault(row.ability, []).append(field)
        case BackupBox():
            droid.box_steps += xp_steps(row.xp, droid.book)
        case HardWiredMemory():
            droid.wired_steps += xp_steps(row.xp, droid.book)
        case RestoredLocomotion():
            if droid.movement != STATIONARY:
                message = "Locomotion can only be restored to a droid that has none at that point."
                droid.refuse("refit:restore", field, message, "refits")
            droid.movement, droid.speed = row.movement, row.speed
        case PlainItem() if row.item == REMOVED_LOCOMOTION:
            if droid.movement == STATIONARY:
                droid.refuse("refit:remove", field, "This droid has no locomotion to remove at that point.", "refits")
            droid.movement, droid.speed = STATIONARY, 0
    return gear


def _play(droid: Droid, field: str, event: Event) -> Figure:
    if isinstance(event, Adventure):
        share = droid.book.shares[event.share]
        earned = event.xp // share.divisor
        droid.mind = replace(droid.mind, earned_xp=droid.mind.earned_xp + earned)
        return Figure("Adventure", f"+{earned:,} XP ({share.name.lower()} of {event.xp:,})")
    if isinstance(event, Purchase):
        gear = _fit(droid, *bought(event, field))
        return Figure("Purchase", f"{gear.name}, {gear.cost:,} cr")
    if isinstance(event, Level):
        return _level(droid, field, event)
    return {"backup": _backup, "wipe": _wipe, "restore": _restore}[event.event](droid, field)


def _level(droid: Droid, field: str, event: Level) -> Figure:
    mind, kind = droid.mind, droid.book.levels[event.kind].name
    if not mind.levels[event.kind] and not droid.free_willed:
        message = f"Only a free-willed droid can take its first {kind} level. Log the XP that frees it before this."
        droid.refuse(f"log:level:{event.kind}", field, message, "free-will")
    listed = droid.book.classes[event.class_slug] if event.class_slug else None
    if listed and listed.kind != event.kind:
        right = droid.book.levels[listed.kind].name
        message = f"{listed.name} is a {right} class, and this is a {kind} level. Change the kind or the class."
        mend = fix(f"Make it a {right} level", Edit("set", f"design.{field}.kind", listed.kind))
        droid.problems.append(Problem("log:level:class", "error", f"{field}.kind", message, "classes", mend))
    if listed and mind.levels[event.kind] and not droid.free_willed and _is_new(listed.slug, droid):
        message = f"Only a free-willed droid takes a new class, and {listed.name} is new to this one. Ask the GM."
        droid.problems.append(Problem("log:level:new-class", "warning", f"{field}.class", message, "free-will"))
    levels = {**mind.levels, event.kind: mind.levels[event.kind] + 1}
    droid.mind = replace(mind, levels=levels, gains=(*mind.gains, event), gain_fields=(*mind.gain_fields, field))
    gains = [
        *([listed.name] if listed else []),
        *([f"{droid.book.abilities[event.ability].name} +1"] if event.ability else []),
        *(f"{droid.book.skills[slug].name} +{ranks}" for slug, ranks in sorted(event.skills.items())),
        *(droid.book.feats[row.feat].name for row in event.chosen_feats),
        *event.feats,
    ]
    return Figure("Level", ", ".join([f"{kind} {levels[event.kind]}", *gains]))


def _is_new(slug: str, droid: Droid) -> bool:
    """False for a droid built with no class rows, whose classes are unknown."""
    built = droid.document.design.class_levels
    held = [*(row.class_slug for row in built), *(gain.class_slug for gain in droid.mind.gains)]
    return bool(built) and slug not in held


def _backup(droid: Droid, field: str) -> Figure:
    room, earned = droid.box_steps * droid.book.constants.xp_step, droid.mind.earned_xp
    if not droid.has("backup-box"):
        droid.refuse("log:backup", field, "A backup needs a backup box. Fit or buy one before this entry.", "memory")
        return Figure("Backup", "Skipped: no backup box")
    if room < earned:
        message = f"The backup boxes hold {room:,} XP, and the droid has earned {earned:,}. Add storage before this."
        droid.refuse("log:backup", field, message, "memory")
    droid.backup = droid.mind
    return Figure("Backup", f"{earned:,} XP stored")


def _wipe(droid: Droid, field: str) -> Figure:
    mind = droid.mind
    kept_xp = min(mind.earned_xp, droid.wired_steps * droid.book.constants.xp_step)
    kept = {place: gain for place, gain in zip(mind.gain_fields, mind.gains, strict=True) if gain.kind != "hero"}
    wiped = droid.document.design.hero_levels > 0
    droid.mind = Mind(kept_xp, {**mind.levels, "hero": 0}, tuple(kept.values()), tuple(kept), wiped)
    return Figure("Memory wipe", f"Hero levels lost; {kept_xp:,} XP kept")


def _restore(droid: Droid, field: str) -> Figure:
    if droid.backup is None:
        droid.refuse("log:restore", field, "There is no backup to restore. Log a backup before this entry.", "memory")
        return Figure("Restore", "Skipped: no backup")
    droid.mind = droid.backup
    return Figure("Restore", f"Back to {droid.mind.earned_xp:,} XP")
