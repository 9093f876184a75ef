"""What is posted about reviews. The whole group reads the channel, so no post tells what a review said."""

from typing import Any

from droidforge.campaigns.models import Entry, Member, Submission
from droidforge.exports.escaping import for_markdown
from droidforge.notices import outbox
from droidforge.notices.models import Topic


def bold(name: str) -> str:
    return f"**{for_markdown(name)}**"


def post_review(actor: Member, topic: Topic, submission: Submission, site: str) -> None:
    """Queue a post about a submission, if the GMs chose its topic and its droid is on the roster.

    Every answer but an approval has the same words, so a rejection cannot be told from a comment.
    """
    webhook = outbox.working_webhooks().filter(campaign=submission.campaign_id).first()
    if webhook is None:
        return
    if topic == Topic.APPROVALS and topic not in webhook.topics:
        topic = Topic.ANSWERS
    on_roster = Entry.objects.filter(droid=submission.droid_id, member=submission.member_id, on_roster=True)
    if topic not in webhook.topics or not on_roster.filter(droid__deleted=None).exists():
        return
    droid, player = bold(submission.droid.title), bold(submission.member.name)
    if topic == Topic.SUBMISSIONS:
        text = f"{droid}, by {player}, waits for a review."
    elif topic == Topic.APPROVALS:
        text = f"{droid}, by {player}, is approved."
    elif actor.id == submission.member_id:
        text = f"{player} has an answer for the GM about {droid}."
    else:
        text = f"The GM has an answer for {player} about {droid}."
    # Both pages open only for members. A sheet's address is never posted, since anyone who has it can read the sheet.
    page = submission.campaign if topic == Topic.APPROVALS else submission
    link = f"\n<{site}{page.get_absolute_url()}>" if site else ""
    about: dict[str, Any] = {"actor": submission.member, "droid": submission.droid, "submission": submission}
    outbox.add_post(webhook, text + link, topic=topic, **about)
