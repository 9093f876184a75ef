"""The double-click files and their set-up. pip is a stand-in here; `.ci/smoke` runs the real one."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.util import module_from_spec, spec_from_file_location

import pytest

from tests.support.server import CHECKOUT

COMMAND = "Start-DroidForge.command"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Mes droïdes & co (2)"
    folder.mkdir()
    for name in (COMMAND, "launcher.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(CHECKOUT / name, folder)
    return folder


@pytest.fixture
def launcher(folder, monkeypatch):
    """The script, with `installs` listing pip's runs, and `failing` the words that make a command fail."""
    spec = spec_from_file_location("launcher", folder / "launcher.py")
    spec.loader.exec_module(script := module_from_spec(spec))
    script.installs, script.failing = [], set()

    def run(command, **options):
        if "--only-binary" in command:
            script.installs.append(command)
        return subprocess.CompletedProcess(command, len(script.failing & set(command)))

    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr(subprocess, "run", run)
    script.serve = lambda arguments: 0
    return script


def test_it_sets_up_once_and_again_for_a_new_release_or_a_lost_python(launcher, folder):
    assert [launcher.main([]), launcher.main([]), len(launcher.installs)] == [0, 0, 1]
    (folder / "constraints.txt").write_text("django==5.2.99")
    assert [launcher.main([]), launcher.main([]), len(launcher.installs)] == [0, 0, 2]
    launcher.failing = {"import django"}
    assert [launcher.main([]), len(launcher.installs)] == [0, 3]


@pytest.mark.parametrize(("step", "advice"), [("venv", "python3-venv"), ("-c", "online"), ("--no-deps", "online")])
def test_a_set_up_that_failed_says_why_and_is_made_again(launcher, capsys, step, advice):
    launcher.failing = {step}
    assert launcher.main([]) == 1
    assert advice in capsys.readouterr().out
    launcher.failing, launcher.installs = set(), []
    assert [launcher.main([]), len(launcher.installs)] == [0, 1]


def test_a_second_window_opens_the_site_but_installs_nothing_under_it(launcher, folder, capsys):
    launcher.main([])
    with closing(sqlite3.connect(folder / ".runtime/lock")) as first_window:
        first_window.execute("BEGIN EXCLUSIVE")
        assert launcher.main([]) == 0
        (folder / "constraints.txt").write_text("django==5.2.99")
        assert [launcher.main([]), len(launcher.installs)] == [1, 1]
    assert "Another window" in capsys.readouterr().out


def test_postgresqls_driver_is_installed_only_where_it_is_used(launcher, monkeypatch):
    assert "psycopg" not in str(launcher.requirements())
    monkeypatch.setenv("DATABASE_URL", "postgres://127.0.0.1/site")
    assert "psycopg" in str(launcher.requirements())


def test_the_command_file_passes_over_an_old_python_and_hands_on_its_flags(folder, tmp_path):
    (folder / "launcher.py").write_text("import sys; print(sys.argv[1:])")
    (tmp_path / "python3").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "python3").chmod(0o700)
    (tmp_path / "python3.14").symlink_to(sys.executable)
    ran = subprocess.run([folder / COMMAND, "a b"], env={"PATH": f"{tmp_path}:/usr/bin:/bin"}, capture_output=True)
    assert ran.stdout == b"['a b']\n"


def test_the_cmd_file_has_the_line_endings_and_letters_that_windows_needs():
    text = (CHECKOUT / "Start-DroidForge.cmd").read_bytes()
    assert text.isascii()
    assert text.count(b"\n") == text.count(b"\r\n") > 0
