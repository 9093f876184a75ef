"""Where this site departs from allauth's defaults."""

import logging
from threading import Thread
from typing import Any
from urllib.parse import urlencode, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth.models import User
from django.core.mail import EmailMessage
from django.db import IntegrityError, transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from droidforge.accounts import owners, usernames
from droidforge.accounts.visitors import OwnerGoneError, ensure_owner, guest_of
from droidforge.ui import absolute

logger = logging.getLogger(__name__)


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

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        self.pre_authenticate(request, **credentials)
        user = usernames.user_with(credentials.get("username", ""), credentials.get("password", ""))
        if user:
            self._rollback_login_failed_rl_usage()
        return user

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Wrong passwords are counted for the account, however it is spelled and whichever Host is asked."""
        return usernames.key_of(credentials.get("username", ""))

    def post_login(self, request: HttpRequest, user: User, *, signup: bool, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, signup=signup, **kwargs)
        if guest := guest_of(request):
            if signup:
                owners.merge(guest, ensure_owner(request))
            elif owners.belongings(guest):
                # The browser may be shared, and the droids someone else's.
                response["Location"] = f"{reverse('adopt')}?{urlencode({'next': response['Location']})}"
        return response

    def get_reset_password_from_key_url(self, key: str) -> str:
        return absolute(self.request, urlsplit(super().get_reset_password_from_key_url(key)).path)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Sends beside the request: a reply that failed or waited with the mail would show who has an account."""
        Thread(target=_send, args=[self.render_mail(template_prefix, email, context)]).start()


def _send(letter: EmailMessage) -> None:
    try:
        letter.send()
    except (OSError, ValueError) as error:
        logger.error("Mail was not sent: %s", type(error).__name__)
