from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from droidforge.accounts.keys import new_id
from droidforge.accounts.models import Owner
from droidforge.campaigns.models import Campaign
from droidforge.play.models import Unit
from rules.fields import MAX_NAME
from rules.play.initiative import Initiative
from rules.registry import SYSTEMS
from rules.system import AnySystem


class Encounter(models.Model):
    id = models.CharField(primary_key=True, max_length=20, default=new_id)
    # Counts only outside a campaign. In one, the encounter belongs to the present GMs.
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="encounters")
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="encounters")
    name = models.CharField(max_length=MAX_NAME)
    # The game whose initiative it uses.
    system_slug = models.CharField(max_length=20)
    # Whether the campaign's players can follow it.
    shown = models.BooleanField(default=False)
    # 0 until it starts.
    round = models.PositiveIntegerField(default=0)
    # The id of the combatant whose turn it is.
    turn = models.CharField(max_length=20, blank=True)
    # The ids of those whose turn in this round is over. None stands for all who are above the turn in the order.
    acted = models.JSONField(null=True)
    ended = models.BooleanField(default=False)
    step_count = models.PositiveIntegerField(default=0)
    updated = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.id])

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_slug]

    @property
    def running(self) -> bool:
        return self.round > 0 and not self.ended

    @property
    def stamp(self) -> str:
        """Return the time of its last change, as text that sorts by time."""
        return self.updated.isoformat(timespec="microseconds")


class Sight(models.TextChoices):
    """What players see of a unit that is not their own."""

    NAME = "name", "Name only"
    FIGURES = "figures", "Name and stats"
    HIDDEN = "hidden", "Nothing"


class Combatant(models.Model):
    """A unit's place in one encounter."""

    id = models.CharField(primary_key=True, max_length=20, default=new_id)
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="combatants")
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="combatants")
    # Blank for a droid's own unit, until the GM gives it another name.
    name = models.CharField(max_length=MAX_NAME, blank=True)
    in_party = models.BooleanField(default=False)
    sight = models.CharField(max_length=10, choices=Sight, default=Sight.NAME)
    # What the game asks of a plain name in order to roll its initiative.
    initiative_inputs = models.JSONField(default=dict)
    # A plain name's typed figures, as its game's `plain_unit` reads them.
    profile = models.JSONField(default=dict)
    # Empty until it has rolled.
    initiative_json = models.JSONField(default=dict)
    # Kept by `turns/initiative_log.py`.
    initiative_log = models.JSONField(default=list)
    # The order of joining, which settles a full tie.
    number = models.PositiveIntegerField()
    joined = models.DateTimeField(default=timezone.now)
    # The row stays, so that removing it can be undone.
    removed = models.BooleanField(default=False)

    # Set by `read_combatants`. `editors` holds the ids of the owners who may edit its droid.
    carries_design: bool
    editors: set[int]
    kept_by_a_gm: bool
    in_campaign: bool
    # Set by `set_visitor`: whether the visitor may edit its droid.
    editable: bool
    # Set for the board: whether its droid has lost its approval.
    unapproved = False
    # For a departed droid, the number and the name of the revision that it joined with.
    joined_as: tuple[int, str] | None = None
    # Set by `mark_fitting`: whether its design is within the limit on what one request opens.
    fits: bool

    def get_absolute_url(self) -> str:
        return reverse("combatant", args=[self.encounter_id, self.id])

    @property
    def title(self) -> str:
        if name := self.name or self.unit.name:
            return name
        return self.joined_as[1] if self.joined_as else self.unit.droid.title if self.unit.droid else self.unit.title

    @property
    def initiative(self) -> Initiative | None:
        return Initiative.from_json(self.initiative_json) if self.initiative_json else None

    @property
    def is_droid(self) -> bool:
        return self.unit.droid_id is not None or self.carries_design

    @property
    def departed(self) -> bool:
        """Return whether it is a saved droid that is no longer the campaign's, a GM's or the visitor's."""
        return self.unit.droid_id is not None and not (self.in_campaign or self.kept_by_a_gm or self.editable)

    @property
    def withheld(self) -> bool:
        """Return whether it is a departed droid's own unit, whose figures and log are no longer shown."""
        return self.unit.is_own and self.departed

    @property
    def present(self) -> bool:
        """Return whether it is in the encounter now. A droid that plays as itself is out while it is deleted."""
        droid = self.unit.droid
        return not self.removed and not (self.unit.is_own and droid and droid.deleted)

    @cached_property
    def takes_turns(self) -> bool:
        state = self.unit.playable.current(self.unit.state) if self.fits else self.unit.state
        return self.present and (self.withheld or state.get("status") != "destroyed")


class SavedName(models.Model):
    """A plain name with its figures, kept for its owner's other encounters."""

    id = models.CharField(primary_key=True, max_length=20, default=new_id)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="saved_names")
    system_slug = models.CharField(max_length=20)
    name = models.CharField(max_length=MAX_NAME)
    # These two are as a Combatant's.
    profile = models.JSONField(default=dict)
    initiative_inputs = models.JSONField(default=dict)
    # A hash of the four fields above.
    digest = models.CharField(max_length=64)
    # The row stays for a while, so that forgetting it can be undone.
    forgotten = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "digest"], name="one_saved_name_a_digest")]

    def __str__(self) -> str:
        return self.name

    @property
    def summary(self) -> str:
        """Return its figures in one line."""
        system = SYSTEMS[self.system_slug]
        return system.plain_unit(system, self.profile).summary


class Step(models.Model):
    """One change to an encounter, with all that is needed to undo it."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="steps")
    # The sender's id for it. The events that it gave to units have the same.
    key = models.CharField(max_length=64)
    words = models.CharField(max_length=200)
    # The old values of the fields that it changed: the encounter's, and by id the combatants'.
    encounter_before = models.JSONField(default=dict)
    combatants_before = models.JSONField(default=dict)
    unit_ids = models.JSONField(default=list)
    undoable = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "key"], name="one_step_a_key")]
