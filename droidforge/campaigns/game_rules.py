"""A game's rules in a campaign as one declared model, so that the builder's own controls can edit them."""

import json
import re
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from django.db import transaction
from django.utils.text import slugify
from pydantic import Field, create_model

from droidforge.accounts.keys import new_id
from droidforge.campaigns.log import old_and_new, record
from droidforge.campaigns.membership import lock
from droidforge.campaigns.models import GameRules, Member
from droidforge.campaigns.refusal import RefusedError
from droidforge.campaigns.terms import CampaignRules
from droidforge.sheets.choices import Entries, choices_of
from rules.bans import ban_names, bannable
from rules.edits import Edit
from rules.fields import Labels, Model, SetOf
from rules.homebrew import name_key, priced_items
from rules.system import AnySystem
from rules.terms import Terms, in_words
from rules.validation import validate

# House rules ride along with every live update of every member's droid.
MAX_RULES_BYTES = 100_000


@dataclass
class StaleRulesError(Exception):
    version: int


@cache
def rules_model(system: AnySystem) -> type[Model]:
    groups: dict[str, Any] = {
        _field_name(heading): (_set_of(names), Field((), title=heading)) for heading, names in bannable(system).items()
    }
    bans = create_model("Bans", __base__=Model, **groups)
    house_rules = system.document.model_fields["house_rules"]
    return create_model(
        "Rules",
        __base__=Model,
        house_rules=(house_rules.annotation, house_rules.default),
        limits=(system.limits, system.limits()),
        bans=(bans, bans()),
    )


def editable(rules: GameRules, system: AnySystem) -> Any:
    banned = ban_names(system, tuple(rules.bans))
    bans = {_field_name(heading): [ban for ban in bans if ban in banned] for heading, bans in bannable(system).items()}
    data = {"house_rules": rules.house_rules, "limits": rules.limits, "bans": bans}
    return validate(rules_model(system), data, system.book, stored=True)


def new_slug() -> str:
    """No player's own homebrew has it, so bringing a droid in never swaps one item for another."""
    return f"x-c{new_id()[:8]}"


def lasting_slugs(value: Any) -> list[Edit]:
    """Replaces the numbered slug that a new row is given."""
    return [
        Edit("set", f"house_rules.homebrew.{table}.{index}.slug", new_slug())
        for table, rows in value.house_rules.homebrew
        for index, row in enumerate(rows)
        if re.fullmatch(r"x-\d+", row.slug)
    ]


@transaction.atomic
def save_rules(gm: Member, system: AnySystem, value: Any, version: int | None) -> None:
    """`version` is the one that the GM started from."""
    lock(gm.campaign_id)
    rules, data = CampaignRules(gm.campaign).of_game(system.slug), value.model_dump(mode="json")
    before = editable(rules, system)
    if value == before:
        return
    if version != rules.version:
        raise StaleRulesError(rules.version)
    if len(json.dumps(data["house_rules"], ensure_ascii=False).encode()) > MAX_RULES_BYTES:
        raise RefusedError(
            f"House rules and homebrew may hold {MAX_RULES_BYTES // 1000} KB. Shorten some descriptions."
        )
    if fault := value.limits.contradiction(system.book) or _namesake(system, before, value):
        raise RefusedError(fault)
    system.parse({"system": system.slug, "house_rules": data["house_rules"]})
    rules.house_rules, rules.limits = data["house_rules"], data["limits"]
    rules.bans = [ban for group in data["bans"].values() for ban in group]
    rules.version += 1
    rules.save()
    old, new = _in_words(system, before), _in_words(system, value)
    changes = ((label, old.get(key, ("", ""))[1], new.get(key, ("", ""))[1]) for key, (label, _) in (old | new).items())
    record(gm, f"changed the rules for {system.game}", detail=old_and_new(changes))


def _namesake(system: AnySystem, before: Any, after: Any) -> str:
    """New homebrew may not take a listed item's name, since it would escape that item's ban and price."""
    had = {name_key(row.name) for _, rows in before.house_rules.homebrew for row in rows}
    taken = priced_items(system).keys() - had
    rows = (row for _, rows in after.house_rules.homebrew for row in rows if hasattr(row, "cost"))
    name = next((row.name for row in rows if name_key(row.name) in taken), "")
    return name and f"“{name}” is already a listed item. Set its price under Prices, or give yours another name."


def _in_words(system: AnySystem, value: Any) -> Entries:
    document = system.blank().model_copy(update={"house_rules": value.house_rules})
    house_rules = {
        key: ("" if key.startswith("house_rules.homebrew") else label.removeprefix("House rules: "), text)
        for key, (label, text) in choices_of(document).items()
        if key.startswith("house_rules")
    }
    limits = in_words(Terms(limits=value.limits.model_dump(mode="json")), system)
    banned = {ban for _, group in value.bans for ban in group}
    bans = {
        ban: (name, "banned" if ban in banned else "allowed")
        for group in bannable(system).values()
        for ban, name in group.items()
    }
    return {label: (label, text) for label, text in limits} | bans | house_rules


def _field_name(heading: str) -> str:
    return slugify(heading).replace("-", "_")


def _set_of(names: dict[str, str]) -> Any:
    choice: Any = Annotated[Literal[tuple(names)], Labels(*names.values())]
    return SetOf[choice]
