"""What a GM should look at twice before a player takes this droid."""

from collections.abc import Iterator

from rules.d20.design import STATIONARY
from rules.d20.service import Droid
from rules.result import Problem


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
    most = droid.level + book.constants.ranks_over_level
    for slug in sorted({slug for source in droid.training for slug in source.skills}):
        if (ranks := droid.ranks(slug)) > most:
            message = f"{book.skills[slug].name} has {ranks:,} ranks; level {droid.level:,} allows {most:,}."
            field = f"skills.{slug}" if slug in design.skills else "service_log"
            yield Problem(f"ranks:{slug}", "warning", field, message, "skills")
