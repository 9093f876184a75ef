"""A full disk and a read-only folder, on SQLite. A limit on the size of files stands in for the full disk."""

import errno
import resource
import sqlite3
import subprocess
from argparse import Namespace
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from droidforge.hosting import database, secret_key
from tests.support.server import CHECKOUT, COMMAND, Server, droidforge, environment_for, free_port
from tests.support.visitors import Visitor

pytestmark = pytest.mark.any_database


@pytest.mark.slow
def test_a_full_disk_fails_the_health_check_and_leaves_no_false_copy_before_an_upgrade(tmp_path):
    with Server(tmp_path) as server:
        visitor, [worker] = Visitor(server), server.workers()
        droid = visitor.create({"system": "d20"}).json()["id"]
        _, ceiling = usual = worker.rlimit(resource.RLIMIT_FSIZE)
        worker.rlimit(resource.RLIMIT_FSIZE, (10_000, ceiling))
        assert visitor.get("/healthz").status_code == visitor.create({"system": "d20"}).status_code == 503
        assert f"The data folder {tmp_path} cannot be written to" in server.log.read_text()
        worker.rlimit(resource.RLIMIT_FSIZE, usual)
        assert visitor.get("/healthz").status_code == 200

    assert droidforge(tmp_path, "manage", "migrate", "hosting", "zero").returncode == 0
    room = database.ROOM_FOR_A_SAVE + 1
    upgrade = subprocess.run(
        [*COMMAND, "serve", "--port", str(free_port())],
        env=environment_for(tmp_path),
        cwd=CHECKOUT,
        capture_output=True,
        timeout=120,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert upgrade.returncode == 2
    assert b"could not be copied before its upgrade" in upgrade.stderr
    assert [*tmp_path.glob("*before*"), *tmp_path.glob("unfinished*")] == []
    with closing(sqlite3.connect(tmp_path / "droidforge.sqlite3")) as kept:
        assert kept.execute("SELECT id FROM sheets_droid").fetchall() == [(droid,)]
        assert kept.execute("SELECT name FROM django_migrations WHERE app = 'hosting'").fetchall() == []


def test_a_read_only_data_folder_is_named_before_any_wait(tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise PermissionError(errno.EACCES, "Permission denied")

    # Permissions do not bind root, who may be running the tests.
    monkeypatch.setattr(database, "TemporaryFile", refuse)
    monkeypatch.setattr(secret_key, "mkstemp", refuse)
    monkeypatch.setattr(database, "connection", Namespace(vendor="sqlite", settings_dict={"NAME": tmp_path / "site"}))
    said = f"The data folder {tmp_path} cannot be written to: Permission denied"
    with pytest.raises(CommandError, match=said), database.migration_lock():
        pass
    with pytest.raises(ImproperlyConfigured, match=said):
        secret_key.read_or_create_key(tmp_path)
