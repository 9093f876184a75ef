"""What a roll's symbols can buy. The crafter pays in advantage and Triumphs; the GM in threat and Despairs."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.ffg.crafting.pools import symbol_words
from rules.ffg.design import CRAFTER, GM
from rules.ffg.rulebook import Option

SYMBOLS = {CRAFTER: ("advantage", "triumph"), GM: ("threat", "despair")}


class SymbolsToSpend(NamedTuple):
    """Symbols to spend. `common` is advantage or threat, and `rare` is Triumphs or Despairs."""

    common: int = 0
    rare: int = 0

    def counts(self, spender: str) -> dict[str, int]:
        return dict(zip(SYMBOLS[spender], self, strict=True))

    def words(self, spender: str) -> str:
        return symbol_words(self.counts(spender))


def common_needed(options: Iterable[Option], rare: int) -> int | None:
    """Return the least advantage or threat that buys all the options, beside `rare` Triumphs or Despairs.

    Return None if no amount would. One rare symbol buys any option that has a common price, so each goes to the
    costliest that is left.
    """
    prices = []
    for option in options:
        if option.symbols is None:
            rare -= option.rare_symbols
        else:
            prices.append(option.symbols)
    return None if rare < 0 else sum(sorted(prices, reverse=True)[rare:])


def left_after(symbols: SymbolsToSpend, options: list[Option]) -> SymbolsToSpend | None:
    """Return what is left after buying the options with the fewest rare symbols, or None if they cost too much."""
    reserved = sum(option.rare_symbols for option in options if option.symbols is None)
    prices = sorted((option.symbols for option in options if option.symbols is not None), reverse=True)
    owed, rare = sum(prices), symbols.rare - reserved
    for price in prices:
        if owed <= symbols.common:
            break
        owed, rare = owed - price, rare - 1
    return SymbolsToSpend(symbols.common - owed, rare) if rare >= 0 else None


def price_words(option: Option) -> str:
    """Return the price as text such as "2 advantage or 1 Triumph"."""
    common, rare = SYMBOLS[option.spender]
    ways = [{common: option.symbols or 0}, {rare: option.rare_symbols}]
    return " or ".join(filter(None, (symbol_words(way, "") for way in ways)))
