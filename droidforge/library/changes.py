import re

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import lock_owner
from droidforge.builder.games import duplicated
from droidforge.library.search import fold_text
from droidforge.pictures.portraits.changes import copy_portrait
from droidforge.sheets.models import LONGEST_TAG, Access, Droid, Revision, Tag
from droidforge.sheets.saving import create_droid
from rules.fields import MAX_NAME
from rules.schema.validation import MalformedError

MOST_TAGS = 20


def read_tags(text: str) -> list[str]:
    """Return the tags in typed text, split at commas or semicolons, each once. Raises MalformedError."""
    tags: dict[str, str] = {}
    for part in re.split(r"[,;\n，、،]", text):
        if name := " ".join(part.strip().lstrip("#").split()):
            tags.setdefault(fold_text(name), name)
    if "\0" in text:
        raise MalformedError({"Tags": "must not contain a NUL character"})
    if len(tags) > MOST_TAGS or any(len(name) > LONGEST_TAG for name in tags.values()):
        limit = f"must be at most {MOST_TAGS}, of at most {LONGEST_TAG} characters each, with commas between them"
        raise MalformedError({"Tags": limit})
    return list(tags.values())


@transaction.atomic
def set_tags(droid_id: str, owner: Owner, names: list[str]) -> None:
    lock_owner(owner)
    access = get_object_or_404(Access.objects.select_for_update(), droid=droid_id, owner=owner)
    access.tags.all().delete()
    Tag.objects.bulk_create(Tag(access=access, name=name) for name in names)


@transaction.atomic
def duplicate(revision: Revision, owner: Owner, browser_token: str, save_token: str) -> Revision:
    suffix = " (copy)"
    name = revision.document.title[: MAX_NAME - len(suffix)] + suffix
    document = duplicated(revision.document).model_copy(update={"name": name})
    copy = create_droid(document, owner, browser_token, reason="Duplicated", save_token=save_token)
    copy_portrait(revision.droid_id, copy.droid)
    tags = Tag.objects.filter(access__droid=revision.droid_id, access__owner=owner)
    set_tags(copy.droid_id, owner, [tag.name for tag in tags])
    return copy


def set_deleted(droid_id: str, owner: Owner, deleted: bool) -> bool:
    """Move the owner's droid into or out of the bin. Return whether it is theirs."""
    return bool(Droid.objects.filter(id=droid_id, owner=owner).update(deleted=timezone.now() if deleted else None))
