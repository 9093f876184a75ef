"""Where signing in leads, and what the account pages call things."""

import html
import re

import pytest
from django.test import Client

from tests.support.campaigns import PASSWORD, sign_up
from tests.support.forms import text_of

pytestmark = pytest.mark.django_db


def sign_in_link(page):
    return html.unescape(re.search(r'<a href="([^"]+)" rel="nofollow">Sign in</a>', page.text)[1])


def test_signing_in_leads_back_to_the_page_or_else_to_my_droids():
    sign_up(Client(), "pilot")
    for start, end in {
        "/rules/?a=1&b=2": "/rules/?a=1&b=2",
        "/accounts/signup/?next=/encounters/": "/encounters/",
        "/": "/droids/",
        "/recover/": "/droids/",
        "/accounts/signup/?next=//elsewhere.example/": "/droids/",
    }.items():
        client = Client()
        assert client.post(sign_in_link(client.get(start)), {"login": "pilot", "password": PASSWORD}).url == end
    assert ">Account</a>" in client.get("/rules/").text
    assert ">Account</a>" not in Client().get("/nowhere/").text


def test_a_guest_with_a_session_is_still_offered_sign_in(client):
    client.session.save()
    assert "sessionid" in client.cookies
    for address in ("/rules/", "/droids/"):
        assert sign_in_link(client.get(address)).startswith("/accounts/login/")


def test_a_dead_password_link_says_what_to_do(client):
    text = text_of(client.get("/accounts/password/reset/key/1-old/", follow=True))
    assert "This link no longer works" in text
    assert "Get a new link" in text
