"""Changes to a campaign's members. Each locks the campaign, so that two cannot together leave it with no GM."""

import hmac
from itertools import chain, count
from typing import Any

from django.db import transaction
from django.db.models import ManyToOneRel
from django.shortcuts import get_object_or_404
from django.utils import timezone

from droidforge.accounts.keys import hashed, new_key
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import lock_owner
from droidforge.campaigns.errors import CLOSED, RefusedError
from droidforge.campaigns.log import log_event
from droidforge.campaigns.models import Campaign, Member
from droidforge.campaigns.notifications import forget_webhook_of
from droidforge.campaigns.permissions import has_gm
from droidforge.campaigns.roster.entries import resume_entries, withdraw_waiting
from droidforge.library.search import fold_text
from droidforge.sheets.models import Droid
from rules.fields import MAX_NAME

RENAMED = "changed their name"


@transaction.atomic
def create_campaign(owner: Owner, gm_name: str, token: str, name: str, system_slugs: list[str], **budgets: Any) -> str:
    """Start a campaign and return its id. The id is a hash of all that was sent, so a repeat finds the first."""
    lock_owner(owner)
    sent = repr((owner.pk, token or new_key(), gm_name, name, system_slugs, budgets))
    campaign = Campaign(id=hashed(sent)[:18], name=name, system_slugs=system_slugs)
    if not Campaign.objects.filter(id=campaign.id).exists():
        campaign.budgets = budgets
        campaign.save()
        log_event(campaign.members.create(owner=owner, name=gm_name, is_gm=True), "started the campaign")
    return campaign.id


def invite_version(campaign: Campaign) -> str:
    """Return a short name for the present invite link, by which a stale page is noticed."""
    return hashed(campaign.invite_key)[:12]


@transaction.atomic
def replace_invite(gm: Member, version: str) -> None:
    """Make a new invite link, unless the one that the GM saw, named by `version`, is replaced already."""
    if version in ("", invite_version(lock(gm.campaign_id))):
        Campaign.objects.filter(id=gm.campaign_id).update(invite_key=new_key(), invite_made=timezone.now())
        log_event(gm, "replaced the invite link")


def is_invite_key(campaign: Campaign, key: str) -> bool:
    return hmac.compare_digest(hashed(campaign.invite_key), hashed(key))


@transaction.atomic
def join(campaign: Campaign, owner: Owner, name: str) -> Member:
    """Make the owner a member, or restore their former membership. A repeat changes nothing."""
    lock_owner(owner)
    lock(campaign.id)
    member = campaign.members.filter(owner=owner).first() or Member(campaign=campaign, owner=owner)
    if not member._state.adding and member.left is None:
        return member
    if not has_gm(campaign.id):
        raise RefusedError(CLOSED)
    if member.left and member.was_removed and member.left > campaign.invite_made:
        raise RefusedError("You were removed from this campaign. Ask its GM to let you back in.")
    _check_name(member, name)
    if member.left:
        _log_rename(member, member.name, name)
    member.name, member.left, member.was_removed = name, None, False
    member.save()
    log_event(member, "joined")
    resume_entries(member)
    return member


@transaction.atomic
def rename(member: Member, name: str) -> None:
    lock(member.campaign_id)
    member.refresh_from_db(fields=["name"])
    if name != member.name:
        _check_name(member, name)
    Member.objects.filter(id=member.id).update(name=name)
    _log_rename(member, member.name, name)


@transaction.atomic
def set_gm(gm: Member, member: Member, is_gm: bool) -> None:
    """Make a member a GM or a player. Their droids that are off the roster stay off it."""
    lock(member.campaign_id)
    if gm != member or is_gm:
        check_still_gm(gm)
    if Member.objects.filter(id=member.id, left=None, is_gm=not is_gm).update(is_gm=is_gm, rescue_made=None):
        log_event(gm, "made a GM of" if is_gm else "made a player of", subject=member)
        _check_a_gm_remains(member)


@transaction.atomic
def remove(actor: Member, member: Member, *, with_invite: str | None = None) -> None:
    """Remove a member or, done to oneself, leave. `with_invite` is the version of an invite link to replace too."""
    lock(member.campaign_id)
    if actor != member:
        check_still_gm(actor)
    if with_invite is not None:
        replace_invite(actor, with_invite)
    was_open = has_gm(member.campaign_id)
    vacate(actor, member)
    if was_open and member.campaign.members.filter(left=None).exists():
        _check_a_gm_remains(member)


def vacate(actor: Member, member: Member) -> None:
    """Mark the member as left and withdraw their pending submissions, without checking that a GM remains."""
    now, removed = timezone.now(), actor != member
    seat = Member.objects.filter(id=member.id, left=None)
    if seat.update(left=now, was_removed=removed, is_gm=False, rescue_made=None):
        # Waits for a submission that is on its way.
        list(Droid.objects.select_for_update(of=["self"]).filter(entry__member=member).order_by("id"))
        forget_webhook_of(member)
        withdraw_waiting(actor, member.submissions.all())
        log_event(actor, "removed" if removed else "left", subject=member if removed else None)


@transaction.atomic
def readmit(gm: Member, member: Member) -> None:
    """Let a removed member back in. If someone has taken their name, it gains a number."""
    lock(member.campaign_id)
    numbered = (f"{member.name[: MAX_NAME - 6]} {number}" for number in count(2))
    name = next(name for name in chain([member.name], numbered) if not _is_taken(member, name))
    seat = Member.objects.filter(id=member.id, was_removed=True).exclude(owner=None)
    if seat.update(left=None, was_removed=False, name=name):
        log_event(gm, "let back in", subject=member)
        resume_entries(member)
    member.refresh_from_db()


def merge_seats(gone: Member, kept: Member) -> None:
    """Merge two Member rows: move all that points at `gone` to `kept`, and delete `gone`."""
    for relation in Member._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            name = relation.field.name
            relation.field.model._default_manager.filter(**{name: gone}).update(**{name: kept})
    kept.is_gm = kept.is_gm or gone.is_gm
    kept.own_budgets = gone.own_budgets | kept.own_budgets
    gone.delete()
    kept.save()


def lock(campaign_id: str) -> Campaign:
    """Lock the campaign's row until the transaction ends, and return it."""
    # `no_key` lets other writes go on adding rows that point at the campaign.
    return get_object_or_404(Campaign.objects.select_for_update(no_key=True), id=campaign_id)


def lock_seat(member: Member) -> Owner:
    """Lock a member's owner and campaign, and return the owner. Raises RefusedError if the seat has changed."""
    assert member.owner
    lock_owner(member.owner)
    member.campaign = lock(member.campaign_id)
    if not Member.objects.filter(id=member.id, owner=member.owner, left=None, is_gm=member.is_gm).exists():
        raise RefusedError("Nothing changed: your place in this campaign has just changed.")
    return member.owner


def _log_rename(member: Member, old: str, new: str) -> None:
    if old != new:
        log_event(member, RENAMED, detail=f"from {old} to {new}")


def _is_taken(member: Member, name: str) -> bool:
    """Say whether another present member has this name, ignoring case, accents and spacing."""
    others = member.campaign.members.filter(left=None).exclude(id=member.id).values_list("name", flat=True)
    return fold_text(name).split() in (fold_text(other).split() for other in others)


def _check_name(member: Member, name: str) -> None:
    if _is_taken(member, name):
        raise RefusedError("Someone here has that name. If it is you, in a new browser, ask the GM for a rescue link.")


def check_still_gm(gm: Member) -> None:
    if not Member.objects.filter(id=gm.id, is_gm=True).exists():
        raise RefusedError("You are no longer a GM of this campaign.")


def _check_a_gm_remains(member: Member) -> None:
    if not has_gm(member.campaign_id):
        raise RefusedError("A campaign needs a GM. Make someone else a GM first.")
