"""A small site with someone in every role, committed to the database so that other threads see it too."""

from contextlib import contextmanager
from copy import deepcopy
from unittest.mock import patch

from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver, reverse

from droidforge.campaigns.models import Look, Member, Payment, Roll
from droidforge.garages.payments import add_droid
from droidforge.sheets.models import Droid
from tests.routes import ROLES
from tests.support.campaigns import LoadedDice, Table, sign_up
from tests.support.droids import save
from tests.support.encounters import new_encounter
from tests.support.garages import new_garage
from tests.support.portraits import upload
from tests.support.shop import put_on_sale

UNCHANGING = {"rules", "contenttypes", "auth.Permission"}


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


def stored(*labels):
    """By model and primary key, the rows of these apps. By default, every row that a request could change."""
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label in labels or not (labels or UNCHANGING & {model._meta.app_label, model._meta.label})
    ]
    return {model: {row[model._meta.pk.attname]: row for row in model._base_manager.values()} for model in models}


@transaction.atomic
def restore(rows):
    """Puts back what `stored` gave. A flush would take the rule tables too, and they are slow to load."""
    now = stored()
    with connection.cursor() as cursor:
        for model in (model for model in rows if rows[model] != now[model]):
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
            model._base_manager.bulk_create(model(**row) for row in rows[model].values())


def browser_like(client, **options):
    """Another client, with a copy of this one's cookies."""
    twin = Client(**options)
    twin.cookies = deepcopy(client.cookies)
    return twin


class World:
    """A submitted, rolled droid in its player's garage, and a second campaign. Each role's client is an attribute."""

    def __init__(self):
        self.table = Table(sign_up(Client(), "referee"), systems=["ffg", "d20"], budget=1)
        other = Table(sign_up(Client(), "rival"), systems=["ffg", "d20"])
        player, fellow = self.table.join(Client(), "Pilot"), self.table.join(Client(), "Gunner")
        self.droid = self.table.builder(player, "ffg").roll("construction 0").fixed["droid"][0]
        review = self.table.submit(player, self.droid)
        self.other_campaign = other.id
        removed = self.table.join(sign_up(Client(), "deputy"), "Deputy"), self.table.join(Client(), "Deserter")
        self.table.change_member("Deputy", "promote")
        board = new_encounter(removed[0], "ffg", self.table.id)
        board.add_droids({self.table.build(removed[1], "ffg", "Runaway"): 1}, themselves="yes", sight="figures")
        board.add_names("Thug", sight="figures")
        board.tap("show", on="true")
        combatant_id = board.ids["Thug"]
        for name in ("Deputy", "Deserter"):
            self.table.change_member(name, "remove")
        garage = new_garage(player, "ffg", funds=5000, member=Member.objects.get(name="Pilot"))
        add_droid(garage, Droid.objects.get(id=self.droid))
        listing = put_on_sale(self.table, save(self.table.gm, "ffg", name="Stock"), 500)
        upload(self.table.gm, listing.droid_id)
        waiting = Payment.objects.create(
            member=Member.objects.get(name="Gunner"), currency="cr", amount=9, reason="Tip"
        )
        self._ids = {
            "campaign_id": self.table.id,
            "member_id": Member.objects.get(name="Pilot").id,
            "submission_id": review.split("/")[-2],
            "roll_id": Roll.objects.get().id,
            "mark": self.table.gm.get(review).context["flags"][0].mark,
            **dict.fromkeys(["droid_id", "id"], self.droid),
            "encounter_id": board.id,
            "combatant_id": combatant_id,
            "garage_id": garage.id,
            "entry_id": garage.entries.earliest("pk").pk,
            "listing_id": listing.id,
            "payment_id": waiting.id,
            "portrait_key": Droid.objects.get(id=listing.droid_id).portrait_key,
            "number": 1,
            "slug": "ffg",
            "format": "text",
            "token": "none",
            "uidb36": "1",
            "key": "none",
        }
        Look.objects.all().delete()
        self._clients = dict(zip(ROLES, (self.table.gm, player, fellow, other.gm, Client(), *removed), strict=True))
        self._rows = stored()

    def reset(self):
        restore(self._rows)
        self.ids = dict(self._ids)
        for role, client in self._clients.items():
            setattr(self, role, browser_like(client))
        self.table.gm = self.gm
        return self

    def address(self, name, **ids):
        return reverse(name, kwargs={key: (self.ids | ids)[key] for key in routes()[name]})

    def filled(self, fields):
        """With each "{id}" replaced by that id."""
        return {key: self.ids.get(str(value)[1:-1], value) for key, value in fields.items()}


@contextmanager
def committed_world():
    before = stored()
    try:
        with patch("droidforge.builder.views.rolls.SystemRandom", LoadedDice):
            yield World()
    finally:
        restore(before)


def send(client, name, address, data, headers=None):
    if data is None:
        return client.get(address, headers=headers)
    if name.startswith("api:"):
        return (client.put if name == "api:update" else client.post)(address, data, "application/json", headers=headers)
    return client.post(address, data, headers=headers)
