"""The classes, feats and talents that a droid could add, each with what it still lacks for it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rules.drone.engine.saga.character import Character, FeatKey, feat_name, talent_name
from rules.drone.engine.saga.needs import class_needs, feat_needs, talent_needs
from rules.drone.engine.saga.slots import open_slots
from rules.drone.engine.saga.talent_slots import Seating, is_offered
from rules.drone.saga.rulebook import Pick, Talent
from rules.wording import listed


class Option(NamedTuple):
    """A class, feat or talent that the droid could add."""

    slug: str
    choice: str | None
    name: str
    description: str
    heading: str
    # What the droid lacks, in words that follow "It needs". Having no slot at all is left to `open_slots`.
    unmet: tuple[str, ...]


def class_options(droid: Character) -> list[Option]:
    """Return each class in which it could gain a level, those that it has included."""
    levels, most = {each.slug: count for each, count in droid.classes}, droid.book.saga_constants.most_prestige_levels
    options = []
    for slug, each in droid.book.classes.items():
        if not each.prestige or levels.get(slug, 0) < most:
            heading = "Homebrew" if slug.startswith("x-") else "Prestige classes" if each.prestige else "Classes"
            options.append(Option(slug, None, each.name, each.description, heading, tuple(class_needs(droid, each))))
    return options


def feat_options(droid: Character) -> list[Option]:
    """Return each feat, with each choice, that it has not taken as often as it may."""
    options = []
    for feat in droid.book.feats.values():
        heading = "Homebrew" if feat.slug.startswith("x-") else feat.name if feat.choice else "General"
        for key in _untaken(droid, feat, droid.feats):
            unmet = tuple(feat_needs(droid, key, droid.feats[key] + 1))
            options.append(Option(*key, feat_name(key, droid.book), feat.description, heading, unmet))
    return options


def talent_options(droid: Character) -> list[Option]:
    """Return each talent, with each choice, that it has not taken as often as it may."""
    book, seating, has_a_slot, options = droid.book, Seating(droid), open_slots(droid)["talents"] > 0, []
    for talent in book.talents.values():
        heading = book.trees[talent.tree].name if talent.tree else "Homebrew"
        fits = seating.has_room(talent) if has_a_slot else is_offered(droid, talent)
        slot = () if fits else (slot_needed(droid, talent),)
        for key in _untaken(droid, talent, droid.talents):
            unmet = (*slot, *talent_needs(droid, key))
            options.append(Option(*key, talent_name(key, book), talent.description, heading, unmet))
    return options


def slot_needed(droid: Character, talent: Talent) -> str:
    """Return the kind of slot that a listed talent needs, in words that follow "It needs"."""
    tree = droid.book.trees[talent.tree]
    if tree.degree:
        return f"a {tree.name}"
    classes = (each.name for each in droid.book.classes.values() if tree.slug in each.trees and each.slug[:2] != "x-")
    return f"a free talent slot of {listed(classes, 'or')}"


def _untaken(droid: Character, pick: Pick, taken: Counter[FeatKey]) -> Iterator[FeatKey]:
    for choice in droid.book.choices_for(pick) or (None,):
        if pick.most is None or taken[pick.slug, choice] < pick.most:
            yield pick.slug, choice
