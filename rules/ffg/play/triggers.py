"""What an attack's advantage and Triumphs can buy from its weapon's qualities."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.ffg.play.rolls import NetSymbols
from rules.ffg.play.unit import Weapon
from rules.ffg.rulebook import Book, ListedQuality
from rules.wording import counted, number


class Trigger(NamedTuple):
    """A weapon quality that an attack roll can pay to activate, with its cost in advantage."""

    quality: str
    cost: int
    # How often this roll can pay for it, if it buys nothing else.
    times: int
    damage: int | None


def triggers(
    weapon: Weapon, net: NetSymbols, base: int | None, book: Book, *, auto_fire: bool, silhouette: int | None
) -> Iterator[Trigger]:
    """Yield each quality that the roll can pay for. `base` is the weapon's damage before successes."""
    for held in weapon["qualities"]:
        row, rating = book.qualities.get(held["slug"]), held["rating"] or 0
        cost = row and (row.hit_cost if net.passed else row.miss_cost)
        if not (row and cost) or (row.slug == "auto-fire" and not auto_fire):
            continue
        cost += row.silhouette_cost * max((silhouette or 0) - 1, 0)
        paid = max(net.advantage, 0) // cost + net.triumph
        if times := min(paid, {"freely": paid, "rating": rating}.get(row.repeats, 1)):
            yield Trigger(row.slug, cost, times, _damage(row, rating, base, max(net.successes, 0)))


def trigger_words(trigger: Trigger, weapon: Weapon, net: NetSymbols, book: Book) -> str:
    """Return a sentence or two on what a trigger costs and does."""
    row = book.qualities[trigger.quality]
    rating = next(held["rating"] for held in weapon["qualities"] if held["slug"] == row.slug)
    parts = [f"{row.name} {rating}" if row.rated else row.name]
    parts.append(f"for {number(trigger.cost)} advantage{' or a Triumph' if net.triumph else ''}")
    if trigger.times > 1:
        parts.append(f"up to {counted(trigger.times, 'time')}")
    if trigger.damage is not None:
        parts.append(f"doing {number(trigger.damage)}")
    return f"It can trigger {', '.join(parts)}. {row.description}"


def _damage(row: ListedQuality, rating: int, base: int | None, successes: int) -> int | None:
    hit = None if base is None else base + successes
    return {"hit": hit, "blast": rating + successes, "base": base, "strain": rating}.get(row.deals)
