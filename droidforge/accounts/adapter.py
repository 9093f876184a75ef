"""Where this site departs from allauth's defaults."""

from copy import copy
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.forms import Form
from django.http import HttpRequest

from droidforge.accounts import usernames
from droidforge.accounts.visitors import OwnerGoneError


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        if not shallow and usernames.is_taken(username):
            raise self.validation_error("username_taken")
        return str(super().clean_username(username, shallow))

    def save_user(self, request: HttpRequest, user: User, form: Form, commit: bool = True) -> User:
        # Hashing the password is slow, so it stays outside the transaction.
        super().save_user(request, user, form, commit=False)
        with transaction.atomic():
            user.save()
            if usernames.is_taken(user.username, by_other_than=user):
                raise IntegrityError("The username was taken meanwhile.")
        return user

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        # Saving the whole row would bring back an account that another tab has just deleted.
        if not User.objects.filter(pk=user.pk).update(password=user.password):
            raise OwnerGoneError

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Count an attempt against the account, however its name is spelled and whichever Host is asked."""
        on_any_host = copy(request)
        on_any_host.get_host = lambda: ""  # type: ignore[method-assign]
        super().pre_authenticate(on_any_host, username=usernames.key_of(credentials.get("username", "")))
