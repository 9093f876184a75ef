"""Gives the pure generator its randomness."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from rules.appearance import PLAIN, random_appearance
from rules.document import Document
from rules.generator import batch
from rules.generator.batch import SERIAL, Generated
from rules.generator.order import Order, read_order
from rules.generator.rerolls import Reroll
from rules.terms.checks import Terms

SEEDS = 10**9


def order_from(data: object) -> Order:
    """Read the JSON of `POST /api/v1/generate`, and draw a seed if it has none. Raises MalformedError."""
    return read_order(data, secrets.randbelow(SEEDS))


def generate(
    order: Order, terms: Terms | None = None, rerolls: Sequence[Reroll] = (), replaced: Sequence[Reroll] = ()
) -> list[Generated]:
    """Make an order's droids, each with a random appearance. Raise UnmetError if no droid fits."""
    droids = batch.generate(order, Random, terms, rerolls, replaced=replaced)
    return [_with_random_appearance(droid, order) for droid in droids]


def first_droid(order: Order, terms: Terms, own: Document) -> Generated:
    """Return a player's starting design, keeping any appearance that they chose."""
    droid = batch.first_droid(order, Random, terms, own)
    if own.appearance == PLAIN or SERIAL.fullmatch(own.name):
        return _with_random_appearance(droid, order)
    return droid._replace(document=droid.document.model_copy(update={"appearance": own.appearance}))


def _with_random_appearance(droid: Generated, order: Order) -> Generated:
    looks = random_appearance(Random(f"{order.seed} {droid.document.name}"), droid.role.style)
    result = replace(droid.result, sketch=replace(droid.result.sketch, appearance=looks))
    return droid._replace(document=droid.document.model_copy(update={"appearance": looks}), result=result)
