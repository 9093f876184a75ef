"""The shop of an attempt: a counter for the crafter and one for the GM, each with a shelf for every option."""

from typing import NamedTuple

from rules.ffg import forecast, shop, traits
from rules.ffg.build_log import spend_words
from rules.ffg.checks import Check
from rules.ffg.droid import Droid
from rules.ffg.effects import CHOICES
from rules.ffg.forecast import percent
from rules.ffg.gm import within_reach
from rules.ffg.payment import SYMBOLS, left_after, price_words
from rules.ffg.pools import icons
from rules.ffg.rulebook import Option


class Chooser(NamedTuple):
    """A menu, or for a trait a text field with suggestions."""

    label: str
    text: str
    options: list[tuple[str, str]]
    is_trait: bool = False
    can_roll: bool = False


class Bought(NamedTuple):
    place: int
    path: str
    option: str
    words: str
    chooser: Chooser | None


class Shelf(NamedTuple):
    slug: str
    name: str
    effect: str
    refusal: str
    # For a plan, its chance were it to hope for one more of these.
    chance: str
    price: str
    # The symbols of each way to pay.
    common: list[str]
    rare: list[str]
    bought: list[Bought]


class Purse(NamedTuple):
    label: str
    words: str
    icons: tuple[str, ...] = ()
    overspent: bool = False


class Counter(NamedTuple):
    spender: str
    purse: Purse
    shelves: list[Shelf]
    bought: list[Bought]
    # How many options a failure rules out.
    barred: int
    can_buy: bool
    gm_can_buy: bool


def counter(check: Check, droid: Droid, spender: str) -> Counter:
    held: dict[str, list[int]] = {}
    for index, spend in enumerate(check.attempt.spends):
        held.setdefault(spend.option, []).append(index)
    options = [row for row in check.book.options.values() if (row.step, row.spender) == (check.step, spender)]
    allowed = [option for option in options if check.allows(option)]
    is_open = check.planned or any(check.purse(spender)) or any(option.slug in held for option in allowed)
    shelves = [_shelf(check, droid, option, held.get(option.slug, [])) for option in allowed if is_open]
    spent, barred = [each for shelf in shelves for each in shelf.bought], len(options) - len(allowed)
    return Counter(spender, _purse(check, spender), shelves, spent, barred, bool(allowed), any(within_reach(check)))


def bought(check: Check, index: int, chooser: Chooser | None = None) -> Bought:
    spend = check.attempt.spends[index]
    return Bought(index, f"design.{check.field}.spends.{index}", spend.option, spend_words(spend, check.book), chooser)


def _purse(check: Check, spender: str) -> Purse:
    if check.planned:
        hope = "To pass and get them all" if check.bought() else "To pass"
        return Purse(hope, percent(forecast.chance_of_plan(check)))
    left = left_after(check.purse(spender), check.bought(spender))
    if left is None:
        return Purse("To spend", check.purse(spender).words(spender), overspent=True)
    return Purse("Left to spend", left.words(spender), icons(left.counts(spender)))


def _shelf(check: Check, droid: Droid, option: Option, held: list[int]) -> Shelf:
    _, effect, refusal = shop.ware(option, check, droid)
    chance = percent(forecast.chance_with(check, option)) if check.planned and not refusal else ""
    spent = [bought(check, index, _chooser(check, index, option, droid)) for index in held]
    common, rare = SYMBOLS[option.spender]
    ways = [common] * (option.symbols or 0), [rare] * option.rare_symbols
    return Shelf(option.slug, option.name, effect, refusal, chance, price_words(option), *ways, spent)


def _chooser(check: Check, index: int, option: Option, droid: Droid) -> Chooser | None:
    if option.effect not in CHOICES or (option.random and check.planned):
        return None
    label, text = f"{option.name}: {CHOICES[option.effect]}", check.attempt.spends[index].choice or ""
    if option.effect == "trait":
        names = [(row.name, row.description) for row in traits.table_of(option.target, check.book) if not row.chooser]
        return Chooser(label, text, names, is_trait=True, can_roll=option.random and not text.strip())
    labels = shop.choice_labels(option, text, droid)
    return Chooser(label, text, [*([] if text in labels else [(text, text or "Choose one")]), *labels.items()])
