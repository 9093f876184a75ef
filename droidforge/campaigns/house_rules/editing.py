"""Editing a campaign's rules for one game, as one pydantic model that the builder's controls can draw."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from django.db import transaction
from django.utils.text import slugify
from pydantic import Field, create_model

from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.house_rules.price_lists.catalog import find_listed
from droidforge.campaigns.house_rules.terms import CampaignRules
from droidforge.campaigns.log import describe_changes, log_event
from droidforge.campaigns.members.membership import lock
from droidforge.campaigns.models import GameRules, Member
from droidforge.sheets.display.choices import Entries, choices_of
from rules.fields import Labels, Model, SetOf
from rules.schema.validation import validate
from rules.system import AnySystem
from rules.terms.bans import ban_names, bannable, with_listed_items
from rules.terms.checks import Terms, describe_terms
from rules.terms.homebrew import name_key

# House rules ride along with every live update of every member's droid.
MAX_RULES_BYTES = 100_000


@dataclass
class StaleRulesError(Exception):
    """The rules were saved after this GM opened them."""

    version: int


@cache
def rules_model(system: AnySystem) -> type[Model]:
    """Return a model with the game's house rules, limits and bans as its fields."""
    groups: dict[str, Any] = {
        _field_name(heading): (_choice_set_type(names), Field((), title=heading))
        for heading, names in bannable(system).items()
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


def form_value(rules: GameRules, system: AnySystem) -> Any:
    """Return a game's stored rules as an instance of `rules_model`, for the form to start from."""
    banned = ban_names(system, tuple(rules.bans))
    bans = {_field_name(heading): [ban for ban in bans if ban in banned] for heading, bans in bannable(system).items()}
    data = {"house_rules": rules.house_rules, "limits": rules.limits, "bans": bans}
    return validate(rules_model(system), data, system.book, stored=True)


@transaction.atomic
def save_rules(gm: Member, system: AnySystem, value: Any, version: int | None) -> None:
    """Check, store and log the rules. `version` is the one that the GM started from."""
    lock(gm.campaign_id)
    rules, data = CampaignRules(gm.campaign).of_game(system.slug), value.model_dump(mode="json")
    before = form_value(rules, system)
    if value == before:
        return
    if version != rules.version:
        raise StaleRulesError(rules.version)
    if len(json.dumps(data["house_rules"], ensure_ascii=False).encode()) > MAX_RULES_BYTES:
        raise RefusedError(
            f"House rules and homebrew may hold {MAX_RULES_BYTES // 1000} KB. Shorten some descriptions."
        )
    if fault := value.limits.contradiction(system.book) or _homebrew_name_fault(system, before, value):
        raise RefusedError(fault)
    system.parse({"system": system.slug, "house_rules": data["house_rules"]})
    rules.house_rules, rules.limits = data["house_rules"], data["limits"]
    rules.bans = with_listed_items(system, [ban for group in data["bans"].values() for ban in group])
    rules.version += 1
    rules.save()
    old, new = _describe_rules(system, before), _describe_rules(system, value)
    changes = ((label, old.get(key, ("", ""))[1], new.get(key, ("", ""))[1]) for key, (label, _) in (old | new).items())
    log_event(gm, f"changed the rules for {system.game}", detail=describe_changes(changes))


def _homebrew_name_fault(system: AnySystem, before: Any, after: Any) -> str:
    """Return why new homebrew may not have its name. A listed item's would escape its ban and price."""
    had = {name_key(row.name) for _, rows in before.house_rules.homebrew for row in rows}
    for table, rows in after.house_rules.homebrew:
        for row in (row for row in rows if hasattr(row, "cost") and name_key(row.name) not in had):
            listed = find_listed(row.name, system)
            if listed and listed.priced:
                return f"“{row.name}” is already a listed item. Set its price under Prices, or give yours another name."
            if listed and table == system.equipment_table:
                return f"The game already has “{listed.name}”, and homebrew would not work as it does. Rename yours."
    return ""


def _describe_rules(system: AnySystem, value: Any) -> Entries:
    """Return each rule's label and value in words, for the log."""
    document = system.blank().model_copy(update={"house_rules": value.house_rules})
    house_rules = {
        key: ("" if key.startswith("house_rules.homebrew") else label.removeprefix("House rules: "), text)
        for key, (label, text) in choices_of(document).items()
        if key.startswith("house_rules")
    }
    limits = describe_terms(Terms(limits=value.limits.model_dump(mode="json")), system)
    banned = {ban for _, group in value.bans for ban in group}
    bans = {
        ban: (name, "banned" if ban in banned else "allowed")
        for group in bannable(system).values()
        for ban, name in group.items()
    }
    return {label: (label, text) for label, text in limits} | bans | house_rules


def _field_name(heading: str) -> str:
    return slugify(heading).replace("-", "_")


def _choice_set_type(names: dict[str, str]) -> Any:
    """Return the field type for any set of these keys, each labelled with its name."""
    choice: Any = Annotated[Literal[tuple(names)], Labels(*names.values())]
    return SetOf[choice]
