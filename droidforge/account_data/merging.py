"""Merging one owner into another, when a guest signs up or opens a recovery link, and locking old browsers out."""

from django.db import transaction

from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Browser, MovedBrowser, Owner
from droidforge.accounts.recovery import replace_recovery_link
from droidforge.accounts.visitors import OwnerGoneError, lock_owner, lock_owners_for_removal
from droidforge.campaigns import owner_data as campaigns
from droidforge.encounters import owner_data as encounters
from droidforge.garages import owner_data as garages
from droidforge.play import owner_data as play
from droidforge.sheets import owner_data as sheets
from droidforge.sheets import sharing


@transaction.atomic
def merge(source: Owner, target: Owner) -> None:
    """Move all that `source` has to `target`, and delete `source`."""
    present = lock_owners_for_removal(source, target)
    if source == target or source not in present:
        return
    if target not in present:
        raise OwnerGoneError
    garages.lock_campaigns(source, target)
    sheets.move_droids(source, target)
    campaigns.move_seats(source, target)
    garages.move_garages(source, target)
    play.move_events(source, target)
    encounters.move_encounters(source, target)
    if target.user_id is None:
        source.browsers.update(owner=target)
    else:
        # A user is known by signing in, so that signing out of a shared browser leaves nothing behind.
        moved = [MovedBrowser(token_hash=browser.token_hash, owner=target) for browser in source.browsers.all()]
        MovedBrowser.objects.bulk_create(moved, ignore_conflicts=True)
    source.delete()


@transaction.atomic
def recover(key: str, browser_token: str, *, forget_others: bool) -> bool:
    """Give this browser all that the key's guest owns. Return whether the key works."""
    key_hash, token_hash = hashed(key), hashed(browser_token)
    guest = Owner.objects.select_for_update().filter(key_hash=key_hash, user=None).first()
    if guest is None:
        return Browser.objects.filter(token_hash=token_hash, spent_key_hash=key_hash).exists()
    if earlier_guest := Owner.objects.filter(browsers=token_hash).first():
        merge(earlier_guest, guest)
    spent = {"spent_key_hash": key_hash} if forget_others else {}
    Browser.objects.update_or_create(token_hash=token_hash, defaults={"owner": guest, **spent})
    if forget_others:
        guest.browsers.exclude(token_hash=token_hash).delete()
        # The lost browser could show the old links, and so let itself in again.
        replace_recovery_link(guest, browser_token)
        replace_edit_links(guest, browser_token)
    return True


@transaction.atomic
def replace_edit_links(owner: Owner, browser_token: str, version: str = "") -> None:
    """Replace all of an owner's edit links, unless this request is a repeat of one that did."""
    lock_owner(owner)
    owner.refresh_from_db()
    if version in ("", str(owner.edit_links_version)):
        Owner.objects.filter(pk=owner.pk).update(edit_links_version=owner.edit_links_version + 1)
        sharing.replace_edit_links(owner, browser_token)
