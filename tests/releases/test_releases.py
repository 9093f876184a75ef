"""What each release stored still opens."""

import gzip
import json
from pathlib import Path

import pytest

from rules.registry import evaluate, parse
from tests.releases.account import assert_account_whole, assert_download_imports
from tests.releases.records import assert_whole, holds
from tests.support.server import Server, droidforge

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/record.json"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def read(path):
    return json.loads(path.read_text("utf-8"))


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
        # Releases before 1.2.0 had none of what the account holds.
        if "account" in record:
            assert_account_whole(server, record["account"])
            assert_download_imports(server, record["account"])


def test_its_backup_restores_whole(release, tmp_path, database):
    droidforge(tmp_path, "restore", str(release / "backup.jsonl.gz"), DATABASE_URL=database).check_returncode()
    record = read(release / "record.json")
    with Server(tmp_path, DATABASE_URL=database) as server:
        assert_whole(server, record)
        if "account" in record:
            assert_account_whole(server, record["account"])
