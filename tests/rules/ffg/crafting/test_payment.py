from itertools import combinations_with_replacement, product

from rules.ffg.crafting.payment import SymbolsToSpend, common_needed, left_after
from tests.support.ffg import FFG, result, rolled

ONE_OF_EACH_PRICE = ["reinforced-chassis", "narrow-profile", "armor-plating", "superior-hardware", "doppelganger"]


def ways_to_pay(options):
    """Every (advantage, Triumphs) that buys them all, trying both ways for each option."""
    each = [[(0, 2)] if option.symbols is None else [(option.symbols, 0), (0, 1)] for option in options]
    return {(sum(common for common, _ in way), sum(rare for _, rare in way)) for way in product(*each)}


def test_paying_agrees_with_trying_every_way():
    rows = [FFG.book.options[slug] for slug in ONE_OF_EACH_PRICE]
    for options in (list(each) for size in range(5) for each in combinations_with_replacement(rows, size)):
        ways = ways_to_pay(options)
        for common, rare in product(range(13), range(6)):
            working = [(paid, used) for paid, used in ways if paid <= common and used <= rare]
            best = min(working, key=lambda way: (way[1], way[0]), default=None)
            expected = best and SymbolsToSpend(common - best[0], rare - best[1])
            assert left_after(SymbolsToSpend(common, rare), options) == expected
            assert common_needed(options, rare) == min((paid for paid, used in ways if used <= rare), default=None)


def test_leftover_symbols_are_a_note():
    made = result(construction=[rolled("reinforced-chassis", success=2, advantage=3, triumph=1, despair=1)])
    assert [problem.message for problem in made.problems if problem.key.startswith("unspent")] == [
        "The crafter has 2 advantage, 1 Triumph unspent from construction attempt 1.",
        "The GM has 1 Despair unspent from construction attempt 1.",
    ]
    assert made.legal
