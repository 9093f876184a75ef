from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from droidforge.accounts.keys import SecretLink, new_id
from droidforge.accounts.models import Owner
from rules.document import Document, droid_title
from rules.fields import MAX_NAME
from rules.registry import SYSTEMS, parse_stored
from rules.result import Result
from rules.sketch import Sketch
from rules.stored_results import read_result, read_sketch
from rules.system import AnySystem

LONGEST_TAG = 30


class Droid(SecretLink):
    """A saved droid. Its secret link is the edit link."""

    id = models.CharField(primary_key=True, max_length=20, default=new_id)
    system_slug = models.CharField(max_length=20)
    # None for a droid made through the API, until someone opens its edit link.
    owner = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="droids")
    # The newest revision's number, name and cost, so that a list can search and sort without opening Documents.
    newest = models.PositiveIntegerField(default=1)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    cost = models.BigIntegerField()
    updated = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True)
    # Deleted for good. The row stays only for the revisions that a GM's record holds.
    erased = models.BooleanField(default=False)
    # The key of its uploaded portrait, if it has one. It is kept here so that showing a droid takes no more queries.
    portrait_key = models.CharField(max_length=20, blank=True, default="", db_default="")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.id])

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_slug]

    @property
    def title(self) -> str:
        return droid_title(self.name)

    @property
    def shown_portrait(self) -> str:
        """Return the key of the portrait that pages show. A droid in the bin shows none."""
        return "" if self.deleted else self.portrait_key


class Access(models.Model):
    """Someone who may edit a droid and finds it under "My droids": its owner, or a holder of its edit link."""

    droid = models.ForeignKey(Droid, models.CASCADE, related_name="accesses")
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="accesses")
    # This holder made the present edit link, so their browser can show it.
    made_link = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "droid"], name="one_access_each")]


class Tag(models.Model):
    """One person's label on a droid. Nobody else who can read or edit the droid sees it."""

    access = models.ForeignKey(Access, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=LONGEST_TAG)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["access", "name"], name="one_tag_a_name")]


class Revision(models.Model):
    """One saved Document and its Result. It never changes, whatever happens to the tables."""

    droid = models.ForeignKey(Droid, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    started_from = models.PositiveIntegerField(null=True)
    document_json = models.JSONField()
    result_json = models.JSONField()
    tables_digest = models.CharField(max_length=64)
    # Why it exists, where it was no plain save: "Restored revision 2".
    reason = models.CharField(max_length=200, blank=True)
    # The same for both halves of a double click.
    save_token = models.CharField(max_length=64, null=True, unique=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["droid", "number"], name="one_revision_a_number")]

    def get_absolute_url(self) -> str:
        return reverse("revision", args=[self.droid_id, self.number])

    @cached_property
    def document(self) -> Document:
        return parse_stored(self.document_json)

    @cached_property
    def result(self) -> Result:
        return read_result(self.result_json, lambda: self.document_json)

    @property
    def sketch(self) -> Sketch:
        return read_sketch(self.result_json["sketch"], lambda: self.document_json)


class ImportSalt(models.Model):
    """A random value mixed into the ids of all that an owner imports, so that a repeated import finds them."""

    value = models.CharField(primary_key=True, max_length=20, default=new_id)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="import_salts")


class Import(models.Model):
    """How far the import of a large download has come, for whichever worker is asked."""

    id = models.CharField(primary_key=True, max_length=20, default=new_id)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="imports")
    file_digest = models.CharField(max_length=64)
    outcome_json = models.JSONField()
    percent = models.PositiveSmallIntegerField(default=0)
    ended = models.BooleanField(default=False)
    updated = models.DateTimeField(default=timezone.now)
