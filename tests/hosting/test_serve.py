import socket
import sqlite3
from argparse import Namespace
from contextlib import closing, suppress
from io import StringIO

import httpx
import psutil
import pytest
import segno

from droidforge.hosting.network import local_addresses
from tests.support.forms import save_droid
from tests.support.server import CHECKOUT, COMMAND, Server, droidforge, eventually
from tests.support.visitors import Visitor

pytestmark = pytest.mark.any_database


def refusal(finished):
    assert finished.returncode == 2
    assert b"Traceback" not in finished.stderr + finished.stdout
    return finished.stderr.decode()


def answers(server):
    with suppress(httpx.TransportError):
        return Visitor(server).get("/healthz").status_code == 200


def test_it_prints_its_address_and_refuses_to_share_its_port(site, tmp_path):
    eventually(lambda: f"DroidForge is at {site.url}/\n" in site.log.read_text())
    assert f"Port {site.port} is taken by another program" in refusal(
        droidforge(tmp_path, "serve", "--port", str(site.port))
    )


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["serve", "--port", "70000"], {}, "must be from 1 to 65535"),
        (["serve", "--workers", "0"], {}, "must be from 1 to 64"),
        (["manage", "check"], {"DROIDFORGE_URL": "droids.example.org"}, "DROIDFORGE_URL must be like"),
        (["backup", "-"], {"DATABASE_URL": "mysql://user:swordfish@127.0.0.1/site"}, "must start with postgres://"),
    ],
)
def test_a_mistake_in_starting_it_is_named(tmp_path, arguments, settings, message):
    said = refusal(droidforge(tmp_path, *arguments, **settings))
    assert message in said
    assert "swordfish" not in said


@pytest.mark.slow
def test_a_dead_worker_is_replaced_however_often_it_dies_and_none_outlives_the_server(tmp_path):
    with Server(tmp_path) as server:
        [worker] = server.workers()
        for _ in range(3):
            worker.kill()
            [worker] = eventually(lambda dead=worker: [each for each in server.workers() if each != dead])
        eventually(lambda: answers(server))
        [worker] = server.workers()
        server.process.kill()
        try:
            eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
        finally:
            with suppress(psutil.NoSuchProcess):
                worker.kill()


@pytest.mark.slow
def test_a_sqlite_file_is_copied_before_an_upgrade_and_refused_by_an_older_release(tmp_path):
    with Server(tmp_path) as server:
        droid = save_droid(Visitor(server))
    with server:
        assert list(tmp_path.glob("*-before-*")) == []
    assert droidforge(tmp_path, "manage", "migrate", "hosting", "zero").returncode == 0
    with server:
        assert Visitor(server).read(droid)["revision"] == 1
    [copy] = tmp_path.glob("*-before-*.sqlite3")
    assert str(copy) in server.log.read_text()
    with closing(sqlite3.connect(copy)) as old:
        assert old.execute("SELECT id FROM sheets_droid").fetchall() == [(droid,)]
        assert old.execute("SELECT name FROM django_migrations WHERE app = 'hosting'").fetchall() == []

    with closing(sqlite3.connect(tmp_path / "droidforge.sqlite3")) as current, current:
        current.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('sheets', '9999_next', '2099-01-01')"
        )
    assert "from a newer DroidForge" in refusal(droidforge(tmp_path, "serve", "--port", str(server.port)))


@pytest.mark.slow
def test_on_the_local_network_every_link_names_the_machine(tmp_path):
    # The real command, on a machine whose network address is 192.168.1.20. Requests still go over loopback.
    pretend = "from droidforge.hosting import network; network.local_addresses = lambda: ['192.168.1.20', '10.0.0.5']"
    command = [COMMAND[0], "-c", f"{pretend}; from droidforge.cli import main; main()", "serve", "--lan"]
    server = Server(tmp_path, command=command, PYTHONPATH=str(CHECKOUT))
    with server:
        address = f"192.168.1.20:{server.port}"
        eventually(lambda: f"DroidForge is at http://{address}/" in server.log.read_text("utf-8"))
        code = StringIO()
        segno.make_qr(f"http://{address}/").terminal(code, compact=True)
        for expected in (code.getvalue(), "works only on this network", "10.0.0.5"):
            assert expected in server.log.read_text("utf-8")
        droid = save_droid(Visitor(server, Host=address, Origin=f"http://{address}"))
        assert f"http://{address}/d/{droid}/" in Visitor(server).get(f"/d/{droid}/").text
        unknown = Visitor(server, Host="elsewhere.example").get("/")
        assert unknown.status_code == 400
        assert "DROIDFORGE_URL" in unknown.text


def test_the_home_network_is_preferred_to_a_container_bridge(monkeypatch):
    assigned = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "wlan0": "192.168.1.20",
        "eth0": "10.0.0.5",
        "usb0": "169.254.0.9",
    }
    interfaces = {name: [Namespace(family=socket.AF_INET, address=address)] for name, address in assigned.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: interfaces)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: Namespace(isup=name != "eth0") for name in assigned})
    assert local_addresses() == ["192.168.1.20", "172.17.0.1"]
