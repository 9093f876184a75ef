"""The parts of the stat block that hold dice: skills, weapons, and a minion group at each size."""

from collections.abc import Iterator
from dataclasses import replace

from rules.ffg.crafting.pools import symbol_words
from rules.ffg.engine.droid import Droid
from rules.ffg.engine.skill_pools import (
    SkillPool,
    attack_pool,
    group_steps,
    pool_for,
    quality_dice,
    short_by,
    skill_pool,
)
from rules.ffg.engine.weapons import DEMANDS, WeaponProfile
from rules.ffg.rulebook import ListedQuality, Skill
from rules.result import Block, Cell, Figure, Origin
from rules.sums import as_arithmetic
from rules.wording import number, signed, times

NOTHING = "–"


def skill_name(skill: Skill) -> str:
    return f"Knowledge ({skill.name})" if skill.kind == "knowledge" else skill.name


def skills_block(droid: Droid) -> Block:
    figures = []
    for skill in _sorted_skills(droid):
        dice, name = skill_pool(droid, skill.slug), skill_name(skill)
        label, rule = (name, "minions") if droid.is_minion else (f"{name} {droid.rank(skill.slug):,}", "pool")
        formula = _pool_formula(droid, skill)
        origin = droid.skills[skill.slug][0].origin
        figures.append(Figure(label, dice.words, formula, rule, origin, icons=_icons(dice), key=skill.slug))
    block = Block("Group skills" if droid.is_minion else "Skills", "rows", tuple(figures), essential=True)
    # A group's card has the same pools in its table of steps.
    return replace(block, card="nothing") if len(group_steps(droid)) > 1 else block


def untrained_block(droid: Droid) -> Block:
    """Return a block of the pools for skills in which it has no rank. A card shows it only if a flaw changes them."""
    flaws, figures = _flaw_words(droid), []
    for slug, row in droid.book.characteristics.items():
        dice, formula = pool_for(droid, slug, 0), f"{row.name} {droid.stat(slug):,} and no rank{flaws}"
        figures.append(Figure(row.name, dice.words, formula, "untrained", icons=_icons(dice)))
    return Block("Untrained checks", "rows", tuple(figures), card="whole" if flaws else "nothing", aside=not flaws)


def weapons_table(droid: Droid, weapons: list[WeaponProfile]) -> Block:
    columns = ("Weapon", "Skill", "Pool", "Damage", "Crit", "Range", "Qualities")
    figures = tuple(_weapon_row(droid, weapon) for weapon in weapons)
    return Block("Weapons", "table", figures, essential=True, columns=columns)


def qualities_block(droid: Droid, weapons: list[WeaponProfile]) -> Block:
    held = {quality.slug for weapon in weapons for quality in weapon.qualities}
    figures = tuple(
        Figure(row.name, quality_words(row), rule="qualities", origin="unconfirmed" if row.unconfirmed else "rules")
        for row in droid.book.qualities.values()
        if row.slug in held
    )
    return Block("Weapon qualities", "notes", figures, aside=True)


def group_table(droid: Droid, weapons: list[WeaponProfile]) -> Block:
    """Return a table of a minion group's wounds, rank and pools as its members drop."""
    steps = group_steps(droid)
    sizes = [f"{step.most:,}" + (f" to {step.standing}" if step.most > step.standing else "") for step in steps]
    figures = []
    for label, formula, cells in _group_rows(droid, weapons) if len(steps) > 1 else ():
        text = "; ".join(f"{size} standing: {cell.text}" for size, cell in zip(sizes, cells, strict=True))
        figures.append(Figure(label, text, formula, "minions", cells=tuple(cells)))
    return Block("As the group falls", "table", tuple(figures), card="whole", columns=("Standing", *sizes))


def _group_rows(droid: Droid, weapons: list[WeaponProfile]) -> Iterator[tuple[str, str, list[Cell]]]:
    """Yield each row's label, formula and cells. A weapon has a row only if its pool differs from its skill's."""
    steps, top = group_steps(droid), droid.book.constants.top_skill
    wounds = [Cell(f"{step.least_wounds:,}–{step.most_wounds:,}") for step in steps]
    yield "Wounds", f"One drops each time wounds pass another {droid.stat('wounds'):,}", wounds
    yield "Rank", f"One less than those standing, at most {top}", [Cell(number(step.rank)) for step in steps]
    for skill in _sorted_skills(droid):
        cells = [_cell(skill_pool(droid, skill.slug, step)) for step in steps]
        yield skill_name(skill), f"{_characteristic_words(droid, skill)} and the group's rank", cells
    for weapon in weapons:
        if weapon.skill in droid.skills and any(quality_dice(droid, weapon)):
            cells = [_cell(attack_pool(droid, weapon, step)) for step in steps]
            yield weapon.name, _quality_dice_words(droid, weapon), cells


def _weapon_row(droid: Droid, weapon: WeaponProfile) -> Figure:
    skill, dice = droid.book.skills.get(weapon.skill or ""), attack_pool(droid, weapon)
    brawn, damage = droid.stat("brawn"), weapon.damage(droid.stat("brawn"))
    texts = {
        "{}": skill_name(skill) if skill else "",
        "pool {}": dice.words if dice else "",
        "Damage {}": "" if damage is None else number(damage),
        "Critical {}": "" if weapon.critical is None else number(weapon.critical),
        "Range [{}]": weapon.range or "",
    }
    special = ", ".join(filter(None, [*(quality.words for quality in weapon.qualities), weapon.notes]))
    value = "; ".join(filter(None, [*(form.format(text) for form, text in texts.items() if text), special]))
    cells = [Cell(text or NOTHING) for text in (*texts.values(), special)]
    cells[1] = _cell(dice)
    reasons = [
        _pool_formula(droid, skill) if skill else "It names no skill, so it has no pool",
        _quality_dice_words(droid, weapon),
        f"each roll gains {symbol_words(automatic)}" if (automatic := weapon.automatic(droid.implants)) else "",
        f"damage is Brawn {brawn:,} + {weapon.base_damage:,}" if weapon.adds_brawn else "",
        f"its quality gives {signed(weapon.extra_damage)} damage" if weapon.extra_damage else "",
    ]
    origin: Origin = "rules" if weapon.item else "typed"
    label, formula = times(weapon.name, weapon.quantity), "; ".join(filter(None, reasons))
    return Figure(label, value, formula, "weapons", origin, cells=tuple(cells), key=weapon.name)


def _cell(dice: SkillPool | None) -> Cell:
    return Cell(dice.words, _icons(dice)) if dice else Cell(NOTHING)


def _icons(dice: SkillPool) -> tuple[str, ...]:
    """Return the pool's icons, or none if it has an upgrade: no icon stands for one, and cards show icons alone."""
    return () if dice.upgrades else dice.pool.icons


def _sorted_skills(droid: Droid) -> list[Skill]:
    return sorted((droid.book.skills[slug] for slug in droid.skills), key=skill_name)


def _characteristic_words(droid: Droid, skill: Skill) -> str:
    """Return the skill's characteristic as text such as "Agility 2"."""
    return f"{droid.book.characteristics[skill.characteristic].name} {droid.stat(skill.characteristic):,}"


def _pool_formula(droid: Droid, skill: Skill) -> str:
    rank, terms = droid.rank(skill.slug), droid.skills.get(skill.slug)
    if not terms:
        training = "no rank"
    elif droid.is_minion:
        training = f"rank {rank} for a group of {droid.document.design.group_size:,}; from {terms[0].name}"
    else:
        training = f"rank {as_arithmetic(terms)}"
    return f"{_characteristic_words(droid, skill)} and {training}{'' if rank else _flaw_words(droid)}"


def _flaw_words(droid: Droid) -> str:
    """Return the names of the flaws that change untrained checks, each after a semicolon."""
    held = [row for row in droid.book.options.values() if droid.hindrances[row.target]] if droid.hindrances else []
    return "".join(f"; {times(row.name, droid.hindrances[row.target] // row.amount)}" for row in held)


def _quality_dice_words(droid: Droid, weapon: WeaponProfile) -> str:
    """Return the words that explain the dice that a weapon's qualities add."""
    book, words = droid.book, []
    for quality, slug in DEMANDS.items():
        if dice := short_by(droid, weapon, quality):
            asked, held = book.qualities[quality].name, book.characteristics[slug].name
            words.append(f"{asked} {weapon.rating(quality)} − {held} {droid.stat(slug):,} adds {dice:,} Difficulty")
    for quality, die in (("accurate", "Boost"), ("inaccurate", "Setback")):
        if dice := weapon.rating(quality):
            words.append(f"{book.qualities[quality].name} adds {dice} {die}")
    return "; ".join(words)


def quality_words(row: ListedQuality) -> str:
    """Return what a quality does, after its cost if it has one."""
    costs = [f"{cost} advantage on a {when}" for cost, when in ((row.hit_cost, "hit"), (row.miss_cost, "miss")) if cost]
    return f"For {', or '.join(costs)}. {row.description}" if costs else row.description
