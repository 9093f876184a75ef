"""Rescue links: single-use links that give a guest who lost their browser their membership and droids back."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import lock_owner
from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.log import log_event
from droidforge.campaigns.members.membership import RENAMED, lock, merge_seats
from droidforge.campaigns.models import Campaign, Member
from droidforge.sheets.models import Access

# Links already given out were made with this. It must never change.
SALT = "droidforge.campaigns.rescue"
LASTS = timedelta(days=7)


class FormerSeatError(RefusedError):
    """The visitor was once another member here, and has not yet agreed to merge the two."""


def can_be_rescued(member: Member) -> bool:
    """Say whether the member is a guest. Someone with an account signs in, so no GM can take their droids."""
    return member.left is None and member.owner is not None and member.owner.user_id is None


@transaction.atomic
def make_key(gm: Member, member: Member, browser_token: str, version: str | None = None) -> str:
    """Return a new rescue link's key, or the same for a repeat. `version` names the last link that the GM saw."""
    lock(gm.campaign_id)
    member.refresh_from_db()
    if not can_be_rescued(member) or member == gm:
        raise RefusedError("A rescue link is for another member who has no account.")
    version = member.rescue_version if version is None else version
    key = salted_hmac(SALT, f"{member.id} {version}", browser_token, algorithm="sha256").hexdigest()
    if member.rescue_made and member.rescue_hash == hashed(key):
        return key
    if version != member.rescue_version:
        raise RefusedError("A rescue link was made for them after you opened that page. A new one would replace it.")
    Member.objects.filter(id=member.id).update(rescue_hash=hashed(key), rescue_made=timezone.now())
    log_event(gm, "made a rescue link for", subject=member)
    return key


@transaction.atomic
def use_key(campaign: Campaign, key: str, owner: Owner, browser_token: str, *, merge: bool = False) -> Member:
    """Make this owner the rescue link's member. `merge` agrees to merge in a membership that they have left."""
    lock_owner(owner)
    lock(campaign.id)
    member = campaign.members.filter(rescue_hash=hashed(key), left=None).first()
    if member and member.rescue_made is None and member.owner == owner:
        return member  # A repeat.
    if not (member and member.rescue_made and member.rescue_made > timezone.now() - LASTS and can_be_rescued(member)):
        raise RefusedError("That link has been used, has run out, or was cut short. Ask the GM for a new one.")
    second_seat = campaign.members.filter(owner=owner).exclude(id=member.id).first()
    if second_seat and second_seat.is_gm:
        raise RefusedError("You are a GM here. Send the link to its member, to open in their own browser.")
    if second_seat and second_seat.left is None:
        raise RefusedError(
            f"This link is for {member.name}, and you are here as {second_seat.name}. Nothing has changed, and the "
            f"link still works. If both are you, leave the campaign as {second_seat.name}, then open the link again."
        )
    if second_seat and not merge:
        raise FormerSeatError(
            f"This link is for {member.name}, and this browser was here as {second_seat.name}. "
            "Going on joins the two seats for good, with their droids, rolls and comments."
        )
    _move_droids(member, owner, browser_token)
    _move_garages(member, owner)
    member.owner, member.rescue_made = owner, None
    if second_seat:
        log_event(member, RENAMED, detail=f"from {second_seat.name} to {member.name}, joining the two seats")
        merge_seats(second_seat, member)
    member.save()
    log_event(member, "moved to another browser with a rescue link")
    return member


def _move_droids(member: Member, owner: Owner, browser_token: str) -> None:
    """Give this owner the member's access to their droids in the campaign, and new edit keys for their own."""
    # A droid of their garage that is in no campaign goes with the garage.
    in_garage = Q(droid__garage_droid__garage__member=member, droid__entry=None)
    moving = Access.objects.filter(Q(droid__entry__member=member) | in_garage, owner=member.owner_id)
    for access in moving.select_related("droid"):
        droid = access.droid
        if droid.owner_id == member.owner_id:
            # The lost browser could show the old edit link.
            droid.set_key(browser_token)
            droid.owner = owner
            droid.save(update_fields=["owner", "key_hash", "key_salt"])
        if not Access.objects.filter(droid=droid, owner=owner).exists():
            Access.objects.filter(id=access.pk).update(owner=owner)
        elif access.owner_id != owner.pk:
            access.delete()


def _move_garages(member: Member, owner: Owner) -> None:
    """Give this owner the member's garages in the campaign. No garage keeps a droid that has another owner."""
    assert member.owner
    member.garages.update(owner=owner)
    for garage in [*member.garages.all(), *member.owner.garages.all()]:
        garage.droids.exclude(droid__owner=garage.owner_id).delete()
