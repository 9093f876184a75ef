"""A batch of named droids. Each has a Source of its own, so rerolling one leaves the others as they are."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import NamedTuple

from rules.dice.source import Source, Sources, one_of, shuffled
from rules.document import Document
from rules.fields import MAX_AMOUNT
from rules.generator.kit_search import Fit, Fitter
from rules.generator.levels import Levels
from rules.generator.order import Order, UnmetError
from rules.generator.rerolls import Dealer, Reroll
from rules.generator.roles import QUIRKS, Quirk, Role
from rules.result import Result
from rules.terms.checks import Terms
from rules.wording import amount

# Searches that decide whether a role can meet an order.
TRIALS = 6
# A newcomer's droid spends at least this share of the budget, if its role can.
WELL_SPENT_PERCENT = 85
SERIAL = re.compile(r"[A-Z]{2}-\d+[A-Z]? “.+”")


class Generated(NamedTuple):
    """One generated droid, with its role and its Result."""

    role: Role
    document: Document
    result: Result
    # Which draw of its reroll it is. Those before it were twins.
    draw: int = 0


def generate(
    order: Order,
    sources: Sources,
    terms: Terms | None = None,
    rerolls: Sequence[Reroll] = (),
    own: Document | None = None,
    replaced: Sequence[Reroll] = (),
) -> list[Generated]:
    """Make the droids of an order, no two alike if the roles allow it. Raises UnmetError if nothing fits.

    `replaced` is the batch before the latest rerolls, whose droids the new ones must differ from.
    """
    terms = terms or Terms()
    high = min(limit for limit in (order.max_cost, terms.budget, MAX_AMOUNT * 1000) if limit is not None)
    if order.min_cost and order.min_cost > high:
        budget = amount(high, order.system.currency)
        raise UnmetError("min_cost", f"The lowest cost is above the campaign’s budget of {budget}. Lower it.")
    seed = f"{order.system.slug} {order.seed}"
    slugs = shuffled(order.roles or order.system.roles, sources(f"{seed} roles"))
    roles, accepted = [order.system.roles[slug] for slug in slugs], frozenset[str]()
    if order.level is not None and (levels := order.system.levels):
        roles, accepted = _roles_at_level(roles, order.level, levels, order), levels.accepted
    fitters = [Fitter(order.system, role, order.min_cost or 0, high, terms, own, accepted) for role in roles]
    cast = list(islice(cycle(_roles_that_fit(fitters, order, sources)), order.count))
    dealer = Dealer(fitters, cast, lambda text: sources(f"{seed} {text}"))
    rerolls = [*rerolls, *[Reroll()] * order.count][: order.count]
    turns = [each.turn for each in rerolls]
    quirks = _deal_quirks([each.role for each in dealer.first], turns, sources(f"{seed} quirks"))
    numbers = shuffled(range(1, 100), sources(f"{seed} numbers"))
    droids = []
    for place, (role, fit, draw) in enumerate(dealer.deal(rerolls, replaced)):
        source, quirk = sources(f"{seed} {place} {turns[place]} name"), quirks[place]
        serial = f"{one_of(role.series, source)}-{numbers[place]}{one_of(['', *'BDKRTVX'], source)}"
        words = {"name": f"{serial} “{quirk.nickname}”", "notes": f"{role.name}. {quirk.text}"}
        droids.append(Generated(role, fit.document.model_copy(update=words), fit.result, draw))
    return droids


def first_droid(order: Order, sources: Sources, terms: Terms, own: Document) -> Generated:
    """Return a player's starting design, which makes good use of the budget. Their name and notes are kept."""
    most = min((limit for limit in (order.max_cost, terms.budget) if limit is not None), default=0)
    try:
        (droid,) = generate(replace(order, min_cost=most * WELL_SPENT_PERCENT // 100), sources, terms, own=own)
    except UnmetError as error:
        least = error.nearest * WELL_SPENT_PERCENT // 100 if error.nearest and error.nearest < most else None
        (droid,) = generate(replace(order, min_cost=least), sources, terms, own=own)
    kept = {}
    if own.name and not SERIAL.fullmatch(own.name):
        kept["name"] = own.name
    if own.notes and not any(own.notes.partition(". ")[2] == quirk.text for quirk in QUIRKS):
        kept["notes"] = own.notes
    return droid._replace(document=droid.document.model_copy(update=kept))


def _roles_at_level(roles: list[Role], level: int, levels: Levels, order: Order) -> list[Role]:
    """Return the roles as they are at this level. A mix leaves out those that cannot reach it."""
    able, book = [], order.system.book
    for role in roles:
        if leveled := levels.role_at(role, level, book):
            able.append(leveled)
        elif order.roles:
            reach = [each for each in order.system.level_span if levels.role_at(role, each, book)]
            sentence = f"The {levels.name.lower()} of the role {role.name} runs from {reach[0]} to {reach[-1]}."
            raise UnmetError("level", sentence)
    return able


def _roles_that_fit(fitters: list[Fitter], order: Order, sources: Sources) -> list[tuple[Fitter, Fit]]:
    """Return the roles that can meet the order, each with a droid that proves it. A mix leaves out the rest."""
    able, unable = [], []
    levels = order.system.levels
    at_level = f" of {levels.name.lower()} {order.level}" if levels and order.level is not None else ""
    for fitter in fitters:
        best = _try_role(fitter, sources)
        if best.fits:
            able.append((fitter, best))
        elif order.roles:
            raise _unmet_error(fitter, best, fitter.role.name.lower() + at_level)
        else:
            unable.append((fitter, best))
        if len(able) == order.count:
            break
    if not able:
        raise _unmet_error(*min(unable, key=lambda each: (each[1].miss, each[1].result.cost)), f"droid{at_level}")
    return able


def _try_role(fitter: Fitter, sources: Sources) -> Fit:
    """Test whether a role can meet the order. It ignores the seed, so that every seed gets the same answer."""
    fits: list[Fit] = []
    for attempt in range(TRIALS):
        fits.append(fitter.search(sources(f"trial {attempt}")))
        # The same miss three times is a floor, a ceiling or a ban, and more tries would only find it again.
        if fits[-1].fits or [fit.miss for fit in fits].count(fits[-1].miss) == 3:
            break
    return min(fits, key=lambda fit: fit.miss)


def _unmet_error(fitter: Fitter, best: Fit, noun: str) -> UnmetError:
    if best.faults:
        return UnmetError("role", f"No {noun} can be made under these rules. {best.faults[0].message}")
    cost = best.result.cost
    low, high, nearest = (amount(each, fitter.system.currency) for each in (fitter.low, fitter.high, cost))
    if fitter.high > MAX_AMOUNT:
        wanted = f"{low} or more"
    elif fitter.low == fitter.high:
        wanted = f"exactly {high}"
    else:
        wanted = f"from {low} to {high}" if fitter.low else f"{high} or less"
    sentence = f"The generator found no {noun} that costs {wanted}. The nearest costs {nearest}."
    return UnmetError("max_cost" if cost > fitter.high else "min_cost", sentence, cost)


def _deal_quirks(roles: list[Role], turns: list[int], source: Source) -> list[Quirk]:
    """Return a quirk for each droid, no two alike while unused ones last. A reroll takes one of those left over."""
    deck = shuffled(QUIRKS, source)
    dealt: list[Quirk] = []

    def left(role: Role, used: list[Quirk]) -> list[Quirk]:
        suited = [quirk for quirk in deck if quirk.role in ("", role.slug)]
        return [quirk for quirk in suited if quirk not in used] or suited

    for role in roles:
        unused = left(role, dealt)
        its_own = [quirk for quirk in unused if quirk.role]
        dealt.append(one_of(its_own if its_own and source.randrange(2) else unused, source))
    spare = [quirk for quirk in deck if not quirk.role and quirk not in dealt]
    spare = spare if len(spare) >= len(roles) else [quirk for quirk in deck if not quirk.role]
    shares = [spare[place :: len(roles)] or spare for place in range(len(roles))]
    turned = zip(dealt, shares, turns, strict=True)
    return [share[(turn - 1) % len(share)] if turn else first for first, share, turn in turned]
