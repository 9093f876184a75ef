from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from droidforge.accounts.keys import new_id, new_key
from droidforge.accounts.models import Owner
from droidforge.sheets.models import Droid, Revision
from rules.dice.rolls import Dice
from rules.fields import MAX_NAME
from rules.registry import SYSTEMS
from rules.result import Figure
from rules.system import AnySystem
from rules.wording import amount

# By currency. None sets no budget.
Budgets = dict[str, int | None]
# A budget in this currency has a column to itself.
FIRST_CURRENCY = next(iter(SYSTEMS.values())).currency


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=20, default=new_id)
    name = models.CharField(max_length=MAX_NAME)
    system_slugs = models.JSONField(default=list)
    budget = models.PositiveIntegerField(null=True)
    other_budgets = models.JSONField(default=dict)
    # By currency, what each player's purse starts with.
    starting_funds = models.JSONField(default=dict)
    # The share of its worth that a part taken out of a droid sells for.
    sell_percent = models.PositiveSmallIntegerField(default=50)
    # Whether a listed item bought in an approved droid's play log sends the droid to the queue.
    review_purchases = models.BooleanField(default=False)
    # Not hashed: every GM must be able to show the link again, and it opens nothing but a seat at the table.
    invite_key = models.CharField(max_length=64, default=new_key)
    invite_made = models.DateTimeField(default=timezone.now)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.id])

    @property
    def systems(self) -> list[AnySystem]:
        return [system for slug, system in SYSTEMS.items() if slug in self.system_slugs]

    @property
    def currencies(self) -> list[str]:
        return list(dict.fromkeys(system.currency for system in self.systems))

    @property
    def budgets(self) -> Budgets:
        return {FIRST_CURRENCY: self.budget, **self.other_budgets}

    @budgets.setter
    def budgets(self, budgets: Budgets) -> None:
        self.other_budgets = dict(budgets)
        self.budget = self.other_budgets.pop(FIRST_CURRENCY, None)


class GameRules(models.Model):
    """What a campaign's GMs have set for one game, as the JSON of its Terms."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_rules")
    system_slug = models.CharField(max_length=20)
    limits = models.JSONField(default=dict)
    bans = models.JSONField(default=list)
    house_rules = models.JSONField(default=dict)
    # Counts saves, so that one GM's stale tab cannot undo another's work.
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "system_slug"], name="one_set_of_rules_a_game")]


class Member(models.Model):
    """A person's seat in a campaign. It stays after they leave or delete their account, since the log points at it."""

    id = models.CharField(primary_key=True, max_length=20, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    owner = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="members")
    name = models.CharField(max_length=MAX_NAME)
    is_gm = models.BooleanField(default=False)
    own_budget = models.PositiveIntegerField(null=True)
    other_budgets = models.JSONField(default=dict)
    joined = models.DateTimeField(default=timezone.now)
    left = models.DateTimeField(null=True)
    was_removed = models.BooleanField(default=False)
    # The last rescue link stays here once it is used or cancelled, which clears `rescue_made`.
    rescue_hash = models.CharField(max_length=64, blank=True)
    rescue_made = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "campaign"], name="one_seat_each")]

    @property
    def own_budgets(self) -> Budgets:
        """Return the budgets that a GM has set for this member alone, by currency."""
        own = {FIRST_CURRENCY: self.own_budget, **self.other_budgets}
        return {currency: budget for currency, budget in own.items() if budget is not None}

    @own_budgets.setter
    def own_budgets(self, budgets: Budgets) -> None:
        self.other_budgets = dict(budgets)
        self.own_budget = self.other_budgets.pop(FIRST_CURRENCY, None)

    def budget_in(self, currency: str) -> int | None:
        """Return this member's own budget in a currency, or else the campaign's."""
        return (self.campaign.budgets | self.own_budgets).get(currency)

    @property
    def budget_words(self) -> str:
        """Return the budgets that bind this member in words, such as "1,000 cr or $5,000"."""
        budgets = {currency: self.budget_in(currency) for currency in self.campaign.currencies}
        return " or ".join(amount(budget, currency) for currency, budget in budgets.items() if budget is not None)

    @property
    def rescue_version(self) -> str:
        """Return a short id of the last link made to restore this member's access, so a stale form can be refused."""
        return self.rescue_hash[:12]


class Payment(models.Model):
    """Money that a GM gave a member, or charged them. It waits here until they have a garage in its currency."""

    id = models.CharField(primary_key=True, max_length=20, default=new_id)
    member = models.ForeignKey(Member, models.CASCADE, related_name="payments")
    currency = models.CharField(max_length=20)
    # Negative for a charge. A cancelled payment is 0, and counts as delivered.
    amount = models.BigIntegerField()
    reason = models.CharField(max_length=200, blank=True)
    is_starting_funds = models.BooleanField(default=False)
    # Whether it has been written in a purse. It never goes to a second one.
    delivered = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)


class CrafterApproval(models.Model):
    """A GM's approval of a member's crafter, given apart from any review."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="crafter_approvals")
    system_slug = models.CharField(max_length=20)
    # The crafter's ranks and talents, as the game words them.
    figures = models.TextField()
    created = models.DateTimeField(default=timezone.now)


class Entry(models.Model):
    """Puts a droid in a campaign, under one member. It is ignored once that member leaves, unless they rejoin."""

    droid = models.OneToOneField(Droid, models.CASCADE, primary_key=True, related_name="entry")
    member = models.ForeignKey(Member, models.CASCADE, related_name="entries")
    on_roster = models.BooleanField(default=True)
    created = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.member.campaign_id, self.droid_id])


class Status(models.TextChoices):
    PENDING = "pending", "Pending"
    CHANGES = "changes-requested", "Changes requested"
    APPROVED = "approved", "Approved"
    REJECTED = "rejected", "Rejected"
    WITHDRAWN = "withdrawn", "Withdrawn"
    REPLACED = "replaced", "Replaced"
    REVOKED = "revoked", "Approval taken back"


class Submission(models.Model):
    """A revision of a droid that was sent to the GMs for review, with the review's outcome."""

    id = models.CharField(primary_key=True, max_length=20, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="submissions", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="submissions")
    droid = models.ForeignKey(Droid, models.PROTECT, related_name="submissions")
    revision = models.OneToOneField(Revision, models.PROTECT, related_name="submission")
    note = models.TextField(blank=True)
    # The site sent it, and not the player, because a change after approval raised a flag.
    automatic = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=20, choices=Status, default=Status.PENDING)
    # Whoever ended its wait: the GM who decided, or the member who withdrew it.
    closed_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    closed = models.DateTimeField(null=True)
    # What it was held to when approved, to tell the flags that it had then from those that later rules raise.
    approved_terms = models.JSONField(default=dict)
    news_for_player = models.BooleanField(default=False)
    news_for_gms = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["campaign", "status", "created"], name="queue")]
        constraints = [
            models.UniqueConstraint(fields=["droid"], condition=models.Q(status="pending"), name="one_pending_a_droid")
        ]

    def get_absolute_url(self) -> str:
        return reverse("review", args=[self.campaign_id, self.id])

    @property
    def pending(self) -> bool:
        return self.status == Status.PENDING

    @property
    def earlier_and_later(self) -> "models.QuerySet[Submission]":
        """Return all this member's submissions of this droid. They share their comments and waivers."""
        return Submission.objects.filter(droid=self.droid_id, member=self.member_id)


class Approval(models.Model):
    """Marks a revision as approved: by a GM, or because only its play fields and play log changed since."""

    revision = models.OneToOneField(Revision, models.CASCADE, primary_key=True, related_name="approval")
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="approvals")
    # The log entries added since and then any play fields changed, as the sheet words them.
    since = models.JSONField(default=list)


class Look(models.Model):
    """Records that a GM has opened a submission."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="looks")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")


class Comment(models.Model):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="comments")
    author = models.ForeignKey(Member, models.CASCADE, related_name="comments")
    # Empty for a comment on the whole. The label names the line after it has gone from the design.
    line_key = models.TextField(blank=True)
    line_label = models.TextField(blank=True)
    text = models.TextField()
    created = models.DateTimeField(default=timezone.now)


class Waiver(models.Model):
    """A GM's acceptance of one problem, named by its key in this submission's revision under these terms."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="waivers")
    author = models.ForeignKey(Member, models.CASCADE, related_name="waivers")
    problem_key = models.TextField(default="")
    terms = models.JSONField(default=dict)
    # As the GM read it, for the record only.
    message = models.TextField()
    reason = models.TextField()
    created = models.DateTimeField(default=timezone.now)


class Roll(models.Model):
    """Dice rolled on the site. It stays on record whatever becomes of the attempt or droid that it was rolled for."""

    id = models.CharField(primary_key=True, max_length=20)
    member = models.ForeignKey(Member, models.CASCADE, related_name="rolls")
    system_slug = models.CharField(max_length=20)
    droid = models.ForeignKey(Droid, models.SET_NULL, null=True, related_name="+")
    record = models.JSONField()
    created = models.DateTimeField(default=timezone.now)
    # These four are a GM's Decision.
    spent_by = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    spends = models.JSONField(default=list)
    summary = models.TextField(blank=True)
    secret = models.TextField(blank=True)
    # Of what the GM ticked and typed, to tell a repeat from a change of mind.
    picks_hash = models.CharField(max_length=64, blank=True)
    news_for_player = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return reverse("spend-roll", args=[self.member.campaign_id, self.id])

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_slug]

    @property
    def dice(self) -> Dice[Any]:
        assert self.system.dice
        return self.system.dice

    @property
    def figure(self) -> Figure:
        """Return the roll's result, worded for display."""
        return self.dice.describe(self.record)

    @property
    def spent(self) -> bool:
        """Return whether a GM has decided what to buy with the roll's symbols."""
        return self.spent_by_id is not None


class SpendRevision(models.Model):
    """Marks a revision that the site saved only to add what a GM bought with a roll's symbols."""

    revision = models.OneToOneField(Revision, models.CASCADE, primary_key=True, related_name="+")


class Turns(models.QuerySet["Turn"]):
    def live(self) -> "Turns":
        """Keep the turns whose droid is not deleted and is still entered by the roller, who has not left."""
        return self.filter(droid__deleted=None, droid__entry__member=models.F("roll__member"), roll__member__left=None)


class Turn(models.Model):
    """Records that a droid's newest revision uses a roll with symbols for the GM to spend. It is no combat turn."""

    roll = models.ForeignKey(Roll, models.CASCADE, related_name="turns")
    droid = models.ForeignKey(Droid, models.CASCADE, related_name="+")

    objects = Turns.as_manager()


class Event(models.Model):
    """A line of the campaign's log. It points at members and stores no name, so that a name can be erased."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events")
    actor = models.ForeignKey(Member, models.CASCADE, related_name="+")
    verb = models.CharField(max_length=200)
    subject = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    droid = models.ForeignKey(Droid, models.SET_NULL, null=True, related_name="+")
    droid_title = models.CharField(max_length=MAX_NAME, blank=True)
    detail = models.TextField(blank=True)
    for_gms = models.BooleanField(default=False)
    # The one player who may also read a line that is for the GMs.
    reader = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)
