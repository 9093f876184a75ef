"""The droid as an adversary's stat block, and what building it took."""

from collections import Counter
from collections.abc import Iterator

from rules.ffg.build_log import log_entry
from rules.ffg.checks import Check, status
from rules.ffg.design import CONSTRUCTION
from rules.ffg.droid import STATS, Droid, explained, total
from rules.ffg.forecast import average_figures
from rules.ffg.pools import Pool, skill_dice
from rules.ffg.rulebook import Skill
from rules.ffg.templates import full_name
from rules.ffg.traits import names_in
from rules.result import Block, Figure, Origin, blocks
from rules.weapons import weapons_block
from rules.wording import counted, number

STATES = {"planned": "A plan", "built": "Built, not yet programmed", "online": "Online"}
TO_MAKE_IT = "To make it"
_STAT_RULES = {"soak": "brawn", "wounds": "chassis"}


def stat_block(droid: Droid, checks: list[Check]) -> tuple[Block, ...]:
    return blocks(
        Block("Characteristics", "tiles", tuple(_characteristics(droid)), essential=True),
        Block("In play", "tiles", tuple(_in_play(droid)), essential=True),
        Block("Group skills" if droid.is_minion else "Skills", "rows", tuple(_skills(droid)), essential=True),
        Block("As the group falls", "rows", tuple(_wound_steps(droid))),
        Block("Talents", "notes", tuple(talents(droid)), essential=True),
        Block("Abilities", "notes", tuple(abilities(droid))),
        weapons_block(droid.document.design),
        Block("Gear", "notes", tuple(gear(droid))),
        Block("Traits", "notes", tuple(traits(droid)), essential=True),
        Block("Flaws", "notes", tuple(flaws(droid)), essential=True),
        Block(TO_MAKE_IT, "rows", (*_making(droid), *average_figures(checks, droid.document)), in_play=False),
        Block("Build log", "notes", tuple(map(log_entry, checks)), in_play=False),
        Block("For the crafter", "notes", tuple(_for_the_crafter(droid, checks)), in_play=False),
    )


def summary(droid: Droid, checks: list[Check]) -> str:
    parts = " with ".join(full_name(template) for template in (droid.chassis, droid.directive) if template)
    copy = ", a Doppelganger's copy" if droid.document.design.is_copy else ""
    state = STATES[status(checks)]
    if status(checks) == "built" and droid.directive:
        state = "Built, but its programming is a plan"
    return f"{state}: {droid.type}, {parts}{copy}"


def skill_name(skill: Skill) -> str:
    return f"Knowledge ({skill.name})" if skill.kind == "knowledge" else skill.name


def rarity(droid: Droid) -> Figure:
    chassis = droid.chassis
    value = f"{chassis.rarity:,}{' (restricted)' if chassis.restricted else ''}"
    return Figure("Rarity", value, f"From the {full_name(chassis)}", "materials", _origin(droid))


def finding_materials(droid: Droid) -> Figure:
    chassis, book = droid.chassis, droid.book
    divisor = book.constants.rarity_divisor
    dice, skill = chassis.rarity // divisor, "Streetwise" if chassis.restricted else "Negotiation"
    formula = f"Rarity {chassis.rarity:,} ÷ {divisor}, rounded down{'; restricted' if chassis.restricted else ''}"
    value = f"{book.difficulty_name(dice)} {skill}"
    return Figure("To find materials", value, formula, "materials", icons=Pool(difficulty=dice).icons)


def talents(droid: Droid) -> Iterator[Figure]:
    for slug, parts in sorted(droid.talents.items()):
        row = droid.book.talents[slug]
        yield Figure(f"{row.name} {total(parts):,}", row.description, explained(parts))


def abilities(droid: Droid) -> Iterator[Figure]:
    return (Figure(row.name, row.description) for row in droid.book.abilities.values())


def gear(droid: Droid) -> Iterator[Figure]:
    for option, choice in droid.of_effect("implant"):
        implant = droid.book.implants[choice]
        yield Figure(implant.name, implant.description, f"From {option.name}")
    if carried := [item for item in droid.document.design.gear if item.strip()]:
        yield Figure("Carried", ", ".join(carried), origin="typed")


def traits(droid: Droid) -> Iterator[Figure]:
    for option, choice in droid.of_effect("trait"):
        for name in names_in(choice) or [f"A {option.target} trait, not yet named"]:
            row = droid.book.named_traits.get(name.casefold())
            text = row.description if row else f"{option.target.capitalize()}." if choice else ""
            yield Figure(row.name if row else name, text, f"From {option.name}", "traits")


def flaws(droid: Droid) -> Iterator[Figure]:
    return _counted_options(droid, "flaw", "secret")


def _counted_options(droid: Droid, *effects: str) -> Iterator[Figure]:
    for option, count in Counter(option for option, _ in droid.of_effect(*effects)).items():
        yield Figure(option.name if count == 1 else f"{option.name} × {count:,}", option.description)


def _origin(droid: Droid) -> Origin:
    return "rules" if droid.chassis.slug in droid.book.chassis else "house"


def _characteristics(droid: Droid) -> Iterator[Figure]:
    for slug, row in droid.book.characteristics.items():
        yield Figure(row.name, number(droid.stat(slug)), explained(droid.stats[slug]), "limits", _origin(droid))


def _in_play(droid: Droid) -> Iterator[Figure]:
    source = droid.directive if droid.directive and droid.type != droid.chassis.type else droid.chassis
    yield Figure(
        "Type", droid.type.capitalize(), f"From the {full_name(source)}", "minions" if droid.is_minion else "chassis"
    )
    for slug, label in STATS.items():
        rule = _STAT_RULES.get(slug, "limits")
        yield Figure(label, number(droid.stat(slug)), explained(droid.stats[slug]), rule, _origin(droid))
        if slug == "wounds":
            yield from _thresholds(droid)


def _thresholds(droid: Droid) -> Iterator[Figure]:
    size, wounds = droid.document.design.group_size, droid.stat("wounds")
    if droid.strain is not None:
        why = "Equal to its wound threshold" if droid.chassis.strain is None else f"From the {full_name(droid.chassis)}"
        yield Figure("Strain threshold", number(droid.strain), why, "elimination")
    elif droid.is_minion and size > 1:
        yield Figure(f"Wounds, group of {size:,}", number(size * wounds), f"{size:,} × {wounds:,}", "minions")


def _skills(droid: Droid) -> Iterator[Figure]:
    book, size = droid.book, droid.document.design.group_size
    for skill in sorted((book.skills[slug] for slug in droid.skills), key=skill_name):
        parts, rank, score = droid.skills[skill.slug], droid.rank(skill.slug), droid.stat(skill.characteristic)
        pool, base = Pool(*skill_dice(score, rank)), f"{book.characteristics[skill.characteristic].name} {score:,}"
        if droid.is_minion:
            formula = f"{base} and rank {rank} for a group of {size:,}; from {parts[0].source}"
            yield Figure(skill_name(skill), pool.words, formula, "minions", icons=pool.icons)
        else:
            formula = f"{base} and rank {explained(parts)}"
            yield Figure(f"{skill_name(skill)} {rank:,}", pool.words, formula, "pool", icons=pool.icons)


def _wound_steps(droid: Droid) -> Iterator[Figure]:
    """Each size of the group while its rank changes; above that, one row stands for them all."""
    size, each = droid.document.design.group_size, droid.stat("wounds")
    if not droid.is_minion or size == 1:
        return
    full_rank = droid.book.constants.top_skill + 1
    skills = sorted((droid.book.skills[slug] for slug in droid.skills), key=skill_name)
    for standing in range(min(size, full_rank), 0, -1):
        most = size if standing == full_rank else standing
        low, high = (size - most) * each + (most < size), (size - standing + 1) * each
        rank = droid.group_rank(standing)
        pools = [f"{skill_name(s)}: {Pool(*skill_dice(droid.stat(s.characteristic), rank)).words}" for s in skills]
        label = f"{standing} standing" if most == standing else f"{most:,} to {standing} standing"
        formula = "; ".join([f"One drops each time wounds pass another {each:,}", *pools])
        yield Figure(label, f"{low:,}–{high:,} wounds, rank {rank}", formula, "minions")


def _making(droid: Droid) -> Iterator[Figure]:
    size = droid.document.design.group_size
    yield rarity(droid)
    yield finding_materials(droid)
    if droid.copies > 1:
        formula = (
            f"1 + {droid.copies - 1:,} (Doppelganger){'; the size of the group changes no price' if size > 1 else ''}"
        )
        yield Figure("Droids built", number(droid.copies), formula, "doppelganger")
    elif droid.is_minion and size > 1:
        yield Figure("Droids built", "1", f"The price is for one droid, not for the group of {size:,}", "minions")


def _for_the_crafter(droid: Droid, checks: list[Check]) -> Iterator[Figure]:
    yield from _counted_options(droid, "schematic", "pattern", "tools")
    exhausted = sum(check.gained("strain") for check in checks if check.step == CONSTRUCTION)
    traded = sum(check.traded for check in checks)
    strain = {"Exhausting Effort": exhausted, "Eye for Detail": traded * droid.book.constants.strain_a_trade}
    if suffered := sum(strain.values()):
        formula = " + ".join(f"{amount:,} ({source})" for source, amount in strain.items() if amount)
        yield Figure("Strain suffered", f"{counted(suffered, 'point')} in all.", formula)
