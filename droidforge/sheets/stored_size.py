"""How much a revision stores, asked of the database, so that a page can choose what to open before it opens any."""

from collections.abc import Iterable
from itertools import accumulate

from django.db.models import TextField
from django.db.models.functions import Cast, Length

# In characters. A usual revision has 10,000 to 50,000, and one at the limits a million or more.
STORED_SIZE = Length(Cast("document_json", TextField())) + Length(Cast("result_json", TextField()))


def how_many_fit(sizes: Iterable[int], room: int) -> int:
    """How many of the first sizes fit in `room` together. It reads no further than it must."""
    count = 0
    for total in accumulate(sizes):
        if total > room:
            break
        count += 1
    return count
