"""A small site with something of everything, made through its own pages by a Django test client or a `Visitor`."""

from dataclasses import dataclass

from rules.registry import SYSTEMS
from tests.support.campaigns import Table, edit, secret_link, sign_up
from tests.support.forms import Tab

USERNAME = "referee"
COMMENT = "Why so large? 騾馬"


@dataclass
class Community:
    """What its people hold outside the database."""

    # Addresses.
    campaign: str
    invite: str
    approved_review: str
    pending_review: str
    recovery_link: str
    # By droid id.
    edit_links: dict[str, str]


def follow(browser, link, **fields):
    """Opens a link whose key is in its fragment, and returns where it led."""
    address, key = link.split("#")
    browser.get(address)
    return browser.post(address, {"key": key, **fields})["Location"]


def populate(gm, player):
    """The GM has an account. The player is a guest, with a droid of each game and two under review."""
    table = Table(sign_up(gm, USERNAME, "gm@example.org"), budget="5,000", systems=SYSTEMS)
    table.set_rules(limits={"hero_levels": 0}, house_rules={"prices": {"olfactory-sensors": 40}})
    table.join(player, "Player")
    edit_links = {}
    for slug, system in SYSTEMS.items():
        droid = Tab(player, f"/build/{slug}/?example={next(iter(system.examples))}").save()
        edit(player, droid, notes="Two lines,\nin two scripts: 騾馬 🤖")
        edit_links[droid] = "#".join(secret_link(player.get(f"/d/{droid}/"), "edit-link"))
        assert player.post(f"{table.url}droids/{droid}/bring-in/").status_code == 302
    first = next(iter(edit_links))
    [rolled] = table.builder(player, "ffg").type({"name": "Sweeper"}).roll("construction 0").fixed["droid"]
    assert player.post(f"/d/{first}/tags/", {"tags": "crew, spare"}).status_code == 302
    approved, pending = (table.submit(player, droid, "Ready when you are.") for droid in (first, rolled))
    assert gm.post(f"{approved}comment/", {"text": COMMENT}).status_code == 302
    table.decide(approved)
    recovery_link = "#".join(secret_link(player.get("/droids/"), "recovery-link"))
    return Community(table.url, "#".join(table.invite), approved, pending, recovery_link, edit_links)
