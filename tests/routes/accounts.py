from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.models import User
from django.urls import reverse

from tests.routes import ACCOUNTS_READ, ALL_GO_ON, ALL_REFUSED, GUESTS_READ, OPEN, STORES_NOTHING, Write
from tests.support.campaigns import PASSWORD, secret_link, sign_in
from tests.support.forms import save_droid

NEW_PASSWORD = "brass-band-sunrise-41"
NEW_PASSWORDS = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


def recovery_key(world):
    return {"key": secret_link(world.player.get("/droids/"), "recovery-link")[1]}


def lost_device(world):
    return recovery_key(world) | {"lost": "on"}


def signed_in_with_a_guests_droids(world):
    sign_in(world.player, "rival")


def with_a_droid(world):
    save_droid(world.gm)


def reset_link_opened(world):
    user = User.objects.get(username="referee")
    link = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    world.stranger.get(reverse("account_reset_password_from_key", kwargs=link))
    world.ids |= link | {"key": "set-password"}


def sign_in_with_the_new_password(browser):
    sign_in(browser, "referee", NEW_PASSWORD)


ROUTES = [
    ("recover", None, OPEN),
    (
        "recover",
        {"key": "guess"},
        ALL_REFUSED,
        Write("in a new browser", by="stranger", prepare=recovery_key),
        Write("in another guest's browser", by="fellow", prepare=recovery_key),
        Write("after losing a device", by="stranger", prepare=lost_device),
    ),
    ("replace-recovery-link", {}, ALL_GO_ON, Write(by="player", page="/droids/")),
    ("replace-edit-links", {}, ALL_GO_ON, Write(prepare=with_a_droid)),
    *[
        (name, None, ACCOUNTS_READ)
        for name in ["account", "download-data", "delete-account", "account_change_password", "account_logout"]
    ],
    ("account", {"email": "gm@example.org", "password": PASSWORD}, ALL_GO_ON),
    ("delete-account", {"password": PASSWORD}, ALL_GO_ON, Write(prepare=with_a_droid)),
    (
        "account_change_password",
        {"oldpassword": PASSWORD} | NEW_PASSWORDS,
        ALL_GO_ON,
        Write(way_back=sign_in_with_the_new_password),
    ),
    ("account_logout", {}, ALL_GO_ON, STORES_NOTHING),
    ("account_signup", None, GUESTS_READ),
    ("account_signup", {"username": "pilot", "password1": PASSWORD}, ALL_GO_ON, Write(by="player")),
    ("account_login", None, GUESTS_READ),
    ("account_login", {"login": "rival", "password": PASSWORD}, ALL_GO_ON, Write(by="player", stores=False)),
    ("adopt", {}, ALL_GO_ON, Write(by="player", prepare=signed_in_with_a_guests_droids)),
    ("account_inactive", None, OPEN),
    *[(f"account_reset_password{step}", None, OPEN) for step in ["", "_done", "_from_key", "_from_key_done"]],
    ("account_reset_password", {"email": "gm@example.org"}, OPEN, STORES_NOTHING),
    (
        "account_reset_password_from_key",
        NEW_PASSWORDS,
        OPEN,
        Write(by="stranger", prepare=reset_link_opened, way_back=sign_in_with_the_new_password),
    ),
]
