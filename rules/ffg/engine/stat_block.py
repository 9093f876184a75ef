"""The droid as an adversary's stat block, and what building it took."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.ffg.crafting.attempts import Check, build_status
from rules.ffg.crafting.pools import Pool
from rules.ffg.crafting.templates import full_name
from rules.ffg.crafting.traits import names_in
from rules.ffg.design import CONSTRUCTION, HomebrewEquipment
from rules.ffg.engine.build_log import log_entry
from rules.ffg.engine.combat_block import group_table, qualities_block, skills_block, untrained_block, weapons_table
from rules.ffg.engine.cybernetics import bought_implants, fitting_formula, fittings, origin_of
from rules.ffg.engine.droid import STATS, Droid
from rules.ffg.engine.forecast import average_figures
from rules.ffg.engine.gear import GearItem, items_of
from rules.ffg.engine.ready_made import READY_MADE
from rules.ffg.engine.skill_pools import weapon_profiles
from rules.ffg.rulebook import ListedItem
from rules.result import Block, Figure, Origin, Track, blocks
from rules.sums import add_up, as_arithmetic
from rules.wording import counted, number, times

STATES = {"planned": "A plan", "built": "Built, not yet programmed", "online": "Online"}
TO_MAKE_IT = "To make it"
FITTINGS = "Fitting cybernetics"
_STAT_RULES = {
    "soak": "brawn",
    "wounds": "wounds",
    "melee_defense": "defense",
    "ranged_defense": "defense",
    "silhouette": "silhouette",
}


def stat_block(droid: Droid, checks: list[Check]) -> tuple[Block, ...]:
    weapons = weapon_profiles(droid)
    making = (*_build_figures(droid), *average_figures(checks, droid.document)) if checks else ()
    return blocks(
        Block("Characteristics", "tiles", tuple(_characteristics(droid)), essential=True),
        Block("In play", "tiles", tuple(_play_figures(droid)), essential=True),
        skills_block(droid),
        weapons_table(droid, weapons),
        group_table(droid, weapons),
        untrained_block(droid),
        Block("Talents", "notes", tuple(_talent_figures(droid)), essential=True),
        Block("Abilities", "notes", tuple(_ability_figures(droid)), card="names"),
        Block("Gear", "notes", tuple(_gear_figures(droid)), card="names"),
        Block("Traits", "notes", tuple(_trait_figures(droid)), essential=True),
        Block("Flaws", "notes", tuple(_counted_options(droid, "flaw", "secret")), essential=True),
        qualities_block(droid, weapons),
        Block(TO_MAKE_IT, "rows", making, in_play=False),
        Block(FITTINGS, "rows", tuple(_fitting_figures(droid)), in_play=False),
        Block("Build log", "notes", tuple(map(log_entry, checks)), in_play=False),
        Block("For the crafter", "notes", tuple(_crafter_figures(droid, checks)), in_play=False),
    )


def summary(droid: Droid, checks: list[Check]) -> str:
    if droid.document.design.profile:
        return f"Ready-made {droid.type}"
    parts = " with ".join(full_name(template) for template in (droid.chassis, droid.directive) if template)
    copy = ", a Doppelganger's copy" if droid.document.design.is_copy else ""
    state = STATES[build_status(checks)]
    if build_status(checks) == "built" and droid.directive:
        state = "Built, but its programming is a plan"
    return f"{state}: {droid.type}, {parts}{copy}"


def headline(droid: Droid) -> tuple[Figure, ...]:
    """Return the figures that lead a sheet or card: soak, wounds and defense."""
    melee, ranged = (_stat_figure(droid, slug, STATS[slug]) for slug in ("melee_defense", "ranged_defense"))
    formula = f"Melee {melee.formula}; ranged {ranged.formula}"
    origin = _origin(droid, "melee_defense", "ranged_defense")
    defense = Figure("Defense", f"{melee.value} / {ranged.value}", formula, melee.rule, origin)
    return _stat_figure(droid, "soak", "Soak"), _stat_figure(droid, "wounds", "Wounds"), defense


def tracks(droid: Droid) -> tuple[Track, ...]:
    """Return the rows of boxes to tick on paper: wounds, and any strain."""
    each, size = droid.stat("wounds"), droid.document.design.group_size if droid.is_minion else 1
    wounds = Track("Wounds", size * each, per_member=each if size > 1 else 0)
    return (wounds, Track("Strain", droid.strain)) if droid.strain else (wounds,)


def rarity(droid: Droid) -> Figure:
    chassis = droid.chassis
    value = f"{chassis.rarity:,}{' (restricted)' if chassis.restricted else ''}"
    return Figure("Rarity", value, f"From the {full_name(chassis)}", "materials", _origin(droid))


def materials_check(droid: Droid) -> Figure:
    """Return the check that it takes to find the chassis's materials."""
    chassis, book = droid.chassis, droid.book
    divisor = book.constants.rarity_divisor
    dice, skill = chassis.rarity // divisor, "Streetwise" if chassis.restricted else "Negotiation"
    formula = f"Rarity {chassis.rarity:,} ÷ {divisor}, rounded down{'; restricted' if chassis.restricted else ''}"
    value = f"{book.difficulty_name(dice)} {skill}"
    return Figure("To find materials", value, formula, "materials", icons=Pool(difficulty=dice).icons)


def _talent_figures(droid: Droid) -> Iterator[Figure]:
    for slug, terms in sorted(droid.talents.items()):
        row = droid.book.talents[slug]
        label = f"{row.name} {add_up(terms):,}" if row.ranked else row.name
        origin: Origin = "house" if slug.startswith("x-") else "rules"
        origin = "typed" if terms[0].origin == "typed" else origin
        yield Figure(label, row.description, as_arithmetic(terms), "talents", origin, key=slug)


def _ability_figures(droid: Droid) -> Iterator[Figure]:
    profile = droid.document.design.profile
    yield from (Figure(row.name, row.description, rule="talents") for row in droid.book.abilities.values())
    for row in profile.abilities if profile else ():
        yield Figure(row.name, row.description, rule="talents", origin="typed")


def _gear_figures(droid: Droid) -> Iterator[Figure]:
    """Yield its implants, its priced gear, and then the gear that is only named."""
    free = {choice: f"From {option.name}" for option, choice in droid.options_with_effect("implant")}
    for row in droid.implants:
        yield Figure(row.name, row.description, free.get(row.slug, "Bought"), "implants", origin_of(row, droid.book))
    for item in items_of(droid.document, droid.book):
        yield Figure(times(item.name, item.quantity), item_words(item), rule="gear", origin=item.origin, key=item.name)
    yield from (Figure(name, "", rule="gear", origin="typed") for name in droid.document.design.gear if name.strip())


def _fitting_figures(droid: Droid) -> Iterator[Figure]:
    rows, book = droid.document.design.cybernetics, droid.book
    for row, implant, fitting in zip(rows, bought_implants(droid.document, book), fittings(droid), strict=True):
        check = "At a shop" if fitting.difficulty is None else f"{book.difficulty_name(fitting.difficulty)} Mechanics"
        value, icons = f"{check}, {counted(fitting.hours, 'hour')}", Pool(difficulty=fitting.difficulty or 0).icons
        yield Figure(implant.name, value, fitting_formula(droid, row), "fitting", icons=icons)


def item_words(item: GearItem | ListedItem | HomebrewEquipment) -> str:
    armor = [f"+{item.soak:,} soak" if item.soak else "", f"defense {item.defense:,}" if item.defense else ""]
    return "; ".join(filter(None, [*armor, item.description]))


def _trait_figures(droid: Droid) -> Iterator[Figure]:
    for option, choice in droid.options_with_effect("trait"):
        for name in names_in(choice) or [f"A {option.target} trait, not yet named"]:
            row = droid.book.named_traits.get(name.casefold())
            text = row.description if row else f"{option.target.capitalize()}." if choice else ""
            yield Figure(row.name if row else name, text, f"From {option.name}", "traits")


def _counted_options(droid: Droid, *effects: str) -> Iterator[Figure]:
    """Yield each option bought that has one of these effects, with how many times it was bought."""
    for option, count in Counter(option for option, _ in droid.options_with_effect(*effects)).items():
        yield Figure(times(option.name, count), option.description, rule="spending", key=option.slug)


def _origin(droid: Droid, *stats: str) -> Origin:
    """Return the origin of any typed or homebrew armor in these figures, or else the chassis's."""
    usual: Origin = "rules" if droid.chassis.slug in droid.book.chassis else "house"
    return next((term.origin for slug in stats for term in droid.stats[slug] if term.origin != "rules"), usual)


def _stat_figure(droid: Droid, slug: str, label: str) -> Figure:
    terms = droid.stats[slug]
    rule = "gear" if any(term.origin != "rules" for term in terms) else _STAT_RULES[slug]
    rule = READY_MADE if droid.document.design.profile else rule
    return Figure(label, number(droid.stat(slug)), as_arithmetic(terms), rule, _origin(droid, slug))


def _characteristics(droid: Droid) -> Iterator[Figure]:
    rule = READY_MADE if droid.document.design.profile else "characteristics"
    for slug, row in droid.book.characteristics.items():
        formula = as_arithmetic(droid.stats[slug])
        yield Figure(row.name, number(droid.stat(slug)), formula, rule, _origin(droid, slug))


def _play_figures(droid: Droid) -> Iterator[Figure]:
    for slug, label in STATS.items():
        # A card has the others in its headline.
        yield replace(_stat_figure(droid, slug, label), on_card=slug == "silhouette")
        if slug == "wounds":
            yield from _thresholds(droid)


def _thresholds(droid: Droid) -> Iterator[Figure]:
    """Yield a nemesis's strain threshold, or a minion group's wounds."""
    size, wounds = droid.document.design.group_size, droid.stat("wounds")
    if droid.strain is not None and droid.document.design.profile:
        why = "Equal to its wound threshold" if droid.chassis.strain is None else "From its profile"
        yield Figure("Strain threshold", number(droid.strain), why, READY_MADE, "typed")
    elif droid.strain is not None:
        why = "Equal to its wound threshold" if droid.chassis.strain is None else f"From the {full_name(droid.chassis)}"
        yield Figure("Strain threshold", number(droid.strain), why, "elimination")
    elif droid.is_minion and size > 1:
        # Saved sheets know this figure by that key, so a diff against them finds no change.
        label, key = f"Group wounds ({size:,} minions)", f"Wounds, group of {size:,}"
        yield Figure(label, number(size * wounds), f"{size:,} × {wounds:,}", "minions", key=key)


def _build_figures(droid: Droid) -> Iterator[Figure]:
    size = droid.document.design.group_size
    yield rarity(droid)
    yield materials_check(droid)
    if droid.copies > 1:
        group = "; the size of the group changes no price" if size > 1 else ""
        formula = f"1 + {droid.copies - 1:,} (Doppelganger){group}"
        yield Figure("Droids built", number(droid.copies), formula, "doppelganger")
    elif droid.is_minion and size > 1:
        yield Figure("Droids built", "1", f"The price is for one droid, not for the group of {size:,}", "minions")


def _crafter_figures(droid: Droid, checks: list[Check]) -> Iterator[Figure]:
    """Yield what the build gave the crafter, and the strain that it cost them."""
    yield from _counted_options(droid, "schematic", "pattern", "tools")
    exhausted = sum(check.gained("strain") for check in checks if check.step == CONSTRUCTION)
    traded = sum(check.traded for check in checks)
    strain = {"Exhausting Effort": exhausted, "Eye for Detail": traded * droid.book.constants.strain_a_trade}
    if suffered := sum(strain.values()):
        formula = " + ".join(f"{amount:,} ({source})" for source, amount in strain.items() if amount)
        yield Figure("Strain suffered", f"{counted(suffered, 'point')} in all.", formula, "spending")
