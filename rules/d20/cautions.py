"""What a GM should look at twice before a player takes this droid."""

import re
from collections.abc import Iterator

from rules.d20.design import STATIONARY, ClassBonuses
from rules.d20.feats import plain
from rules.d20.rulebook import Book
from rules.d20.service import Droid
from rules.d20.skill_points import most_ranks
from rules.d20.skills import all_skills
from rules.edits import Edit
from rules.result import Problem, fix
from rules.wording import counted, listed, signed


def cautions(droid: Droid) -> Iterator[Problem]:
    design, book = droid.document.design, droid.book
    for slug, count in design.levels.items():
        kind = book.levels[slug]
        if count > kind.most_for_players:
            message = f"Over {kind.most_for_players} {kind.name} levels is a lot for a new player's droid. Ask the GM."
            yield Problem(f"caution:{slug}", "warning", f"{slug}_levels", message, "players")
    if not book.sizes[design.size].suits_players:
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
    yield from _force(droid)
    yield from _left_by_a_wipe(droid)
    if design.class_levels:
        yield from _logged_levels(droid)


def _force(droid: Droid) -> Iterator[Problem]:
    typed = [(f"classes.{index}", name) for index, name in enumerate(droid.document.design.classes)]
    for place, source in droid.placed_training:
        typed += [(f"{place}feats.{index}", name) for index, name in enumerate(source.feats)]
    for field, name in typed:
        if _is_of_the_force(name, droid.book):
            message = f"“{name}” belongs to the Force, and a droid can have no Force class, feat or skill."
            mend = fix("Remove it", Edit("remove", f"design.{field}"))
            yield Problem(f"force:{plain(name)}", "warning", field, message, "force", mend)


def _is_of_the_force(name: str, book: Book) -> bool:
    # What stands in brackets is a feat's choice, such as Jedi lore or a force pike. A number is a level or a rank.
    words = plain(re.sub(r"(?i)\(.*|force[ -]pike|knowledge.*|\d", "", name))
    chosen = plain(name.partition("(")[2])
    return any(
        f"-{slug}-" in f"-{words}-" if term.anywhere else slug in (words, chosen)
        for slug, term in book.force_terms.items()
    )


def _left_by_a_wipe(droid: Droid) -> Iterator[Problem]:
    """Nothing says which kind of level typed text and bonuses belong to, so a wipe cannot take them."""
    if not droid.mind.wiped:
        return
    design = droid.document.design
    kept = [slug for slug, row in droid.book.classes.items() if row.kind != "hero" and design.professional_levels]
    for index, name in enumerate(design.classes):
        if plain(re.sub(r"\d", "", name)) not in kept:
            message = f"A wipe took its Hero levels, but “{name}” is still typed as a class. Remove it if it was lost."
            mend = fix("Remove it", Edit("remove", f"design.classes.{index}"))
            yield Problem("wipe:classes", "warning", f"classes.{index}", message, "memory", mend)
    if bonuses := [f"{name} {signed(bonus)}" for name, bonus in design.class_bonuses if bonus]:
        message = f"A wipe took its Hero levels, but typed bonuses still count: {listed(bonuses)}. Clear those it lost."
        mend = fix("Clear them", Edit("set", "design.class_bonuses", ClassBonuses()))
        yield Problem("wipe:bonuses", "warning", "class_bonuses", message, "memory", mend)


def _logged_levels(droid: Droid) -> Iterator[Problem]:
    every, gains = droid.book.constants.ability_every, droid.mind.gains
    for field, gain in zip(droid.mind.gain_fields, gains, strict=False):
        if gain.class_slug is None:
            message = "This level names no class, so it adds no attack, saves or skill points."
            yield Problem("log:level:no-class", "note", f"{field}.class", message, "classes")
    due = droid.level // every - (droid.level - len(gains)) // every
    taken = sum(gain.ability is not None for gain in gains)
    if taken != due:
        message = f"Its logged levels give {counted(due, 'ability increase')}, and it has taken {taken:,}."
        yield Problem(
            "log:abilities", "warning" if taken > due else "note", "service_log", message, "ability-increases"
        )
