"""Keeps a small site made by this release, which every later release must open whole: `python -m tests.releases`.

Run it once, just before a release. Never run it again for a version that has been released.
"""

import gzip
import json
import os
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

import django

from rules.registry import SYSTEMS
from tests.releases.account import assert_account_whole, fill_account
from tests.releases.records import record_of
from tests.support.server import CHECKOUT, Server, droidforge

version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
kept = Path(__file__).parent / version
(kept / "documents").mkdir(parents=True, exist_ok=True)


def write(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", "utf-8")


with tempfile.TemporaryDirectory() as name:
    folder, key = Path(name), {"DROIDFORGE_SECRET_KEY": "the key of a test site, and no secret"}
    with Server(folder, **key) as server:
        os.environ.update(server.environment, DJANGO_SETTINGS_MODULE="droidforge.settings")
        django.setup()
        record = record_of(server) | {"secret_key": key["DROIDFORGE_SECRET_KEY"]}
        record["account"] = fill_account(server)
        assert_account_whole(server, record["account"])
        write(kept / "record.json", record)
        for slug, system in SYSTEMS.items():
            write(kept / "documents" / f"{slug}.json", [each.document.as_json() for each in system.examples.values()])
        droidforge(folder, "backup", str(kept / "backup.jsonl.gz"), **key).check_returncode()
    with closing(sqlite3.connect(folder / "droidforge.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(folder / "compact")])
    (kept / "droidforge.sqlite3.gz").write_bytes(gzip.compress((folder / "compact").read_bytes()))
print(f"Wrote {kept}")
