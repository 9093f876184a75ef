"""Checks all of the container set-up that needs no Docker engine: `python -m tests.container INSTALLED_BIN`.

It needs `docker-compose` on PATH, and a PostgreSQL server in DATABASE_URL.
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

import httpx

from tests.support.databases import new_postgresql
from tests.support.server import CHECKOUT, Server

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


for name in SECRETS:
    refused = compose_config(SECRETS | {name: ""})
    assert refused.returncode and name.encode() in refused.stderr, f"{name} has a default"
services = json.loads(compose_config(SECRETS | {"DROIDFORGE_URL": "https://droids.example.org"}).stdout)["services"]
app, database = services["app"], services["db"]
assert app["depends_on"]["db"]["condition"] == "service_healthy" and database["healthcheck"]
assert [volume["type"] for volume in database["volumes"]] == ["volume"]
assert "ports" not in database and app["ports"][0]["host_ip"] == "127.0.0.1"
assert app["environment"]["PGPASSWORD"] == database["environment"]["POSTGRES_PASSWORD"]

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
with tempfile.TemporaryDirectory() as folder, new_postgresql() as url:
    command = [installed / start[0], *start[1:]]
    with Server(Path(folder), command=command, **app["environment"] | {"DATABASE_URL": url}) as server:
        probe = [installed / health_check[0], *(word.replace(port, str(server.port)) for word in health_check[1:])]
        subprocess.run(probe, check=True)
        saved = httpx.post(f"{server.url}/api/v1/droids", json={"system": "d20"}, timeout=60).raise_for_status().json()
        assert saved["url"].startswith("https://droids.example.org/d/")
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(10) == 0
        assert subprocess.run(probe, capture_output=True).returncode
    # The container's file system is read-only.
    assert list(Path(folder).iterdir()) == [server.log]
print("The compose file is valid, and the container's command serves from PostgreSQL")
