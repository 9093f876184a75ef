"""A real server sends what waits, with a channel that hangs and across a kill."""

import socket
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.support.campaigns import Table, sign_up
from tests.support.notices import HANG, StandIn, connect
from tests.support.server import CHECKOUT, Server, eventually
from tests.support.visitors import Visitor


@pytest.mark.skipif(
    sys.platform != "linux" or sys.version_info >= (3, 14), reason="Only a forked worker keeps the stand-in"
)
@pytest.mark.slow
@pytest.mark.any_database
def test_a_hanging_mail_server_holds_up_nothing_and_a_kill_loses_nothing(tmp_path):
    with StandIn() as discord, socket.create_server(("127.0.0.1", 0)) as silent_mail:
        # No setting can move Discord's host, so this start replaces the constant.
        start = (
            f"import droidforge.settings as s; s.DISCORD_API = {discord.url!r}; from droidforge.cli import main; main()"
        )
        mail = f"smtp://127.0.0.1:{silent_mail.getsockname()[1]}"
        command = [sys.executable, "-c", start, "serve"]
        options = {"DROIDFORGE_DISCORD": "on", "DROIDFORGE_EMAIL_URL": mail, "PYTHONPATH": str(CHECKOUT)}
        with Server(tmp_path, "--workers", "2", command=command, **options) as server:
            table = Table(sign_up(Visitor(server), "referee", "referee@example.com"))
            connect(table)
            eventually(lambda: discord.posts)
            player = table.join(Visitor(server), "Pilot")
            discord.answers.append(HANG)
            table.decide(table.submit(player, table.build(player)))
            silent_mail.settimeout(60)
            with silent_mail.accept()[0]:
                eventually(lambda: len(discord.posts) == 2)
                server.stop()
            with closing(sqlite3.connect(tmp_path / "droidforge.sqlite3")) as database, database:
                # As if the minute for which a sender claims a notice had passed.
                assert database.execute("UPDATE notices_notice SET due = '2000-01-01'").rowcount == 3
            server.start()
            eventually(lambda: len(discord.posts) == 4)
    texts = [post.message["content"].partition("\n")[0] for post in discord.posts[1:]]
    assert texts == ["**Mule**, by **Pilot**, waits for a review."] * 2 + ["**Mule**, by **Pilot**, is approved."]
