"""The stat block, in the order that the core book prints one."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rules.d20.design import Sensors, Weapon
from rules.d20.engine.attacks import COLUMNS
from rules.d20.engine.combat import SAVES, ability_figures, other_speeds
from rules.d20.engine.droid import Droid
from rules.d20.engine.totals import Figures
from rules.d20.engine.training.allowances import FREE_FEAT
from rules.d20.engine.training.feats import HeldFeat, as_slug
from rules.d20.engine.training.levels import free_will_threshold
from rules.d20.engine.training.skill_points import class_skills
from rules.d20.rulebook import origin_of
from rules.document import CustomItem
from rules.result import Block, Figure, Track, blocks
from rules.wording import number, times


def stat_block(figures: Figures) -> tuple[Block, ...]:
    droid = figures.droid

    def combat(*names: str) -> tuple[Figure, ...]:
        return tuple(figures.combat[name] for name in names if name in figures.combat)

    in_play = combat("initiative", "defense", "damage_reduction", "shield_dr", "speed")
    in_play += other_speeds(droid) + combat("vitality", "wounds")
    size = Figure("Size", droid.size.name, "As built", "sizes")
    weapons = tuple(attack.figure for attack in (*figures.attacks, figures.unarmed))
    return blocks(
        Block("In play", "line", in_play, essential=True),
        Block("Attack", "line", combat("base_attack", "melee", "ranged"), essential=True),
        Block("Weapons", "table", weapons, card="whole", columns=COLUMNS),
        Block("Saves", "line", combat(*SAVES), essential=True),
        Block("Standing", "line", (size, *combat("reputation", "repair_modifier")), card="whole"),
        Block("Abilities", "line", tuple(ability_figures(droid)), essential=True),
        Block("Skills", "list", tuple(row.figure for row in figures.usable), card="whole"),
        Block("Feats", "list", tuple(_feats(droid)), card="names"),
        Block("Equipment", "notes", tuple(_gear(droid)), card="names"),
        Block("Character", "notes", tuple(_character(droid))),
        Block("To make it", "tiles", figures.work.figures, essential=True, in_play=False),
        Block("Free will", "rows", tuple(_free_will(droid)), aside=True),
        Block("Service log", "notes", tuple(droid.history), aside=True),
        Block("Droid life", "notes", tuple(_facts(droid)), aside=True),
    )


def tracks(figures: Figures) -> tuple[Track, ...]:
    """Return the rows of boxes to tick on paper: vitality and wounds."""
    points = figures.combat_totals
    return tuple(Track(name.capitalize(), points[name]) for name in ("vitality", "wounds") if points[name] > 0)


def summary(droid: Droid) -> str:
    """Return the droid in one line, such as "Medium walking droid, Expert 2"."""
    size, movement = droid.size, droid.book.movements[droid.movement]
    classless = Counter[str]()
    for stretch in droid.career.stretches:
        classless[stretch.kind] += 0 if stretch.of else stretch.levels
    levels = [f"{kind.name} {classless[slug]}" for slug, kind in droid.book.levels.items() if classless[slug]]
    classes = "/".join(f"{row.name} {level}" for row, level in droid.career.classes)
    body = f"{size.name} {movement.name.lower()} droid"
    return ", ".join(filter(None, [body, classes, *levels]))


def _free_will(droid: Droid) -> Iterator[Figure]:
    """Yield whether it has free will, and the XP figures that decide it."""
    threshold, formula = free_will_threshold(droid.design, droid.book)
    earned, level, each = droid.mind.earned_xp, droid.level, droid.book.constants.programmed_xp
    if droid.remote:
        why = "A remote processor bars free will"
    else:
        verdict = "exceeds" if droid.free_willed else "does not exceed"
        why = f"{earned:,} XP, less {droid.wiring_cost:,} for hard-wiring, {verdict} {threshold:,}"
    yield Figure("Free-willed", "Yes" if droid.free_willed else "No", why, "free-will")
    yield Figure("XP to exceed", number(threshold), formula, "free-will")
    yield Figure("Earned XP", number(earned), "From the service log", "free-will")
    programmed = f"{each} × {level} × ({level} − 1); never counts toward free will"
    yield Figure("Programmed XP", number(each * level * (level - 1)), programmed, "free-will")


def _feats(droid: Droid) -> list[Figure]:
    design, typed = droid.design, droid.typed_feats.values()
    by_feat: dict[str, list[HeldFeat]] = defaultdict(list)
    for held in droid.feats.held:
        if not held.repeated:
            by_feat[held.feat.slug].append(held)
    feats = [_feat(copies) for copies in by_feat.values()]
    feats += [Figure(name, "", "As typed; it changes no number", "feats", "typed") for name in typed]
    if design.hands + design.claws >= 2 and FREE_FEAT not in map(as_slug, typed):
        feats.append(Figure(FREE_FEAT.capitalize(), "", "Free with two or more hands and claws", "appendages"))
    return sorted(feats, key=lambda figure: figure.label.casefold())


def _feat(copies: list[HeldFeat]) -> Figure:
    """Return one entry for all copies of a feat, as in "Weapon Group Proficiency (heavy, simple)"."""
    feat = copies[0].feat
    chosen = [held.title.removeprefix(f"{feat.name} (").removesuffix(")") for held in copies if held.title != feat.name]
    label = f"{feat.name} ({', '.join(chosen)})" if chosen else times(feat.name, len(copies))
    # No total holds such a bonus, so it is spelled out.
    reminder = f"({feat.description.removesuffix('.')})" if feat.situational else ""
    return Figure(label, reminder, feat.description, "feats", origin_of(feat))


def _character(droid: Droid) -> Iterator[Figure]:
    """Yield the Character block: typed classes, skill picks, languages, limbs, programming and traits."""
    design, book = droid.built, droid.book
    own = class_skills(droid).slugs if droid.mind.wiped else design.class_skills
    programs = [row.name for slug, row in book.programs.items() if slug in design.programming]
    limbs = {"Hands": design.hands, "Claws": design.claws}
    picked = [row.name for slug, row in book.skills.items() if slug in design.class_skills and slug in own]
    unspent, traits = design.unspent_skill_points, {as_slug(row.name) for row in design.traits}
    languages = [fact.description for fact in book.facts.values() if fact.applies == "language"]
    if droid.typed_classes:
        yield Figure("Classes", "; ".join(droid.typed_classes.values()), rule="classes", origin="typed")
    for label, rule, names in (
        ("Unspent skill points", "unspent", [number(unspent)] if unspent else []),
        ("Picked class skills", "skill-points", picked),
        ("Languages", "droid-life", [] if "languages" in traits else languages),
        ("Appendages", "appendages", [f"{name} × {count:,}" for name, count in limbs.items() if count]),
        ("Programming", "programming", [*programs, *(row.name for row in design.custom_programming)]),
    ):
        if names:
            yield Figure(label, "; ".join(names), rule=rule, fold="Limbs and programming")
    yield from (Figure(row.name, row.text, rule="droid-life", origin="typed") for row in design.traits)


def _gear(droid: Droid) -> Iterator[Figure]:
    """Yield each piece of gear but the weapons, with its weight and description."""
    book = droid.book
    for _, row, gear in droid.gear:
        if isinstance(row, Weapon):
            continue
        listed = (
            book.presets_by_name.get(row.name)
            if isinstance(row, CustomItem)
            else book.equipment.get(row.item) or droid.homebrew[row.item]
        )
        text = listed.description if listed else ""
        if isinstance(row, Sensors) and row.improved:
            text += f" +{book.constants.improved_bonus} on those checks."
        weight = _WEIGHTS.get(getattr(listed, "weight", "")) or f"{number(gear.kg)} kg"
        yield Figure(gear.name, f"{weight}. {text}".strip(), rule=gear.rule)


_WEIGHTS = {"unknown": "Weight unknown", "elsewhere": "Not carried"}


def _facts(droid: Droid) -> Iterator[Figure]:
    """Yield the reminders about droid life that apply to this droid."""
    design = droid.built
    applies = {
        "all": True,
        "claws": design.claws > 0,
        "heuristic": design.heuristic_processor,
        "no-heuristic": not design.heuristic_processor,
        "remote": droid.remote,
        "unspent": design.unspent_skill_points > 0,
        "free": droid.free_willed,
        "bound": not droid.free_willed,
        **{f"no-{sense}": not droid.has(f"{sense}-sensors") for sense in ("olfactory", "tactile", "taste")},
    }
    facts = (fact for fact in droid.book.facts.values() if applies.get(fact.applies))
    return (Figure(fact.name, fact.description, rule="droid-life") for fact in facts)
