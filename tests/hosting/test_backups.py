import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import pytest
from django.db.migrations.loader import MigrationLoader

from tests.releases.records import assert_whole, record_of
from tests.support.forms import Tab
from tests.support.play import PlayPage
from tests.support.server import Server, droidforge, eventually
from tests.support.visitors import Visitor


def run(folder, *arguments, **options):
    finished = droidforge(folder, *arguments, **options)
    assert finished.returncode == 0, finished.stderr.decode()
    return finished


def lines_of(backup):
    return [json.loads(line) for line in gzip.decompress(backup).splitlines()]


def packed(lines):
    return gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode())


def tables_of(backup):
    tables = {}
    for line in lines_of(backup)[1:-1]:
        if isinstance(line, dict):
            columns, rows = line["columns"], tables.setdefault(line["table"], [])
        else:
            rows.append(dict(zip(columns, line, strict=True)))
    # The two databases sort text keys differently.
    return {label: sorted(rows, key=lambda row: json.dumps(row, sort_keys=True)) for label, rows in tables.items()}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A SQLite site's record, and the backup made while it ran."""
    folder = tmp_path_factory.mktemp("original")
    with Server(folder) as server:
        record = record_of(server)
        player = Visitor(server)
        page = PlayPage(player, Tab(player, "/build/d20/").save())
        page.tap("damage", amount=3)
        record["played"] = page.droid, page.stored
        garage = player.post("/garages/new/", {"name": "Vex", "system": "d20", "funds": "9,000"})["Location"]
        player.post(f"{garage}entries/", {"amount": "1,234", "reason": "Fuel", "kind": "expense"})
        record["garage"] = garage, dict(player.http.cookies)
        run(folder, "backup", str(folder / "site.gz"))
    return record, (folder / "site.gz").read_bytes()


def test_a_site_moves_from_sqlite_to_this_database_and_back(original, tmp_path, database):
    record, backup = original
    for folder, url in ((tmp_path / "there", database), (tmp_path / "back", "")):
        run(folder, "restore", "-", input=backup, DATABASE_URL=url)
        assert tables_of(run(folder, "backup", "-", DATABASE_URL=url).stdout) == tables_of(backup)
        with Server(folder, DATABASE_URL=url) as server:
            still_signed_in = Visitor(server)
            still_signed_in.http.cookies.update(record["gm_cookies"])
            assert still_signed_in.get(f"{record['campaign']}queue/").status_code == 200
            assert_whole(server, record)
            droid, played = record["played"]
            assert PlayPage(Visitor(server), droid).stored == played and played["state"]["damage"] == 3
            (garage, cookies), its_owner = record["garage"], Visitor(server)
            its_owner.http.cookies.update(cookies)
            assert "7,766" in its_owner.get(garage).text
            backup = run(folder, "backup", "-", DATABASE_URL=url).stdout


def test_a_backup_made_under_load_holds_no_half_of_a_save(site, tmp_path):
    done, saved = Event(), []

    def keep_saving(_):
        visitor = Visitor(site)
        while not done.is_set() and len(saved) < 5000:
            created = visitor.create({"system": "d20"}).raise_for_status().json()
            visitor.revise(created, 1, {"system": "d20"}).raise_for_status()
            saved.append(created["id"])

    with ThreadPoolExecutor(3) as pool, ExitStack() as stack:
        stack.callback(done.set)
        writers = pool.map(keep_saving, range(3))
        eventually(lambda: len(saved) >= 100)
        before = set(saved)
        backup = run(tmp_path, "backup", "-", **site.environment).stdout
    list(writers)
    tables = tables_of(backup)
    droids = {row["id"]: row["newest"] for row in tables["sheets.droid"]}
    assert before <= droids.keys()
    revisions = {(row["droid_id"], row["number"]) for row in tables["sheets.revision"]}
    assert revisions == {(droid, number + 1) for droid, newest in droids.items() for number in range(newest)}


def test_a_damaged_file_changes_nothing_and_users_data_is_never_overwritten(original, tmp_path, database):
    def refusal(file):
        finished = droidforge(tmp_path, "restore", "-", input=file, DATABASE_URL=database)
        assert finished.returncode == 2
        assert b"Traceback" not in finished.stderr
        return finished.stderr.decode()

    _, backup = original
    header, *body, last = lines = lines_of(backup)
    middle = len(backup) // 2
    first_owner = next(number for number, line in enumerate(body, 1) if "accounts.owner" in str(line))
    for damaged in (
        b"",
        b"a shopping list",
        backup[:-4],
        backup[:middle] + bytes([backup[middle] ^ 1]) + backup[middle + 1 :],
        packed(lines[:-1]),
        packed([header, *body[:first_owner], *body[first_owner + 1 :], {"rows": last["rows"] - 1}]),
    ):
        assert "Nothing was changed" in refusal(damaged)
    newer = header | {"migrations": [*header["migrations"], ["sheets", "9999_next"]]}
    assert "from a newer DroidForge" in refusal(packed([newer, *body, last]))
    assert (tmp_path / "secret-key").read_text() != header["secret_key"]

    warned = run(tmp_path, "restore", "-", input=backup, DATABASE_URL=database, DROIDFORGE_SECRET_KEY="another key")
    assert b"DROIDFORGE_SECRET_KEY is not the key" in warned.stderr
    assert "already holds users' data" in refusal(backup)
    assert tables_of(run(tmp_path, "backup", "-", DATABASE_URL=database).stdout) == tables_of(backup)


def test_a_backup_made_with_newer_packages_is_not_from_a_newer_release(original, tmp_path, database):
    header, *body, last = lines_of(original[1])
    theirs = [["account", "9999_next"], ["django_smart_ratelimit", "9999_next"]]
    header["migrations"] += theirs
    added = {"table": "account.novelty", "columns": ["id"]}
    with_rows = packed([header, *body, added, [1], {"rows": last["rows"] + 1}])
    assert b"rows of account.novelty" in droidforge(tmp_path, "restore", "-", input=with_rows).stderr
    run(tmp_path, "restore", "-", input=packed([header, *body, added, last]), DATABASE_URL=database)
    assert tables_of(run(tmp_path, "backup", "-", DATABASE_URL=database).stdout) == tables_of(original[1])


def test_a_backup_from_before_a_migration_is_brought_forward(original, tmp_path, database):
    _, backup = original
    older = tmp_path / "older"
    run(older, "restore", "-", input=backup)
    run(older, "manage", "migrate", "sheets", "0001")
    backup = run(older, "backup", "-").stdout
    assert "sheets.tag" not in tables_of(backup)
    run(tmp_path, "restore", "-", input=backup, DATABASE_URL=database)
    after = tables_of(run(tmp_path, "backup", "-", DATABASE_URL=database).stdout)
    assert after["sheets.tag"] == []
    assert after["sheets.revision"] == tables_of(backup)["sheets.revision"] != []


@pytest.mark.any_database
def test_every_migration_can_be_stepped_back():
    """Restoring an older backup depends on it."""
    migrations = MigrationLoader(None).disk_migrations.values()
    assert [str(each) for each in migrations if not all(step.reversible for step in each.operations)] == []


@pytest.mark.slow
@pytest.mark.any_database
def test_a_backup_replaces_only_a_backup_and_only_with_a_whole_one(original, tmp_path):
    earlier, other = tmp_path / "earlier.gz", tmp_path / "notes.txt"
    earlier.write_bytes(original[1])
    other.write_text("mine")
    assert b"no site here" in droidforge(tmp_path, "backup", str(earlier)).stderr
    assert b"is no backup" in droidforge(tmp_path, "backup", str(other)).stderr
    assert b"a folder that exists" in droidforge(tmp_path, "backup", str(tmp_path / "no" / "such.gz")).stderr
    assert b"No such file" in droidforge(tmp_path, "restore", str(tmp_path / "missing.gz")).stderr
    assert (earlier.read_bytes(), other.read_text()) == (original[1], "mine")
    assert list(tmp_path.glob("*.part")) == []
