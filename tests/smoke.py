"""Checks an installed `droidforge` command: `python -m tests.smoke PATH`."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from rules.registry import SYSTEMS
from tests.support.server import Server

command = sys.argv[1]
bill = subprocess.run([command, "evaluate", "-"], input=b'{"system": "d20"}', capture_output=True, check=True)
assert b"700 cr" in bill.stdout

with tempfile.TemporaryDirectory() as folder, Server(Path(folder), command=[command, "serve"]) as server:
    site = httpx.Client(base_url=server.url, timeout=60)
    sheets = [site.post("/api/v1/droids", json={"system": slug}).raise_for_status().json()["url"] for slug in SYSTEMS]
    for address in ["/", "/healthz", "/api/v1/docs", *(f"/build/{slug}/" for slug in SYSTEMS), *sheets]:
        page = site.get(address).raise_for_status().text
        for asset in re.findall(r'"(/static/[^"#]+)', page):
            site.get(asset).raise_for_status()
    assert "DEBUG" not in site.get("/nowhere/").text
    assert (Path(folder) / "secret-key").exists()
print(f"{command} serves the whole site")
