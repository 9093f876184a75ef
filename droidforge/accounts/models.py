from django.conf import settings
from django.db import models
from django.utils import timezone

from droidforge.accounts.keys import SecretLink


class Owner(SecretLink):
    """A guest or a signed-in user. A guest's secret link is the recovery link."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="owner")
    created = models.DateTimeField(default=timezone.now)
    key_replaced = models.DateTimeField(null=True)
    # Counts the times that all its edit links were replaced, to recognise a repeat of that request.
    edit_links_version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.user.username if self.user else f"Guest {self.pk}"


class Browser(models.Model):
    """One of a guest's browsers, by the hash of its cookie."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="browsers")
    # The hash of the recovery key that it last gave up with "I lost a device", to recognise a repeat of that request.
    spent_key_hash = models.CharField(max_length=64, blank=True)


class MovedBrowser(models.Model):
    """A browser whose guest has become part of an account. It opens nothing, and is reminded to sign in."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="moved_browsers")


class Username(models.Model):
    """Reserves a user's name in every letter case. The databases disagree on the case of letters outside ASCII."""

    key = models.CharField(max_length=64, primary_key=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
