"""What a GM should look at twice before a player takes this droid."""

import re
from collections.abc import Iterator

from rules.d20.design import STATIONARY, Speciality
from rules.d20.engine.droid import Droid
from rules.d20.engine.training.allowances import ability_increases
from rules.d20.engine.training.feats import as_slug, speciality_title
from rules.d20.engine.training.skill_points import most_ranks
from rules.d20.engine.training.skills import all_skills
from rules.d20.rulebook import Book
from rules.result import Problem, fix
from rules.schema.edits import Edit, part_at
from rules.wording import counted


def cautions(droid: Droid) -> Iterator[Problem]:
    """Yield the warnings and notes about what is legal, but unusual in a player's droid."""
    design, book = droid.design, droid.book
    for slug, count in design.levels.items():
        kind = book.levels[slug]
        if count > kind.most_for_players:
            message = f"Over {kind.most_for_players} {kind.name} levels is a lot for a new player's droid. Ask the GM."
            yield Problem(f"caution:{slug}", "warning", f"{slug}_levels", message, "players")
    if not droid.size.suits_players:
        playable = [size.name for size in book.sizes.values() if size.suits_players]
        message = f"A player's droid is usually from {playable[0]} to {playable[-1]}. Ask the GM."
        yield Problem("caution:size", "warning", "size", message, "players")
    if droid.movement == STATIONARY:
        message = "A droid that cannot move makes a poor player character. Ask the GM."
        yield Problem("caution:stationary", "warning", "movement", message, "players")
    most = most_ranks(droid)
    for row in all_skills(droid):
        if row.ranks > most:
            message = f"{row.title} has {row.ranks:,} ranks; level {droid.level:,} allows {most:,}."
            yield Problem(f"ranks:{row.key}", "warning", row.field, message, "skills")
    yield from _force_warnings(droid)
    yield from _ranks_without_speciality(droid)
    if design.class_levels:
        yield from _logged_level_problems(droid)


def _force_warnings(droid: Droid) -> Iterator[Problem]:
    for field, name in (droid.typed_classes | droid.typed_feats).items():
        if _is_of_the_force(name, droid.book):
            message = f"“{name}” belongs to the Force, and a droid can have no Force class, feat or skill."
            mend = fix("Remove it", Edit("remove", f"design.{field}"))
            yield Problem(f"force:{as_slug(name)}", "warning", field, message, "force", mend)


def _is_of_the_force(name: str, book: Book) -> bool:
    # What stands in brackets is a feat's choice, such as Jedi lore or a force pike. A number is a level or a rank.
    words = as_slug(re.sub(r"(?i)\(.*|force[ -]pike|knowledge.*|\d", "", name))
    chosen = as_slug(name.partition("(")[2])
    return any(
        f"-{slug}-" in f"-{words}-" if term.anywhere else slug in (words, chosen)
        for slug, term in book.force_terms.items()
    )


def _ranks_without_speciality(droid: Droid) -> Iterator[Problem]:
    """Yield a note for a logged level's ranks in a skill such as Knowledge, which add to no speciality."""
    design = droid.design
    named = {row.skill: row for row in reversed(design.all_specialities)}
    for field in droid.mind.gains:
        for slug, ranks in part_at(design, field).skills.items():
            if ranks and slug in named and not design.skills.get(slug):
                row, path = Speciality(skill=slug, name=named[slug].name, ranks=ranks), f"design.{field}"
                edits = Edit("remove", f"{path}.skills.{slug}"), Edit("append", f"{path}.specialities", row)
                mend = fix(f"Give them to {speciality_title(row, droid.book)}", *edits)
                name = droid.book.skills[slug].name
                message = f"This level’s ranks in {name} name no speciality, so they add to none."
                yield Problem(f"log:level:speciality:{slug}", "note", f"{field}.skills.{slug}", message, "skills", mend)


def _logged_level_problems(droid: Droid) -> Iterator[Problem]:
    """Yield the problems of logged levels that name no class, or take the wrong number of ability increases."""
    for field, gain in droid.mind.gains.items():
        if gain.class_slug is None:
            message = "This level names no class, so it adds no attack, saves or skill points."
            yield Problem("log:level:no-class", "note", f"{field}.class", message, "classes")
    yield from increase_problems(droid, "log:abilities")


def increase_problems(droid: Droid, key: str) -> Iterator[Problem]:
    """Yield a warning if its logged levels took too many ability increases, or a note if too few."""
    due = ability_increases(droid.level, len(droid.mind.gains), droid.book)
    taken = sum(gain.ability is not None for gain in droid.mind.gains.values())
    if taken != due:
        message = f"Its logged levels give {counted(due, 'ability increase')}, and it has taken {taken:,}."
        yield Problem(key, "warning" if taken > due else "note", "service_log", message, "ability-increases")
