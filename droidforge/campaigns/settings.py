"""Saving a campaign's name, games and budgets, and a member's own budgets, while several GMs edit them."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction

from droidforge.campaigns.log import describe_changes, log_event
from droidforge.campaigns.members.membership import lock
from droidforge.campaigns.models import Campaign, Member
from rules.registry import SYSTEMS
from rules.wording import amount, listed

# By "name", "system_slugs", or the currency of a budget.
SettingValues = dict[str, Any]
CURRENCIES = list(dict.fromkeys(system.currency for system in SYSTEMS.values()))
LABELS = {"name": "name", "system_slugs": "games"}


@dataclass
class ClashError(Exception):
    """Two GMs changed one value."""

    now: SettingValues
    wanted: SettingValues
    clashes: list[str]


def settings_of(campaign: Campaign) -> SettingValues:
    games = [system.slug for system in campaign.systems]
    return {"name": campaign.name, "system_slugs": games} | dict.fromkeys(CURRENCIES) | campaign.budgets


def own_budgets_of(member: Member) -> SettingValues:
    return dict.fromkeys(CURRENCIES) | member.own_budgets


@transaction.atomic
def save_settings(gm: Member, was: SettingValues, typed: SettingValues) -> None:
    """Store and log the settings that this GM changed. `was` is what the form started from."""
    campaign = lock(gm.campaign_id)
    now = settings_of(campaign)
    if (wanted := merge_changes(was, typed, now)) != now:
        log_event(gm, "changed the campaign's settings", detail=_describe_changes(now, wanted))
        campaign.name, campaign.system_slugs = wanted.pop("name"), wanted.pop("system_slugs")
        campaign.budgets = wanted
        campaign.save(update_fields=["name", "system_slugs", "budget", "other_budgets"])


@transaction.atomic
def set_budgets(gm: Member, member: Member, was: SettingValues, typed: SettingValues) -> None:
    """Store and log the member's own budgets that this GM changed. `was` is what the form started from."""
    lock(gm.campaign_id)
    member.refresh_from_db()
    now = own_budgets_of(member)
    if (wanted := merge_changes(was, typed, now)) != now:
        detail = _describe_changes(now, wanted, unset="the campaign's")
        log_event(gm, "changed the budget of", subject=member, detail=detail, private_to=member)
        member.own_budgets = wanted
        member.save(update_fields=["own_budget", "other_budgets"])


def describe_value(key: str, value: Any, unset: str = "none") -> str:
    if value is None:
        return unset
    if key == "system_slugs":
        return listed(SYSTEMS[slug].game for slug in value)
    return f"“{value}”" if key == "name" else amount(value, key)


def merge_changes(was: SettingValues, typed: SettingValues, now: SettingValues) -> SettingValues:
    """Return the stored values with this GM's changes. Raise ClashError where another GM changed one too."""
    was = now | was
    changed = {key: value for key, value in typed.items() if value != was[key]}
    if clashes := [key for key, value in changed.items() if now[key] not in (was[key], value)]:
        raise ClashError(now, now | changed, clashes)
    return now | changed


def _describe_changes(old: SettingValues, new: SettingValues, unset: str = "none") -> str:
    return describe_changes(
        (LABELS.get(key, "budget"), describe_value(key, old[key], unset), describe_value(key, new[key], unset))
        for key in old
    )
