from django.conf import settings
from django.db import models
from django.utils import timezone

from droidforge.accounts.keys import SecretLink


class Owner(SecretLink):
    """A guest or a signed-in user. A guest's secret link is the recovery link."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="owner")
    created = models.DateTimeField(default=timezone.now)


class Browser(models.Model):
    """One of a guest's browsers, by the hash of its cookie."""

    token_hash = models.CharField(max_length=64, primary_key=True)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="browsers")
