"""The parts of the stat block that hold dice: skills, weapons, and a minion group at each size."""

from collections.abc import Iterator
from dataclasses import replace

from rules.ffg.arms import Arm
from rules.ffg.droid import Droid, explained
from rules.ffg.rulebook import Skill
from rules.ffg.training import Dice, attack, dice_for, group_steps, skill_check, too_heavy_by
from rules.result import Block, Cell, Figure, Origin
from rules.wording import number, times

NOTHING = "–"


def skill_name(skill: Skill) -> str:
    return f"Knowledge ({skill.name})" if skill.kind == "knowledge" else skill.name


def skills_block(droid: Droid) -> Block:
    figures = []
    for skill in _held(droid):
        dice, name = skill_check(droid, skill.slug), skill_name(skill)
        label, rule = (name, "minions") if droid.is_minion else (f"{name} {droid.rank(skill.slug):,}", "pool")
        formula = _pool_formula(droid, skill)
        figures.append(Figure(label, dice.words, formula, rule, icons=dice.pool.icons, key=skill.slug))
    block = Block("Group skills" if droid.is_minion else "Skills", "rows", tuple(figures), essential=True)
    # A group's card has the same pools in its table of steps.
    return replace(block, card="nothing") if len(group_steps(droid)) > 1 else block


def untrained_block(droid: Droid) -> Block:
    """A card holds it only where a flaw makes these pools more than the characteristics say."""
    flaws, figures = _flaw_words(droid), []
    for slug, row in droid.book.characteristics.items():
        dice, formula = dice_for(droid, slug, 0), f"{row.name} {droid.stat(slug):,} and no rank{flaws}"
        figures.append(Figure(row.name, dice.words, formula, "untrained", icons=dice.pool.icons))
    return Block("Untrained checks", "rows", tuple(figures), card="whole" if flaws else "nothing", aside=not flaws)


def weapons_table(droid: Droid, arms: list[Arm]) -> Block:
    columns = ("Weapon", "Skill", "Pool", "Damage", "Crit", "Range", "Qualities")
    return Block("Weapons", "table", tuple(_weapon(droid, arm) for arm in arms), essential=True, columns=columns)


def qualities_block(droid: Droid, arms: list[Arm]) -> Block:
    held = {quality.slug for arm in arms for quality in arm.qualities}
    figures = tuple(
        Figure(row.name, row.description, rule="qualities", origin="unconfirmed" if row.unconfirmed else "rules")
        for row in droid.book.qualities.values()
        if row.slug in held
    )
    return Block("Weapon qualities", "notes", figures, aside=True)


def group_table(droid: Droid, arms: list[Arm]) -> Block:
    steps = group_steps(droid)
    sizes = [f"{step.most:,}" + (f" to {step.standing}" if step.most > step.standing else "") for step in steps]
    figures = tuple(
        Figure(label, _by_size(sizes, cells), formula, "minions", cells=tuple(cells))
        for label, formula, cells in (_group_rows(droid, arms) if len(steps) > 1 else ())
    )
    return Block("As the group falls", "table", figures, card="whole", columns=("Standing", *sizes))


def _group_rows(droid: Droid, arms: list[Arm]) -> Iterator[tuple[str, str, list[Cell]]]:
    """A weapon has a row only where its pool is not simply its skill's."""
    steps, top = group_steps(droid), droid.book.constants.top_skill
    wounds = [Cell(f"{step.least_wounds:,}–{step.most_wounds:,}") for step in steps]
    yield "Wounds", f"One drops each time wounds pass another {droid.stat('wounds'):,}", wounds
    yield "Rank", f"One less than those standing, at most {top}", [Cell(number(step.rank)) for step in steps]
    for skill in _held(droid):
        cells = [_cell(skill_check(droid, skill.slug, step)) for step in steps]
        yield skill_name(skill), f"{_score(droid, skill)} and the group's rank", cells
    for arm in arms:
        if arm.skill in droid.skills and too_heavy_by(droid, arm):
            yield arm.name, _weight_words(droid, arm), [_cell(attack(droid, arm, step)) for step in steps]


def _by_size(sizes: list[str], cells: list[Cell]) -> str:
    return "; ".join(f"{size} standing: {cell.text}" for size, cell in zip(sizes, cells, strict=True))


def _weapon(droid: Droid, arm: Arm) -> Figure:
    skill, dice = droid.book.skills.get(arm.skill or ""), attack(droid, arm)
    brawn, damage = droid.stat("brawn"), arm.damage(droid.stat("brawn"))
    texts = {
        "{}": skill_name(skill) if skill else "",
        "pool {}": dice.words if dice else "",
        "Damage {}": "" if damage is None else number(damage),
        "Critical {}": "" if arm.critical is None else number(arm.critical),
        "Range [{}]": arm.range or "",
    }
    special = ", ".join(filter(None, [*(quality.words for quality in arm.qualities), arm.notes]))
    value = "; ".join(filter(None, [*(form.format(text) for form, text in texts.items() if text), special]))
    cells = [Cell(text or NOTHING) for text in (*texts.values(), special)]
    cells[1] = _cell(dice)
    reasons = [
        _pool_formula(droid, skill) if skill else "It names no skill, so it has no pool",
        _weight_words(droid, arm) if too_heavy_by(droid, arm) else "",
        f"damage is Brawn {brawn:,} + {arm.base_damage:,}" if arm.adds_brawn else "",
    ]
    origin: Origin = "rules" if arm.item else "typed"
    label, formula = times(arm.name, arm.quantity), "; ".join(filter(None, reasons))
    return Figure(label, value, formula, "weapons", origin, cells=tuple(cells), key=arm.name)


def _cell(dice: Dice | None) -> Cell:
    """No icon stands for an upgrade, so a pool that has one is left in words."""
    return Cell(dice.words, () if dice.upgrades else dice.pool.icons) if dice else Cell(NOTHING)


def _held(droid: Droid) -> list[Skill]:
    return sorted((droid.book.skills[slug] for slug in droid.skills), key=skill_name)


def _score(droid: Droid, skill: Skill) -> str:
    return f"{droid.book.characteristics[skill.characteristic].name} {droid.stat(skill.characteristic):,}"


def _pool_formula(droid: Droid, skill: Skill) -> str:
    rank, parts = droid.rank(skill.slug), droid.skills.get(skill.slug)
    if not parts:
        training = "no rank"
    elif droid.is_minion:
        training = f"rank {rank} for a group of {droid.document.design.group_size:,}; from {parts[0].source}"
    else:
        training = f"rank {explained(parts)}"
    return f"{_score(droid, skill)} and {training}{'' if rank else _flaw_words(droid)}"


def _flaw_words(droid: Droid) -> str:
    held = [row for row in droid.book.options.values() if droid.hindrances[row.target]] if droid.hindrances else []
    return "".join(f"; {times(row.name, droid.hindrances[row.target] // row.amount)}" for row in held)


def _weight_words(droid: Droid, arm: Arm) -> str:
    rating, brawn = arm.rating("cumbersome"), droid.stat("brawn")
    return f"Cumbersome {rating} − Brawn {brawn:,} adds {too_heavy_by(droid, arm):,} Difficulty"
