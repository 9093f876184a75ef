"""Posts rolls to a campaign's Discord channel: only those that every player can read on the board."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta

from droidforge.campaigns.discord.posts import bold
from droidforge.encounters.combatants import read_combatants
from droidforge.encounters.models import Combatant, Sight
from droidforge.exports.escaping import for_markdown
from droidforge.notices import outbox
from droidforge.notices.models import Notice, Topic, Webhook
from droidforge.play.models import Event
from rules.play.rolls import LoggedRoll

# A roll is soon old news, and a backlog of them must not hold up a submission.
LASTS = timedelta(minutes=15)
MOST_WAITING = 50


def post_rolls(events: Iterable[Event]) -> None:
    """Queue the rolls that these events, which are of one action, make or undo, in as few posts as will hold them."""
    rolled = {
        event.unit_id: event for event in events if event.is_new and (event.happened.rolls or event.happened.undoes)
    }
    if not rolled:
        return
    places = Combatant.objects.filter(
        unit__in=rolled,
        removed=False,
        sight=Sight.FIGURES,
        encounter__shown=True,
        encounter__ended=False,
        encounter__deleted=None,
        encounter__campaign__webhook__in=outbox.working_webhooks(),
    )
    # By unit, since a droid can be in two of a campaign's encounters.
    texts = defaultdict[Webhook, dict[str, str]](dict)
    for place in places.select_related("encounter__campaign__webhook").order_by("number"):
        assert place.encounter.campaign
        webhook = place.encounter.campaign.webhook
        for row in read_combatants(place.encounter, [place.id]) if Topic.ROLLS in webhook.topics else ():
            # The channel may edit no droid.
            row.editable = False
            if row.present and not row.departed and _is_about_a_roll(row, rolled[row.unit_id]):
                texts[webhook][row.unit_id] = _describe(row, rolled[row.unit_id])
    for webhook, by_unit in texts.items():
        if webhook.notices.count() < MOST_WAITING:
            for text in _join(by_unit.values()):
                outbox.add_post(webhook, text, LASTS, topic=Topic.ROLLS)


def drop_waiting_rolls(campaign_id: str) -> None:
    """Drop all of a campaign's unsent rolls, since any may be of what a GM has just hidden."""
    Notice.objects.filter(webhook=campaign_id, topic=Topic.ROLLS).delete()


def _is_about_a_roll(row: Combatant, event: Event) -> bool:
    """Say whether the event has rolls, or undoes or redoes one that was made since the unit joined."""
    since_joining = Event.objects.filter(unit=row.unit_id, created__gte=row.joined)
    named: Event | None = event
    while named and named.happened.undoes:
        named = since_joining.filter(key=named.happened.undoes).first()
    return bool(named and named.happened.rolls)


def _describe(row: Combatant, event: Event) -> str:
    """Return an event's title, rolls and words. Its `secret` is for GMs, and is left out."""
    happened = event.happened
    lines = [*map(_describe_roll, happened.rolls), for_markdown(" ".join(happened.words))]
    return "\n> ".join([f"{bold(row.title)}: {for_markdown(happened.title)}", *filter(None, lines)])


def _describe_roll(roll: LoggedRoll) -> str:
    workings = "; ".join(filter(None, [roll.formula, "real dice" if roll.typed else ""]))
    parts = [f"{for_markdown(roll.label)}: {bold(roll.total)}", workings and f"({for_markdown(workings)})"]
    return " ".join(filter(None, [*parts, for_markdown(roll.outcome)]))


def _join(texts: Iterable[str]) -> list[str]:
    """Join texts into posts, splitting none. Half of Discord's limit leaves room for emoji, which count twice."""
    posts: list[str] = []
    for text in texts:
        if posts and len(posts[-1]) + len(text) < outbox.LONGEST_POST // 2:
            posts[-1] += f"\n{text}"
        else:
            posts.append(text)
    return posts
