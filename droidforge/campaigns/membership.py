"""Who sits at the table. Each write locks the campaign, so that two cannot together leave it with no GM."""

import hmac
from typing import Any

from django.db import transaction
from django.db.models import ManyToOneRel
from django.utils import timezone

from droidforge.accounts.keys import hashed, new_key
from droidforge.accounts.models import Owner
from droidforge.campaigns.entries import resume, withdraw_waiting
from droidforge.campaigns.log import record
from droidforge.campaigns.models import Campaign, Member
from droidforge.campaigns.refusal import CLOSED, RefusedError
from droidforge.campaigns.roles import has_gm
from droidforge.sheets.models import Droid


@transaction.atomic
def create_campaign(owner: Owner, gm_name: str, **settings: Any) -> Campaign:
    campaign = Campaign.objects.create(**settings)
    record(Member.objects.create(campaign=campaign, owner=owner, name=gm_name, is_gm=True), "started the campaign")
    return campaign


@transaction.atomic
def replace_invite(gm: Member) -> None:
    Campaign.objects.filter(id=gm.campaign_id).update(invite_key=new_key(), invite_made=timezone.now())
    record(gm, "replaced the invite link")


def invites(campaign: Campaign, key: str) -> bool:
    return hmac.compare_digest(hashed(campaign.invite_key), hashed(key))


@transaction.atomic
def join(campaign: Campaign, owner: Owner, name: str) -> Member:
    lock(campaign.id)
    member = campaign.members.filter(owner=owner).first() or Member(campaign=campaign, owner=owner)
    if not member._state.adding and member.left is None:
        return member
    if not has_gm(campaign.id):
        raise RefusedError(CLOSED)
    if member.left and member.was_removed and member.left > campaign.invite_made:
        raise RefusedError("You were removed from this campaign. Ask its GM to let you back in.")
    _check_name(member, name)
    member.name, member.left, member.was_removed = name, None, False
    member.save()
    record(member, "joined")
    resume(member)
    return member


@transaction.atomic
def rename(member: Member, name: str) -> None:
    lock(member.campaign_id)
    _check_name(member, name)
    Member.objects.filter(id=member.id).update(name=name)


@transaction.atomic
def set_budget(gm: Member, member: Member, budget: int | None) -> None:
    if Member.objects.filter(id=member.id).exclude(own_budget=budget).update(own_budget=budget):
        record(gm, "changed the budget of", subject=member)


@transaction.atomic
def set_gm(gm: Member, member: Member, is_gm: bool) -> None:
    lock(member.campaign_id)
    _check_still_gm(gm)
    if Member.objects.filter(id=member.id, left=None, is_gm=not is_gm).update(is_gm=is_gm, rescue_hash=""):
        record(gm, "made a GM of" if is_gm else "made a player of", subject=member)
        _check_a_gm_remains(member)
        if not is_gm:
            member.entries.update(on_roster=True)


@transaction.atomic
def remove(actor: Member, member: Member) -> None:
    """Or, done to oneself, leave."""
    lock(member.campaign_id)
    if actor != member:
        _check_still_gm(actor)
    was_open = has_gm(member.campaign_id)
    vacate(actor, member)
    if was_open and member.campaign.members.filter(left=None).exists():
        _check_a_gm_remains(member)


def vacate(actor: Member, member: Member) -> None:
    now, removed = timezone.now(), actor != member
    seat = Member.objects.filter(id=member.id, left=None)
    if seat.update(left=now, was_removed=removed, is_gm=False, rescue_hash=""):
        # Waits for a submission that is on its way.
        list(Droid.objects.select_for_update(of=["self"]).filter(entry__member=member).order_by("id"))
        withdraw_waiting(actor, member.submissions.all())
        record(actor, "removed" if removed else "left", subject=member if removed else None)


@transaction.atomic
def readmit(gm: Member, member: Member) -> None:
    if Member.objects.filter(id=member.id, was_removed=True).exclude(owner=None).update(left=None, was_removed=False):
        record(gm, "let back in", subject=member)
        resume(member)


def fold(gone: Member, kept: Member) -> None:
    """Two seats of one person become one."""
    for relation in Member._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            name = relation.field.name
            relation.field.model._default_manager.filter(**{name: gone}).update(**{name: kept})
    kept.is_gm = kept.is_gm or gone.is_gm
    kept.own_budget = gone.own_budget if kept.own_budget is None else kept.own_budget
    gone.delete()
    kept.save()


def lock(campaign_id: str) -> None:
    # `no_key` lets other writes go on adding rows that point at the campaign.
    Campaign.objects.select_for_update(no_key=True).get(id=campaign_id)


def _check_name(member: Member, name: str) -> None:
    others = member.campaign.members.filter(left=None).exclude(id=member.id).values_list("name", flat=True)
    if name.casefold() in map(str.casefold, others):
        raise RefusedError("Someone here has that name. If it is you, in a new browser, ask the GM for a rescue link.")


def _check_still_gm(gm: Member) -> None:
    if not Member.objects.filter(id=gm.id, is_gm=True).exists():
        raise RefusedError("You are no longer a GM of this campaign.")


def _check_a_gm_remains(member: Member) -> None:
    if not has_gm(member.campaign_id):
        raise RefusedError("A campaign needs a GM. Make someone else a GM first.")
