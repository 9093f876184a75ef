"""What a campaign's GMs know of a droid and its player does not, such as an Unknown Flaw."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from droidforge.campaigns.models import Roll
from droidforge.sheets.models import Revision


class Secrets(NamedTuple):
    # Only this campaign's GMs may read them.
    campaign_id: str | None = None
    texts: tuple[str, ...] = ()


def secrets_of(revisions: Iterable[Revision]) -> dict[str, Secrets]:
    """By droid id, for those that have any."""
    by_droid = {revision.droid_id: revision for revision in revisions if revision.droid.system.dice}
    if not by_droid:
        return {}
    rolls = Roll.objects.filter(member__entries__droid__in=by_droid, member__left=None).exclude(secret="")
    rows = rolls.order_by("created").values_list("member__entries__droid", "member__campaign", "id", "secret")
    of_its_player = defaultdict[tuple[str, str], dict[str, str]](dict)
    for droid_id, campaign_id, roll_id, secret in rows:
        of_its_player[droid_id, campaign_id][roll_id] = secret
    found = {}
    for (droid_id, campaign_id), secrets in of_its_player.items():
        used = _rolls_used(by_droid[droid_id])
        found[droid_id] = Secrets(campaign_id, tuple(text for id, text in secrets.items() if id in used))
    return found


def _rolls_used(revision: Revision) -> set[str]:
    dice = revision.droid.system.dice
    return {turn.roll_id for turn in dice.gm_turns(revision.document)} if dice else set()
