"""A single-use link with which a GM gives a guest who lost their browser their seat and its droids again."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import hold
from droidforge.campaigns.log import record
from droidforge.campaigns.membership import fold, lock
from droidforge.campaigns.models import Campaign, Member
from droidforge.campaigns.refusal import RefusedError
from droidforge.sheets.models import Access

LASTS = timedelta(days=7)


def can_be_rescued(member: Member) -> bool:
    """Someone with an account signs in instead, so no GM can take their droids."""
    return member.left is None and member.owner is not None and member.owner.user_id is None


@transaction.atomic
def make_key(gm: Member, member: Member, browser_token: str, version: str | None = None) -> str:
    """`version` names the member's last link as the GM's page knew it. A repeat gives the same key."""
    lock(gm.campaign_id)
    member.refresh_from_db()
    if not can_be_rescued(member) or member == gm:
        raise RefusedError("A rescue link is for another member who has no account.")
    version = member.rescue_version if version is None else version
    key = salted_hmac(__name__, f"{member.id} {version}", browser_token, algorithm="sha256").hexdigest()
    if member.rescue_made and member.rescue_hash == hashed(key):
        return key
    if version != member.rescue_version:
        raise RefusedError("A rescue link was made for them after you opened that page. A new one would replace it.")
    Member.objects.filter(id=member.id).update(rescue_hash=hashed(key), rescue_made=timezone.now())
    record(gm, "made a rescue link for", subject=member)
    return key


@transaction.atomic
def use_key(campaign: Campaign, key: str, owner: Owner, browser_token: str) -> Member:
    hold(owner)
    lock(campaign.id)
    member = campaign.members.filter(rescue_hash=hashed(key), left=None).first()
    if member and member.rescue_made is None and member.owner == owner:
        return member  # A repeat.
    if not (member and member.rescue_made and member.rescue_made > timezone.now() - LASTS and can_be_rescued(member)):
        raise RefusedError("That link has been used, has run out, or was cut short. Ask the GM for a new one.")
    second_seat = campaign.members.filter(owner=owner).exclude(id=member.id).first()
    if second_seat and second_seat.is_gm:
        raise RefusedError("You are a GM here. Send the link to its member, to open in their own browser.")
    _move_droids(member, owner, browser_token)
    member.owner, member.rescue_made = owner, None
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
