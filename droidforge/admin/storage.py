"""How much is stored: the text of revisions' Documents and Results, which is nearly all of a database."""

from django.db.models import BigIntegerField, Expression, OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from droidforge.sheets.models import Revision
from droidforge.sheets.stored_size import STORED_SIZE

SIZE = Sum(STORED_SIZE)


def stored_by(path: str) -> Expression:
    """An annotation. `path` leads from a revision to the annotated model."""
    sizes = Revision.objects.filter(**{path: OuterRef("pk")}).values(path).annotate(size=SIZE).values("size")
    return Coalesce(Subquery(sizes), 0, output_field=BigIntegerField())


def stored_by_nobody() -> int:
    return int(Revision.objects.filter(droid__owner=None).aggregate(size=SIZE)["size"] or 0)
