"""How a save in a garage is paid for, and the question that Save asks when the post does not say."""

from typing import NamedTuple

from django.http import QueryDict
from django.utils.text import Truncator

from droidforge.builder.quotes import Quote
from droidforge.sheets.garage_terms import GarageTerms, WayToPay
from droidforge.sheets.models import Revision
from rules.crafting import is_only_materials
from rules.fields import MAX_AMOUNT
from rules.refit import price_at_rate
from rules.system import AnySystem
from rules.terms.approval import only_play_differs
from rules.typed_numbers import NotANumberError, read_in_range
from rules.wording import amount

SETTLEMENTS = PAID, GIFT, CORRECTION = "paid", "gift", "correction"


class UndecidedError(Exception):
    """The user must say how a save is paid for. `fault` is what was wrong with their last answer, if anything."""

    def __init__(self, quote: Quote, fault: str = "") -> None:
        super().__init__(fault)
        self.quote, self.fault = quote, fault


class Checkout(NamedTuple):
    """What the page shows when it asks how a save is paid for."""

    quote: Quote
    fault: str
    # The value of the Save button that was pressed, such as Save on top's, which the answer must repeat.
    mode: str
    typed_sale: str
    # The worth of what is taken out, and its price at the campaign's rate.
    worth: int
    rate_price: int

    @classmethod
    def of(cls, error: UndecidedError, post: QueryDict) -> "Checkout":
        quote, percent = error.quote, error.quote.garage.sell_percent
        worth = quote.system.resale_value(quote.before, quote.after) if quote.price.takes_out else 0
        at_rate = price_at_rate(worth, percent or 0)
        return cls(quote, error.fault, post.get("save", ""), post.get("sale", ""), worth, at_rate)


def payment_for(system: AnySystem, garage: GarageTerms, revision: Revision, post: QueryDict) -> WayToPay | None:
    """Return how the post pays for a revision, or None if nothing is to be settled. Raises UndecidedError."""
    if revision.number <= garage.paid_number:
        # A repeat of a save that was settled, perhaps before another tab's refit.
        return None
    quote = Quote.of(system, garage, revision.document, revision.result)
    settlement = post.get("settle", "")
    if not (quote.is_build or quote.price.needs_settling):
        return None
    if settlement not in SETTLEMENTS:
        if quote.before is None or is_only_materials(quote.price):
            return None
        if quote.price.takes_out or (quote.due and not only_play_differs(quote.before, quote.after)):
            raise UndecidedError(quote)
        return WayToPay(PAID)
    if settlement == PAID and post.get("due") != str(quote.due):
        raise UndecidedError(quote, f"The price is now {quote.in_words['due']}.")
    if not quote.price.takes_out:
        return WayToPay(settlement)
    if "sale" not in post:
        raise UndecidedError(quote)
    sale_price = _read_sale_price(quote, post.get("sale", "").strip())
    if sale_price and settlement == CORRECTION:
        raise UndecidedError(
            quote, "A correction moves no money. Empty the sale’s price, or choose another way to save."
        )
    return WayToPay(settlement, sale_price)


def receipt(garage: GarageTerms, system: AnySystem) -> str:
    """Return the sentence that tells, after a save, where the purse stands."""
    plan = "It is a plan until you pay for it. " if garage.paid is None else ""
    state = "is overspent, at" if garage.balance < 0 else "holds"
    return f"{plan}The purse of {garage.name} {state} {amount(garage.balance, system.currency)}."


def _read_sale_price(quote: Quote, text: str) -> int | None:
    """Return the typed price of a sale, or None for no sale. Raises UndecidedError."""
    if not text:
        return None
    try:
        return read_in_range(text, 0, MAX_AMOUNT)
    except NotANumberError as error:
        typed = Truncator(text).chars(30)
        fault = f"The sale’s price must be a whole number from 0 to {MAX_AMOUNT:,}, not “{typed}”{error.advice}."
        raise UndecidedError(quote, fault) from None
