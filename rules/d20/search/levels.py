"""Gives a generated droid the level that was asked for: its Professional and Hero levels together."""

from collections.abc import Iterator

from rules.d20.rulebook import Book
from rules.generator.levels import Levels, with_level_options
from rules.generator.roles import Part, Role


def span(book: Book) -> range:
    return range(1, sum(kind.most for kind in book.levels.values()) + 1)


def role_at(role: Role, level: int, book: Book) -> Role | None:
    """Return the role with its own options of this level or, if it has none, its classes at this level."""
    listed = [option for option in role.kits[0].options if _level_of(option) == level]
    return with_level_options(role, listed or list(_options_at(role, level, book)))


def _level_of(option: Part) -> int:
    return int(option["professional_levels"] + option["hero_levels"])


def _options_at(role: Role, level: int, book: Book) -> Iterator[Part]:
    """Yield the ways to share a level between the role's two classes, with the gear of its option next below."""
    options = role.kits[0].options
    # The finest option has each of the role's classes, any Hero class first.
    finest, kinds = options[-1], book.levels
    below = max((each for each in options if _level_of(each) < level), key=_level_of, default=options[0])
    most_hero = kinds["hero"].most if finest["hero_levels"] else 0
    least_hero = max(min(each["hero_levels"] for each in options), level - kinds["professional"].most)
    heroes = range(least_hero, min(most_hero, level) + 1)
    usual = [
        hero
        for hero in heroes
        if hero <= kinds["hero"].most_for_players and level - hero <= kinds["professional"].most_for_players
    ]
    for hero in usual or heroes:
        rows = [finest["class_levels"][0] | {"levels": hero}, finest["class_levels"][-1] | {"levels": level - hero}]
        classes = [row for row in rows if row["levels"]]
        yield below | {"professional_levels": level - hero, "hero_levels": hero, "class_levels": classes}


LEVELS = Levels("Level", span, role_at, frozenset({"caution:professional", "caution:hero"}))
