"""What the data folder holds, and who can read it."""

import errno
import os
import stat
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError

from droidforge.cli import serve
from droidforge.hosting import container, sqlite_files
from droidforge.hosting.secret_key import read_or_create_key
from tests.support.forms import save_droid
from tests.support.server import Server, eventually
from tests.support.visitors import Visitor

pytestmark = pytest.mark.any_database


def copy_made(folder, days_ago):
    copy = folder / f"droidforge-before-{datetime.now(UTC) - timedelta(days=days_ago):%Y%m%d-%H%M%S}.sqlite3"
    copy.write_text("old droids")
    copy.chmod(0o644)
    return copy


@pytest.mark.slow
def test_files_are_private_and_keep_nothing_that_was_deleted_for_good(tmp_path):
    old, recent, hosts_own = (
        copy_made(tmp_path, 15),
        copy_made(tmp_path, 13),
        tmp_path / "droidforge-before-party.sqlite3",
    )
    hosts_own.touch(0o600)
    (tmp_path / "unfinished-copy-abc").mkdir()

    def holding_it():
        return [file.name for file in tmp_path.glob("droidforge.sqlite3*") if b"Zanzibar" in file.read_bytes()]

    with Server(tmp_path) as server:
        visitor = Visitor(server)
        droid = save_droid(visitor, name="Zanzibar", notes="Zanzibar " * 1000)
        assert holding_it()
        visitor.post(f"/d/{droid}/delete/")
        assert visitor.post(f"/d/{droid}/erase/").status_code == 302
        assert holding_it() == []
        eventually(lambda: not old.exists())
        assert (recent.exists(), hosts_own.exists(), list(tmp_path.glob("unfinished-*"))) == (True, True, [])
        files = [file for file in tmp_path.iterdir() if file.suffix != ".lock" and file != server.log]
        assert {"droidforge.sqlite3", "droidforge.sqlite3-wal", "secret-key"} <= {file.name for file in files}
        assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_a_folder_with_no_links_or_modes_works_and_racing_starts_agree_on_one_key(tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EPERM, "Operation not permitted")

    for name in ("link", "symlink", "chmod"):
        monkeypatch.setattr(os, name, refuse)
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(read_or_create_key, [tmp_path] * 8))
    sqlite_files.make_private(tmp_path / "droidforge.sqlite3")
    assert keys == {(tmp_path / "secret-key").read_text()}
    assert {file.name for file in tmp_path.iterdir()} == {"secret-key", "secret-key.lock", "droidforge.sqlite3"}


@pytest.mark.parametrize(
    ("volume", "is_new", "starts"), [("a1" * 32, True, False), ("a1" * 32, False, True), ("droidforge", True, True)]
)
def test_a_new_site_does_not_start_on_a_volume_that_goes_with_its_container(
    tmp_path, monkeypatch, volume, is_new, starts
):
    mounts, database = tmp_path / "mounts", tmp_path / "droidforge.sqlite3"
    mounts.write_text(
        f"812 790 8:1 /var/lib/docker/volumes/{volume}/_data {tmp_path} rw,relatime - ext4 /dev/sda1 rw\n"
    )
    monkeypatch.setattr(container, "MOUNTS", mounts)
    monkeypatch.setattr(sqlite_files, "database_file", lambda: database)
    if not is_new:
        database.touch()
    try:
        serve._refuse_temporary_storage()
    except CommandError as error:
        assert (starts, "-v droidforge:" in str(error)) == (False, True)
    else:
        assert starts
