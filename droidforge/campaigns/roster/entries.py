"""Putting a droid in a campaign, and taking it out."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.house_rules.terms import terms_of
from droidforge.campaigns.log import log_event
from droidforge.campaigns.models import Entry, Member, Status, Submission
from droidforge.campaigns.notifications import cancel_automatic_notices
from droidforge.campaigns.permissions import entry_of
from droidforge.campaigns.reviews.approval import carry_over_missed, restore_approved_rules
from droidforge.campaigns.reviews.automatic import update_automatic_submission
from droidforge.campaigns.rolls.records import update_turns, with_spends
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import lock_newest, revise
from rules.document import Document
from rules.terms.checks import apply_terms

IN_ANOTHER_CAMPAIGN = "This droid is already in a campaign. Take it out of that one first, or use a copy."


@transaction.atomic
def bring_in(member: Member, droid_id: str) -> None:
    """Put a saved droid in the member's campaign, under that campaign's house rules."""
    newest = lock_newest(droid_id)
    if entry := entry_of(droid_id):
        if entry.member == member:
            return
        raise RefusedError(IN_ANOTHER_CAMPAIGN)
    if newest.droid.system not in member.campaign.systems:
        raise RefusedError(f"This campaign does not use {newest.droid.system.game}.")
    enter(member, newest, "brought in")
    _sync_with_campaign(member, newest, apply_terms(newest.document, terms_of(member, newest.droid.system_slug)))
    update_automatic_submission(member, droid_id)


def resume_entries(member: Member) -> None:
    """Bring a returning member's droids up to date, since they may have been saved meanwhile."""
    for droid_id in member.entries.order_by("droid").values_list("droid", flat=True):
        newest = lock_newest(droid_id)
        _sync_with_campaign(member, newest, newest.document)
        restore_approved_rules(member, droid_id)
        update_automatic_submission(member, droid_id)


@transaction.atomic
def take_out(actor: Member, entry: Entry, verb: str = "took out") -> None:
    droid = lock_newest(entry.droid_id).droid
    if Entry.objects.filter(droid=droid, member=entry.member_id).exists():
        if withdraw_waiting(actor, droid.submissions.all()):
            restore_approved_rules(entry.member, droid.id)
            # That save may have made an automatic submission.
            withdraw_waiting(actor, droid.submissions.all())
        log_event(actor, verb, droid=droid)
        entry.delete()


def withdraw_waiting(actor: Member, submissions: QuerySet[Submission], status: Status = Status.WITHDRAWN) -> int:
    """Close those of these submissions that are pending, and return how many there were."""
    waiting = submissions.filter(status=Status.PENDING)
    cancel_automatic_notices(waiting)
    return waiting.update(status=status, closed_by=actor, closed=timezone.now(), news_for_gms=False)


@transaction.atomic
def set_on_roster(actor: Member, entry: Entry, on_roster: bool) -> None:
    if Entry.objects.filter(droid=entry.droid_id, on_roster=not on_roster).update(on_roster=on_roster):
        log_event(actor, "put on the roster" if on_roster else "took off the roster", droid=entry.droid)


def enter(member: Member, newest: Revision, verb: str) -> None:
    """Put the droid in the member's campaign, and log it. A GM's own droid starts off the roster."""
    Entry.objects.update_or_create(droid=newest.droid, defaults={"member": member, "on_roster": not member.is_gm})
    log_event(member, verb, droid=newest.droid)


def _sync_with_campaign(member: Member, newest: Revision, ruled: Document) -> None:
    """Update the droid's rolls to spend and approvals, and save `ruled` if it or a GM's spends change the droid."""
    update_turns(newest)
    carry_over_missed(member, newest.droid_id)
    if with_spends(ruled, list(member.rolls.all())) != newest.document:
        revise(newest.droid_id, ruled, newest.number, reason="Took on a campaign's rules")
