"""Finds what a campaign's GMs know of a droid and its player does not, such as an Unknown Flaw."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from droidforge.campaigns.models import Roll
from droidforge.sheets.models import Droid, Revision


class Secrets(NamedTuple):
    # Only this campaign's GMs may read them.
    campaign_id: str | None = None
    texts: tuple[str, ...] = ()


def secret_rolls(droids: Iterable[Droid]) -> dict[tuple[Any, Any], dict[str, str]]:
    """Return the secrets of the rolls that each droid's player has made: by droid id and campaign id, then roll id."""
    found = defaultdict[tuple[str, str], dict[str, str]](dict)
    if ids := {droid.id for droid in droids if droid.system.dice}:
        rolls = Roll.objects.filter(member__entries__droid__in=ids, member__left=None).exclude(secret="")
        rows = rolls.order_by("created").values_list("member__entries__droid", "member__campaign", "id", "secret")
        for droid_id, campaign_id, roll_id, secret in rows:
            found[droid_id, campaign_id][roll_id] = secret
    return found


def secrets_of(revisions: Iterable[Revision]) -> dict[str, Secrets]:
    """Return the secrets of the rolls that each revision uses, by droid id."""
    by_droid = {revision.droid_id: revision for revision in revisions}
    found = {}
    for (droid_id, campaign_id), secrets in secret_rolls(each.droid for each in by_droid.values()).items():
        revision = by_droid[droid_id]
        dice = revision.droid.system.dice
        used = {turn.roll_id for turn in dice.gm_turns(revision.document)} if dice else set()
        found[droid_id] = Secrets(campaign_id, tuple(text for id, text in secrets.items() if id in used))
    return found
