"""Gives a generated droid the challenge level that was asked for."""

from dataclasses import replace

from rules.drone.rulebook import Book
from rules.generator.levels import Levels, with_level_options
from rules.generator.roles import Part, Role


def span(book: Book) -> range:
    return range(book.saga_constants.most_levels + 1)


def role_at(role: Role, challenge: int, book: Book) -> Role | None:
    """Return the role with as many levels of each of its classes as make this challenge level."""
    by_class = {option["saga"]["classes"][0]["class"]: option for option in role.kits[0].options}
    options = [
        _with_levels(option, slug, levels)
        for slug, option in by_class.items()
        for levels in _levels_for(challenge, book.classes[slug].heroic, book)
    ]
    return with_level_options(replace(role, training={**role.training, "raises_abilities": True}), options)


def _levels_for(challenge: int, is_heroic: bool, book: Book) -> list[int]:
    """Return the numbers of levels in one class that give this challenge level."""
    each = 1 if is_heroic else book.saga_constants.nonheroic_levels_per_challenge
    return [levels for levels in span(book) if levels and levels // each == challenge]


def _with_levels(option: Part, slug: str, levels: int) -> Part:
    return option | {"saga": option["saga"] | {"classes": [{"class": slug, "levels": levels}]}}


LEVELS = Levels("Challenge level", span, role_at)
