"""How a worker reads requests, on a real server that gives up on a silent client after two seconds."""

import os
import signal
import socket
import sys
from contextlib import ExitStack

import psutil
import pytest

from droidforge.hosting.environment import MAX_ARCHIVE_BYTES
from tests.support.server import CHECKOUT, Server, eventually
from tests.support.visitors import Visitor

pytestmark = pytest.mark.any_database

IMPATIENT = """
from droidforge import cli
from droidforge.hosting import server
server.STALL_SECONDS = 2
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
        assert {line.recv(12) for line in stalled} == {b""}


def test_a_body_that_comes_in_pieces_is_put_together(site):
    with upload(site, BODY[:5]) as line:
        line.sendall(BODY[5:])
        assert status_on(line) == 200


def test_half_a_body_never_reaches_the_site_nor_harms_the_worker(site):
    workers = site.workers()
    with upload(site, BODY, f"Content-Length: {len(BODY) + 1}") as line:
        line.shutdown(socket.SHUT_WR)
        assert line.recv(12) == b""
    assert Visitor(site).get("/ping").status_code == 200
    assert site.workers() == workers


def test_a_body_that_no_route_takes_is_not_waited_for(site):
    with upload(site, b"", f"Content-Length: {MAX_ARCHIVE_BYTES + 1}") as line:
        assert status_on(line) == 413


@pytest.mark.parametrize(("padding", "status"), [(0, 200), (2**20, 413)])
def test_a_chunked_body_is_read_and_meets_the_same_limit(site, padding, status):
    body = BODY + b" " * padding
    with upload(site, b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body), "Transfer-Encoding: chunked") as line:
        assert status_on(line) == status


def test_a_streamed_reply_arrives_whole_with_its_length_or_a_marked_end(site):
    plain, packed = (Visitor(site).get("/static/site.css", {"Accept-Encoding": way}) for way in ("identity", "gzip"))
    assert plain.content == packed.content == (CHECKOUT / "static/site.css").read_bytes()
    assert (int(plain["Content-Length"]), packed["Transfer-Encoding"]) == (len(plain.content), "chunked")


def test_the_reply_to_head_has_no_body(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=60) as line, line.makefile("rb") as reply:
        line.sendall(b"HEAD /ping HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        head, _, body = reply.read().partition(b"\r\n\r\n")
    assert (b"Content-Length: 2" in head, body) == (True, b"")


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_is_silent_and_leaves_no_worker(tmp_path, how):
    with Server(tmp_path, "--workers", "2") as server, upload(server, BODY[:5]):
        workers = eventually(lambda: len(found := server.workers()) == 2 and found)
        # Ctrl+C reaches every process of the terminal; Docker's SIGTERM reaches only the first.
        for process in [*(workers if how == signal.SIGINT else ()), server.process]:
            os.kill(process.pid, how)
        assert server.process.wait(10) == 0
        assert not any(psutil.pid_exists(worker.pid) for worker in workers)
    assert server.log.read_text() == f"DroidForge is at {server.url}/\n"


@pytest.mark.slow
def test_workers_that_are_spawned_as_on_windows_and_macos_serve_too(tmp_path):
    start = "import multiprocessing; multiprocessing.set_start_method('spawn'); from droidforge.cli import main; main()"
    command = [sys.executable, "-c", start, "serve", "--workers", "2"]
    with Server(tmp_path, command=command, PYTHONPATH=str(CHECKOUT)) as server:
        assert Visitor(server).create({"system": "d20"}).status_code == 201
        server.process.terminate()
        assert server.process.wait(10) == 0
    assert "Traceback" not in server.log.read_text()
