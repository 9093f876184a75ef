"""Putting a droid in a campaign, and taking it out."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from droidforge.campaigns.approval import catch_up, put_back
from droidforge.campaigns.log import record
from droidforge.campaigns.models import Entry, Member, Status, Submission
from droidforge.campaigns.refusal import RefusedError
from droidforge.campaigns.roles import entry_of, member_in
from droidforge.campaigns.rolls import note_turns, with_spends
from droidforge.campaigns.terms import terms_of
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import locked_newest, revise
from rules.document import Document
from rules.terms import under_terms


@transaction.atomic
def bring_in(member: Member, droid_id: str) -> None:
    newest = locked_newest(droid_id)
    if entry := entry_of(droid_id):
        if entry.member == member:
            return
        raise RefusedError("This droid is already in a campaign. Take it out of that one first, or bring in a copy.")
    if newest.droid.system not in member.campaign.systems:
        raise RefusedError(f"This campaign does not use {newest.droid.system.game}.")
    _enter(member, newest, "brought in")
    _take_on(member, newest, under_terms(newest.document, terms_of(member, newest.droid.system_slug)))


def built_for(request: HttpRequest, revision: Revision, campaign: str, **kwargs: Any) -> None:
    _enter(member_in(request, campaign), revision, "started")
    note_turns(revision)


def resume(member: Member) -> None:
    """For a member who is back, and may have saved their droids while away."""
    for droid_id in member.entries.order_by("droid").values_list("droid", flat=True):
        newest = locked_newest(droid_id)
        _take_on(member, newest, newest.document)
        put_back(member, droid_id)


@transaction.atomic
def take_out(actor: Member, entry: Entry, verb: str = "took out") -> None:
    droid = locked_newest(entry.droid_id).droid
    if Entry.objects.filter(droid=droid, member=entry.member_id).exists():
        if withdraw_waiting(actor, droid.submissions.all()):
            put_back(entry.member, droid.id)
        record(actor, verb, droid=droid)
        entry.delete()


def withdraw_waiting(actor: Member, submissions: QuerySet[Submission], status: Status = Status.WITHDRAWN) -> int:
    waiting = submissions.filter(status=Status.PENDING)
    return waiting.update(status=status, closed_by=actor, closed=timezone.now(), news_for_gms=False)


@transaction.atomic
def set_on_roster(actor: Member, entry: Entry, on_roster: bool) -> None:
    if Entry.objects.filter(droid=entry.droid_id, on_roster=not on_roster).update(on_roster=on_roster):
        record(actor, "put on the roster" if on_roster else "took off the roster", droid=entry.droid)


def _enter(member: Member, newest: Revision, verb: str) -> None:
    Entry.objects.update_or_create(droid=newest.droid, defaults={"member": member, "on_roster": not member.is_gm})
    record(member, verb, droid=newest.droid)


def _take_on(member: Member, newest: Revision, ruled: Document) -> None:
    note_turns(newest)
    catch_up(member, newest.droid_id)
    if with_spends(ruled, list(member.rolls.all())) != newest.document:
        revise(newest.droid_id, ruled, newest.number, reason="Took on a campaign's rules")
