"""A username is the same in any letter case, in every script and on both databases."""

from typing import Any
from unicodedata import normalize

from django.contrib.auth.models import User
from django.db.models import Q

from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Username


def key_of(username: str) -> str:
    return hashed(normalize("NFKC", normalize("NFKC", username).casefold()))


def reserve(instance: User, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    """Runs after any user is saved, so that one made or renamed by the operator has its name reserved too."""
    if update_fields is None or "username" in update_fields:
        key = key_of(instance.username)
        Username.objects.filter(user=instance).exclude(key=key).delete()
        Username.objects.get_or_create(key=key, defaults={"user": instance})


def is_taken(username: str, by_other_than: User | None = None) -> bool:
    return Username.objects.filter(key=key_of(username)).exclude(user=by_other_than).exists()


def user_with(username: str, password: str) -> User | None:
    """Release 1.0.0 let names differ by case alone. Among those the password decides, and then the exact spelling."""
    reserved_by = Username.objects.filter(key=key_of(username)).values("user")
    users = list(User.objects.filter(Q(username__iexact=username) | Q(pk__in=reserved_by)))
    if not users:
        # Takes as long as a wrong password does.
        User().set_password(password)
    users.sort(key=lambda user: (user.username != username, user.pk))
    return next((user for user in users if user.check_password(password)), None)
