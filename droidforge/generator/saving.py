"""Saving a batch. A droid that its owner already has from the generator is found again, and never saved twice."""

from collections.abc import Iterable, Sequence
from itertools import count

from django.db import transaction
from django.http import HttpRequest

from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import browser_token, ensure_owner, lock_owner
from droidforge.campaigns.models import Member
from droidforge.campaigns.roster.entries import bring_in
from droidforge.library.changes import read_tags, set_tags
from droidforge.sheets.models import Revision, Tag
from droidforge.sheets.saving import create_droid
from rules.document import Document


@transaction.atomic
def save_batch(
    request: HttpRequest,
    documents: Iterable[Document],
    tags: Sequence[str] = (),
    member: Member | None = None,
    reason: str = "Generated",
) -> list[Revision]:
    """Save all or none for the visitor. With `member`, their seat in a campaign, the droids go into it."""
    owner = ensure_owner(request)
    # The lock makes the second half of a double tap wait, and then find the first half's droids.
    lock_owner(owner)
    place = member.campaign_id if member else ""
    revisions = [_find_or_save(document, owner, browser_token(request), place, reason) for document in documents]
    for revision in revisions:
        if tags:
            held = Tag.objects.filter(access__droid=revision.droid_id, access__owner=owner)
            set_tags(revision.droid_id, owner, read_tags(",".join([*(tag.name for tag in held), *tags])))
        if member:
            bring_in(member, revision.droid_id)
    return revisions


def _find_or_save(document: Document, owner: Owner, token: str, campaign: str, reason: str) -> Revision:
    """Return the earlier save of this droid, unless that was deleted or edited. Otherwise save it."""
    name = f"generated {owner.pk} {campaign} {document.model_dump_json()}"
    for earlier in count():
        save_token = hashed(f"{name} {earlier}")
        found = Revision.objects.filter(save_token=save_token).select_related("droid").first()
        if found is None:
            break
        if found.droid.deleted is None and found.droid.newest == found.number:
            return found
    return create_droid(document, owner, token, reason=reason, save_token=save_token)
