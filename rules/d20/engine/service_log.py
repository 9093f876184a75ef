"""Works out a droid as it is now: its gear is fitted in order, then its service log is applied from the start."""

from dataclasses import replace

from rules.d20.design import (
    STATIONARY,
    Adventure,
    Augmentation,
    BackupBox,
    Document,
    Event,
    HardWiredMemory,
    Level,
    PlainItem,
    Purchase,
    RestoredLocomotion,
    Weapon,
    Wipe,
)
from rules.d20.engine.droid import Droid, Mind
from rules.d20.engine.equipment import (
    REMOVED_LOCOMOTION,
    FittedRow,
    Gear,
    built_in,
    gear_of,
    homebrew_of,
    purchased_row,
    xp_steps,
)
from rules.d20.engine.training.feats import speciality_title
from rules.d20.engine.training.wipes import MemoryWipe
from rules.d20.rulebook import Book
from rules.document import CustomItem
from rules.result import Figure, Problem, fix
from rules.schema.edits import Edit
from rules.wording import counted


def droid_now(document: Document, book: Book) -> Droid:
    """Return the droid as it stands with its gear fitted and its whole service log applied."""
    design = document.design
    droid = Droid(document, book, Mind(0, design.levels), design.movement, design.speed, homebrew=homebrew_of(document))
    for place, row in built_in(document):
        _fit(droid, place, row)
    for index, event in enumerate(design.service_log):
        droid.history.append(replace(_apply_entry(droid, f"service_log.{index}", event), rule="service-log"))
    return droid


def _fit(droid: Droid, field: str, row: FittedRow) -> Gear:
    """Add one row of gear to the droid, apply what it does, and return its price and weight."""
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


def _apply_entry(droid: Droid, field: str, event: Event) -> Figure:
    """Apply one entry of the service log to the droid, and return its line for the stat block."""
    if isinstance(event, Adventure):
        share = droid.book.shares[event.share]
        earned = event.xp // share.divisor
        droid.mind = replace(droid.mind, earned_xp=droid.mind.earned_xp + earned)
        return Figure("Adventure", f"+{earned:,} XP ({share.name.lower()} of {event.xp:,})")
    if isinstance(event, Purchase):
        gear = _fit(droid, *purchased_row(event, field))
        return Figure("Purchase", f"{gear.name}, {gear.cost:,} cr")
    if isinstance(event, Level):
        return _apply_level(droid, field, event)
    if isinstance(event, Wipe):
        return _apply_wipe(droid, field, event)
    return {"backup": _apply_backup, "restore": _apply_restore}[event.event](droid, field)


def _apply_level(droid: Droid, field: str, event: Level) -> Figure:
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
    if event.vitality_roll and event.vitality_roll > (die := listed.vitality_die or 0 if listed else 0):
        counts = f"a d{die}, so this counts as {die}" if die else "no vitality die, so this counts for nothing"
        message = f"This level has {counts}."
        droid.problems.append(Problem("log:level:vitality", "warning", f"{field}.vitality_roll", message, "classes"))
    # A droid that was built with no class rows may have had any class.
    held = droid.design.class_slugs
    is_new = held and event.class_slug not in (*held, *(gain.class_slug for gain in mind.gains.values()))
    if listed and is_new and mind.levels[event.kind] and not droid.free_willed:
        message = f"Only a free-willed droid takes a new class, and {listed.name} is new to this one. Ask the GM."
        droid.problems.append(Problem("log:level:new-class", "warning", f"{field}.class", message, "free-will"))
    levels = {**mind.levels, event.kind: mind.levels[event.kind] + 1}
    droid.mind = replace(mind, levels=levels, gains=mind.gains | {field: event})
    droid.minds_at_levels.append((field, droid.mind))
    gains = [
        *([listed.name] if listed else []),
        *([f"{droid.book.abilities[event.ability].name} +1"] if event.ability else []),
        *([f"{event.vitality_roll} rolled for vitality"] if event.vitality_roll else []),
        *(f"{droid.book.skills[slug].name} +{ranks}" for slug, ranks in sorted(event.skills.items())),
        *(f"{speciality_title(row, droid.book)} +{row.ranks}" for row in event.specialities),
        *(droid.book.feats[row.feat].name for row in event.chosen_feats),
        *event.feats,
        *event.class_bonuses.in_words,
    ]
    return Figure("Level", ", ".join([f"{kind} {levels[event.kind]}", *gains]))


def _apply_backup(droid: Droid, field: str) -> Figure:
    room, earned = droid.box_steps * droid.book.constants.xp_step, droid.mind.earned_xp
    if not droid.has("backup-box"):
        droid.refuse("log:backup", field, "A backup needs a backup box. Fit or buy one before this entry.", "memory")
        return Figure("Backup", "Skipped: no backup box")
    if room < earned:
        message = f"The backup boxes hold {room:,} XP, and the droid has earned {earned:,}. Add storage before this."
        droid.refuse("log:backup", field, message, "memory")
    droid.backup = droid.mind
    return Figure("Backup", f"{earned:,} XP stored")


def _apply_wipe(droid: Droid, field: str, event: Wipe) -> Figure:
    mind = droid.mind
    kept_xp = min(mind.earned_xp, droid.wired_steps * droid.book.constants.xp_step)
    if not mind.levels["hero"]:
        droid.mind = replace(mind, earned_xp=kept_xp)
        return Figure("Memory wipe", f"No Hero levels to lose; {kept_xp:,} XP kept")
    levels = {**mind.levels, "hero": 0}
    wipe = MemoryWipe(event, droid.built, mind.gains, levels, mind.lost_rows, droid.book, is_first=not mind.wiped)
    losses = wipe.apply()
    droid.mind = Mind(kept_xp, levels, wipe.gains, wipe.built, frozenset(wipe.lost_rows))
    droid.wipe_choices[field] = wipe.choices
    lost = "; ".join([counted(mind.levels["hero"], "Hero level"), *losses])
    return Figure("Memory wipe", f"{kept_xp:,} XP kept. Lost {lost}")


def _apply_restore(droid: Droid, field: str) -> Figure:
    if droid.backup is None:
        droid.refuse("log:restore", field, "There is no backup to restore. Log a backup before this entry.", "memory")
        return Figure("Restore", "Skipped: no backup")
    droid.mind = droid.backup
    return Figure("Restore", f"Back to {droid.mind.earned_xp:,} XP")
