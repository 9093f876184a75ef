from collections.abc import Iterator

from rules.d20.combat import ability_figures, combat_figures, skill_figures
from rules.d20.design import Sensors
from rules.d20.levels import free_will_threshold
from rules.d20.service import Droid
from rules.document import CustomItem
from rules.result import Block, Figure, blocks
from rules.weapons import weapons_block
from rules.wording import number


def stat_block(droid: Droid, work: tuple[Figure, ...]) -> tuple[Block, ...]:
    return blocks(
        Block("Abilities", "tiles", tuple(ability_figures(droid)), essential=True),
        Block("In play", "tiles", tuple(combat_figures(droid)), essential=True),
        weapons_block(droid.document.design),
        Block("To make it", "tiles", work, essential=True, in_play=False),
        Block("Free will", "tiles", tuple(_free_will(droid))),
        Block("Skills", "rows", tuple(skill_figures(droid))),
        Block("Character", "notes", tuple(_character(droid))),
        Block("Gear", "notes", tuple(_gear(droid))),
        Block("Service log", "notes", tuple(droid.history)),
        Block("Droid life", "notes", tuple(_facts(droid))),
    )


def summary(droid: Droid) -> str:
    size, movement = droid.book.sizes[droid.document.design.size], droid.book.movements[droid.movement]
    levels = [f"{droid.book.levels[slug].name} {count}" for slug, count in droid.mind.levels.items() if count]
    return ", ".join([f"{size.name} {movement.name.lower()} droid", *levels])


def _free_will(droid: Droid) -> Iterator[Figure]:
    threshold, formula = free_will_threshold(droid.document.design, droid.book)
    earned, level, each = droid.mind.earned_xp, droid.level, droid.book.constants.programmed_xp
    if droid.document.design.remote_processor:
        why = "A remote processor bars free will"
    else:
        verdict = "exceeds" if droid.free_willed else "does not exceed"
        why = f"{earned:,} XP, less {droid.wiring_cost:,} for hard-wiring, {verdict} {threshold:,}"
    yield Figure("Free-willed", "Yes" if droid.free_willed else "No", why, "free-will")
    yield Figure("XP to exceed", number(threshold), formula, "free-will")
    yield Figure("Earned XP", number(earned), "From the service log", "free-will")
    programmed = f"{each} × {level} × ({level} − 1); never counts toward free will"
    yield Figure("Programmed XP", number(each * level * (level - 1)), programmed, "free-will")


def _character(droid: Droid) -> Iterator[Figure]:
    design, book = droid.document.design, droid.book
    feats = [feat for source in droid.training for feat in source.feats]
    typed = {"Classes": design.classes, "Feats": list(feats)}
    if design.hands + design.claws >= 2 and "ambidexterity" not in map(str.casefold, feats):
        feats.append("Ambidexterity")
    programs = [row.name for slug, row in book.programs.items() if slug in design.programming]
    limbs = {"Hands": design.hands, "Claws": design.claws}
    for label, names in {
        "Classes": list(design.classes),
        "Feats": feats,
        "Languages": [fact.description for fact in book.facts.values() if fact.applies == "language"],
        "Appendages": [f"{name} × {count:,}" for name, count in limbs.items() if count],
        "Programming": [*programs, *(row.name for row in design.custom_programming)],
        "Unspent skill points": [number(design.unspent_skill_points)] if design.unspent_skill_points else [],
    }.items():
        if names:
            yield Figure(label, "; ".join(names), origin="typed" if typed.get(label) else "rules")


def _gear(droid: Droid) -> Iterator[Figure]:
    book = droid.book
    homebrew = {row.slug: row for row in droid.document.house_rules.homebrew.equipment}
    for _, row, gear in droid.gear:
        listed = (
            book.presets_by_name.get(row.name)
            if isinstance(row, CustomItem)
            else book.equipment.get(row.item) or homebrew[row.item]
        )
        text = listed.description if listed else ""
        if isinstance(row, Sensors) and row.improved:
            text += f" +{book.constants.improved_bonus} on those checks."
        yield Figure(gear.name, f"{number(gear.kg)} kg. {text}".strip())


def _facts(droid: Droid) -> Iterator[Figure]:
    design = droid.document.design
    applies = {
        "all": True,
        "claws": design.claws > 0,
        "heuristic": design.heuristic_processor,
        "no-heuristic": not design.heuristic_processor,
        "remote": design.remote_processor,
        "unspent": design.unspent_skill_points > 0,
        "free": droid.free_willed,
        "bound": not droid.free_willed,
        **{f"no-{sense}": not droid.has(f"{sense}-sensors") for sense in ("olfactory", "tactile", "taste")},
    }
    return (Figure(fact.name, fact.description) for fact in droid.book.facts.values() if applies.get(fact.applies))
