"""The allauth adapter that the site runs: it adds what becomes of a guest's data at sign-in, and the outbox."""

from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from droidforge.account_data.listings import list_everything
from droidforge.account_data.merging import merge
from droidforge.accounts.adapter import Adapter
from droidforge.accounts.visitors import ensure_owner, guest_of
from droidforge.notices.outbox import add_password_reset
from droidforge.ui import site_of


class MergingAdapter(Adapter):
    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        """Queue the mail, since a reply that failed or waited with it would show who has an account."""
        add_password_reset(user, site_of(self.request))

    def post_login(self, request: HttpRequest, user: User, *, signup: bool, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, signup=signup, **kwargs)
        if guest := guest_of(request):
            if signup:
                merge(guest, ensure_owner(request))
            elif list_everything(guest):
                # The browser may be shared, and the droids someone else's.
                response["Location"] = f"{reverse('adopt')}?{urlencode({'next': response['Location']})}"
        return response
