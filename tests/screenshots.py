"""Makes the docs' pictures from a real server. With a folder, takes every page at both sizes and in both themes."""

import argparse
import re
import tempfile
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import DESKTOP, PHONE, launch
from tests.support.campaigns import Table, edit, newest, sign_up
from tests.support.encounters import new_encounter
from tests.support.forms import Tab
from tests.support.server import CHECKOUT, Server
from tests.support.visitors import Visitor

EXAMPLES = {"d20": "astromech", "ffg": "loader", "drone": "spotter", "android": "security"}
SIZES = {"phone": PHONE, "desktop": DESKTOP}
IN_DOCS = [("builder-d20", "desktop", "dark"), ("sheet-d20", "desktop", "light"), ("review", "desktop", "light")]


def put_on_sale(table, droid):
    """Lists the GM's droid at the price that the shop suggests. Gives the listing's address."""
    address = f"{table.url}shop/add/"
    page = table.gm.post(address, {"droids": droid}).text
    inputs = re.findall(r'<input[^>]* name="([^"]+)" value="([^"]*)"', page)
    ticks = re.findall(r'<input type="checkbox" name="([^"]+)"', page)
    fields = dict(inputs) | dict.fromkeys(ticks, "on")
    assert table.gm.post(address, fields).status_code == 302
    return re.search(rf'href="({table.url}shop/(?!add/)[^/"]+/)"', table.gm.get(f"{table.url}shop/").text)[1]


def stage(server):
    """A campaign in mid-season. Gives each page's name, who looks at it, and its address."""
    table = Table(sign_up(Visitor(server), "referee"), budget="6,000", systems=list(EXAMPLES))
    gm, player = table.gm, table.join(Visitor(server), "Pilot")
    builders = {slug: f"/build/{slug}/?example={example}" for slug, example in EXAMPLES.items()}
    droids = {slug: Tab(player, f"{address}&campaign={table.id}").save() for slug, address in builders.items()}
    table.decide(table.submit(player, droids["drone"]))
    droid = droids["d20"]
    first = table.submit(player, droid, "For the ship's repairs.")
    line = "gear:electroshock-probe#1"
    gm.post(f"{first}comment/", {"line": line, "text": "No weapons aboard this ship, please."})
    table.decide(first, "changes-requested")
    gear = newest(player, droid)["document"]["design"]["equipment"]
    edit(player, droid, {"equipment": [row for row in gear if row["item"] != "electroshock-probe"]})
    review = table.submit(player, droid, "The probe is gone.")
    crafting = Tab(player, f"/build/ffg/?campaign={table.id}").type({"name": "Sweeper", "design.chassis": "combat"})
    crafted = table.submit(player, crafting.roll("construction 0").fixed["droid"][0])
    sheets = {slug: Tab(player, address).save() for slug, address in builders.items()}
    fight = new_encounter(gm, "d20", table.id, "Dock ambush")
    fight.add("roster/", **{f"quantity-{droid}": 1}, in_party="yes", sight="figures", themselves="yes")
    fight.add_names("Dock guard", "Dock guard")
    fight.put_in_order(*fight.ids)
    fight.tap("show", on="true")
    garage = player.post("/garages/new/", {"name": "Pilot", "system": "d20", "funds": "9,000"})["Location"]
    player.post(f"{garage}add/", {"droid": sheets["d20"], "state": "plan"})
    Tab(player, f"{builders['d20']}&garage={garage.split('/')[2]}").pay()
    crafter = player.post("/garages/new/", {"name": "Workshop", "system": "ffg", "funds": "5,000"})["Location"]
    player.post(f"{table.url}money/garages/", {"system": "d20"})
    gm.post(
        f"{table.url}money/pay/",
        {"to": "party", "amount": "4,000", "do": "pay", "currency": "cr", "reason": "Salvage", "nonce": "salvage"},
    )
    listing = put_on_sale(table, Tab(gm, builders["d20"]).save())
    return {
        "home": (None, "/"),
        **{f"builder-{slug}": (None, address) for slug, address in builders.items()},
        **{f"sheet-{slug}": (None, f"/d/{each}/") for slug, each in sheets.items()},
        "sheet-approved": (player, f"/d/{droids['drone']}/"),
        "my-droids": (player, "/droids/"),
        "history": (player, f"/d/{droid}/history/"),
        "compare": (player, f"/compare/?d={droid}.1&d={droid}"),
        "cards": (player, "/cards/?" + "&".join(f"d={each}" for each in droids.values())),
        "generator": (None, "/generate/?system=d20&count=8&seed=1"),
        "play": (player, f"/d/{droid}/play/"),
        "encounter": (gm, fight.url),
        "encounter-followed": (player, fight.url),
        "garages": (player, "/garages/"),
        "garage": (player, garage),
        "garage-droid": (player, f"{garage}droids/{sheets['d20']}/"),
        "crafter": (player, f"{crafter}crafter/"),
        "portrait": (player, f"/d/{droid}/portrait/"),
        "offline": (player, "/offline/"),
        "import": (None, "/import/"),
        "rules": (None, "/rules/d20/"),
        "sign-up": (None, "/accounts/signup/"),
        "account": (gm, "/accounts/"),
        "campaigns": (gm, "/campaigns/"),
        "new-campaign": (gm, "/campaigns/new/"),
        "join": (None, f"{table.url}join/"),
        "roster": (gm, table.url),
        **{page: (gm, f"{table.url}{page}/") for page in ("queue", "members", "settings", "log")},
        **{page: (gm, f"{table.url}{page}/") for page in ("money", "shop", "discord")},
        "shop-add": (gm, f"{table.url}shop/add/"),
        "listing": (player, listing),
        "campaign-rules": (gm, f"{table.url}rules/ffg/"),
        "paste": (gm, f"{table.url}rules/d20/paste/"),
        "submit": (player, f"{table.url}droids/{droids['android']}/"),
        "review": (gm, review),
        "review-dice": (gm, crafted),
        "not-found": (None, "/d/missing/"),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--only", nargs="+", metavar="PAGE")
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as data,
        # Only so that its page shows. No webhook is connected, so nothing is posted.
        Server(Path(data), DROIDFORGE_DISCORD="on") as server,
        sync_playwright() as playwright,
    ):
        pages, browser = stage(server), launch(playwright)
        shots = product(arguments.only or pages, SIZES, ("light", "dark")) if arguments.folder else IN_DOCS
        for name, size, theme in shots:
            visitor, address = pages[name]
            with browser.new_context(base_url=server.url, viewport=SIZES[size], color_scheme=theme) as context:
                cookies = visitor.http.cookies.jar if visitor else ()
                context.add_cookies(
                    [{"name": c.name, "value": c.value, "url": server.url} for c in cookies if c.name != "messages"]
                )
                page = context.new_page()
                page.goto(address, wait_until="networkidle")
                if arguments.folder:
                    page.screenshot(path=arguments.folder / f"{name}-{size}-{theme}.png", full_page=True)
                else:
                    page.screenshot(path=CHECKOUT / "docs" / "screenshots" / f"{name}.png")


if __name__ == "__main__":
    main()
