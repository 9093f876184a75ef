"""A single-use link with which a GM gives a guest who lost their browser their seat and its droids again."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from droidforge.accounts.keys import hashed, new_key
from droidforge.accounts.models import Owner
from droidforge.campaigns.log import record
from droidforge.campaigns.membership import fold, lock
from droidforge.campaigns.models import Campaign, Member
from droidforge.campaigns.refusal import RefusedError
from droidforge.sheets.models import Access

LASTS = timedelta(days=7)


def can_be_rescued(member: Member) -> bool:
    """Someone with an account signs in instead, so no GM can take their droids."""
    return member.left is None and member.owner is not None and member.owner.user_id is None and not member.is_gm


@transaction.atomic
def make_key(gm: Member, member: Member) -> str:
    if not can_be_rescued(member):
        raise RefusedError("A rescue link is for a player who has no account.")
    key = new_key()
    Member.objects.filter(id=member.id).update(rescue_hash=hashed(key), rescue_made=timezone.now())
    record(gm, "made a rescue link for", subject=member)
    return key


@transaction.atomic
def use_key(campaign: Campaign, key: str, owner: Owner, browser_token: str) -> Member:
    lock(campaign.id)
    member = campaign.members.filter(rescue_hash=hashed(key), rescue_made__gt=timezone.now() - LASTS).first()
    if member is None or not can_be_rescued(member):
        raise RefusedError("That link has been used, has run out, or was cut short. Ask the GM for a new one.")
    second_seat = campaign.members.filter(owner=owner).exclude(id=member.id).first()
    if second_seat and second_seat.is_gm:
        raise RefusedError("You are a GM here. Send the link to the player, to open in their own browser.")
    _move_droids(member, owner, browser_token)
    member.owner, member.rescue_hash = owner, ""
    if second_seat:
        fold(second_seat, member)
    member.save()
    record(member, "moved to another browser with a rescue link")
    return member


def _move_droids(member: Member, owner: Owner, browser_token: str) -> None:
    for access in Access.objects.filter(owner=member.owner_id, droid__entry__member=member).select_related("droid"):
        droid = access.droid
        if droid.owner_id == member.owner_id:
            # The lost browser could show the old edit link.
            droid.set_key(browser_token)
            droid.owner = owner
            droid.save(update_fields=["owner", "key_hash", "key_salt"])
        if access.owner_id != owner.pk:
            if not Access.objects.filter(droid=droid, owner=owner).exists():
                Access.objects.filter(id=access.pk).update(owner=owner)
            else:
                access.delete()
