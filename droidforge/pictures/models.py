from django.db import models

from droidforge.accounts.keys import new_id
from droidforge.sheets.models import Droid


class Portrait(models.Model):
    """An uploaded picture of a droid. `Droid.portrait_key` names the one in use, and its images never change."""

    # Its address is made from this and not from the droid's id, which would let a board's watchers read the sheet.
    key = models.CharField(primary_key=True, max_length=20, default=new_id)
    droid = models.ForeignKey(Droid, models.CASCADE, related_name="portraits")
    # Both are JPEGs of the whole picture.
    large = models.BinaryField()
    small = models.BinaryField()
    # When it was removed or replaced. For a day, that can be undone.
    removed = models.DateTimeField(null=True)
