"""What a crafter can expect of the checks that are still to roll."""

from dataclasses import replace
from fractions import Fraction
from math import floor, log10
from typing import NamedTuple

from rules.ffg.crafting import odds
from rules.ffg.crafting.attempts import Check
from rules.ffg.crafting.pools import Pool
from rules.ffg.design import Document
from rules.ffg.engine.ledger import hours, hours_for, is_free, materials
from rules.ffg.rulebook import Option
from rules.result import Figure

MOST_BARS = 9
WORTH_A_BAR = Fraction(1, 200)


class AdvantageBar(NamedTuple):
    """One bar of the odds chart: the chance to pass with at least this much advantage."""

    advantage: int
    chance: Fraction


def percent(chance: Fraction) -> str:
    """Return the chance as a percentage, which is never rounded to 0% or 100%."""
    value = 100 * chance.numerator / chance.denominator
    if chance.denominator == 1:
        return f"{value:.0f}%"
    if value < 0.01 or value > 99.9:
        return "under 0.01%" if value < 1 else "over 99.9%"
    return f"{value:.{max(1, 1 - floor(log10(value)))}f}%"


def round_half_up(value: Fraction) -> int:
    return floor(value + Fraction(1, 2))


def chance_to_pass(check: Check) -> Fraction:
    return odds.chance_to_pass(check.pool, check.book)


def chance_of_plan(check: Check, pool: Pool | None = None) -> Fraction:
    """Return the chance to pass and pay for all that the crafter hopes for, with this pool or the check's own."""
    pool, wishes = pool or check.pool, check.bought()
    if wishes:
        return odds.count_passes(pool, check.book).chance_to_afford(wishes)
    return odds.chance_to_pass(pool, check.book)


def chance_with(check: Check, option: Option) -> Fraction:
    """Return the plan's chance if it also hoped for this option."""
    return odds.count_passes(check.pool, check.book).chance_to_afford([*check.bought(), option])


def advantage_bars(check: Check) -> list[AdvantageBar]:
    """Return the bars of the odds chart, in even steps of advantage while the chance is worth drawing."""
    chances = odds.count_passes(check.pool, check.book).chances_by_advantage()
    likely = [AdvantageBar(*bar) for bar in enumerate(chances) if bar[0] == 0 or bar[1] >= WORTH_A_BAR]
    return likely[:: -(-len(likely) // MOST_BARS)]


def improvements(check: Check) -> dict[str, Pool]:
    """Return the pools that one more rank or one more Boost die would give, by label."""
    trained = replace(check, crafter=check.crafter.model_copy(update={check.skill: check.rank + 1}))
    pool = check.pool
    return {
        f"One more rank of {check.book.skills[check.skill].name}": trained.pool,
        "One more Boost die": pool._replace(boost=pool.boost + 1),
    }


def mean_hours(check: Check) -> Fraction:
    """Return the average hours of one attempt, passed or failed."""
    ways, total = odds.success_ways(check.pool, check.book)
    return Fraction(sum(n * hours_for(check.template.hours, net, check.book) for net, n in ways.items()), total)


def averages(checks: list[Check], document: Document) -> tuple[Fraction, Fraction] | None:
    """Return the average credits and hours in all, if each plan is rolled until it passes, or None if one never can."""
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
    """Return the average cost and time for the stat block, or nothing if no plan is left to roll."""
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
        Figure("Average cost", f"{round_half_up(expected[0]):,} cr", " + ".join(credit_terms), "odds"),
        Figure("Average time", f"{round_half_up(expected[1]):,} h", " + ".join(hour_terms), "odds"),
    )
