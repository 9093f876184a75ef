"""Reserving and finding usernames, which are the same in any letter case, in every script and on both databases."""

from typing import Any
from unicodedata import normalize

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest

from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Username


def key_of(username: str) -> str:
    """Return a hash that is the same for every spelling of the username."""
    return hashed(normalize("NFKC", normalize("NFKC", username).casefold()))


def reserve(instance: User, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    """Reserve a user's name after any save, so that one made or renamed by the operator is covered too."""
    if update_fields is None or "username" in update_fields:
        key = key_of(instance.username)
        Username.objects.filter(user=instance).exclude(key=key).delete()
        Username.objects.get_or_create(key=key, defaults={"user": instance})


def is_taken(username: str, by_other_than: User | None = None) -> bool:
    return Username.objects.filter(key=key_of(username)).exclude(user=by_other_than).exists()


class UsernameBackend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> User:
        """Return the user with this name, in any case, and this password. Otherwise stop later backends trying.

        Release 1.0.0 let names differ by case alone. Among those the password decides, and then the exact spelling.
        """
        username, password = username or "", password or ""
        reserved_by = Username.objects.filter(key=key_of(username)).values("user")
        users = list(User.objects.filter(Q(username__iexact=username) | Q(pk__in=reserved_by)))
        if not users:
            # Takes as long as a wrong password does.
            User().set_password(password)
        for user in sorted(users, key=lambda user: (user.username != username, user.pk)):
            if user.check_password(password):
                return user
        raise PermissionDenied
