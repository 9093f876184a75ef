"""Lists open their revisions only up to a total size, so that a few huge droids cannot stall the site."""

from django.db.models import QuerySet

from droidforge.sheets.models import Revision
from droidforge.sheets.stored_size import STORED_SIZE, how_many_fit

# In characters: a full page of usual droids, or three at the limits.
ROOM = 3_000_000


def opened(revisions: QuerySet[Revision], droid_ids: list[str]) -> dict[str, Revision]:
    """Loads revisions, by droid, in the order of `droid_ids` until the room is used. The first always loads."""
    sizes = dict(revisions.annotate(size=STORED_SIZE).values_list("droid", "size"))
    count = max(1, how_many_fit((sizes.get(droid_id, 0) for droid_id in droid_ids), ROOM))
    return {each.droid_id: each for each in revisions.filter(droid__in=droid_ids[:count]).select_related("droid")}
