"""The droid as an adversary's stat block, and what building it took."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.ffg.build_log import log_entry
from rules.ffg.checks import Check, status
from rules.ffg.choices import HomebrewEquipment
from rules.ffg.combat_block import group_table, qualities_block, skills_block, untrained_block, weapons_table
from rules.ffg.combat_block import skill_name as skill_name
from rules.ffg.design import CONSTRUCTION
from rules.ffg.droid import STATS, Droid, explained, total
from rules.ffg.forecast import average_figures
from rules.ffg.gear import Item, items_of
from rules.ffg.pools import Pool
from rules.ffg.rulebook import ListedItem
from rules.ffg.templates import full_name
from rules.ffg.training import arms_of
from rules.ffg.traits import names_in
from rules.result import Block, Figure, Origin, Track, blocks
from rules.wording import counted, number, times

STATES = {"planned": "A plan", "built": "Built, not yet programmed", "online": "Online"}
TO_MAKE_IT = "To make it"
_STAT_RULES = {"soak": "brawn", "wounds": "chassis"}


def stat_block(droid: Droid, checks: list[Check]) -> tuple[Block, ...]:
    arms = arms_of(droid)
    return blocks(
        Block("Characteristics", "tiles", tuple(_characteristics(droid)), essential=True),
        Block("In play", "tiles", tuple(_in_play(droid)), essential=True),
        skills_block(droid),
        weapons_table(droid, arms),
        group_table(droid, arms),
        untrained_block(droid),
        Block("Talents", "notes", tuple(talents(droid)), essential=True),
        Block("Abilities", "notes", tuple(abilities(droid)), card="names"),
        Block("Gear", "notes", tuple(gear(droid)), card="names"),
        Block("Traits", "notes", tuple(traits(droid)), essential=True),
        Block("Flaws", "notes", tuple(flaws(droid)), essential=True),
        qualities_block(droid, arms),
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


def headline(droid: Droid) -> tuple[Figure, ...]:
    melee, ranged = (_stat(droid, slug, STATS[slug]) for slug in ("melee_defense", "ranged_defense"))
    formula, origin = (
        f"Melee {melee.formula}; ranged {ranged.formula}",
        _origin(droid, "melee_defense", "ranged_defense"),
    )
    defense = Figure("Defense", f"{melee.value} / {ranged.value}", formula, melee.rule, origin)
    return _stat(droid, "soak", "Soak"), _stat(droid, "wounds", "Wounds"), defense


def tracks(droid: Droid) -> tuple[Track, ...]:
    each, size = droid.stat("wounds"), droid.document.design.group_size if droid.is_minion else 1
    wounds = Track("Wounds", size * each, per_member=each if size > 1 else 0)
    return (wounds, Track("Strain", droid.strain)) if droid.strain else (wounds,)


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
        label, origin = f"{row.name} {total(parts):,}" if row.ranked else row.name, _talent_origin(slug)
        yield Figure(label, row.description, explained(parts), "talents", origin, key=slug)


def abilities(droid: Droid) -> Iterator[Figure]:
    return (Figure(row.name, row.description, rule="talents") for row in droid.book.abilities.values())


def gear(droid: Droid) -> Iterator[Figure]:
    for option, choice in droid.of_effect("implant"):
        implant = droid.book.implants[choice]
        yield Figure(implant.name, implant.description, f"From {option.name}", "implants")
    for item in items_of(droid.document, droid.book):
        yield Figure(times(item.name, item.quantity), item_words(item), rule="gear", origin=item.origin, key=item.name)
    yield from (Figure(name, "", rule="gear", origin="typed") for name in droid.document.design.gear if name.strip())


def item_words(item: Item | ListedItem | HomebrewEquipment) -> str:
    armor = [f"+{item.soak:,} soak" if item.soak else "", f"defense {item.defense:,}" if item.defense else ""]
    return "; ".join(filter(None, [*armor, item.description]))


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
        yield Figure(times(option.name, count), option.description, rule="spending", key=option.slug)


def _origin(droid: Droid, *stats: str) -> Origin:
    """That of any typed or homebrew armor in these figures, or else the chassis's."""
    usual: Origin = "rules" if droid.chassis.slug in droid.book.chassis else "house"
    return next((part.origin for slug in stats for part in droid.stats[slug] if part.origin != "rules"), usual)


def _talent_origin(slug: str) -> Origin:
    return "house" if slug.startswith("x-") else "rules"


def _stat(droid: Droid, slug: str, label: str) -> Figure:
    parts = droid.stats[slug]
    rule = "gear" if any(part.origin != "rules" for part in parts) else _STAT_RULES.get(slug, "limits")
    return Figure(label, number(droid.stat(slug)), explained(parts), rule, _origin(droid, slug))


def _characteristics(droid: Droid) -> Iterator[Figure]:
    for slug, row in droid.book.characteristics.items():
        yield Figure(row.name, number(droid.stat(slug)), explained(droid.stats[slug]), "limits", _origin(droid))


def _in_play(droid: Droid) -> Iterator[Figure]:
    for slug, label in STATS.items():
        # A card has the others in its headline.
        yield replace(_stat(droid, slug, label), on_card=slug == "silhouette")
        if slug == "wounds":
            yield from _thresholds(droid)


def _thresholds(droid: Droid) -> Iterator[Figure]:
    size, wounds = droid.document.design.group_size, droid.stat("wounds")
    if droid.strain is not None:
        why = "Equal to its wound threshold" if droid.chassis.strain is None else f"From the {full_name(droid.chassis)}"
        yield Figure("Strain threshold", number(droid.strain), why, "elimination")
    elif droid.is_minion and size > 1:
        yield Figure(f"Wounds, group of {size:,}", number(size * wounds), f"{size:,} × {wounds:,}", "minions")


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
        yield Figure("Strain suffered", f"{counted(suffered, 'point')} in all.", formula, "spending")
