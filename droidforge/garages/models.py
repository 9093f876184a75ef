from django.db import models
from django.urls import reverse
from django.utils import timezone

from droidforge.accounts.keys import new_id
from droidforge.accounts.models import Owner
from droidforge.campaigns.models import Campaign, Member
from droidforge.sheets.models import Droid, Revision
from rules.fields import MAX_NAME
from rules.registry import SYSTEMS
from rules.system import AnySystem

LONGEST_REASON = 200


class Garage(models.Model):
    """One player character's droids and money, in one game."""

    id = models.CharField(primary_key=True, max_length=20, default=new_id)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="garages")
    name = models.CharField(max_length=MAX_NAME)
    system_slug = models.CharField(max_length=20)
    # The owner's seat in a campaign, whose GMs see the garage until the owner leaves.
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="garages")
    # The character's figures, in a game where they craft droids.
    crafter = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("garage", args=[self.id])

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_slug]


class GarageDroid(models.Model):
    """Puts a droid in a garage."""

    droid = models.OneToOneField(Droid, models.CASCADE, primary_key=True, related_name="garage_droid")
    garage = models.ForeignKey(Garage, models.CASCADE, related_name="droids")
    # The record of its crafting attempts, in a game that has any. Only the game's `Crafting` looks inside.
    workshop = models.JSONField(default=list)
    created = models.DateTimeField(default=timezone.now)


class Settlement(models.TextChoices):
    """How a build or a refit was paid for."""

    PAID = "paid", "Paid"
    GIFT = "gift", "A gift"
    CORRECTION = "correction", "A correction"
    # The build of a droid that its owner had before the garage.
    OWNED = "owned", "Already paid for"


class Refit(models.Model):
    """A revision that has been paid for. A droid's first is its build, and a droid with none is a plan."""

    droid = models.ForeignKey(Droid, models.CASCADE, related_name="refits")
    revision = models.OneToOneField(Revision, models.CASCADE, related_name="refit")
    settlement = models.CharField(max_length=20, choices=Settlement)
    # What `System.refit` gave against the refit before, as JSON: `cost`, `removed_value` and `changes`.
    price = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)


class EntryKind(models.TextChoices):
    FUNDS = "funds", "Starting funds"
    INCOME = "income", "Income"
    EXPENSE = "expense", "Expense"
    BUILD = "build", "Build"
    MATERIALS = "materials", "Workshop"
    REFIT = "refit", "Refit"
    SALE = "sale", "Sale"
    PURCHASE = "purchase", "Bought in the shop"
    REVERSAL = "reversal", "Taken back"


class PurseEntry(models.Model):
    """A line of a garage's purse. It never changes: a mistake is taken back by another entry."""

    garage = models.ForeignKey(Garage, models.CASCADE, related_name="entries")
    kind = models.CharField(max_length=20, choices=EntryKind)
    # Names what it is for, such as a revision or a form's nonce, so that nothing is paid for twice.
    cause = models.CharField(max_length=120)
    # Negative for money spent.
    amount = models.BigIntegerField()
    hours = models.BigIntegerField(default=0)
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    droid = models.ForeignKey(Droid, models.SET_NULL, null=True, related_name="+")
    revision = models.ForeignKey(Revision, models.SET_NULL, null=True, related_name="+")
    by_gm = models.BooleanField(default=False)
    reverses = models.OneToOneField("self", models.CASCADE, null=True, related_name="reversal")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "purse entries"
        constraints = [models.UniqueConstraint(fields=["garage", "cause"], name="one_entry_a_cause")]


class Listing(models.Model):
    """A droid on sale in a campaign's shop."""

    id = models.CharField(primary_key=True, max_length=20, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="listings")
    # The seller's droid until it is sold, and then the buyer's.
    droid = models.ForeignKey(Droid, models.CASCADE, related_name="listings")
    seller = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="listings")
    price = models.PositiveIntegerField()
    # What players read. It takes the place of the droid's own notes, which may be private.
    description = models.TextField(blank=True)
    gm_note = models.TextField(blank=True)
    buyer = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="purchases")
    sold = models.DateTimeField(null=True)
    withdrawn = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("listing", args=[self.campaign_id, self.id])
