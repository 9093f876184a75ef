"""What a crafter can expect of the checks that are still to roll."""

from dataclasses import replace
from fractions import Fraction
from math import floor, log10
from typing import NamedTuple

from rules.ffg import odds
from rules.ffg.checks import Check
from rules.ffg.design import Document
from rules.ffg.ledger import hours, hours_for, is_free, materials
from rules.ffg.pools import Pool
from rules.ffg.rulebook import Option
from rules.result import Figure

MOST_BARS = 9
WORTH_A_BAR = Fraction(1, 200)


class Bar(NamedTuple):
    advantage: int
    chance: Fraction


def percent(chance: Fraction) -> str:
    """Never 0% or 100% unless it is."""
    value = 100 * chance.numerator / chance.denominator
    if chance.denominator == 1:
        return f"{value:.0f}%"
    if value < 0.01 or value > 99.9:
        return "under 0.01%" if value < 1 else "over 99.9%"
    return f"{value:.{max(1, 1 - floor(log10(value)))}f}%"


def rounded(value: Fraction) -> int:
    return floor(value + Fraction(1, 2))


def chance_to_pass(check: Check) -> Fraction:
    return odds.chance_to_pass(check.pool, check.book)


def chance_of_plan(check: Check, pool: Pool | None = None) -> Fraction:
    """Of passing, and paying for all that the crafter hopes for."""
    pool, wishes = pool or check.pool, check.bought()
    return odds.passes(pool, check.book).chance_to_afford(wishes) if wishes else odds.chance_to_pass(pool, check.book)


def chance_with(check: Check, option: Option) -> Fraction:
    """Of the plan, were it to hope for this as well."""
    return odds.passes(check.pool, check.book).chance_to_afford([*check.bought(), option])


def advantage_bars(check: Check) -> list[Bar]:
    """The chance to pass with at least so much advantage, in even steps while it is worth drawing."""
    chances = odds.passes(check.pool, check.book).chances_by_advantage()
    likely = [Bar(*bar) for bar in enumerate(chances) if bar[0] == 0 or bar[1] >= WORTH_A_BAR]
    return likely[:: -(-len(likely) // MOST_BARS)]


def improvements(check: Check) -> dict[str, Pool]:
    trained = replace(check, crafter=check.crafter.model_copy(update={check.skill: check.rank + 1}))
    pool = check.pool
    return {
        f"One more rank of {check.book.skills[check.skill].name}": trained.pool,
        "One more Boost die": pool._replace(boost=pool.boost + 1),
    }


def mean_hours(check: Check) -> Fraction:
    """Of one attempt, passed or failed."""
    ways, total = odds.success_ways(check.pool, check.book)
    return Fraction(sum(n * hours_for(check.template.hours, net, check.book) for net, n in ways.items()), total)


def averages(checks: list[Check], document: Document) -> tuple[Fraction, Fraction] | None:
    """Credits and hours in all, if each plan is rolled with the same pool until it passes; None if one never can."""
    credits = time = Fraction()
    for check in checks:
        if is_free(check, document):
            continue
        chance = chance_to_pass(check) if check.planned else 1
        if not chance:
            return None
        credits += Fraction(materials(check)[0]) / chance
        time += mean_hours(check) / chance if check.planned else hours(check)[0]
    return credits, time


def average_figures(checks: list[Check], document: Document) -> tuple[Figure, ...]:
    plans = [check for check in checks if check.planned and not is_free(check, document)]
    if not plans:
        return ()
    expected = averages(checks, document)
    if expected is None:
        return (Figure("On average", "Never", "One of these pools has no way to pass", "odds"),)
    credit_terms, hour_terms = [], []
    for check in plans:
        chance, name = percent(chance_to_pass(check)), check.book.steps[check.step].name.lower()
        hour_terms.append(f"{float(mean_hours(check)):,.1f} h a {name} attempt ÷ {chance}")
        if price := materials(check)[0]:
            credit_terms.append(f"{price:,} an attempt ÷ {chance}")
    done = [check for check in checks if not check.planned and not is_free(check, document)]
    if done or not credit_terms:
        credit_terms.insert(0, f"{sum(materials(check)[0] for check in done):,} spent")
    if done:
        hour_terms.insert(0, f"{sum(hours(check)[0] for check in done):,} h spent")
    return (
        Figure("Average cost", f"{rounded(expected[0]):,} cr", " + ".join(credit_terms), "odds"),
        Figure("Average time", f"{rounded(expected[1]):,} h", " + ".join(hour_terms), "odds"),
    )
