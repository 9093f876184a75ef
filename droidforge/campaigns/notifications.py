"""Telling GMs and players what the other did: by the badge, by mail and in Discord."""

from django.conf import settings
from django.db.models import Q, QuerySet

from droidforge.campaigns.discord.posts import post_review
from droidforge.campaigns.models import Member, Submission
from droidforge.campaigns.permissions import has_gm
from droidforge.notices import outbox
from droidforge.notices.models import Notice, Topic, Webhook
from droidforge.sheets.models import Droid

ADDER_LEFT = "The GM who connected this channel has left the campaign, so its address was erased. Paste a new one."


def notify(actor: Member, verb: str, submission: Submission, site: str, topic: Topic | None) -> None:
    """Mark a submission as news for the other side, its player or the GMs, and queue its notices."""
    Submission.objects.filter(id=submission.id).update(**{_side_to_tell(actor, submission): True})
    send_notices(actor, verb, submission, site, topic)


def notify_of_comment(author: Member, submission: Submission, site: str) -> None:
    """Notify the other side of a comment. A run of them is posted once, until that side has looked."""
    is_told = Submission.objects.filter(id=submission.id, **{_side_to_tell(author, submission): True}).exists()
    notify(author, "commented on", submission, site, None if is_told else Topic.ANSWERS)


def send_notices(actor: Member, verb: str, submission: Submission, site: str, topic: Topic | None) -> None:
    """Queue mail to a submission's other side and, if it has a topic, a post."""
    to_gms, droid = actor.id == submission.member_id, submission.droid
    readers = actor.campaign.members.filter(Q(is_gm=True) if to_gms else Q(id=submission.member_id))
    link = site and site + submission.get_absolute_url()
    send_mail(actor, f"{verb} {droid.title}", readers, link, droid, submission)
    if topic:
        post_review(actor, topic, submission, site)


def send_mail(
    actor: Member, deed: str, readers: QuerySet[Member], link: str, droid: Droid, submission: Submission | None = None
) -> None:
    """Queue a letter to each reader about what the actor did.

    No comment is quoted, since addresses are not confirmed.
    """
    if not settings.MAIL_CONFIGURED:
        return
    present = readers.filter(left=None, owner__user__email__gt="").exclude(id=actor.id).values_list("id", flat=True)
    text = f"In {actor.campaign.name}, {actor.name} {deed}.\n\n{link}\n"
    outbox.add_letters(present, f"{actor.name} {deed}", text, actor=actor, droid=droid, submission=submission)


def cancel_automatic_notices(submissions: QuerySet[Submission]) -> None:
    """Drop the unsent notices of those of these submissions that the site made, as they no longer wait."""
    Notice.objects.filter(submission__in=submissions.filter(automatic=True)).delete()


def forget_webhook_of(member: Member) -> None:
    """Erase the webhook that a departing member pasted, since the channel may be theirs, or that no GM is left for."""
    webhooks = Webhook.objects.filter(campaign=member.campaign_id).exclude(token="")
    outbox.stop(webhooks.filter(added_by=member) if has_gm(member.campaign_id) else webhooks, ADDER_LEFT, forget=True)


def _side_to_tell(actor: Member, submission: Submission) -> str:
    return "news_for_gms" if actor.id == submission.member_id else "news_for_player"
