"""A batch as its address gives it: the order as typed, the campaign, and what was rerolled or kept."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import HttpRequest, QueryDict
from django.utils.http import urlencode
from django.utils.text import slugify

from droidforge.accounts.keys import hashed
from droidforge.builder.typed import NotANumberError, read_number
from droidforge.campaigns.models import Member
from droidforge.campaigns.roles import member_in
from droidforge.campaigns.terms import terms_of
from droidforge.generator.making import generate, order_from
from droidforge.sheets.references import read_count
from rules.generator.batch import Generated
from rules.generator.order import MOST_DROIDS, Order, UnmetError
from rules.validation import MalformedError

LABELS = {
    "system": "The game",
    "role": "The role",
    "min_cost": "The lowest cost",
    "max_cost": "The highest cost",
    "count": "The number of droids",
    "seed": "The seed",
}


@dataclass
class Batch:
    order: Order
    member: Member | None
    # For each droid: how often it has been rerolled.
    turns: list[int]
    kept: set[int]

    @classmethod
    def read(cls, request: HttpRequest, query: QueryDict) -> "Batch":
        """Raises MalformedError. `reroll` is a droid's place or "rest", and `back` takes one reroll back."""
        order = typed_order(query)
        campaign = slugify(query.get("campaign", ""))
        member = member_in(request, campaign) if campaign else None
        if member and order.system not in member.campaign.systems:
            raise UnmetError("system", f"{member.campaign.name} does not use {order.system.game}.")
        typed = [read_count(text) or 0 for text in query.get("turns", "").split(".")[:MOST_DROIDS]]
        turns = [*typed, *[0] * order.count][: order.count]
        kept = {place for place in range(order.count) if str(place) in query.getlist("keep")}
        for place in set(range(order.count)) - kept:
            if query.get("reroll") in (str(place), "rest"):
                turns[place] += 1
            elif query.get("back") == str(place):
                turns[place] = max(turns[place] - 1, 0)
        return cls(order, member, turns, kept)

    @cached_property
    def droids(self) -> list[Generated]:
        terms = terms_of(self.member, self.order.system.slug) if self.member else None
        return generate(self.order, terms, self.turns)

    @property
    def cards(self) -> list[tuple[Generated, int, bool]]:
        return [(droid, self.turns[place], place in self.kept) for place, droid in enumerate(self.droids)]

    @property
    def cost(self) -> int:
        return sum(droid.result.cost for droid in self.droids)

    @property
    def digest(self) -> str:
        """Saving checks this, since a campaign's rules may have changed while the page was open."""
        return hashed("".join(droid.document.model_dump_json() for droid in self.droids))

    @property
    def fields(self) -> list[tuple[str, Any]]:
        order = self.order
        pairs = [
            ("system", order.system.slug),
            *(("role", role) for role in order.roles),
            *((key, getattr(order, key)) for key in ("min_cost", "max_cost", "count", "seed")),
            ("campaign", self.member and self.member.campaign_id),
            ("turns", ".".join(map(str, self.turns)) if any(self.turns) else None),
        ]
        return [(name, value) for name, value in pairs if value is not None]

    @property
    def query(self) -> str:
        return urlencode([*self.fields, *(("keep", place) for place in sorted(self.kept))])


def typed_order(query: QueryDict) -> Order:
    data: dict[str, Any] = {"system": query.get("system"), "role": [*filter(None, query.getlist("role"))]}
    data["seed"] = query.get("seed", "").strip() or None
    hints = {}
    for key in ("min_cost", "max_cost", "count"):
        if text := query.get(key, "").strip():
            try:
                data[key] = read_number(text, whole=True)
            except NotANumberError as error:
                data[key], hints[key] = text, f" ({error})" if str(error) else ""
    try:
        return order_from(data)
    except MalformedError as error:
        faults = {key: fault + hints.get(key, "") for key, fault in error.faults.items()}
        if "role" in faults:
            known = order_from({"system": data["system"]}).system.roles
            faults["role"] = f"“{next(role for role in data['role'] if role not in known)[:100]}” is not on offer"
        raise MalformedError(faults) from None


def in_words(error: MalformedError, **labels: str) -> list[str]:
    if isinstance(error, UnmetError):
        return error.messages
    return [f"{(LABELS | labels).get(key, key)} {fault}." for key, fault in error.faults.items()]
