"""A batch as its address gives it: the order as typed, the campaign, and what was rerolled or kept."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import HttpRequest, QueryDict
from django.utils.http import urlencode
from django.utils.text import slugify

from droidforge.accounts.keys import hashed
from droidforge.campaigns.house_rules.terms import terms_of
from droidforge.campaigns.models import Member
from droidforge.campaigns.permissions import member_in
from droidforge.generator.randomness import generate, order_from
from droidforge.sheets.references import read_count
from rules.generator.batch import Generated
from rules.generator.order import MOST_DROIDS, Order, UnmetError
from rules.generator.rerolls import Reroll, likeness
from rules.schema.validation import MalformedError
from rules.typed_numbers import NotANumberError, read_number

DRAW = re.compile(r"(?P<place>[0-9]{1,2})-(?P<turn>[0-9]{1,9})-(?P<draw>[0-9]{1,9})")
# An address must stay short enough for a server to take.
MOST_DRAWS = 200
LABELS = {
    "system": "The game",
    "role": "The role",
    "min_cost": "The lowest cost",
    "max_cost": "The highest cost",
    "count": "The number of droids",
    "seed": "The seed",
    "level": "The level",
}


@dataclass
class Batch:
    """The generated droids that one address stands for, with what was rerolled or kept."""

    order: Order
    member: Member | None
    # For each droid: how often it has been rerolled.
    turns: list[int]
    kept: set[int]
    # By place and turn: which draw a reroll took, where it was not the first.
    draws: dict[tuple[int, int], int]
    # The places that this request rerolls.
    rerolled: set[int]

    @classmethod
    def read(cls, request: HttpRequest, query: QueryDict) -> "Batch":
        """Read a batch from a query, or raise MalformedError. `reroll` is a place or "rest"; `back` undoes one."""
        order = typed_order(query)
        campaign = slugify(query.get("campaign", ""))
        member = member_in(request, campaign) if campaign else None
        if member and order.system not in member.campaign.systems:
            raise UnmetError("system", f"{member.campaign.name} does not use {order.system.game}.")
        typed = [read_count(text) or 0 for text in query.get("turns", "").split(".")[:MOST_DROIDS]]
        turns = [*typed, *[0] * order.count][: order.count]
        kept = {place for place in range(order.count) if str(place) in query.getlist("keep")}
        rerolled = set()
        for place in set(range(order.count)) - kept:
            if query.get("reroll") in (str(place), "rest"):
                turns[place] += 1
                rerolled.add(place)
            elif query.get("back") == str(place):
                turns[place] = max(turns[place] - 1, 0)
        noted = (DRAW.fullmatch(text) for text in query.get("draws", "").split(".")[:MOST_DRAWS])
        draws = {(int(each["place"]), int(each["turn"])): int(each["draw"]) for each in noted if each}
        return cls(order, member, turns, kept, draws, rerolled)

    @cached_property
    def droids(self) -> list[Generated]:
        terms = terms_of(self.member, self.order.system.slug) if self.member else None
        was = [turn - (place in self.rerolled) for place, turn in enumerate(self.turns)]
        before = [Reroll(turn, self.draws.get((place, turn), 0)) for place, turn in enumerate(was)]
        now = [Reroll(each.turn + 1) if place in self.rerolled else each for place, each in enumerate(before)]
        return generate(self.order, terms, now, before)

    @property
    def different(self) -> int:
        """Count the distinct droids, with any that are alike counted once."""
        return len({likeness(droid.role, droid.result) for droid in self.droids})

    @property
    def cards(self) -> list[tuple[Generated, int, bool]]:
        """Return each droid with how often it was rerolled, and whether it is kept."""
        return [(droid, self.turns[place], place in self.kept) for place, droid in enumerate(self.droids)]

    @property
    def cost(self) -> int:
        return sum(droid.result.cost for droid in self.droids)

    @property
    def digest(self) -> str:
        """Return a hash of the droids. Saving checks it, since a campaign's rules may have changed meanwhile."""
        return hashed("".join(droid.document.model_dump_json() for droid in self.droids))

    @property
    def fields(self) -> list[tuple[str, Any]]:
        """Return the query's names and values that make this batch again."""
        order = self.order
        pairs = [
            ("system", order.system.slug),
            *(("role", role) for role in order.roles),
            *((key, getattr(order, key)) for key in ("min_cost", "max_cost", "level", "count", "seed")),
            ("campaign", self.member and self.member.campaign_id),
            ("turns", ".".join(map(str, self.turns)) if any(self.turns) else None),
            ("draws", self._noted_draws() or None),
        ]
        return [(name, value) for name, value in pairs if value is not None]

    def _noted_draws(self) -> str:
        """Write the draws of the droids shown, and as many earlier ones as there is room for, for Previous."""
        draws = self.draws | {(place, self.turns[place]): self.droids[place].draw for place in self.rerolled}
        ages = {key: self.turns[key[0]] - key[1] for key, draw in draws.items() if draw and key[0] < len(self.turns)}
        latest = sorted((key for key, age in ages.items() if age >= 0), key=ages.__getitem__)[:MOST_DRAWS]
        return ".".join(f"{place}-{turn}-{draws[place, turn]}" for place, turn in sorted(latest))

    @property
    def query(self) -> str:
        return urlencode([*self.fields, *(("keep", place) for place in sorted(self.kept))])


def typed_order(query: QueryDict) -> Order:
    """Read the generator's form as an Order, or raise MalformedError."""
    data: dict[str, Any] = {"system": query.get("system"), "role": [*filter(None, query.getlist("role"))]}
    data["seed"] = query.get("seed", "").strip() or None
    hints = {}
    for key in ("min_cost", "max_cost", "count", "level"):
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


def error_messages(error: MalformedError, **labels: str) -> list[str]:
    """Return an order's faults as sentences. `labels` replaces the usual names of its fields."""
    if isinstance(error, UnmetError):
        return error.messages
    return [f"{(LABELS | labels).get(key, key)} {fault}." for key, fault in error.faults.items()]
