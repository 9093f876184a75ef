"""Checks a double-click file in a new download of the project: `python -m tests.smoke_launcher PATH`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.support.server import Server, eventually

# `--host` leaves it no question to ask, and `true` stands in for a browser.
options = {"command": [sys.argv[1], "--host", "127.0.0.1"], "BROWSER": "true", "PYTHONPATH": ""}
with TemporaryDirectory() as folder, Server(Path(folder), **options) as server:
    link = Path(folder, "host-page.txt")
    key = eventually(lambda: link.exists() and link.read_text().strip().partition("#")[2])
    site = httpx.Client(base_url=server.url, timeout=60)
    assert "DroidForge is running" in site.post("/host/", data={"key": key}).text
    site.get(site.post("/api/v1/droids", json={"system": "d20"}).json()["url"]).raise_for_status()
    assert "Step 3 of 3" in server.log.read_text()
print(f"{sys.argv[1]} sets the site up and serves it")
