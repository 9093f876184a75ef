"""Level up: it logs a level, and then offers only what the droid's levels have left to choose."""

from collections.abc import Iterator
from typing import Any

from droidforge.builder.d20.feats import feat_options
from droidforge.builder.d20.follow_ups import starting_feat_fixes
from droidforge.builder.d20.training import class_note
from droidforge.builder.form.offers import UNNAMED, Offer
from droidforge.builder.form.pickers import PickerOption
from rules.d20.design import Document, Level, Speciality
from rules.d20.engine.droid import Droid
from rules.d20.engine.service_log import droid_now
from rules.d20.engine.training.choices_left import levels_owed_an_increase
from rules.d20.engine.training.feats import speciality_key
from rules.d20.engine.training.skill_points import class_skills, most_ranks, rank_cost, skill_points
from rules.d20.engine.training.skills import all_skills
from rules.d20.rulebook import Book
from rules.result import Result
from rules.schema.declarations import members_of
from rules.schema.edits import Edit, edited, part_at
from rules.schema.validation import MalformedError
from rules.wording import counted

LOG = "design.service_log"


def level_up_context(droid: Droid, result: Result) -> dict[str, Any]:
    """Return the template variables of the Level up section."""
    owner, left = _newest_training(droid), " ".join(result.choices_left)
    points = max(result.totals["skill_points_left"] or 0, 0)
    vitality, increases = _vitality_offers(droid), _increase_offers(droid)
    return {
        "level": droid.level,
        "has_classes": bool(droid.design.class_levels),
        "next_classes": lambda: _class_options(droid),
        "vitality_offers": vitality,
        "increase_offers": increases,
        "level_offers": [(offer.label, offer.value) for offer in (*vitality, *increases)],
        "level_paths": [offer.edits[0].path.rpartition(".")[0] for offer in (*vitality[:1], *increases[:1])],
        "needs_feat": "feat" in left,
        "level_feats": lambda: feat_options(owner, droid),
        "needs_class_skill": "class skill" in left,
        "level_class_skills": lambda: _class_skill_options(droid),
        "points_label": f"Spend {counted(points, 'skill point')}" if points else "",
        "level_ranks": lambda: _rank_options(droid, points),
    }


def level_up(document: Document, book: Book, slug: str) -> Document:
    """Log a level in a class, with the starting feats of a class that is new to the droid."""
    if slug not in book.classes:
        raise MalformedError({"That class": "is not on offer"})
    droid, path = droid_now(document, book), f"{LOG}.{len(document.design.service_log)}"
    edits = [Edit("append", LOG, _level_in(slug, book))]
    if document.design.class_levels:
        had, held = [*droid.career.levels], [part_at(document.design, each.field) for each in droid.feats.held]
        edits += [edit for each in starting_feat_fixes(path, (), had, [*had, slug], book, held) for edit in each.edits]
    return edited(document, edits)


def add_rank(document: Document, book: Book, key: str) -> Document:
    """Add a rank in a skill or a speciality to the newest level."""
    droid = droid_now(document, book)
    skills = all_skills(droid)
    row = next((row for row in skills if row.key == key), None)
    if row is None:
        raise MalformedError({"That skill": "is not on offer"})
    cost, points = rank_cost(row, class_skills(droid), book), skill_points(droid, skills)
    if row.ranks >= most_ranks(droid) // cost:
        raise MalformedError({row.title: "has all the ranks that this level allows"})
    if points and points.left < cost:
        raise MalformedError({row.title: "takes more skill points than are left"})
    owner = _newest_training(droid)
    source = part_at(document, owner)
    if not row.speciality:
        return edited(document, [Edit("set", f"{owner}.skills.{key}", source.skills.get(key, 0) + 1)])
    for index, each in enumerate(source.specialities):
        if speciality_key(each) == key:
            return edited(document, [Edit("add", f"{owner}.specialities.{index}.ranks", 1)])
    added = Speciality(skill=row.skill.slug, name=row.speciality, ranks=1)
    return edited(document, [Edit("append", f"{owner}.specialities", added)])


def _newest_training(droid: Droid) -> str:
    """Return the path of the newest logged level that it still has or, with none, of the design."""
    return next((f"design.{field}" for field in reversed(droid.mind.gains)), "design")


def _level_in(slug: str, book: Book) -> Level:
    """Return a service log entry for one level in this class."""
    return Level.model_validate({"event": "level", "kind": book.classes[slug].kind, "class": slug})


def _class_options(droid: Droid) -> Iterator[PickerOption]:
    book, held = droid.book, droid.career.levels
    for row in sorted(book.classes.values(), key=lambda row: row.slug not in held):
        is_new = row.slug not in held and (droid.design.class_levels or not droid.mind.levels[row.kind])
        obstacle = "Only a free-willed droid takes a new class." if is_new and not droid.free_willed else ""
        group = "Its classes" if row.slug in held else f"{book.levels[row.kind].name} classes"
        label, edit = f"{row.name} {held.get(row.slug, 0) + 1}", Edit("append", LOG, _level_in(row.slug, book))
        yield PickerOption(label, class_note(row), group, edit, obstacle, f"level_up {row.slug}")


def _vitality_offers(droid: Droid) -> list[Offer]:
    """Return a button for each face of the newest level's die, unless it is rolled or is the first, which is full."""
    dice = [each.of.vitality_die if each.of else 0 for each in droid.career.stretches]
    if not (droid.mind.gains and dice[-1] and any(dice[:-1])) or droid.career.stretches[-1].vitality_roll:
        return []
    path = f"{_newest_training(droid)}.vitality_roll"
    return [Offer(str(face), (Edit("set", path, face),), priced_as=()) for face in range(1, dice[-1] + 1)]


def _increase_offers(droid: Droid) -> list[Offer]:
    """Return a button for each ability that can be raised, if a level is still owed its increase."""
    return [
        Offer(
            f"{droid.book.abilities[slug].name} {droid.score(slug)} → {droid.score(slug) + 1}",
            (Edit("set", f"design.{field}.ability", slug),),
            priced_as=(),
        )
        for field in levels_owed_an_increase(droid)[:1]
        for slug in members_of(Level)["ability"].literals
    ]


def _class_skill_options(droid: Droid) -> Iterator[PickerOption]:
    own = class_skills(droid)
    for slug, skill in droid.book.skills.items():
        if slug in own.on_offer - own.slugs:
            yield PickerOption(skill.name, skill.description, "", Edit("append", "design.class_skills", slug))


def _rank_options(droid: Droid, points: int) -> Iterator[PickerOption]:
    """Yield one more rank in each skill. All keep their places as points are spent, so that quick taps land."""
    own, owner, options = class_skills(droid), _newest_training(droid), []
    for row in all_skills(droid):
        cost = rank_cost(row, own, droid.book)
        most, group = most_ranks(droid) // cost, "Class skills" if row.skill.slug in own.slugs else "Cross-class skills"
        if row.skill.has_specialities and not row.speciality:
            edit = Edit("append", f"{owner}.specialities", Speciality(skill=row.key, name=UNNAMED, ranks=1))
            options.append(PickerOption(f"{row.title} (…)", "A new speciality, for you to name.", group, edit))
            continue
        note = f"{row.ranks} of at most {counted(most, 'rank')}. "
        if row.ranks >= most:
            note += "It can have no more yet."
        else:
            note += f"One more takes {counted(cost, 'point')}{', which it lacks' if cost > points else ''}."
        edit = Edit("set", f"{owner}.skills.{row.skill.slug}", 1)
        options.append(PickerOption(row.title, note, group, edit, command=f"add_rank {row.key}"))
    yield from sorted(options, key=lambda option: option.group)
