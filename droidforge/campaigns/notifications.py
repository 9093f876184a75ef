"""Telling GMs and players what the other did: a badge, and mail where it is configured."""

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Q, QuerySet

from droidforge.campaigns.models import Member, Submission
from droidforge.hosting.mail import send_each


def notify(actor: Member, verb: str, submission: Submission, site: str) -> None:
    """Mark a submission as news for the other side, its player or the GMs, and mail them."""
    to_gms = actor.id == submission.member_id
    side = "news_for_gms" if to_gms else "news_for_player"
    Submission.objects.filter(id=submission.id).update(**{side: True})
    readers = actor.campaign.members.filter(Q(is_gm=True) if to_gms else Q(id=submission.member_id))
    send_mail(actor, f"{verb} {submission.droid.title}", readers, site + submission.get_absolute_url())


def send_mail(actor: Member, deed: str, readers: QuerySet[Member], link: str) -> None:
    """Mail the readers what the actor did, once the transaction commits.

    No comment is quoted, since addresses are not confirmed.
    """
    if not settings.MAIL_CONFIGURED:
        return
    present = readers.filter(left=None, owner__user__email__gt="").exclude(id=actor.id)
    subject = " ".join(f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}{actor.name} {deed}".split())
    body = f"In {actor.campaign.name}, {actor.name} {deed}.\n\n{link}\n"
    addresses = present.values_list("owner__user__email", flat=True)
    letters = [EmailMessage(subject, body, to=[address]) for address in addresses]
    transaction.on_commit(lambda: send_each(letters), robust=True)
