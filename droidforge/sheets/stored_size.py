"""How much a revision stores, asked of the database, so that a page can choose what to open before it opens any."""

from collections.abc import Iterable
from itertools import accumulate, takewhile

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast, Length

from droidforge.sheets.models import Revision

# In characters. A usual revision has 10,000 to 50,000, and one at the limits a million or more.
STORED_SIZE = Length(Cast("document_json", TextField())) + Length(Cast("result_json", TextField()))
# In characters: a full page of usual droids, or three at the limits.
MOST_CHARACTERS = 3_000_000


def how_many_fit(sizes: Iterable[int], room: int) -> int:
    """Return how many of the first sizes fit in `room` together, reading no further than it must."""
    return len(list(takewhile(lambda total: total <= room, accumulate(sizes))))


def load_revisions(revisions: QuerySet[Revision], droid_ids: list[str]) -> dict[str, Revision]:
    """Return revisions by droid id, taken in order up to MOST_CHARACTERS. The first always loads."""
    sizes = dict(revisions.annotate(size=STORED_SIZE).values_list("droid", "size"))
    count = max(1, how_many_fit((sizes.get(droid_id, 0) for droid_id in droid_ids), MOST_CHARACTERS))
    return {each.droid_id: each for each in revisions.filter(droid__in=droid_ids[:count]).select_related("droid")}
