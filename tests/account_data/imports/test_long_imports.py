"""Large imports and downloads, on a real server."""

import json
import os
import socket
from pathlib import Path

import pytest

from tests.support.archives import import_whole, many_droids, upload, when_imported
from tests.support.campaigns import PASSWORD, sign_up
from tests.support.databases import new_database
from tests.support.server import Server, eventually
from tests.support.visitors import Visitor

FILE = many_droids(100)


@pytest.fixture(scope="module")
def temporary(tmp_path_factory):
    return tmp_path_factory.mktemp("temporary")


@pytest.fixture(scope="module")
def site(tmp_path_factory, temporary):
    settings = {"TMPDIR": str(temporary), "DROIDFORGE_DAILY_QUOTA": "1GB"}
    with new_database() as url, Server(tmp_path_factory.mktemp("site"), DATABASE_URL=url, **settings) as server:
        yield server


def histories(visitor):
    return [len(droid["revisions"]) for droid in visitor.get("/accounts/download/").json()["droids"]]


def holds_no_file(site, temporary):
    """Linux lists a file that has no name among the process's open ones."""
    opened = [each for worker in site.workers() for each in Path(f"/proc/{worker.pid}/fd").glob("*")]
    return not list(temporary.iterdir()) and not any(str(temporary) in os.path.realpath(each) for each in opened)


def test_an_import_goes_on_through_a_repeat_and_signing_up_and_leaves_no_file(site, temporary):
    guest = Visitor(site)
    assert [upload(guest, FILE)["Location"] for _ in range(2)] == ["/import/"] * 2
    assert guest.get("/import/").text.count("<progress") == 1
    assert "Import" not in Visitor(site).get("/import/progress/").text
    page = when_imported(sign_up(guest, "newcomer"))
    assert ("Imported" in page, "interrupted" in page) == (True, False)
    assert histories(guest) == [10] * 100
    eventually(lambda: holds_no_file(site, temporary))


def test_deleting_the_account_ends_its_import(site, temporary):
    leaver = sign_up(Visitor(site), "leaver")
    upload(leaver, many_droids(5000))
    assert not holds_no_file(site, temporary)
    assert leaver.post("/accounts/delete/", {"password": PASSWORD})["Location"] == "/"
    eventually(lambda: holds_no_file(site, temporary))
    assert "Traceback" not in site.log.read_text()


def test_a_slow_reader_gets_the_whole_download_after_its_file_has_lost_its_name(site, temporary):
    reader = sign_up(Visitor(site), "reader")
    wordy = {"system": "android", "notes": "n" * 10_000}
    import_whole(reader, many_droids(80).replace(b'{"system":"d20"}', json.dumps(wordy).encode()))
    cookie = f"sessionid={reader.http.cookies['sessionid']}"
    with socket.create_connection(("127.0.0.1", site.port), timeout=60) as line, line.makefile("rb") as reply:
        line.sendall(f"GET /accounts/download/ HTTP/1.0\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n\r\n".encode())
        assert b" 200 " in reply.readline()
        eventually(lambda: not list(temporary.iterdir()))
        assert not holds_no_file(site, temporary)
        head, _, body = reply.read().partition(b"\r\n\r\n")
    assert f"Content-Length: {len(body)}".encode() in head.splitlines()
    assert len(json.loads(body)["droids"]) == 80


def test_the_daily_quota_stops_an_import_and_says_how_to_go_on(tmp_path, database):
    with Server(tmp_path, DATABASE_URL=database, DROIDFORGE_DAILY_QUOTA="500KB") as server:
        assert "Import the same file tomorrow" in import_whole(Visitor(server), many_droids(1000))


def test_an_import_that_a_crash_cut_short_is_finished_by_the_same_file(tmp_path, database):
    (temporary := tmp_path / "temporary").mkdir()
    with Server(tmp_path, DATABASE_URL=database, TMPDIR=str(temporary)) as server:
        owner = sign_up(Visitor(server), "owner")
        assert upload(owner, FILE)["Location"] == "/import/"
    assert not [path for path in temporary.rglob("*") if path.is_file()]
    with Server(tmp_path, DATABASE_URL=database) as server:
        owner.move_to(server)
        assert "You already had" in import_whole(owner, FILE)
        assert histories(owner) == [10] * 100
