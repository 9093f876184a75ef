"""Checks all of the container set-up that needs no Docker engine: `python -m tests.container INSTALLED_BIN`.

It needs `docker-compose` and `caddy` on PATH, and a PostgreSQL server in DATABASE_URL.
"""

import json
import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

from tests.support import far_away
from tests.support.caddy import caddy
from tests.support.databases import new_postgresql
from tests.support.server import CHECKOUT, Server, eventually, free_port

SECRETS = {"POSTGRES_PASSWORD": "p@ss/w:rd#" + secrets.token_hex(), "DROIDFORGE_SECRET_KEY": secrets.token_hex()}


def compose_config(variables, folder=CHECKOUT):
    command = [
        "docker-compose",
        *(["--env-file", os.devnull] if folder == CHECKOUT else []),
        "config",
        "--format",
        "json",
    ]
    return subprocess.run(command, cwd=folder, env={"PATH": os.environ["PATH"], **variables}, capture_output=True)


def services_with(variables):
    return json.loads(compose_config(variables).stdout)["services"]


def shell_words(words):
    """Compose prints a $ doubled."""
    return [word.replace("$$", "$") for word in words]


def password_written(service, folder):
    variables = {"PATH": os.environ["PATH"], **service["environment"]}
    subprocess.run(shell_words(service["entrypoint"]), cwd=folder, env=variables, check=True)
    return Path(folder, PASSWORD_FILE.name).read_text().strip()


def mounts(service):
    return {volume["target"]: volume["source"] for volume in service["volumes"]}


URL = f"https://localhost:{free_port()}"
services = services_with({"DROIDFORGE_URL": f"{URL}/", "COMPOSE_PROFILES": "https"})
app, database, maker, proxy = (services[name] for name in ("app", "db", "secrets", "caddy"))
assert app["depends_on"]["db"]["condition"] == "service_healthy" and database["healthcheck"]
assert database["depends_on"]["secrets"]["condition"] == "service_completed_successfully"
assert {volume["type"] for volume in database["volumes"]} == {"volume"}
assert "ports" not in database and app["ports"][0]["host_ip"] == "127.0.0.1"
assert proxy["network_mode"] == "host"
assert proxy["environment"]["DROIDFORGE_LISTEN"] == "{host_ip}:{published}".format(**app["ports"][0])
assert mounts(app)["/data"] == "data" and mounts(proxy)["/data"] == "certificates"
assert mounts(proxy)[f"{proxy['working_dir']}/Caddyfile"] == str(CHECKOUT.resolve() / "Caddyfile")

PASSWORD_FILE = Path(database["environment"]["POSTGRES_PASSWORD_FILE"])
assert app["environment"]["DROIDFORGE_DATABASE_PASSWORD_FILE"] == str(PASSWORD_FILE)
assert maker["working_dir"] == str(PASSWORD_FILE.parent)
assert {mounts(service)[maker["working_dir"]] for service in (app, database, maker)} == {"secrets"}

# A host who chose both secrets keeps them, and gets no Caddy unasked.
chosen = services_with(SECRETS)
assert "caddy" not in chosen
assert chosen["app"]["environment"]["DROIDFORGE_SECRET_KEY"] == SECRETS["DROIDFORGE_SECRET_KEY"]
with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as another_hosts:
    made = password_written(maker, folder)
    assert len(made) == 44 and made == password_written(maker, folder) != password_written(maker, another_hosts)
    assert password_written(chosen["secrets"], folder) == SECRETS["POSTGRES_PASSWORD"]
    refused = subprocess.run(shell_words(proxy["command"]), cwd=folder, env={"PATH": os.defpath}, capture_output=True)
    assert refused.returncode and b"DROIDFORGE_URL=" in refused.stderr

MAIL = "smtps://me:pa$sw0rd@mail.example.org"
with tempfile.TemporaryDirectory() as folder:
    shutil.copy(CHECKOUT / "docker-compose.yml", folder)
    Path(folder, ".env").write_text(f"DROIDFORGE_EMAIL_URL={MAIL}\n")
    passed = json.loads(compose_config(SECRETS, folder).stdout)["services"]["app"]["environment"]
    # Compose prints a $ doubled.
    assert passed["DROIDFORGE_EMAIL_URL"] == MAIL.replace("$", "$$")

dockerfile = (CHECKOUT / "Dockerfile").read_text()
assert re.findall(r"^USER (.+)", dockerfile, re.MULTILINE) == ["droidforge"]
assert re.findall(r"^VOLUME (.+)", dockerfile, re.MULTILINE) == re.findall(r"DROIDFORGE_DATA_DIR=(.+)", dockerfile)
health_check, start = map(json.loads, re.findall(r"CMD (\[.+\])", dockerfile))
port = str(app["ports"][0]["target"])
assert port in start

installed = Path(sys.argv[1])
with tempfile.TemporaryDirectory() as scratch, new_postgresql() as url:
    data, outside = Path(scratch, "data"), Path(scratch)
    data.mkdir()
    (outside / "password").write_text(unquote(urlsplit(url).password or "unused"))
    variables = {"DATABASE_URL": url, "DROIDFORGE_DATABASE_PASSWORD_FILE": str(outside / "password")}
    command = [installed / start[0], *start[1:]]
    with (
        Server(data, command=command, **app["environment"] | variables) as server,
        caddy(
            outside,
            shell_words(proxy["command"]),
            proxy["environment"] | {"DROIDFORGE_LISTEN": f"127.0.0.1:{server.port}"},
        ) as browser_at,
        browser_at("127.0.0.10") as player,
        browser_at("127.0.0.11") as neighbour,
    ):
        probe = [installed / health_check[0], *(word.replace(port, str(server.port)) for word in health_check[1:])]
        subprocess.run(probe, check=True)
        sheet = far_away.check_links(player, URL)
        far_away.check_rate_limits(player, neighbour)
        far_away.check_cookies(player, URL, "player")
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(10) == 0
        assert subprocess.run(probe, capture_output=True).returncode
        assert player.get(sheet, headers={"Referer": URL + sheet}).status_code == 502
        eventually(lambda: '"status":502' in (outside / "log").read_text())
        assert sheet not in (outside / "log").read_text()
    # With no key in .env, the app makes one in its volume.
    assert {path.name for path in data.iterdir()} == {server.log.name, "secret-key", "secret-key.lock"}
print("The compose file is valid, and the container's command serves from PostgreSQL, behind Caddy")
