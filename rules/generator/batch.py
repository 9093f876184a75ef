"""A batch of named droids. Each has a Source of its own, so rerolling one leaves the others as they are."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import NamedTuple

from rules.dice import Source
from rules.document import Document
from rules.fields import MAX_AMOUNT
from rules.generator.draws import one_of, shuffled
from rules.generator.fitting import Fit, Fitter
from rules.generator.order import Order, UnmetError
from rules.generator.roles import QUIRKS, Quirk, Role
from rules.result import Result
from rules.terms import Terms
from rules.wording import amount

# Given any text, a Source that is always the same for that text.
Sources = Callable[[str], Source]

# Searches that decide whether a role can meet an order.
TRIALS = 6
# A newcomer's droid spends at least this share of the budget, if its role can.
WELL_SPENT_PERCENT = 85
SERIAL = re.compile(r"[A-Z]{2}-\d+[A-Z]? “.+”")


class Generated(NamedTuple):
    role: Role
    document: Document
    result: Result


def generate(
    order: Order, sources: Sources, terms: Terms | None = None, rerolls: Sequence[int] = (), own: Document | None = None
) -> list[Generated]:
    """`rerolls` says how often each droid has been rerolled. Raises UnmetError if nothing fits."""
    terms = terms or Terms()
    high = min(limit for limit in (order.max_cost, terms.budget, MAX_AMOUNT * 1000) if limit is not None)
    if order.min_cost and order.min_cost > high:
        budget = amount(high, order.system.currency)
        raise UnmetError("min_cost", f"The lowest cost is above the campaign’s budget of {budget}. Lower it.")
    seed = f"{order.system.slug} {order.seed}"
    slugs = shuffled(order.roles or order.system.roles, sources(f"{seed} roles"))
    fitters = [Fitter(order.system, order.system.roles[slug], order.min_cost or 0, high, terms, own) for slug in slugs]
    cast = list(islice(cycle(_able(fitters, order, sources)), order.count))
    turns = [*rerolls, *[0] * order.count][: order.count]
    quirks = _quirks([fitter.role for fitter, _ in cast], turns, sources(f"{seed} quirks"))
    numbers = shuffled(range(1, 100), sources(f"{seed} numbers"))
    droids = []
    for place, (fitter, proof) in enumerate(cast):
        source = sources(f"{seed} {place} {turns[place]}")
        fit = fitter.search(source)
        if not fit.fits:
            fit = fitter.complete(proof.picks, source)
        fit, quirk = fit if fit.fits else proof, quirks[place]
        serial = f"{one_of(fitter.role.series, source)}-{numbers[place]}{one_of(['', *'BDKRTVX'], source)}"
        words = {"name": f"{serial} “{quirk.nickname}”", "notes": f"{fitter.role.name}. {quirk.text}"}
        droids.append(Generated(fitter.role, fit.document.model_copy(update=words), fit.result))
    return droids


def first_droid(order: Order, sources: Sources, terms: Terms, own: Document) -> Generated:
    """A player's starting design, which makes good use of the order's highest cost. Their own words are kept."""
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


def _able(fitters: list[Fitter], order: Order, sources: Sources) -> list[tuple[Fitter, Fit]]:
    """The roles that can meet the order, each with a droid that proves it. A mix leaves out those that cannot."""
    able, unable = [], []
    for fitter in fitters:
        best = _trial(fitter, sources)
        if best.fits:
            able.append((fitter, best))
        elif order.roles:
            raise _unmet(fitter, best, fitter.role.name.lower())
        else:
            unable.append((fitter, best))
        if len(able) == order.count:
            break
    if not able:
        raise _unmet(*min(unable, key=lambda each: (each[1].miss, each[1].result.cost)), "droid")
    return able


def _trial(fitter: Fitter, sources: Sources) -> Fit:
    """Tests whether a role can meet the order. It ignores the seed, so that every seed gets the same answer."""
    fits: list[Fit] = []
    for attempt in range(TRIALS):
        fits.append(fitter.search(sources(f"trial {attempt}")))
        # The same miss three times is a floor, a ceiling or a ban, and more tries would only find it again.
        if fits[-1].fits or [fit.miss for fit in fits].count(fits[-1].miss) == 3:
            break
    return min(fits, key=lambda fit: fit.miss)


def _unmet(fitter: Fitter, best: Fit, noun: str) -> UnmetError:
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


def _quirks(roles: list[Role], turns: list[int], source: Source) -> list[Quirk]:
    """No two are alike while the deck lasts. A rerolled droid draws from those that the first deal left."""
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
    return [
        share[(turn - 1) % len(share)] if turn else first
        for first, share, turn in zip(dealt, shares, turns, strict=True)
    ]
