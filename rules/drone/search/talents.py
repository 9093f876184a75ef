"""Fills a droid's empty talent slots with talents that suit its role."""

from collections.abc import Container

from rules.drone.design import Document
from rules.drone.engine.saga.character import Character
from rules.drone.engine.saga.options import Option, talent_options
from rules.drone.engine.saga.slots import open_slots
from rules.drone.rulebook import Book
from rules.drone.saga.design import TalentRow
from rules.generator.roles import Role
from rules.schema.edits import Edit, edited

TALENTS = "design.saga.picked_talents"


def with_talents(document: Document, book: Book, role: Role, bans: Container[str]) -> Document:
    """Add talents whose needs are met: the role's in its order, then others in the table's."""
    droid = Character.of(document, book)
    rank = {slug: place for place, slug in enumerate(role.training["talents"])}
    # A droid past the highest level is in error, and gets no more than a legal one could.
    for _ in range(min(open_slots(droid)["talents"], book.saga_constants.most_levels)):
        options = [each for each in talent_options(droid) if _is_useful(droid, each, book, bans)]
        if not options:
            break
        best = min(options, key=lambda each: rank.get(each.slug, len(rank)))
        document = edited(document, [Edit("append", TALENTS, TalentRow(talent=best.slug, choice=best.choice))])
        droid = Character.of(document, book)
    return document


def _is_useful(droid: Character, option: Option, book: Book, bans: Container[str]) -> bool:
    """Return whether this is a new, listed talent that it may take, and for a weapon or armor that it has."""
    if option.unmet or option.slug not in book.talents or f"talents:{option.slug}" in bans:
        return False
    talent = book.talents[option.slug]
    # More speed could break a campaign's limit, or make a speed that was paid for needless.
    if any(effect.to == "speed" for effect in talent.effects):
        return False
    if talent.tree == "armor-specialist" and "armored" not in droid.effects.standing:
        return False
    groups = (book.weapons.get(row.item or "", row).group for row in droid.design.weapons)
    is_new = not droid.talents[option.slug, option.choice] and not droid.has_typed(option.name)
    return is_new and (option.choice is None or option.choice in groups)
