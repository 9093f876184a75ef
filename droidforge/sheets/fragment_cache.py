"""Keeps the drawn parts of sheets in a worker's memory, since a revision never changes."""

import json
from hashlib import sha256
from typing import Any

from django.core.cache.backends.locmem import LocMemCache

from droidforge.sheets.models import Revision

# In bytes. Times the cache's MAX_ENTRIES, it bounds the memory that a worker spends.
LARGEST_FRAGMENT = 64_000


class FragmentCache(LocMemCache):
    """Django's cache in local memory, except that it does not keep a large fragment."""

    def set(self, key: Any, value: Any, *args: Any, **kwargs: Any) -> None:
        if len(str(value).encode(errors="replace")) <= LARGEST_FRAGMENT:
            super().set(key, value, *args, **kwargs)


def version_of(revision: Revision) -> str:
    """Return a cache key for all that a revision's fragments are drawn from.

    It covers the content, so a copy whose notes are hidden never shares a fragment with the whole revision.
    """
    drawn_from = revision.droid_id, revision.number, revision.droid.system.book.digest, revision.droid.portrait_key
    return sha256(json.dumps([*drawn_from, revision.document_json, revision.result_json]).encode()).hexdigest()
