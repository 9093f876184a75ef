"""Real workers on a real database: SQLite, or PostgreSQL when DATABASE_URL names one."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.support.play import PlayPage
from tests.support.server import Server
from tests.support.visitors import Visitor

PEOPLE = 20


def test_twenty_people_hit_one_unit_at_once(tmp_path, database):
    with Server(tmp_path, "--workers", "2", DATABASE_URL=database) as site:
        created = Visitor(site).create({"system": "ffg"}).json()
        droid, ready = created["id"], Barrier(PEOPLE)

        def hit(number):
            visitor = Visitor(site)
            visitor.get(f"/d/{droid}/key/")
            visitor.post(f"/d/{droid}/key/", {"key": created["edit_key"]})
            page = PlayPage(visitor, droid)
            ready.wait(120)
            # Each sends a hit of their own twice, and all send one more under the same id.
            ids = f"hit-{number}", "shared", f"hit-{number}"
            return [page.tap("damage", id, amount=amount).get("Tap") for id in ids]

        soak = Visitor(site).read(droid)["result"]["totals"]["soak"]
        amount = soak + 1
        with ThreadPoolExecutor(PEOPLE) as pool:
            assert list(pool.map(hit, range(PEOPLE))) == [["done"] * 3] * PEOPLE
        played = PlayPage(Visitor(site), droid).stored
    assert played["state"]["damage"] == PEOPLE + 1
    assert [event["number"] for event in played["events"]] == list(range(1, PEOPLE + 2))
