"""A card for each attempt: its pool, its odds or its roll, and the shop."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from django.utils.safestring import SafeString

from droidforge.builder.adapter import shown
from droidforge.builder.ffg.parts import filled, part
from droidforge.builder.offers import button_value
from rules.declarations import members_of
from rules.edits import Edit
from rules.ffg import forecast, odds, shop, traits
from rules.ffg.build_log import net_symbols, outcome, pool_formula, shown_faces, spend_words
from rules.ffg.checks import Check, status
from rules.ffg.design import CRAFTER, GM, PROGRAMMING, Attempt, Roll, Spend
from rules.ffg.droid import Droid
from rules.ffg.effects import CHOICES
from rules.ffg.forecast import percent
from rules.ffg.gm import within_reach
from rules.ffg.ledger import hours
from rules.ffg.payment import left_after, price_icons, price_words
from rules.ffg.pools import icons
from rules.ffg.rulebook import Option
from rules.ffg.workshop import EXTRA_DICE
from rules.wording import number

# Earlier attempts show only what they bought, so that a long log stays quick to draw.
OPEN_SHOPS = 4
MOST_LISTED = 12
BAR_HEIGHT = 56


class Bought(NamedTuple):
    path: str
    option: str
    words: str
    # The control for its choice, if it takes one.
    chooser: str


class Shelf(NamedTuple):
    drawn: SafeString
    bought: list[Bought]


@dataclass
class Counter:
    """One spender's side of the shop."""

    spender: str
    purse: SafeString
    shelves: list[Shelf]
    bought: list[Bought]
    # How many options a failure rules out.
    barred: int
    can_buy: bool


@dataclass
class Card:
    check: Check
    path: str
    head: SafeString
    dice: SafeString
    forecast: str
    counters: list[Counter]
    # Spends that have no shelf here.
    strays: list[Bought]
    unlisted: int
    is_open: bool
    trades: bool
    for_gm: bool


def attempt_cards(step: str, checks: list[Check], droid: Droid) -> list[Card]:
    own = [check for check in checks if check.step == step]
    rolled = [check for check in checks if not check.planned]
    waiting = step == PROGRAMMING and status(checks) == "planned"
    return [
        _card(check, droid, waiting, check.index >= len(own) - OPEN_SHOPS, check.planned or check is rolled[-1])
        for check in own
    ]


def _card(check: Check, droid: Droid, waiting: bool, with_shop: bool, is_open: bool) -> Card:
    spenders = ((CRAFTER,) if check.planned else (CRAFTER, GM)) if with_shop else ()
    counters = [_counter(check, droid, spender) for spender in spenders]
    shelved = {bought.path for counter in counters for bought in counter.bought}
    places = range(len(check.attempt.spends))
    strays = [index for index in places if _spend_path(check, index) not in shelved]
    return Card(
        check,
        f"design.{check.field}",
        part("head", label=f"Attempt {check.index + 1}", **_verdict(check)),
        _dice(check, waiting),
        _forecast(check) if check.planned and with_shop else "",
        counters,
        [_bought(check, index, None) for index in strays[:MOST_LISTED]],
        len(strays[MOST_LISTED:]),
        is_open,
        trades=bool(check.attempt.traded or (check.passed and check.talent("trades"))),
        for_gm=not check.planned and any(within_reach(check)),
    )


def _verdict(check: Check) -> dict[str, str]:
    tone, word = ("note", "Plan") if check.planned else ("fine", "Passed") if check.passed else ("error", "Failed")
    return {"tone": tone, "word": word, "hours": f"{hours(check)[0]:,} h"}


def _dice(check: Check, waiting: bool) -> SafeString:
    attempt, labels, pool = check.attempt, members_of(Attempt), check.pool
    path, place = f"design.{check.field}", f"{check.step} {check.index}"
    return part(
        "dice",
        path=path,
        place=place,
        label=check.label.lower(),
        planned=check.planned,
        waiting=waiting,
        pool_icons=pool.icons,
        pool_words=pool.words,
        formula=pool_formula(check),
        chance=percent(forecast.chance_to_pass(check)),
        outcome="" if check.planned else outcome(check),
        net_icons=() if check.planned else icons(net_symbols(check)),
        faces=tuple(
            (die, tuple(f"ffg/{symbol}" for symbol in face), " and ".join(face) or "blank")
            for die, face in shown_faces(check)
        ),
        extras=tuple((name, labels[name].label, getattr(attempt, name)) for name in EXTRA_DICE),
        symbols=tuple(
            (name, (f"ffg/{name}",), count, button_value([Edit("add", f"{path}.roll.{name}", -1)]) if count else "")
            for name, count in attempt.roll or Roll()
        ),
    )


def _forecast(check: Check) -> SafeString:
    book, pool, bars = check.book, check.pool, forecast.advantage_bars(check)
    tallest = bars[0].chance or 1
    heights = [max(round(BAR_HEIGHT * bar.chance / tallest), 1) for bar in bars]
    changes = {"As it is": pool, **forecast.improvements(check)}
    mean = odds.mean_advantage(pool, book)
    return part(
        "forecast",
        bars=tuple(
            (f"{bar.advantage}+" if bar.advantage else "Any", _rough(bar.chance), BAR_HEIGHT - height, height)
            for bar, height in zip(bars, heights, strict=True)
        ),
        mean=f"{abs(float(mean)):.1f} {'advantage' if mean >= 0 else 'threat'}",
        triumph=percent(odds.chance_to_show("triumph", pool, book)),
        despair=percent(odds.chance_to_show("despair", pool, book)),
        hopes=bool(check.bought()),
        changes=tuple(
            (label, percent(odds.chance_to_pass(each, book)), percent(forecast.chance_of_plan(check, each)))
            for label, each in changes.items()
        ),
    )


def _rough(chance: Fraction) -> str:
    """Short enough to stand over a bar."""
    whole = forecast.rounded(100 * chance)
    return "<1%" if chance and not whole else ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def _counter(check: Check, droid: Droid, spender: str) -> Counter:
    held: dict[str, list[int]] = {}
    for index, spend in enumerate(check.attempt.spends):
        held.setdefault(spend.option, []).append(index)
    options = [row for row in check.book.options.values() if (row.step, row.spender) == (check.step, spender)]
    allowed, has_symbols = [option for option in options if check.allows(option)], any(check.purse(spender))
    is_shut = not (check.planned or has_symbols or any(option.slug in held for option in allowed))
    stock = [] if is_shut else [shop.ware(option, check, droid) for option in allowed]
    shelves = [_shelf(check, droid, ware, held.get(ware.option.slug, [])) for ware in stock]
    bought = [each for shelf in shelves for each in shelf.bought]
    return Counter(spender, _purse(check, spender), shelves, bought, len(options) - len(allowed), bool(allowed))


def _purse(check: Check, spender: str) -> SafeString:
    if check.planned:
        hope = "To pass and get them all" if check.bought() else "To pass"
        return part("purse", label=hope, words=percent(forecast.chance_of_plan(check)))
    left = left_after(check.purse(spender), check.bought(spender))
    if left is None:
        return part("purse", label="To spend", words=check.purse(spender).words(spender), overspent=True)
    return part("purse", label="Left to spend", words=left.words(spender), symbols=icons(left.counts(spender)))


def _shelf(check: Check, droid: Droid, ware: shop.Ware, held: list[int]) -> Shelf:
    option = ware.option
    common, rare = price_icons(option)
    hoping = check.planned and not ware.refusal
    drawn = filled(
        "ware",
        {"chance": percent(forecast.chance_with(check, option)) if hoping else ""},
        title=option.name,
        effect=ware.effect,
        refusal=ware.refusal,
        price=price_words(option),
        common=common,
        rare=rare,
        count=number(len(held)) if held else "",
        argument=f"{check.step} {check.index} {option.slug}",
    )
    return Shelf(drawn, [_bought(check, index, droid) for index in held])


def _spend_path(check: Check, index: int) -> str:
    return f"design.{check.field}.spends.{index}"


def _bought(check: Check, index: int, droid: Droid | None) -> Bought:
    spend, path = check.attempt.spends[index], _spend_path(check, index)
    option = check.book.options[spend.option]
    chooser = _chooser(check, index, option, droid) if droid and option.effect in CHOICES else ""
    return Bought(path, option.slug, spend_words(spend, check.book), chooser)


def _chooser(check: Check, index: int, option: Option, droid: Droid) -> str:
    path = f"{_spend_path(check, index)}.choice"
    text = shown(members_of(Spend)["choice"], check.attempt.spends[index].choice)
    label = f"{option.name}: {CHOICES[option.effect]}"
    if option.effect != "trait":
        labels = shop.choice_labels(option, text, droid)
        options = {**({} if text in labels else {text: text or "Choose one"}), **labels}
        return part("menu", path=path, label=label, text=text, options=tuple(options.items()))
    if option.random and check.planned:
        return ""
    names = tuple((row.name, row.description) for row in traits.table_of(option.target, check.book) if not row.chooser)
    roll = f"{check.step} {check.index} {index}" if option.random and not text.strip() else ""
    return part("trait", path=path, label=label, text=text, options=names, roll=roll)
