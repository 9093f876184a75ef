"""One account that holds what release 1.2.0 first stored: garages, money, purchases, saved names and a portrait."""

import json
import re

from django.apps import apps

from rules.registry import SYSTEMS
from tests.releases.records import holds
from tests.support.archives import import_whole
from tests.support.campaigns import Table, sign_in, sign_up
from tests.support.encounters import new_encounter
from tests.support.forms import Markup, Tab, text_of
from tests.support.portraits import RED, plain, shows
from tests.support.visitors import Visitor

GM, PLAYER, CAMPAIGN = "banker", "mechanic", "Scrap Run"
THUG = {"hit_points": 12, "defense": 14, "attack": "Blaster", "attack_bonus": 3, "damage": "3d6+1"}
WEBHOOK = {"discord_id": "1234", "token": "made-up_token-of-a-test-site", "topics": ["submissions", "approvals"]}
# A medium d20 biped costs 700. Each try at a Monotask chassis costs 600, halved by Deft Maker, and the build no more.
PURSES = {"d20": [5_000, 250, -700, -450, -1_200, 600, 30, -30, -900], "ffg": [1_000, -300, -300, 0]}


def post(visitor, address, **fields):
    """Posts a form that must be accepted, and returns where it led."""
    reply = visitor.post(address, fields)
    assert reply.status_code == 302, text_of(reply)
    return reply["Location"]


def fill_account(server):
    """Makes the account and its campaign through the pages. Returns what `assert_account_whole` needs."""
    gm, player = sign_up(Visitor(server), GM), sign_up(Visitor(server), PLAYER)
    table = Table(gm, CAMPAIGN, systems=PURSES)
    table.join(player, "Mechanic")
    post(gm, f"{table.url}money/settings/", funds_1="5,000", sell_percent="25", review_purchases="True")
    garages = {slug: post(player, f"{table.url}money/garages/", system=slug).split("/")[2] for slug in PURSES}
    for slug, amount in {"d20": 250, "ffg": 1_000}.items():
        post(gm, f"{table.url}money/pay/", to=garages[slug], amount=amount, do="pay", currency="cr", reason="Salvage")
    mule = trade(player, garages["d20"])
    buy(table, player, garages["d20"])
    craft(table, player, garages["ffg"])
    token = {"csrfmiddlewaretoken": player.http.cookies["csrftoken"]}
    player.request("POST", f"/d/{mule}/portrait/", data=token, files={"picture": plain(RED)})
    fight = new_encounter(player)
    fight.add_names("Thug", keep="on", **THUG)
    fight.tap("damage", "Thug", amount=5)
    store_webhook(table.id)
    record = {"campaign": table.url, "garages": garages, "pictured": mule, "encounter": fight.url}
    return record | {"downloads": {GM: download(gm), PLAYER: download(player)}}


def trade(player, garage):
    """Builds and refits a droid, buys and sells a stock one, and takes back a tip. Returns the first droid."""
    mule = Tab(player, f"/build/d20/?garage={garage}").type({"name": "Mule"}).pay()
    tab = Tab(player, f"/d/{mule}/edit/")
    assert tab.load(tab.data | {"design": tab.data["design"] | {"weapons": [{"name": "Prod", "cost": 450}]}}).pay()
    tab = Tab(player, f"/build/d20/?garage={garage}")
    stock = tab.load(tab.data | {"name": "Old Hand", "stock": {"price": 1_200, "design": tab.data["design"]}}).pay()
    post(player, f"/g/{garage}/droids/{stock}/sell/", price="600")
    post(player, f"/g/{garage}/entries/", amount="30", kind="income", reason="A tip")
    tip = max(map(int, re.findall(r"/entries/(\d+)/take-back/", player.get(f"/g/{garage}/").text)))
    post(player, f"/g/{garage}/entries/{tip}/take-back/")
    return mule


def buy(table, player, garage):
    """The GM puts two droids on sale, and the player buys the cheaper."""
    shop = f"{table.url}shop/"
    for name, price in {"Bargain": "900", "Showpiece": "4,000"}.items():
        fields = Markup(table.gm.post(f"{shop}add/", {"droids": table.build(table.gm, name=name)}).text).fields
        typed = {"price": price, "description": "One careful owner", "gm_note": "It is stolen"}
        post(table.gm, f"{shop}add/", **{key: typed.get(key.split("-")[-1], value) for key, value in fields.items()})
    listing = re.search(rf'href="({shop}(?!add/)\w+/)"', player.get(shop).text)[1]
    post(player, f"{listing}buy/", offer=Markup(player.get(listing).text).fields["offer"], garage=garage)


def craft(table, player, garage):
    """A crafter whom the GM has approved fails once, and then earns a schematic."""
    post(player, f"/g/{garage}/crafter/", **{"mechanics": "3", "talents.deft-maker": "1"})
    approve = f"{table.url}money/garages/{garage}/crafter/"
    form = table.gm.get(f"{table.url}money/").text.split(approve)[1].split("</form>")[0]
    post(table.gm, approve, **Markup(form).fields)
    tab = Tab(player, f"/build/ffg/?garage={garage}").type({"name": "Whittler"})
    first = ["enter construction 0 failure"]
    second = ["enter construction 1 success", "enter construction 1 triumph", "buy construction 1 chassis-schematic"]
    for command in first + second:
        tab.send({"command": command})
    assert tab.pay()


def store_webhook(campaign_id):
    """Writes the row itself: test servers have Discord off, and the page would queue a post."""
    gm = apps.get_model("campaigns.Member").objects.get(campaign=campaign_id, is_gm=True)
    apps.get_model("notices.Webhook").objects.create(campaign_id=campaign_id, added_by=gm, **WEBHOOK)


def download(visitor):
    return visitor.get("/accounts/download/").raise_for_status().json()


def stored_part(data):
    """Returns a download without its Results, whose wording a later release may change."""
    revisions = [[each["document"] for each in droid["revisions"]] for droid in data["droids"]]
    return data | {
        "droids": [droid | {"revisions": kept} for droid, kept in zip(data["droids"], revisions, strict=True)]
    }


def assert_download_whole(data):
    """Checks what a download of the account must hold, whether it is the first or that of an imported copy."""
    garages = {garage["system"]: garage for garage in data["garages"]}
    assert {slug: [each["amount"] for each in garage["entries"]] for slug, garage in garages.items()} == PURSES
    assert sum(bool(each["reverses"]) for each in garages["d20"]["entries"]) == 1
    assert 2 in [each["revision"] for each in garages["d20"]["refits"]]
    crafter = dict(SYSTEMS["ffg"].crafting.describe(garages["ffg"]["crafter"]))
    assert crafter.items() >= {"Talents": "Deft Maker 1", "Chassis Schematics": "Monotask 1"}.items()
    assert garages["ffg"]["droids"][0]["workshop"]
    droids = {droid["revisions"][-1]["document"]["name"]: droid for droid in data["droids"]}
    assert droids.keys() == {"Mule", "Old Hand", "Bargain", "Whittler"}
    assert droids["Old Hand"]["revisions"][-1]["document"]["stock"]["price"] == 1_200
    assert len(droids["Whittler"]["revisions"][-1]["document"]["design"]["construction"]) == 2
    assert [name for name, droid in droids.items() if "portrait" in droid] == ["Mule"]
    assert [(each["name"], each["profile"]) for each in data["saved_names"]] == [("Thug", THUG)]
    assert [unit["profile"] for fight in data["encounters"] for unit in fight["units"]] == [THUG]


def assert_account_whole(server, record):
    """Checks the account's pages and downloads."""
    visitors = {name: Visitor(server) for name in (GM, PLAYER)}
    for name, visitor in visitors.items():
        assert sign_in(visitor, name).status_code == 302
        assert holds(stored_part(download(visitor)), stored_part(record["downloads"][name]))
    gm, player = visitors.values()
    of_gm, of_player = record["downloads"][GM], record["downloads"][PLAYER]
    assert_download_whole(of_player)
    money = {"starting_funds": {"cr": 5_000}, "sell_percent": 25, "review_purchases": True}
    assert holds(of_gm["campaigns"][0]["settings"], money)
    assert [(each["price"], each["buyer"]) for each in of_gm["shops"]] == [(900, "Mechanic"), (4_000, None)]
    assert of_player["campaigns"][0]["approved_crafters"]
    for slug, garage in record["garages"].items():
        for visitor in (gm, player):
            assert f"{sum(PURSES[slug]):,} cr" in text_of(visitor.get(f"/g/{garage}/"))
    assert "Showpiece" in text_of(player.get(f"{record['campaign']}shop/"))
    assert "Hit points 7 of 12" in text_of(player.get(record["encounter"]))
    assert shows(Visitor(server), f"/d/{record['pictured']}/", RED)
    assert "Connected" in text_of(gm.get(f"{record['campaign']}discord/delivery/"))


def assert_download_imports(server, record):
    newcomer = sign_up(Visitor(server), "newcomer")
    assert "Left out" not in import_whole(newcomer, json.dumps(record["downloads"][PLAYER]).encode())
    assert_download_whole(download(newcomer))
