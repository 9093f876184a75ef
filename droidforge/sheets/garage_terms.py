"""A garage's figures in the builder. They are sent in a signed field, so that a live update needs no query."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.core import signing
from django.urls import reverse

from rules.crafting import State
from rules.system import AnySystem

SALT = "droidforge.builder.garage"


@dataclass(frozen=True)
class GarageTerms:
    """What the builder shows of a droid's garage. A save reads it all from the database again."""

    id: str
    name: str
    system: str
    balance: int
    # The campaign that the garage's new droids enter, if any, and the rate at which it buys parts back.
    campaign: str = ""
    sell_percent: int | None = None
    # The Document that was last paid for, less all that has no price, and its revision's number. A plan has none.
    paid: dict[str, Any] | None = None
    paid_number: int = 0
    # The crafter and the record of this droid's attempts, in a game that has them.
    workshop: State = field(default_factory=dict)
    # The `Page.version` that this was read for. A tab that has saved since needs it read again.
    read_for: str = ""

    @property
    def address(self) -> str:
        return reverse("garage", args=[self.id])

    def signed(self) -> str:
        """Return all of this as signed text. It has no timestamp, so a live update need not send it back."""
        return signing.Signer(salt=SALT).sign_object(vars(self), compress=True)


class WayToPay(NamedTuple):
    """How a save is paid for: "paid", "gift" or "correction", and the price of what it sells, if it does."""

    settlement: str
    sale_price: int | None = None


def unsigned_garage(signed: str, system: AnySystem) -> GarageTerms | None:
    """Read back what `signed` wrote. Return None if the signature is bad or the game is another."""
    try:
        data = signing.Signer(salt=SALT).unsign_object(signed)
    except signing.BadSignature:
        return None
    return GarageTerms(**data) if data["system"] == system.slug else None
