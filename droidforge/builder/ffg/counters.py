"""What an attempt's symbols can buy: a counter for the crafter and one for the GM, with a shelf for each option."""

from typing import NamedTuple

from rules.ffg.crafting import traits
from rules.ffg.crafting.attempts import Check
from rules.ffg.crafting.payment import SYMBOLS, left_after, price_words
from rules.ffg.crafting.pools import icons
from rules.ffg.engine import forecast
from rules.ffg.engine.build_log import spend_words
from rules.ffg.engine.droid import Droid
from rules.ffg.engine.effects import CHOICES
from rules.ffg.engine.forecast import percent
from rules.ffg.rulebook import Option
from rules.ffg.workshop import shop
from rules.ffg.workshop.gm_spends import affordable_options


class Chooser(NamedTuple):
    """A menu, or for a trait a text field with suggestions."""

    label: str
    text: str
    options: list[tuple[str, str]]
    is_trait: bool = False
    can_roll: bool = False


class BoughtOption(NamedTuple):
    place: int
    path: str
    option: str
    words: str
    chooser: Chooser | None


class Shelf(NamedTuple):
    """One option on offer, with its price and what has been bought of it."""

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
    bought: list[BoughtOption]


class SymbolsLeft(NamedTuple):
    """The symbols left to spend or, for a plan, its chance."""

    label: str
    words: str
    icons: tuple[str, ...] = ()
    overspent: bool = False


class SpendCounter(NamedTuple):
    """All that one side, the crafter or the GM, can buy and has bought on an attempt."""

    spender: str
    left: SymbolsLeft
    shelves: list[Shelf]
    bought: list[BoughtOption]
    # How many options a failure rules out.
    barred: int
    can_buy: bool
    gm_can_buy: bool


def counter(check: Check, droid: Droid, spender: str) -> SpendCounter:
    """Return what the crafter or the GM can buy, and has bought, with an attempt's symbols."""
    held: dict[str, list[int]] = {}
    for index, spend in enumerate(check.attempt.spends):
        held.setdefault(spend.option, []).append(index)
    options = [row for row in check.book.options.values() if (row.step, row.spender) == (check.step, spender)]
    allowed = [option for option in options if check.allows(option)]
    is_open = check.planned or any(check.symbols_for(spender)) or any(option.slug in held for option in allowed)
    shelves = [_shelf(check, droid, option, held.get(option.slug, [])) for option in allowed if is_open]
    spent, barred = [each for shelf in shelves for each in shelf.bought], len(options) - len(allowed)
    left, gm_can_buy = _symbols_left(check, spender), any(affordable_options(check))
    return SpendCounter(spender, left, shelves, spent, barred, bool(allowed), gm_can_buy)


def bought(check: Check, index: int, chooser: Chooser | None = None) -> BoughtOption:
    """Return the attempt's spend at this index as the form shows it."""
    spend = check.attempt.spends[index]
    path = f"design.{check.field}.spends.{index}"
    return BoughtOption(index, path, spend.option, spend_words(spend, check.book), chooser)


def _symbols_left(check: Check, spender: str) -> SymbolsLeft:
    if check.planned:
        hope = "To pass and get them all" if check.bought() else "To pass"
        return SymbolsLeft(hope, percent(forecast.chance_of_plan(check)))
    left = left_after(check.symbols_for(spender), check.bought(spender))
    if left is None:
        return SymbolsLeft("To spend", check.symbols_for(spender).words(spender), overspent=True)
    return SymbolsLeft("Left to spend", left.words(spender), icons(left.counts(spender)))


def _shelf(check: Check, droid: Droid, option: Option, held: list[int]) -> Shelf:
    """Return an option as the form offers it. `held` has the indexes of the spends that bought it."""
    effect, refusal = shop.effect_words(option, check, droid), shop.refusal(option, check, droid)
    chance = percent(forecast.chance_with(check, option)) if check.planned and not refusal else ""
    spent = [bought(check, index, _chooser(check, index, option, droid)) for index in held]
    common, rare = SYMBOLS[option.spender]
    ways = [common] * (option.symbols or 0), [rare] * option.rare_symbols
    return Shelf(option.slug, option.name, effect, refusal, chance, price_words(option), *ways, spent)


def _chooser(check: Check, index: int, option: Option, droid: Droid) -> Chooser | None:
    """Return the control for the choice that a bought option needs, if it needs one."""
    if option.effect not in CHOICES or (option.random and check.planned):
        return None
    label, text = f"{option.name}: {CHOICES[option.effect]}", check.attempt.spends[index].choice or ""
    if option.effect == "trait":
        names = [(row.name, row.description) for row in traits.table_of(option.target, check.book) if not row.chooser]
        return Chooser(label, text, names, is_trait=True, can_roll=option.random and not text.strip())
    labels = shop.choice_labels(option, text, droid)
    return Chooser(label, text, [*([] if text in labels else [(text, text or "Choose one")]), *labels.items()])
