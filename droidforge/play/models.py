from dataclasses import replace
from functools import cached_property

from django.db import models
from django.utils import timezone

from droidforge.accounts.keys import new_id
from droidforge.accounts.models import Owner
from droidforge.play.gm_secrets import Secrets, secrets_of
from droidforge.sheets.models import Droid, Revision
from rules.document import droid_title
from rules.fields import MAX_NAME
from rules.play import events
from rules.play.playable import AnyPlayable, Playable
from rules.registry import SYSTEMS
from rules.stored_results import result_for_play
from rules.system import AnySystem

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
        """Return whether this is a saved droid playing as itself, rather than a copy or a plain name."""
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
        """Return the game's rules of play for its design. A plain name gets the rules that all games share."""
        design = self.revision or self
        if design.result_json is None:
            return Playable(self.system, {}, {"totals": {}})
        document = design.document_json or {}
        result = result_for_play(design.result_json, document, self.system)
        return self.system.playable(document, result, self.members, self.secrets.texts)


def newest_revisions() -> models.QuerySet[Revision]:
    return Revision.objects.select_related("droid").filter(number=models.F("droid__newest"))


class Role(models.TextChoices):
    OWNER = "owner", "Its owner"
    EDITOR = "editor", "A holder of its edit link"
    GM = "gm", "The GM"
    PROGRAM = "program", "A program"


class Event(models.Model):
    """A line of a unit's log. Its `data` never changes."""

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
    undone = models.BooleanField(default=False)
    # Its words, where undoing an earlier line has changed them.
    retold = models.JSONField(null=True)
    created = models.DateTimeField(default=timezone.now)

    # True for the event that `record` has just added, and False for one that a repeat has found.
    is_new = False

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["unit", "number"], name="one_event_a_number"),
            models.UniqueConstraint(fields=["unit", "key"], name="one_event_a_key"),
        ]

    @cached_property
    def happened(self) -> events.Event:
        """Return the stored event as the rules know it, with any words that an undo has changed."""
        event = events.Event.from_json(self.data)
        return event if self.retold is None else replace(event, words=tuple(self.retold))
