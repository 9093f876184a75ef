"""What a roll's symbols can buy. The crafter pays in advantage and Triumphs; the GM in threat and Despairs."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.ffg.choices import CRAFTER, GM
from rules.ffg.pools import icons, symbol_words
from rules.ffg.rulebook import Option

SYMBOLS = {CRAFTER: ("advantage", "triumph"), GM: ("threat", "despair")}


class Purse(NamedTuple):
    common: int = 0
    rare: int = 0

    def counts(self, spender: str) -> dict[str, int]:
        return dict(zip(SYMBOLS[spender], self, strict=True))

    def words(self, spender: str) -> str:
        return symbol_words(self.counts(spender))


def common_needed(options: Iterable[Option], rare: int) -> int | None:
    """The least advantage or threat that buys them all beside so many Triumphs or Despairs; None if none would.

    One rare symbol buys any option that has a common price, so each goes to the dearest that is left.
    """
    prices = []
    for option in options:
        if option.symbols is None:
            rare -= option.rare_symbols
        else:
            prices.append(option.symbols)
    return None if rare < 0 else sum(sorted(prices, reverse=True)[rare:])


def left_after(purse: Purse, options: list[Option]) -> Purse | None:
    """What remains when they are paid for with the fewest rare symbols; None if no way of paying works."""
    reserved = sum(option.rare_symbols for option in options if option.symbols is None)
    prices = sorted((option.symbols for option in options if option.symbols is not None), reverse=True)
    owed, rare = sum(prices), purse.rare - reserved
    for price in prices:
        if owed <= purse.common:
            break
        owed, rare = owed - price, rare - 1
    return Purse(purse.common - owed, rare) if rare >= 0 else None


def price_icons(option: Option) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Each way of paying; the first is empty where only rare symbols will do."""
    common, rare = SYMBOLS[option.spender]
    return icons({common: option.symbols or 0}), icons({rare: option.rare_symbols})


def price_words(option: Option) -> str:
    common, rare = SYMBOLS[option.spender]
    ways = [{common: option.symbols or 0}, {rare: option.rare_symbols}]
    return " or ".join(filter(None, (symbol_words(way, "") for way in ways)))
