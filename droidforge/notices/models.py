from django.conf import settings
from django.db import models
from django.utils import timezone


class Topic(models.TextChoices):
    """What a GM can choose to have posted."""

    SUBMISSIONS = "submissions", "Submissions: a droid is sent for review"
    ANSWERS = "answers", "Answers and comments (their words stay private)"
    APPROVALS = "approvals", "Approvals, with the droid's picture"
    ROLLS = "rolls", "Rolls in encounters"


class Webhook(models.Model):
    """A campaign's Discord channel. The row outlasts its address, so that no new notice can point at a deleted one."""

    campaign = models.OneToOneField("campaigns.Campaign", models.CASCADE, primary_key=True, related_name="webhook")
    added_by = models.ForeignKey("campaigns.Member", models.SET_NULL, null=True, related_name="+")
    # These three are all that is kept of the address. The token is a secret, and is empty while there is no address.
    discord_id = models.CharField(max_length=20, blank=True)
    token = models.CharField(max_length=200, blank=True)
    thread_id = models.CharField(max_length=20, blank=True)
    topics = models.JSONField(default=list)
    # Counts tests, so that a repeated request posts only one.
    tests = models.PositiveIntegerField(default=0)
    delivered = models.DateTimeField(null=True)
    # Why the last try failed, in our own words. The next success clears it.
    fault = models.CharField(max_length=300, blank=True)
    failed = models.DateTimeField(null=True)
    # Nothing more is tried until a GM acts.
    stopped = models.BooleanField(default=False)
    # How many posts were given up since the address was pasted or tested.
    given_up = models.PositiveIntegerField(default=0)
    # Discord has asked for no post before this.
    paused_until = models.DateTimeField(default=timezone.now)

    @property
    def is_working(self) -> bool:
        return bool(self.token) and not self.stopped

    @property
    def needs_a_gm(self) -> bool:
        """Return whether delivery has stopped, or is failing and has already lost a post."""
        return self.stopped or bool(self.fault and self.given_up)


class Channel(models.TextChoices):
    MAIL = "mail"
    DISCORD = "discord"


class Notice(models.Model):
    """A letter or a post that waits to be sent. It is deleted once it is sent or given up."""

    channel = models.CharField(max_length=10, choices=Channel)
    # It goes to one of these three. A letter's address is looked up as it is sent.
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, related_name="notices")
    reader = models.ForeignKey("campaigns.Member", models.CASCADE, null=True, related_name="+")
    reset_for = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    subject = models.TextField(blank=True)
    # A password reset has only the site's address here. Its link is made as it is sent, and never stored.
    text = models.TextField()
    # Whom and what it names, so that erasing one erases the notice.
    actor = models.ForeignKey("campaigns.Member", models.CASCADE, null=True, related_name="+")
    droid = models.ForeignKey("sheets.Droid", models.CASCADE, null=True, related_name="+")
    submission = models.ForeignKey("campaigns.Submission", models.CASCADE, null=True, related_name="notices")
    # A post's Topic. A test has none.
    topic = models.CharField(max_length=20, blank=True)
    tries = models.PositiveIntegerField(default=0)
    due = models.DateTimeField(default=timezone.now)
    expires = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["channel", "due"], name="notices_due")]
