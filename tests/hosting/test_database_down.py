from concurrent.futures import ThreadPoolExecutor

import pytest

from rules.registry import SYSTEMS
from tests.support.campaigns import Table, sign_up
from tests.support.databases import Relay
from tests.support.forms import Markup, Tab, save_droid, text_of
from tests.support.server import Server, eventually
from tests.support.visitors import Visitor

pytestmark = pytest.mark.postgres


@pytest.mark.parametrize("limits", ["on", "off"])
def test_building_goes_on_and_saving_recovers_by_itself(tmp_path, database, limits):
    with Relay(database) as relay, Server(tmp_path, DATABASE_URL=relay.url, DROIDFORGE_RATE_LIMITS=limits) as server:
        player, member = Visitor(server), sign_up(Visitor(server), "member")
        for_campaign = Table(member).builder(member)
        earlier = save_droid(player, name="Earlier")
        with relay.cut():
            assert (player.get("/healthz").status_code, player.get("/ping").status_code) == (503, 200)
            assert player.get("/").status_code == member.get("/").status_code == 200
            for slug in SYSTEMS:
                assert Tab(player, f"/build/{slug}/").type({"name": "Mule"}).state["name"] == "Mule"
            assert Tab(member, "/build/d20/").type({"name": "Mule"}).state["name"] == "Mule"
            assert for_campaign.type({"name": "Mule"}).state["name"] == "Mule"
            tab = Tab(player, "/build/d20/").type({"name": "Mule", "design.size": "large"})
            assert "1,000" in tab.page.text

            refused = tab.post(tab.form["action"], {"save": ""})
            assert (refused.status_code, refused["Retry-After"]) == (503, "5")
            assert "Your input is kept: try again" in refused.text
            assert "try again" in player.create({"system": "d20"}).json()["detail"]
            assert "Try again" in text_of(player.get(f"/d/{earlier}/"))
            plain = player.post(f"/d/{earlier}/key/", {"key": "typed <by> hand"})
            assert Markup(plain.text).fields["key"] == ["typed <by> hand"]

        eventually(lambda: player.get("/healthz").status_code == 200)
        assert player.read(tab.save())["document"]["name"] == "Mule"


def test_the_first_save_after_dropped_connections_is_stored(tmp_path, database):
    with Relay(database) as relay, Server(tmp_path, DATABASE_URL=relay.url) as server, ThreadPoolExecutor(8) as pool:
        for _ in range(2):
            # Enough at once to fill the pool, so that every connection in it dies.
            saves = pool.map(lambda _: Visitor(server).create({"system": "d20"}), range(16))
            assert {save.status_code for save in saves} == {201}
            with relay.cut():
                pass
            assert Visitor(server).create({"system": "d20"}).status_code == 201


def test_a_server_waits_for_a_database_that_is_still_starting(tmp_path, database):
    with Relay(database) as relay:
        server = Server(tmp_path, DATABASE_URL=relay.url)
        try:
            with relay.cut():
                server.launch()
                eventually(lambda: "error connecting" in server.log.read_text())
            assert Visitor(server.wait()).get("/healthz").status_code == 200
        finally:
            server.stop()
