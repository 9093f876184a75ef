"""What `serve --ask` asks, and how `serve --open` knows of an earlier start."""

import os
import socket
from argparse import ArgumentParser
from contextlib import closing

import pytest
from django.core.management import CommandError

from droidforge.cli import serve
from droidforge.cli._questions import ask_who_may_join, confirm
from droidforge.host_page.link_file import LinkFile
from droidforge.hosting import ports


@pytest.fixture
def typing(monkeypatch):
    def will_type(*answers):
        left = list(answers)

        def next_answer(question):
            if not left:
                raise EOFError
            return left.pop(0)

        monkeypatch.setattr("builtins.input", next_answer)

    return will_type


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


@pytest.mark.parametrize(
    ("answers", "meant"), [([" Yes "], True), (["n"], False), ([""], False), ([], False), (["what?", "y"], True)]
)
def test_only_a_clear_yes_is_a_yes(typing, answers, meant):
    typing(*answers)
    assert confirm("May phones join?") is meant


@pytest.mark.parametrize(("answer", "host"), [("y", "0.0.0.0"), ("", "127.0.0.1")])
def test_the_network_is_let_in_only_on_a_yes(typing, monkeypatch, answer, host):
    def refuse(host, port):
        raise CommandError(host)

    typing(answer)
    monkeypatch.setattr(serve, "local_addresses", lambda: ["192.168.1.20"])
    monkeypatch.setattr(ports, "listen", refuse)
    serve.add_arguments(parser := ArgumentParser())
    with pytest.raises(CommandError, match=host):
        serve._serve(parser.parse_args(["--ask"]), None)


def test_a_tunnels_address_is_an_answer_and_lets_no_phone_in(typing, monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())
    typing("http://127.0.0.1:8000", "y.", "https://Droids.example.org/", "y")
    assert (ask_who_may_join(), os.environ["DROIDFORGE_URL"]) == (False, "https://droids.example.org")


def test_a_taken_port_is_named_and_changed_only_on_a_yes(typing, taken):
    for may_ask, answer in [(False, "y"), (True, "n")]:
        typing(answer)
        with pytest.raises(CommandError, match=f"Port {taken} is taken"):
            serve._listen("127.0.0.1", taken, may_ask)
    typing("y")
    with serve._listen("127.0.0.1", taken, True) as listener:
        assert taken < listener.getsockname()[1] <= taken + 20


def test_a_link_that_a_killed_start_left_is_dropped_and_a_second_start_leaves_the_new_one(tmp_path, monkeypatch):
    monkeypatch.setattr("droidforge.host_page.link_file.SECONDS_FOR_LOCK", 0)
    (tmp_path / "host-page.txt").write_text("old")
    with closing(LinkFile(tmp_path)) as first:
        assert (first.claim(), first.read()) == (True, "")
        first.write("new")
        with closing(LinkFile(tmp_path)) as second:
            assert (second.claim(), second.read()) == (False, "new")
        assert first.path.stat().st_mode & 0o777 == 0o600
    assert not first.path.exists()
