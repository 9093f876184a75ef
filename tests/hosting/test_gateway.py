"""How a worker reads requests, on a real server that gives up on a silent client after two seconds."""

import socket
import sys
from contextlib import ExitStack

import pytest

from tests.support.server import CHECKOUT, Server
from tests.support.visitors import Visitor

pytestmark = pytest.mark.any_database

IMPATIENT = """
from droidforge import cli
from droidforge.hosting import gateway
gateway.STALL_SECONDS = 2
if __name__ == "__main__":
    cli.main()
"""
BODY = b'{"system": "d20"}'
LENGTH = f"Content-Length: {len(BODY)}"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "impatient.py").write_text(IMPATIENT)
    with Server(folder, command=[sys.executable, "impatient.py", "serve"], PYTHONPATH=str(CHECKOUT)) as server:
        yield server


def upload(site, start, length=LENGTH):
    line = socket.create_connection(("127.0.0.1", site.port), timeout=60)
    line.sendall(f"POST /api/v1/evaluate HTTP/1.1\r\nHost: 127.0.0.1\r\n{length}\r\n\r\n".encode() + start)
    return line


def status_on(line):
    return int(line.recv(12)[-3:])


def test_stalled_uploads_hold_up_nobody_and_are_dropped(site):
    with ExitStack() as stack:
        stalled = [stack.enter_context(upload(site, BODY[:5])) for _ in range(40)]
        assert Visitor(site).create({"system": "d20"}).status_code == 201
        assert {status_on(line) for line in stalled} == {408}


def test_a_body_that_comes_in_pieces_is_put_together(site):
    with upload(site, BODY[:5]) as line:
        line.sendall(BODY[5:])
        assert status_on(line) == 200


def test_half_a_body_never_reaches_the_site_nor_harms_the_worker(site):
    workers = site.workers()
    with upload(site, BODY, f"Content-Length: {len(BODY) + 1}") as line:
        line.shutdown(socket.SHUT_WR)
        assert status_on(line) == 408
    assert Visitor(site).get("/ping").status_code == 200
    assert site.workers() == workers


@pytest.mark.parametrize(("header", "status"), [("Content-Length: 1048577", 413), ("Transfer-Encoding: chunked", 411)])
def test_a_body_that_will_be_refused_is_not_waited_for(site, header, status):
    with upload(site, b"", header) as line:
        assert status_on(line) == status


def test_a_streamed_reply_arrives_whole(site):
    reply = Visitor(site).get("/static/site.css")
    assert (reply["Transfer-Encoding"], reply.content) == ("chunked", (CHECKOUT / "static/site.css").read_bytes())
