"""Cached pieces of a board's HTML, such as a card or a line of the log.

A fragment is stored under a digest of all that it is drawn from, so people who may see the same thing share it, and
nothing has to be removed from the cache. Each request works out afresh which fragments its watcher may see.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.core.cache import caches
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac

from droidforge.encounters.designs import open_designs
from droidforge.encounters.models import Combatant

# In characters. The cache is bounded by its number of entries, so this bounds its memory.
LARGEST_CACHED = 40_000


class Fragment(NamedTuple):
    template: str
    # A digest of everything that the context is worked out from.
    key: str
    get_context: Callable[[], dict[str, Any]]
    # The combatant whose design `get_context` reads, if it reads one.
    design_of: Combatant | None = None

    @property
    def checksum(self) -> str:
        """Return the short form of its key, by which a browser says that it has this fragment."""
        return self.key[:10]


def digest(*values: object) -> str:
    """Return a hash of the values. It is keyed, so that whoever holds it cannot test guesses at them."""
    return salted_hmac("droidforge.encounters.board", repr(values), algorithm="sha256").hexdigest()


def render_fragments(fragments: Sequence[Fragment]) -> dict[str, str]:
    """Return the HTML of each fragment by its key. Only those that are not cached are drawn."""
    cache = caches["boards"]
    cached = cache.get_many(fragment.key for fragment in fragments)
    missing = [fragment for fragment in fragments if fragment.key not in cached]
    open_designs([fragment.design_of for fragment in missing if fragment.design_of])
    drawn = {fragment.key: render_to_string(fragment.template, fragment.get_context()) for fragment in missing}
    cache.set_many({key: html for key, html in drawn.items() if len(html) <= LARGEST_CACHED})
    return cached | drawn
