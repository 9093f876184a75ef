"""A campaign's name, games and budgets, and a member's own budgets, as several GMs edit them."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction

from droidforge.campaigns.log import old_and_new, record
from droidforge.campaigns.membership import lock
from droidforge.campaigns.models import Campaign, Member
from rules.registry import SYSTEMS
from rules.wording import amount, listed

# By "name", "system_slugs", or the currency of a budget.
Values = dict[str, Any]
CURRENCIES = list(dict.fromkeys(system.currency for system in SYSTEMS.values()))
LABELS = {"name": "name", "system_slugs": "games"}


@dataclass
class ClashError(Exception):
    """Two GMs changed one value."""

    now: Values
    wanted: Values
    clashes: list[str]


def settings_of(campaign: Campaign) -> Values:
    games = [system.slug for system in campaign.systems]
    return {"name": campaign.name, "system_slugs": games} | dict.fromkeys(CURRENCIES) | campaign.budgets


def own_budgets_of(member: Member) -> Values:
    return dict.fromkeys(CURRENCIES) | member.own_budgets


@transaction.atomic
def save_settings(gm: Member, was: Values, typed: Values) -> None:
    """`was` is what the form started from."""
    campaign = lock(gm.campaign_id)
    now = settings_of(campaign)
    if (wanted := _merged(was, typed, now)) != now:
        record(gm, "changed the campaign's settings", detail=_changes(now, wanted))
        campaign.name, campaign.system_slugs = wanted.pop("name"), wanted.pop("system_slugs")
        campaign.budgets = wanted
        campaign.save(update_fields=["name", "system_slugs", "budget", "other_budgets"])


@transaction.atomic
def set_budgets(gm: Member, member: Member, was: Values, typed: Values) -> None:
    lock(gm.campaign_id)
    member.refresh_from_db()
    now = own_budgets_of(member)
    if (wanted := _merged(was, typed, now)) != now:
        detail = _changes(now, wanted, unset="the campaign's")
        record(gm, "changed the budget of", subject=member, detail=detail, private_to=member)
        member.own_budgets = wanted
        member.save(update_fields=["own_budget", "other_budgets"])


def in_words(key: str, value: Any, unset: str = "none") -> str:
    if value is None:
        return unset
    if key == "system_slugs":
        return listed(SYSTEMS[slug].game for slug in value)
    return f"“{value}”" if key == "name" else amount(value, key)


def _merged(was: Values, typed: Values, now: Values) -> Values:
    """Only what this GM changed is taken, so a page opened earlier undoes nobody's work."""
    was = now | was
    changed = {key: value for key, value in typed.items() if value != was[key]}
    if clashes := [key for key, value in changed.items() if now[key] not in (was[key], value)]:
        raise ClashError(now, now | changed, clashes)
    return now | changed


def _changes(old: Values, new: Values, unset: str = "none") -> str:
    return old_and_new(
        (LABELS.get(key, "budget"), in_words(key, old[key], unset), in_words(key, new[key], unset)) for key in old
    )
