"""Puts an approved droid in the GMs' queue, as an automatic submission, when a change to it raises a new flag."""

from django.conf import settings
from django.utils import timezone

from droidforge.campaigns.log import log_event
from droidforge.campaigns.models import Approval, Event, Member, Status, Submission
from droidforge.campaigns.notifications import cancel_automatic_notices, send_notices
from droidforge.campaigns.permissions import has_gm
from droidforge.campaigns.reviews.approval import has_new_flag, has_same_design, last_approval, refused_submissions
from droidforge.notices.models import Topic
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import lock_newest

VERB = "made a change that needs a review to"


def discard_automatic_submission(revision: Revision) -> None:
    """Delete the automatic submission that this transaction made of a revision, with its line in the log."""
    if Submission.objects.filter(revision=revision, automatic=True).delete()[0]:
        Event.objects.filter(droid=revision.droid_id, verb=VERB, created__gte=revision.created).delete()


def update_automatic_submission(member: Member, droid_id: str) -> None:
    """Make, replace or withdraw the droid's automatic submission, to suit its newest revision."""
    last = last_approval(member, droid_id)
    waiting = member.submissions.filter(droid=droid_id, status=Status.PENDING).first()
    if (waiting and not waiting.automatic) or not (last or waiting):
        return
    newest = lock_newest(droid_id)
    if not (last and _needs_review(member, last, newest)):
        cancel_automatic_notices(member.submissions.filter(droid=droid_id, status=Status.PENDING))
        _close_waiting(waiting, Status.WITHDRAWN)
    elif not (waiting and _covers(waiting, newest)):
        _close_waiting(waiting, Status.REPLACED)
        # The revision has a submission already if that was withdrawn, as it is when a droid leaves the campaign.
        fields = {"campaign_id": member.campaign_id, "member": member, "droid_id": droid_id, "automatic": True}
        fields |= {"status": Status.PENDING, "closed_by": None, "closed": None}
        submission, _ = Submission.objects.update_or_create(revision=newest, defaults=fields)
        if not waiting:
            log_event(member, VERB, droid=newest.droid, private_to=member)
            # A save has no request at hand, so these have a link only where the site knows its own address.
            send_notices(member, VERB, submission, settings.SITE_URL, Topic.SUBMISSIONS)


def _needs_review(member: Member, last: Approval, newest: Revision) -> bool:
    """Say whether the newest revision has a flag that no GM has yet approved or turned down."""
    if last.revision_id == newest.pk or not has_gm(member.campaign_id):
        return False
    if Submission.objects.filter(revision=newest).exclude(member=member).exists():
        return False  # A revision has one submission, and this one's is on another campaign's record.
    answered = refused_submissions(member, last.submission.revision).order_by("-created")[:1]
    seen = [last.submission.revision, last.revision, *(each.revision for each in answered)]
    return has_new_flag(member, newest, seen)


def _covers(waiting: Submission, newest: Revision) -> bool:
    """Say whether approving the submission that waits would approve the newest revision too."""
    member, sent = waiting.member, waiting.revision
    return has_same_design(member, sent, newest) and not has_new_flag(member, newest, [sent])


def _close_waiting(waiting: Submission | None, status: Status) -> None:
    if waiting:
        closing = {"status": status, "closed_by": waiting.member, "closed": timezone.now(), "news_for_gms": False}
        Submission.objects.filter(id=waiting.id).update(**closing)
