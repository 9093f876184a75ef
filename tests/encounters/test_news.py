"""A board that is patched with news equals one that is drawn afresh, with nothing cached."""

import re
from random import Random

import pytest
from django.test import Client, override_settings

from droidforge.campaigns.models import Entry, Member
from droidforge.encounters.models import Combatant
from tests.support.campaigns import edit
from tests.support.droids import save
from tests.support.encounters import HTMX, Board, seen_in

PARTS = re.compile(
    r'<div id="board-head".*?\n  </div>|<li id="card-.*?\n</li>'
    r'|<div id="controls".*?\n  </div>|<section id="log".*?</section>',
    re.DOTALL,
)


def parts_of(text):
    return {re.search(r'id="([^"]+)"', part)[1]: part for part in PARTS.findall(text)}


def cards_in(text):
    return [id.removeprefix("card-") for id in parts_of(text) if id.startswith("card-")]


class OpenPage:
    """Swaps news in by id, as htmx does."""

    def __init__(self, client, board):
        self.board, self.parts, self.order = Board(client, board.id), {}, []
        self.patch(self.board.text)

    def patch(self, text):
        if 'id="order"' in text:
            self.order = cards_in(text)
            self.parts = {id: part for id, part in self.parts.items() if not id.startswith("card-")}
        assert set(cards_in(text)) <= set(self.order)
        self.parts |= parts_of(text)
        self.seen = seen_in(text)

    def poll(self):
        reply = self.board.poll(self.seen)
        if reply.status_code == 200:
            self.patch(reply.text)
        return reply


@pytest.fixture
def uncached(settings):
    dummy = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}

    def load(board):
        with override_settings(CACHES=settings.CACHES | {"boards": dummy, "snapshots": dummy}):
            return board.text

    return load


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow), pytest.param(2, marks=pytest.mark.slow)])
def test_a_patched_board_equals_a_fresh_one(table, player, gms_board, uncached, seed):
    chance, board, fellow = Random(seed), gms_board, table.join(Client(), "Gunner")
    mine, theirs, lurker = table.build(player), table.build(fellow, name="Ox"), save(table.gm, name="Lurker")
    board.add_droids({mine: 1, theirs: 2}, themselves="yes", sight="figures")
    board.add_droids({lurker: 1}, sight="hidden")
    board.tap("next_turn")
    pages = [OpenPage(client, board) for client in (table.gm, player)]

    def tap(action, **fields):
        who = chance.choice(
            list(Combatant.objects.filter(removed=False).order_by("number").values_list("id", flat=True))
        )
        reply = board.send(action, who=who, seen=pages[0].seen, **fields)
        if reply["Tap"] == "done":
            pages[0].patch(reply.text)

    actions = [
        lambda: board.add_names("Guard", sight=chance.choice(["name", "figures", "hidden"])),
        lambda: tap("remove"),
        lambda: tap("set_sight", sight="hidden"),
        lambda: tap("set_sight", sight="name"),
        lambda: tap("set_sight", sight="figures"),
        lambda: tap("set_initiative", initiative=chance.randrange(30)),
        lambda: tap("set_side", party="true"),
        lambda: tap("rename", name=f"Name {chance.randrange(99)}"),
        lambda: tap("damage", amount=2),
        lambda: (tap("damage", amount=1), pages[1].poll(), board.undo()),
        lambda: tap("condition", name="Dazed", rounds=1),
        lambda: tap("next_turn"),
        lambda: tap("next_round"),
        lambda: player.post(f"/d/{mine}/play/events/", {"id": chance.random(), "action": "damage", "amount": 1}),
        lambda: edit(player, mine, {"weapons": [{"name": f"Gun {chance.randrange(99)}"}]}),
        lambda: Member.objects.filter(name="Pilot").update(is_gm=chance.random() < 0.5),
    ]
    run = [*actions, *chance.sample(actions, 6), lambda: table.change_member("Gunner", "remove")]
    chance.shuffle(run)
    for action in run:
        action()
        for page in pages:
            if action is run[-1] or chance.random() < 0.7:
                page.poll()
                fresh = uncached(page.board)
                assert (page.order, page.parts) == (cards_in(fresh), parts_of(fresh))
                assert len(page.parts) == len(page.order) + 3
    assert Member.objects.get(name="Gunner").left


def test_news_has_only_the_cards_that_changed_for_that_watcher(table, player, gms_board):
    gms_board.add_names("Shown", "Spare", sight="figures")
    gms_board.add_names("Named")
    gms_board.add_names("Lurker", sight="hidden")
    gms_board.tap("show", on="true")
    ids, gms, players = gms_board.ids, OpenPage(table.gm, gms_board), OpenPage(player, gms_board)
    gms_board.tap("damage", "Shown", "Named", "Lurker", amount=1)
    assert cards_in(gms.poll().text) == [ids["Shown"], ids["Named"], ids["Lurker"]]
    assert cards_in(players.poll().text) == [ids["Shown"]]

    gms_board.tap("rename", "Lurker", name="Sniper")
    gms_board.tap("damage", "Named", amount=1)
    players.poll()
    checksums, _ = players.seen.partition(".")[2], gms_board.tap("damage", "Named", "Sniper", amount=1)
    assert (cards_in(players.poll().text), players.seen.partition(".")[2]) == ([], checksums)


def test_a_card_is_drawn_once_for_the_players_who_see_the_same(table, player, gms_board):
    gms_board.add_names("Guard", sight="figures")
    gms_board.tap("show", on="true")
    pages = [OpenPage(client, gms_board) for client in (player, table.join(Client(), "Gunner"))]
    gms_board.tap("damage", "Guard", amount=1)
    drawn = [[template.name for template in page.poll().templates].count("encounters/card.html") for page in pages]
    assert drawn == [1, 0]


def test_a_change_of_rights_is_news(table, player, gms_board):
    droid = table.build(player)
    gms_board.add_droids({droid: 1}, themselves="yes")
    gms_board.tap("show", on="true")
    gms, players = OpenPage(table.gm, gms_board), OpenPage(player, gms_board)
    Entry.objects.filter(droid=droid).delete()
    assert "It has left" in gms.poll().text
    assert players.poll().status_code == 200
    table.change_member("Pilot", "remove")
    assert player.get(f"{gms_board.url}news/?seen={players.seen}", headers=HTMX).status_code == 404
