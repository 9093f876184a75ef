"""Rolling the check of a refit in the builder. It decides nothing by itself, so nothing is stored."""

from random import Random
from typing import NamedTuple

from django.http import QueryDict
from django.utils.crypto import salted_hmac
from django.utils.text import Truncator

from droidforge.builder.page import Page
from droidforge.builder.quotes import ChangeRow, Quote
from droidforge.sheets.references import read_count
from rules.play.forms import RefusedError
from rules.play.rolls import Cup, LoggedRoll
from rules.typed_numbers import read_bare_integer

LARGEST_BONUS = 99


class Rolled(NamedTuple):
    row: ChangeRow
    attempt: int
    rolls: list[LoggedRoll]


def roll_check(page: Page, post: QueryDict) -> None:
    """Roll the check that a button names, and put its dice, or why it was not rolled, on the page."""
    try:
        page.extra["rolled"] = _rolled(page, post)
    except RefusedError as error:
        page.form.notices.append(f"Not rolled. {error.message}")


def _rolled(page: Page, post: QueryDict) -> Rolled:
    system, garage, document = page.system, page.garage, page.form.value
    count, _, name = post.get("check", "").partition(" ")
    quote = garage and Quote.of(system, garage, document, system.evaluate(document))
    row = next((row for row in quote.rows if row.name == name and row.work.rolls), None) if quote else None
    if not (garage and quote and row and system.labor):
        raise RefusedError("That change is no longer part of this refit.")
    attempt = read_count(count) or 1
    # Each try has its own dice, which nobody can foresee. A repeated request or a reload shows the same ones.
    this_try = f"{garage.id} {page.droid_id} {garage.paid_number} {name} {attempt}"
    seed = salted_hmac(__name__, this_try, algorithm="sha256").digest()
    cup, before = Cup(Random(seed)), system.evaluate(quote.before)
    if system.crafting:
        document = system.crafting.as_refitted(document, garage.workshop)
    for check in row.work.rolls:
        bonus = _read_bonus(post, check.skill) if system.labor.asks_bonus else 0
        system.labor.roll(cup, check, bonus, document, before, system.book)
    return Rolled(row, attempt, cup.rolls)


def _read_bonus(post: QueryDict, skill: str) -> int:
    text = post.get(f"bonus {skill}", "").strip()
    if not text:
        raise RefusedError(f"Type the {skill} bonus of whoever does the work.")
    if (bonus := read_bare_integer(text)) is None or abs(bonus) > LARGEST_BONUS:
        limits = f"from −{LARGEST_BONUS} to {LARGEST_BONUS}"
        raise RefusedError(f"The {skill} bonus must be a whole number {limits}, not “{Truncator(text).chars(30)}”.")
    return bonus
