"""What the solver may be asked of a d20 droid, and the space that it searches."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rules.d20 import engine
from rules.d20.design import STATIONARY, Document
from rules.d20.engine.capacity import capacity_problems, max_gear_kg
from rules.d20.engine.characteristics import points_price, total_points
from rules.d20.engine.combat import SAVES, combat_terms, repair_modifier
from rules.d20.engine.droid import Droid
from rules.d20.engine.equipment import FLIGHT_ENGINE, REPULSORLIFT, built_in, gear_of, homebrew_of
from rules.d20.engine.gear_problems import gear_problems, locomotion_problems
from rules.d20.engine.service_log import droid_now
from rules.d20.engine.training.skills import SkillRanks, usable_skills
from rules.d20.rulebook import Book, Size
from rules.d20.search import choices, completion, training_choices
from rules.solver.space import (
    AS_IT_IS,
    MOST_REMOVABLE,
    Brief,
    Choice,
    Constraint,
    Goal,
    Number,
    Reading,
    SearchFrame,
    SearchOption,
    Solvable,
    Space,
    joined,
    size_options,
    together,
    with_options,
)
from rules.sums import add_up

COMBAT = {
    "ranged": Goal("Ranged attack", "Attack", "+", "A gunner"),
    "melee": Goal("Melee attack", "Attack", "+"),
    "base_attack": Goal("Base attack", "Attack", "+"),
    "initiative": Goal("Initiative", "Attack", "+"),
    "defense": Goal("Defense", "Defense"),
    "wounds": Goal("Wounds", "Defense", job="A bodyguard"),
    "vitality": Goal("Vitality", "Defense"),
    "damage_reduction": Goal("Armor’s damage reduction", "Defense"),
    "shield_dr": Goal("Shield’s damage reduction", "Defense"),
    **{save: Goal(f"{save.capitalize()} save", "Defense", "+") for save in SAVES},
}
JOBS = {"computer-use": "A slicer", "repair": "A mechanic", "treat-injury": "A medic", "pilot": "A pilot"}
JOBS |= {"diplomacy": "A negotiator", "spot": "A lookout", "hide": "A spy"}
# The ability that each of these figures uses.
ABILITIES = {"ranged": "dex", "melee": "str", "initiative": "dex", "defense": "dex", "wounds": "con", **SAVES}


def goals(document: Document, book: Book) -> dict[str, Goal]:
    """Return the figures that the solver can be asked to raise, by their paths in the totals."""
    return {
        **{f"skills.{slug}": Goal(row.name, "Skills", "+", JOBS.get(slug, "")) for slug, row in book.skills.items()},
        **COMBAT,
        "speed": Goal("Speed", "Body", "m"),
        "max_gear_kg": Goal("Carrying", "Body", "kg", "A hauler"),
        "repair_modifier": Goal("Ease of repair", "Body", "+"),
        **{f"abilities.{slug}": Goal(row.name, "Scores") for slug, row in book.abilities.items()},
    }


def locks(document: Document, book: Book) -> dict[str, tuple[str, ...]]:
    """Return the parts of the design that the user may keep the solver from changing: their paths, by label."""
    design, homebrew = document.design, homebrew_of(document)
    offered = {
        "Size": ("design.size",),
        "Levels": ("design.professional_levels", "design.hero_levels"),
        "Classes and levels": ("design.class_levels",) * bool(design.class_levels),
        **{row.name: (f"design.abilities.{slug}",) for slug, row in book.abilities.items()},
        "Movement": ("design.movement",),
        "Speed": ("design.speed",),
        "Hands and claws": ("design.hands", "design.claws"),
        "Heuristic processor": ("design.heuristic_processor",) * design.heuristic_processor,
        "Programming": ("design.programming",),
        "Skill ranks": ("design.skills", "design.specialities") * bool(design.skills or design.specialities),
        "Feats": tuple(f"design.chosen_feats.{index}" for index in range(len(design.chosen_feats))),
        "All its gear": tuple(f"design.{field}" for field, _ in built_in(document)),
    }
    for rows in list(choices.rows_by_name(document, book).values())[:MOST_REMOVABLE]:
        name = gear_of(rows[0][1], document, book, homebrew).name
        offered[name] = (*offered.get(name, ()), *(f"design.{field}" for field, _ in rows))
    return {name: paths for name, paths in offered.items() if paths}


def avoidable(book: Book) -> Iterator[str]:
    """Yield the ban, such as "classes:<slug>", for each thing that the user may tell the solver not to use."""
    yield from (f"movements:{slug}" for slug in book.movements if slug != STATIONARY)
    yield from (f"classes:{slug}" for slug in book.classes)
    yield from (f"programs:{slug}" for slug in book.programs)
    yield from (f"equipment:{row.item}" for row in book.armor.values())
    useful = [slug for slug, row in book.equipment.items() if row.skill_bonuses or slug in book.shields]
    yield from (f"equipment:{slug}" for slug in useful)
    yield "option:heuristic_processor"


def read(brief: Brief, document: Document) -> Reading:
    """Measure a candidate: its price, the figures that were asked for, and its spare capacity."""
    book = brief.book
    droid, points = droid_now(document, book), total_points(document.design, book)
    without_points = engine.cost(document, book) - points_price(points, book)
    combat = combat_terms(droid) if COMBAT.keys() & brief.wishes.asked else {}
    figures = [add_up(combat[path]) if path in combat else _figure(droid, path) for path in brief.wishes.asked]
    costs = without_points + points * points_price(1, book), without_points
    return Reading(costs, figures, max_gear_kg(droid)[0] - droid.gear_kg)


def _figure(droid: Droid, path: str) -> Number:
    """Return a figure that was asked for, other than a combat total."""
    group, _, slug = path.partition(".")
    if group == "skills":
        # With a rank more, so that the engine gives the bonus of a skill that the droid cannot use as yet.
        return next(usable_skills(droid, [_skill_ranks(droid, slug, 1)])).bonus - 1
    if group == "abilities":
        return droid.score(slug)
    if group == "max_gear_kg":
        return max_gear_kg(droid)[0]
    return droid.speed if group == "speed" else repair_modifier(droid)


def _skill_ranks(droid: Droid, slug: str, more: int = 0) -> SkillRanks:
    skill = droid.book.skills[slug]
    return SkillRanks(slug, skill.name, skill, droid.ranks(slug) + more, "")


def _can_use_skills(brief: Brief, document: Document) -> bool:
    droid = droid_now(document, brief.book)
    rows = [_skill_ranks(droid, slug) for slug in training_choices.asked_skills(brief)]
    return len(list(usable_skills(droid, rows))) == len(rows)


def frames(brief: Brief) -> Iterator[SearchFrame]:
    """Yield the search's starting points, one for each allowed size, with the choices and constraints left.

    If vitality is asked for there is one for each size and Con score, since levels multiply Con's effect.
    """
    design, book, wishes = brief.document.design, brief.book, brief.wishes
    training, feats = training_choices.training(brief), tuple(training_choices.new_feats(brief))
    old_feats, old_ranks = tuple(training_choices.other_feats(brief)), training_choices.other_ranks(brief)
    processor, features = choices.heuristic_processor(brief), tuple(choices.features(brief))
    by_con: dict[str, Choice] = {}
    shared_rules: dict[tuple[object, ...], Constraint] = {}

    def rule(test: Callable[[Brief, Document], bool], *among: Choice) -> Constraint:
        """Return a Constraint that runs `test` on these choices, reusing one that an earlier frame made."""
        return shared_rules.setdefault((test, *among), Constraint(among, partial(test, brief)))

    for size, resized in sorted(size_options(design, book.sizes), key=lambda each: each[1].steps):
        if not (size.suits_players or wishes.allow_cautions or not book.sizes[design.size].suits_players):
            continue
        scores = _scores(brief, size)
        intellect = scores["int"]
        cons = scores.pop("con").options if "vitality" in wishes.asked else (AS_IT_IS,)
        body, body_rules = _body(brief, size, with_options(brief.document, [resized]), scores)
        for con in cons:
            career = by_con.setdefault(repr(con), replace(training))
            rules = (
                rule(training_choices.feats_fit, career, *old_feats, *feats),
                rule(training_choices.ranks_fit, career, old_ranks, intellect),
                rule(_can_use_skills, career, processor),
            )
            ordered = (career, *feats, *old_feats, intellect, old_ranks, *body, processor, *features)
            yield SearchFrame(joined(resized, con), ordered, (*rules, *body_rules))


def _scores(brief: Brief, size: Size) -> dict[str, Choice]:
    """Return the choice of a score for each ability, within the range that this size allows."""
    droid, asked = droid_now(brief.document, brief.book), brief.wishes.asked
    scores = {}
    for slug, (low, high) in size.score_ranges.items():
        augmented = droid.augmented_score(slug) - droid.design.abilities.score(slug)
        every = f"abilities.{slug}" in asked or (slug == "con" and "wounds" in asked) or bool(droid.mind.gains)
        scores[slug] = choices.score(brief, slug, low, high - augmented, every=every)
    return scores


def _body(
    brief: Brief, size: Size, document: Document, scores: dict[str, Choice]
) -> tuple[list[Choice], list[Constraint]]:
    """Return the choices of gear, movement, capacity and every score except Int, and their constraints.

    Choices that affect the goals come first, so that the search can drop bad branches sooner.
    """
    book, asked, skills = brief.book, brief.wishes.asked, training_choices.asked_skills(brief)
    droid, rows = droid_now(document, book), choices.rows_by_name(document, book)
    faulty = {problem.field for problem in gear_problems(droid) if not problem.key.startswith("needs:")}

    def fields_of(*names: str) -> list[str]:
        return [field for name in names for field, _ in rows.pop(name, [])]

    def protection(slugs: list[str], figure: str) -> Choice:
        """Return the choice to keep or remove its armor or shield or, if `figure` is asked for, to fit another."""
        fields = fields_of(*slugs)
        added = {slug: choices.add_item(slug) for slug in slugs if figure in asked}
        new = [each for slug, each in added.items() if _avoids(f"shield:{slug}", book, with_options(document, [each]))]
        return brief.removal(fields, faulty=not faulty.isdisjoint(fields), instead=new)

    armor = protection([row.item for row in book.armor.values()], "damage_reduction")
    shield = protection(list(book.shields), "shield_dr")
    used = {book.skills[slug].ability for slug in skills}
    used |= {ABILITIES.get(path, path.removeprefix("abilities.")) for path in asked}
    others = {slug: choice for slug, choice in scores.items() if slug != "int"}
    # Armor caps Dex to Defense.
    first = [together(others.pop("dex"), armor) if "defense" in asked else armor, shield]
    first += [others.pop(slug) for slug in list(others) if slug in used]
    first += [
        Choice((AS_IT_IS, choices.add_item(slug)))
        for slug, item in book.equipment.items()
        if item.skill_bonuses.keys() & skills and not droid.has(slug)
    ]
    gear = {}
    is_armed = not {"melee", "ranged", "base_attack"}.isdisjoint(asked)
    for place, name in enumerate(list(rows)):
        fields = fields_of(name)
        must_go = not faulty.isdisjoint(fields) or any(map(brief.is_banned, fields))
        if must_go or (place < MOST_REMOVABLE and not (is_armed and name.startswith("weapons"))):
            gear[name] = brief.removal(fields, faulty=must_go)
    moving = choices.locomotion(brief)
    lifts = [gear[name] for name in (REPULSORLIFT, FLIGHT_ENGINE) if name in gear]
    rules = [Constraint((moving, *lifts), partial(_can_move, brief))]
    for name, item in book.equipment.items():
        pair = tuple(gear[each] for each in (name, item.needs) if each in gear)
        if item.needs and pair and droid.has(name):
            rules.append(Constraint(pair, partial(_avoids, f"needs:{name}", book)))
    return [*first, moving, _capacity(brief, document), *gear.values(), *others.values()], rules


def _avoids(key: str, book: Book, document: Document) -> bool:
    """Return whether the droid's gear has no problem with this key."""
    return all(problem.key != key for problem in gear_problems(droid_now(document, book)))


def _can_move(brief: Brief, document: Document) -> bool:
    droid = droid_now(document, brief.book)
    return brief.accepts([*locomotion_problems(droid), *(each for each in droid.problems if each.rule == "refits")])


def _capacity(brief: Brief, document: Document) -> Choice:
    """Return the choice among every number of steps of extra capacity that its size allows."""
    options: list[SearchOption] = []
    while True:
        (option,) = choices.count(brief, "extra_capacity", [len(options)]).options
        problems = capacity_problems(droid_now(with_options(document, [option]), brief.book))
        if any(problem.key == "capacity:extra" for problem in problems):
            return Choice(tuple(options))
        options.append(option)


SOLVABLE = Solvable(
    goals,
    locks,
    avoidable,
    lambda brief: Space(frames(brief), partial(read, brief), partial(completion.finish, brief)),
    lambda document, book: bool(document.design.hands or document.design.claws),
    scope=(
        "It tries every size, score, movement, speed and capacity; one Professional and one Hero class at every level; "
        "full ranks in the skills that you name, in a droid with a class; the feats, sensors, armor, shield and "
        "processor that help; and doing without limbs, freedom of programming or its twelve dearest items. "
        "It leaves weapons alone when you ask for an attack, and always leaves refits and the service log."
    ),
    playable="Gives it hands if it has no arms, adds no programming, and takes no score below 8 or speed below 8 m.",
    cautions="Very small, very large, stationary or high-level droids. Each answer lists its new warnings.",
)
