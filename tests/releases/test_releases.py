"""What each release stored still opens."""

import gzip
import json
from pathlib import Path

import pytest

from rules.registry import evaluate, parse
from tests.releases.records import assert_whole
from tests.support.server import Server, droidforge

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/record.json"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def read(path):
    return json.loads(path.read_text("utf-8"))


def holds(now, then):
    """A later release may add keys, but may change or drop none."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.any_database
def test_its_documents_open_with_every_choice_kept(release):
    documents = [document for path in release.glob("documents/*.json") for document in read(path)]
    assert {document["system"] for document in documents} >= {"d20", "ffg", "drone", "android"}
    for stored in documents:
        document = parse(stored)
        assert holds(document.as_json(), stored)
        assert evaluate(document).ledger


@pytest.mark.slow
@pytest.mark.any_database
def test_its_sqlite_file_upgrades_whole(release, tmp_path):
    (tmp_path / "droidforge.sqlite3").write_bytes(gzip.decompress((release / "droidforge.sqlite3.gz").read_bytes()))
    record = read(release / "record.json")
    with Server(tmp_path, DROIDFORGE_SECRET_KEY=record["secret_key"]) as server:
        assert_whole(server, record)


def test_its_backup_restores_whole(release, tmp_path, database):
    droidforge(tmp_path, "restore", str(release / "backup.jsonl.gz"), DATABASE_URL=database).check_returncode()
    with Server(tmp_path, DATABASE_URL=database) as server:
        assert_whole(server, read(release / "record.json"))
