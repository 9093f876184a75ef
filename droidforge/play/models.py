from functools import cached_property

from django.db import models
from django.utils import timezone

from droidforge.accounts.keys import new_id
from droidforge.accounts.models import Owner
from droidforge.play.flaws import Secrets, secrets_of
from droidforge.sheets.models import Droid, Revision
from rules.document import droid_title
from rules.fields import MAX_NAME
from rules.registry import SYSTEMS
from rules.system import AnySystem
from rules.units import events
from rules.units.playable import AnyPlayable, Playable

LONGEST_KEY = 64


class Unit(models.Model):
    """One droid on the table. It plays a saved droid's newest revision, or else a design that it carries itself."""

    # A droid's own unit has the droid's id.
    id = models.CharField(primary_key=True, max_length=20, default=new_id)
    system_slug = models.CharField(max_length=20)
    droid = models.ForeignKey(Droid, models.CASCADE, null=True, related_name="units")
    document_json = models.JSONField(null=True)
    result_json = models.JSONField(null=True)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    # The size of a group that acts as one. None leaves it as designed.
    members = models.PositiveIntegerField(null=True)
    # The fold of its log, stored with each event so that nothing reads the whole log.
    state = models.JSONField(default=dict)
    # The number of its newest event.
    version = models.PositiveIntegerField(default=0)

    @property
    def is_own(self) -> bool:
        return self.id == self.droid_id

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_slug]

    @property
    def title(self) -> str:
        return self.name or (self.revision.droid.title if self.revision else droid_title(""))

    @cached_property
    def revision(self) -> Revision | None:
        return newest_revisions().filter(droid=self.droid_id).first() if self.droid_id else None

    @cached_property
    def secrets(self) -> Secrets:
        return secrets_of([self.revision]).get(self.revision.droid_id, Secrets()) if self.revision else Secrets()

    @cached_property
    def playable(self) -> AnyPlayable:
        design = self.revision or self
        if design.result_json is None:
            return Playable(self.system, {}, {"totals": {}})
        return self.system.playable(design.document_json or {}, design.result_json, self.members, self.secrets.texts)


def newest_revisions() -> models.QuerySet[Revision]:
    return Revision.objects.select_related("droid").filter(number=models.F("droid__newest"))


class Role(models.TextChoices):
    OWNER = "owner", "Its owner"
    EDITOR = "editor", "A holder of its edit link"
    GM = "gm", "The GM"
    PROGRAM = "program", "A program"


class Event(models.Model):
    """A line of a unit's log. Only its `actor` ever changes, when that owner is merged or deleted."""

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    # The sender's id for it.
    key = models.CharField(max_length=LONGEST_KEY)
    data = models.JSONField()
    actor = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="+")
    role = models.CharField(max_length=10, choices=Role)
    # The id of the campaign whose GMs may read its secret. A droid that moves on takes no secret to its next GM.
    secret_for = models.CharField(max_length=20, blank=True)
    # The number of the revision that it saved, if it wrote to the droid's record.
    saved_revision = models.PositiveIntegerField(null=True)
    # From an account's download, which has its words and not its workings, so it cannot be undone.
    imported = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["unit", "number"], name="one_event_a_number"),
            models.UniqueConstraint(fields=["unit", "key"], name="one_event_a_key"),
        ]

    @cached_property
    def happened(self) -> events.Event:
        return events.Event.from_json(self.data)
