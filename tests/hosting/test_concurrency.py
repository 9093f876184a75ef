"""Real workers on a real database: SQLite, or PostgreSQL when DATABASE_URL names one."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from threading import Barrier

import httpx

from tests.support.forms import Tab, text_of
from tests.support.server import Server, eventually
from tests.support.visitors import Visitor


def at_once(count, prepare):
    """`prepare(n)` returns what to do once all are ready."""
    ready = Barrier(count)

    def run(number):
        act = prepare(number)
        ready.wait(120)
        return act()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def named(name):
    return {"system": "d20", "name": name}


def test_of_twenty_saves_from_one_revision_exactly_one_wins(site):
    created = Visitor(site).create(named("First")).json()
    statuses = at_once(20, lambda n: lambda: Visitor(site).revise(created, 1, named(f"Rival {n}")).status_code)
    assert sorted(statuses) == [200] + [409] * 19
    stored = Visitor(site).read(created["id"])
    assert (stored["revision"], stored["document"]["name"]) == (2, f"Rival {statuses.index(200)}")


def test_fifty_users_save_at_once_with_no_error(site):
    droids = at_once(50, lambda n: Tab(Visitor(site), "/build/d20/").type({"name": f"Unit {n}"}).save)
    reader = Visitor(site)
    assert [reader.read(droid)["document"]["name"] for droid in droids] == [f"Unit {n}" for n in range(50)]


def test_of_eight_tabs_only_as_many_save_a_free_copy_as_were_earned(site):
    crafter, build = Visitor(site), {"roll": {"triumph": 4}, "spends": [{"option": "doppelganger"}] * 2}
    original = Tab(crafter, "/build/ffg/").load({"system": "ffg", "design": {"construction": [build]}}).save()
    saved = at_once(8, lambda _: Tab(crafter, f"/build/ffg/?copy={original}&start=copy").save)
    assert len(set(saved) - {None}) == 2


def test_every_acknowledged_save_outlives_kill_9(tmp_path, database):
    acknowledged = []

    def save_until_cut_off(writer):
        visitor = Visitor(server)
        with suppress(httpx.TransportError):
            for round in range(500):
                created = visitor.create(named(f"{writer}/{round}")).raise_for_status().json()
                acknowledged.append((created["id"], 1, f"{writer}/{round}"))
                visitor.revise(created, 1, named(f"{writer}/{round} again")).raise_for_status()
                acknowledged.append((created["id"], 2, f"{writer}/{round} again"))

    with ThreadPoolExecutor(8) as pool, Server(tmp_path, "--workers", "2", DATABASE_URL=database) as server:
        writers = pool.map(save_until_cut_off, range(8))
        eventually(lambda: len(acknowledged) >= 150)
    list(writers)
    assert len(acknowledged) < 8 * 1000, "The kill must come under load."
    with server:
        reader = Visitor(server)
        for droid, revision, name in acknowledged:
            assert reader.read(droid, revision)["document"]["name"] == name


def test_two_servers_start_together_on_an_empty_database_and_share_one_user(tmp_path, database):
    with ExitStack() as stack:
        servers = []
        for name in ("one", "two"):
            # On PostgreSQL they share nothing but the database and the key, as two machines would.
            folder = tmp_path / name if database else tmp_path
            folder.mkdir(exist_ok=True)
            shared = {"DATABASE_URL": database, "DROIDFORGE_SECRET_KEY": "the same on both"} if database else {}
            servers.append(Server(folder, **shared).launch())
            stack.callback(servers[-1].stop)
        player = Visitor(*[server.wait() for server in servers])
        droid = Tab(player, "/build/d20/").type({"design.size": "large"}).save()
        assert "Saved." in text_of(player.get(f"/d/{droid}/"))
        assert Tab(player, f"/d/{droid}/edit/").type({"name": "Mule"}).save() == droid
        for _ in servers:
            assert "Mule" in text_of(player.get("/droids/"))
        assert player.read(droid)["result"]["totals"]["cost"] == 1000
    assert not any("Traceback" in server.log.read_text() for server in servers)
