"""Every route, against everyone who might try it. A route that is not listed here fails the suite."""

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse

from droidforge.campaigns.models import Member, Roll
from tests.support.campaigns import LoadedDice, Table, sign_up

DOCUMENT = {"system": "d20"}
STATE = {"state": '{"system": "ffg"}'}

# What each gets: the GM, the submitting player, a fellow player, another campaign's GM, a stranger.
# The two GMs have accounts, and the players are guests.
OPEN = 200, 200, 200, 200, 200
ALL_GO_ON = 302, 302, 302, 302, 302
ALL_REFUSED = 403, 403, 403, 403, 403
ACCOUNTS_READ = 200, 302, 302, 200, 302
GUESTS_READ = 302, 200, 200, 302, 200
MEMBERS_READ = 200, 200, 200, 404, 404
MEMBERS_WRITE = 302, 302, 302, 404, 404
GMS_READ = 200, 403, 403, 404, 404
GMS_WRITE = 302, 403, 403, 404, 404
PARTIES_READ = 200, 200, 404, 404, 404
PARTIES_WRITE = 302, 302, 404, 404, 404
SUBMITTER_WRITES = 403, 302, 404, 404, 404
EDITOR_READS = 403, 200, 403, 403, 403
EDITOR_WRITES = 403, 302, 403, 403, 403

# By url name: what to post, or None to get; and the answers.
ROUTES = [
    *[
        (name, None, OPEN)
        for name in [
            "home",
            "ping",
            "healthz",
            "build",
            "import",
            "my-droids",
            "compare",
            "cards",
            "sheet",
            "revision",
            "qr-code",
            "history",
            "update",
            "export-texts",
            "edit-link",
            "recover",
            "rules",
            "system-rules",
            "campaigns",
            "campaign-badge",
            "join",
            "rescue",
            "account_inactive",
            "account_reset_password",
            "account_reset_password_done",
            "account_reset_password_from_key",
            "account_reset_password_from_key_done",
            "api:openapi-json",
            "api:openapi-view",
            "api:read",
            "api:export",
            "api:schema",
        ]
    ],
    ("api:api-root", None, (404,) * 5),
    ("api:evaluate", DOCUMENT, OPEN),
    ("api:create", DOCUMENT, (201,) * 5),
    ("api:update", {"base_revision": 2, "document": DOCUMENT}, (401,) * 5),
    ("imported", None, ALL_GO_ON),
    # Naming the player's droid in the form saves nothing for anyone else: the builder answers with an offer to copy.
    ("save", STATE | {"droid": "{droid_id}", "base": 2}, (200, 302, 200, 200, 200)),
    ("roll", STATE | {"roll": "construction 0"}, OPEN),
    ("edit", None, EDITOR_READS),
    ("edit-link", {"key": "guess"}, ALL_REFUSED),
    ("replace-edit-link", {}, EDITOR_WRITES),
    ("restore", {"base": 2}, EDITOR_WRITES),
    ("update", {"base": 2}, EDITOR_WRITES),
    ("tags", {"tags": "cargo"}, EDITOR_WRITES),
    ("duplicate", {}, EDITOR_WRITES),
    ("delete", {}, EDITOR_WRITES),
    ("undelete", {}, EDITOR_WRITES),
    ("recover", {"key": "guess"}, ALL_REFUSED),
    ("replace-recovery-link", {}, ALL_GO_ON),
    *[
        (name, None, ACCOUNTS_READ)
        for name in [
            "account",
            "download-data",
            "delete-account",
            "account_change_password",
            "account_logout",
            "new-campaign",
        ]
    ],
    ("account_signup", None, GUESTS_READ),
    ("account_login", None, GUESTS_READ),
    ("adopt", {}, ALL_GO_ON),
    ("droid-place", None, (204, 200, 204, 204, 204)),
    ("choose-campaign", None, EDITOR_WRITES),
    ("choose-campaign", {}, EDITOR_WRITES),
    ("join", {"key": "guess", "name": "Gatecrasher"}, ALL_REFUSED),
    ("rescue", {"key": "guess"}, ALL_REFUSED),
    *[
        (name, None, MEMBERS_READ)
        for name in ["campaign", "campaign-log", "campaign-settings", "members", "campaign-rules", "choose-droid"]
    ],
    ("rename-member", {"name": "Renamed"}, MEMBERS_WRITE),
    ("leave", {}, MEMBERS_WRITE),
    ("campaign-settings", {"name": "Renamed", "system_slugs": ["ffg"]}, GMS_WRITE),
    ("replace-invite", {}, GMS_WRITE),
    *[
        ("change-member", {"do": do, "budget": 1}, GMS_WRITE)
        for do in ("budget", "promote", "demote", "remove", "readmit")
    ],
    ("change-member", {"do": "rescue"}, GMS_READ),
    ("campaign-rules", {"state": "{}"}, GMS_READ),
    ("save-campaign-rules", {"state": '{"limits": {"site_dice": true}}', "base": 0}, GMS_WRITE),
    ("paste-equipment", None, GMS_READ),
    ("paste-equipment", {"list": "Name\tPrice\nRope\t1", "store": ""}, GMS_WRITE),
    ("queue", None, GMS_READ),
    ("entry", None, PARTIES_READ),
    ("bring-in", {}, (404, 302, 404, 404, 404)),
    ("take-out", {}, PARTIES_WRITE),
    ("set-on-roster", {"on_roster": "no"}, (403, 403, 403, 404, 404)),
    ("submit", {"base": 2}, SUBMITTER_WRITES),
    ("review", None, PARTIES_READ),
    ("comment", {"text": "Hello"}, PARTIES_WRITE),
    ("waive", {"mark": "{mark}", "text": "Fine"}, GMS_WRITE),
    ("decide", {"decision": "approved"}, GMS_WRITE),
    ("withdraw", {}, SUBMITTER_WRITES),
    ("spend-roll", None, GMS_READ),
    ("spend-roll", {}, GMS_WRITE),
]
INNER_IDS = {"member_id", "droid_id", "submission_id", "roll_id"}


def routes(patterns=None, prefix="", arguments=()):
    """By url name, its arguments."""
    found = {}
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if getattr(each, "namespace", None) == "admin":
            continue  # tests/admin tries each of these.
        own = (*arguments, *each.pattern.regex.groupindex)
        if hasattr(each, "url_patterns"):
            found |= routes(each.url_patterns, f"{each.namespace}:" if each.namespace else prefix, own)
        else:
            found[f"{prefix}{each.name}"] = own
    return found


@pytest.fixture
def world(db, monkeypatch):
    """The cast, the ids of a submitted droid with a recorded roll, and the other GM's campaign."""
    monkeypatch.setattr("droidforge.builder.rolling.SystemRandom", LoadedDice)
    table = Table(sign_up(Client(), "referee"), systems=["ffg", "d20"], budget=1)
    other = Table(sign_up(Client(), "rival"), systems=["ffg", "d20"])
    player, fellow = table.join(Client(), "Pilot"), table.join(Client(), "Gunner")
    droid = table.builder(player, "ffg").roll("construction 0").fixed["droid"][0]
    review = table.submit(player, droid)
    ids = {
        "campaign_id": table.id,
        "member_id": Member.objects.get(name="Pilot").id,
        "submission_id": review.split("/")[-2],
        "roll_id": Roll.objects.get().id,
        "mark": table.gm.get(review).context["flags"][0].mark,
        **dict.fromkeys(["droid_id", "id"], droid),
        "number": 1,
        "slug": "ffg",
        "format": "text",
        "token": "none",
        "uidb36": "1",
        "key": "none",
    }
    return (table.gm, player, fellow, other.gm, Client()), ids, other.id


def stored():
    models = [model for label in ("sheets", "campaigns") for model in apps.get_app_config(label).get_models()]
    return [list(model.objects.order_by("pk").values()) for model in models]


def attempt(client, name, data, ids):
    """The status, and whether any droid or campaign changed. The change is then undone."""
    ids = ids | {"slug": "d20"} if name == "paste-equipment" else ids
    address, before = reverse(name, kwargs={key: ids[key] for key in routes()[name]}), stored()
    with transaction.atomic():
        if data is None:
            response = client.get(address)
        elif name.startswith("api:"):
            response = (client.put if name == "api:update" else client.post)(address, data, "application/json")
        else:
            response = client.post(address, {key: ids.get(str(value)[1:-1], value) for key, value in data.items()})
        changed = stored() != before
        transaction.set_rollback(True)
    return response.status_code, changed


def test_every_route_is_listed():
    assert {name for name, _, _ in ROUTES} == set(routes())


@pytest.mark.parametrize(("name", "data", "expected"), ROUTES, ids=[name for name, _, _ in ROUTES])
def test_each_role_gets_its_answer_and_a_refusal_changes_nothing(world, name, data, expected):
    cast, ids, other_campaign = world
    answers = [attempt(client, name, data, ids) for client in cast]
    assert tuple(status for status, _ in answers) == expected
    assert not any(changed for status, changed in answers if status >= 400 or (data is None and name != "review"))
    if "campaign_id" in routes()[name] and INNER_IDS & set(routes()[name]):
        assert attempt(cast[3], name, data, ids | {"campaign_id": other_campaign}) == (404, False)
