"""What the solver may be asked of a drone, and the space that it searches."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.drone import engine
from rules.drone.design import Document
from rules.drone.engine.parts import parts_table, shield_rating
from rules.drone.engine.problems import all_problems
from rules.drone.engine.saga import statistics
from rules.drone.engine.saga.attacks import Attack, attacks
from rules.drone.engine.saga.skills import skill_bonuses
from rules.drone.engine.saga.slots import ability_points
from rules.drone.engine.speeds import quickened, speeds
from rules.drone.engine.weapons import weapons_table
from rules.drone.rulebook import Book
from rules.drone.saga.design import Saga
from rules.drone.search import choices, completion
from rules.drone.search import saga_choices as saga
from rules.drone.search.talents import TALENTS
from rules.schema.edits import Edit, edited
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
    Solvable,
    Space,
    joined,
    size_options,
    together,
    with_options,
)
from rules.sums import Sum

STATISTICS = {
    "reflex": Goal("Reflex Defense", "Defense"),
    "fortitude": Goal("Fortitude Defense", "Defense"),
    "will": Goal("Will Defense", "Defense"),
    "flat_footed": Goal("Flat-footed Reflex", "Defense"),
    "hit_points": Goal("Hit points", "Defense"),
    "threshold": Goal("Damage threshold", "Defense"),
}
JOBS = {"use-computer": "A slicer", "mechanics": "A mechanic", "treat-injury": "A medic", "pilot": "A pilot"}
JOBS |= {"persuasion": "A negotiator", "perception": "A lookout", "stealth": "A spy", "flying": "A flyer"}
PLAYER_SIZES = ("small", "medium")


def goals(document: Document, book: Book) -> dict[str, Goal]:
    """Return the figures that a user may ask the solver for, by their path in the totals."""
    moves = {**{slug: row.name for slug, row in book.locomotion.items()}, "climb": "Climbing"}
    moves |= {"burrow": "Burrowing", "swim": "Swimming"}
    return {
        **{
            f"speeds.{slug}": Goal(f"{name} speed", "Speed", "squares", JOBS.get(slug, ""))
            for slug, name in moves.items()
        },
        **{f"skills.{slug}": Goal(row.name, "Skills", "+", JOBS.get(slug, "")) for slug, row in book.skills.items()},
        **{
            f"attacks.{index}.bonus": Goal(f"Attack: {attack.name}", "Attack", "+")
            for index, attack in enumerate(_attacks(_with_character(document), book))
            if attack.roll and attack.plain
        },
        **STATISTICS,
        "shield_rating": Goal("Shield rating", "Defense"),
        choices.CARRYING: Goal("Carrying", "Body", "kg", "A hauler"),
        **{f"abilities.{slug}": Goal(row.name, "Scores") for slug, row in book.abilities.items()},
        # Any droid may have to roll these, so they stand in the totals by themselves as well.
        **{slug: Goal(book.skills[slug].name, "", "+") for slug in ("initiative", "perception", "endurance")},
    }


def locks(document: Document, book: Book) -> dict[str, tuple[str, ...]]:
    """Return what a user may tell the solver to leave alone: each label, with the paths that it covers."""
    design, parts, rows = document.design, parts_table(document.house_rules, book), choices.rows_by_name(document, book)
    offered: dict[str, tuple[str, ...]] = {"Size": ("design.size",), "All its systems": ("design.locomotion",)}
    for index, row in enumerate(design.locomotion[: book.constants.most_systems]):
        offered.setdefault(f"A {row.type} system", (f"design.locomotion.{index}.type",))
    offered |= {row.name: (f"design.{row.flag}",) for row in book.drives.values() if getattr(design, row.flag)}
    if design.saga:
        offered |= {"Scores": ("design.saga.abilities",), "Trained skills": (saga.TRAINED,), "Feats": (saga.FEATS,)}
        offered["Talents"] = (TALENTS,)
    offered["All its parts and weapons"] = tuple(f"design.{field}" for fields in rows.values() for field in fields)
    for name, fields in list(rows.items())[:MOST_REMOVABLE]:
        label = parts[name].name if name in parts else name.partition(":")[2]
        offered[label] = (*offered.get(label, ()), *(f"design.{field}" for field in fields))
    return {name: paths for name, paths in offered.items() if paths}


def avoidable(book: Book) -> Iterator[str]:
    """Yield the key of each locomotion type, option and part that a user may tell the solver not to use."""
    yield from (f"locomotion:{slug}" for slug in book.locomotion)
    yield from (f"option:{row.flag}" for row in (*book.restrictions.values(), *book.add_ons.values()))
    yield from (f"parts:{slug}" for slug in (*book.armor, *book.shields, *book.hardening))


def _with_character(document: Document) -> Document:
    return document if document.design.saga else edited(document, [Edit("set", "design.saga", Saga())])


def _attacks(document: Document, book: Book) -> list[Attack]:
    return attacks(saga.character(document, book), weapons_table(document.house_rules, book))


def _needs_character(brief: Brief) -> bool:
    return any(not path.startswith("speeds.") for path in brief.wishes.asked)


def read_systems(brief: Brief, document: Document) -> Reading:
    """Measure only a candidate's price and speeds, which are all that a system's options change."""
    book = brief.book
    figures = [_figure(document, path, book) if path.startswith("speeds.") else 0 for path in brief.wishes.asked]
    return Reading((engine.price_with_refunds(document, book), 0), figures)


def read(brief: Brief, points: int, document: Document) -> Reading:
    """Measure a candidate: its price, the figures that were asked for, and its spare ability points."""
    book = brief.book
    spent = ability_points(saga.character(document, book)) if document.design.saga else None
    figures = [_figure(document, path, book) for path in brief.wishes.asked]
    return Reading((engine.price_with_refunds(document, book), 0), figures, points - (spent or 0))


def space(brief: Brief) -> Space:
    """Return the space to search. Scores are free, so they are held to a player's points or those now spent."""
    spent = ability_points(saga.character(_with_character(brief.document), brief.book))
    points = max(spent or 0, brief.book.saga_constants.ability_points)
    return Space(frames(brief), partial(read, brief, points), partial(completion.finish, brief))


def has_arms(document: Document, book: Book) -> bool:
    return any(row.item in book.appendages for row in document.design.parts)


def _figure(document: Document, path: str, book: Book) -> Number:
    """Work out the one figure at this path of the totals, without evaluating the whole design."""
    design, (group, _, slug) = document.design, path.partition(".")
    if group == "speeds":
        bonuses = saga.character(document, book).bonuses("speed") if design.saga else []
        moves = quickened(speeds(design, book.sizes[design.size], book), bonuses)
        return next((each.squares for each in moves if each.kind == slug), 0)
    droid = saga.character(document, book)
    if group == "attacks":
        roll = _attacks(document, book)[int(slug.partition(".")[0])].roll
        return roll.bonus.value if roll else 0
    if group == "abilities":
        return droid.abilities[slug].value
    if path == choices.CARRYING:
        return statistics.loads(droid)[slug][0]
    if path == "shield_rating":
        return shield_rating(design, book)
    figure: Sum = getattr(statistics, path)(droid) if path in STATISTICS else skill_bonuses(droid)[slug or path]
    return figure.value


def frames(brief: Brief) -> Iterator[SearchFrame]:
    """Yield the choices to search for each pairing of a size and a set of locomotion systems."""
    design, book, wishes = brief.document.design, brief.book, brief.wishes
    is_new_character = _needs_character(brief) and not design.saga
    opening = brief.setting("design.saga", Saga()) if is_new_character else AS_IT_IS
    document = with_options(brief.document, [opening])
    places = [int(path.split(".")[1]) for path in wishes.asked if path.startswith("attacks.")]
    names = [_attacks(document, book)[place].name for place in places]
    training = TrainingChoices(brief, document, places) if document.design.saga else None
    layouts, quickly = list(choices.layouts(brief)), partial(read_systems, brief)
    for size, resized in sorted(size_options(design, book.sizes), key=lambda each: each[1].steps):
        if wishes.playable and size.slug not in (design.size, *PLAYER_SIZES):
            continue
        sized = with_options(document, [resized])
        # The smallest drones have no unarmed attack, which moves the others up the list.
        if places and [each.name for at in places for each in _attacks(sized, book)[at : at + 1]] != names:
            continue
        rest, rules = _fittings(brief, sized, training, is_armed=bool(places))
        for systems, layout in layouts:
            moving = [replace(each, read=quickly) for each in choices.system_choices(brief, systems, size)]
            # What Str can carry depends on the legs.
            own = (*rest[:-1], replace(rest[-1])) if choices.CARRYING in wishes.asked else rest
            ordered = (*(training.choices if training else ()), *moving, *own)
            yield SearchFrame(joined(opening, resized, layout), ordered, rules, ("size", "locomotion", "saga.classes"))


class TrainingChoices:
    """The choices of a character that are the same at every size."""

    def __init__(self, brief: Brief, document: Document, places: list[int]) -> None:
        self.droid = droid = saga.character(document, brief.book)
        rolls = (_attacks(document, brief.book)[place].roll for place in places)
        helpful = saga.helpful_feats(brief, [roll.profile.group for roll in rolls if roll])
        self.skills = tuple(saga.new_training(brief, droid))
        self.intellect = self.scores(brief)["int"]
        feats = (*saga.new_feats(droid, helpful), *saga.make_room(brief, droid, helpful))
        self.choices = (*self.skills, *feats, self.intellect)
        self.rule = Constraint(self.choices, partial(saga.training_fits, brief))

    def scores(self, brief: Brief) -> dict[str, Choice]:
        scores = saga.scores(self.droid)
        return scores if _needs_character(brief) else {slug: Choice((AS_IT_IS,)) for slug in scores}


def _fittings(
    brief: Brief, document: Document, training: TrainingChoices | None, *, is_armed: bool
) -> tuple[tuple[Choice, ...], tuple[Constraint, ...]]:
    """Return the choices of parts and of the character at one size, and their rules. The choice of Str comes last."""
    book, wishes, fittings = brief.book, brief.wishes, choices.Fittings(brief, document)
    asked, skills = set(wishes.asked), saga.asked_skills(brief)
    is_dodging = not asked.isdisjoint(("reflex", "flat_footed"))
    armor = fittings.one_of(list(book.armor), adds=is_dodging)
    heuristic = [each.part for each in book.processors.values() if each.improvises]
    processor = fittings.one_of(heuristic, adds=bool(skills))
    sensors = [slug for slug, row in book.accessories.items() if row.perception]
    parts = [
        fittings.one_of(list(book.shields), adds="shield_rating" in asked),
        fittings.one_of(list(book.hardening), adds=not asked.isdisjoint(("hit_points", "threshold"))),
        *(fittings.one_of([slug], adds="perception" in skills) for slug in sensors),
        processor,
    ]
    keeps_its_limbs = has_arms(document, book) or is_armed or brief.is_locked("design.parts")
    if wishes.playable and not (keeps_its_limbs or "parts:hand" in brief.bans):
        parts.append(Choice((choices.add_part("hand", choices.PLAYABLE_HANDS),)))
    staying = {each.part for each in book.processors.values()}
    staying |= set(book.appendages if wishes.playable or is_armed else ())
    weapons = [name for name in fittings.rows if name.startswith("weapon:")]
    staying |= set(weapons if is_armed else ())
    rest = fittings.rest(staying)
    if training is None:
        return (armor, *parts, *rest.values()), ()
    scores = training.scores(brief)
    dex, strength = scores["dex"], scores["str"]
    # Armor caps Dex to Reflex, and Weapon Finesse takes the better of Str and Dex.
    body = [together(dex, armor)] if is_dodging else [armor, dex]
    if is_armed and training.droid.has("weapon-finesse"):
        body, strength = body[:-1], together(body[-1], strength)
    rules = [training.rule, Constraint((*training.skills, processor), partial(saga.can_use_skills, brief))]
    if any("part" in each.needs for each, _ in training.droid.classes):
        rules.append(Constraint((processor,), partial(_keeps_its_classes, brief)))
    for name in weapons:
        among = (processor, *([rest[name]] if name in rest else []), *(training.choices if is_armed else ()))
        rules.append(Constraint(among, partial(_can_use_weapon, brief, name.partition(":")[2])))
    return (*body, *parts, *rest.values(), scores["wis"], scores["cha"], strength), tuple(rules)


def _keeps_its_classes(brief: Brief, document: Document) -> bool:
    return brief.accepts(each for each in all_problems(document, brief.book) if each.key.startswith("class-needs:"))


def _can_use_weapon(brief: Brief, name: str, document: Document) -> bool:
    return brief.accepts(each for each in all_problems(document, brief.book) if each.key == f"unusable:{name}")


SOLVABLE = Solvable(
    goals,
    locks,
    avoidable,
    space,
    has_arms,
    scope=(
        "It tries every size; its own systems, those that you name, or any one other, at every speed, restricted or "
        "not; the drives, add-ons, armor, shield, hardening, sensors, training and feats that help; scores within a "
        "player’s points; and doing without add-ons, drives or its twelve dearest parts. Levels are free, so it leaves "
        "classes, levels and degree alone. A drone with no character gets the plainest one if you ask for its figures."
    ),
    playable="Small, Medium or as it is, with hands if it has no arms, no new restriction, and a speed of 4 or more.",
)
