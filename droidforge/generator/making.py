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
from rules.terms import Terms

SEEDS = 10**9


def order_from(data: object) -> Order:
    """Reads the JSON of `POST /api/v1/generate`, and draws a seed if it has none. Raises MalformedError."""
    return read_order(data, secrets.randbelow(SEEDS))


def generate(order: Order, terms: Terms | None = None, rerolls: Sequence[int] = ()) -> list[Generated]:
    """Raises UnmetError, a MalformedError whose message is ready to show, if no droid fits."""
    return [_painted(droid, order) for droid in batch.generate(order, Random, terms, rerolls)]


def first_droid(order: Order, terms: Terms, own: Document) -> Generated:
    """A player's starting design. Looks that they chose are kept."""
    droid = batch.first_droid(order, Random, terms, own)
    if own.appearance == PLAIN or SERIAL.fullmatch(own.name):
        return _painted(droid, order)
    return droid._replace(document=droid.document.model_copy(update={"appearance": own.appearance}))


def _painted(droid: Generated, order: Order) -> Generated:
    looks = random_appearance(Random(f"{order.seed} {droid.document.name}"))
    result = replace(droid.result, sketch=replace(droid.result.sketch, appearance=looks))
    return Generated(droid.role, droid.document.model_copy(update={"appearance": looks}), result)
