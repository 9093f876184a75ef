"""What the people of a site hold and have seen, to check that site against after a restore or an upgrade."""

from dataclasses import asdict

from tests.support.campaigns import PASSWORD, sign_in
from tests.support.community import COMMENT, USERNAME, follow, populate
from tests.support.encounters import Board, new_encounter
from tests.support.forms import Tab, text_of
from tests.support.visitors import Visitor


def holds(now, then):
    """A later release may add keys, but may change or drop none."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def read_with_key(visitor, edit_link, droid, number):
    """Only its editors get the notes that a droid no longer has."""
    key = {"Authorization": f"Bearer {edit_link.split('#')[1]}"}
    return visitor.get(f"/api/v1/droids/{droid}?revision={number}", key).raise_for_status().json()


def record_of(server):
    """Fills an empty site."""
    gm, player = Visitor(server), Visitor(server)
    made = populate(gm, player)
    revisions = [
        read_with_key(player, link, droid, number + 1)
        for droid, link in made.edit_links.items()
        for number in range(player.read(droid)["revision"])
    ]
    hurt, link = next(iter(made.edit_links.items()))
    hit, key = {"id": "first hit", "action": "damage", "amount": 30}, {"Authorization": f"Bearer {link.split('#')[1]}"}
    play = player.request("POST", f"/api/v1/droids/{hurt}/play", json=hit, headers=key).raise_for_status().json()
    fight = new_encounter(player)
    fight.add_droids({hurt: 2})
    fight.add_names("Smuggler")
    fight.put_in_order(*fight.ids)
    table = {"play": [hurt, play["state"]], "encounter": [fight.id, list(fight.ids)]}
    cookies = {"gm_cookies": dict(gm.http.cookies), "player_cookies": dict(player.http.cookies)}
    return asdict(made) | table | cookies | {"login": [USERNAME, PASSWORD], "comment": COMMENT, "revisions": revisions}


def assert_whole(server, record):
    """Changes nothing that a later call would notice."""
    stranger, player, gm = Visitor(server), Visitor(server), Visitor(server)
    player.http.cookies.update(record["player_cookies"])
    assert sign_in(gm, *record["login"]).status_code == 302
    for stored in record["revisions"]:
        link = record["edit_links"][stored["id"]]
        assert read_with_key(stranger, link, stored["id"], stored["revision"]).items() >= stored.items()
        sheet = text_of(stranger.get(f"/d/{stored['id']}/r/{stored['revision']}/"))
        assert stored["document"]["name"] in sheet
        assert f"{stored['result']['totals']['cost']:,}" in sheet
    for reader in (gm, player):
        assert record["comment"] in text_of(reader.get(record["approved_review"]))
    assert record["pending_review"] in gm.get(f"{record['campaign']}queue/").text
    assert record["invite"] in gm.get(f"{record['campaign']}members/").text
    approved_droid = next(iter(record["edit_links"]))
    last = max(each["revision"] for each in record["revisions"] if each["id"] == approved_droid)
    assert "Approved by Referee" in text_of(stranger.get(f"/d/{approved_droid}/r/{last}/"))
    # Release 1.0.0 had no play.
    if "play" in record:
        (hurt, state), (fight, titles) = record["play"], record["encounter"]
        assert state["damage"] > 0
        assert stranger.get(f"/api/v1/droids/{hurt}/play").json()["state"].items() >= state.items()
        assert list(Board(player, fight).ids) == titles

    new_phone = Visitor(server)
    follow(new_phone, record["recovery_link"])
    for droid, link in record["edit_links"].items():
        assert droid in new_phone.get("/droids/").text
        assert link in player.get(f"/d/{droid}/").text
        friend = Visitor(server)
        tab = Tab(friend, follow(friend, link))
        # New rows must not collide with the old ones' numbers.
        assert tab.type({"budget": "9,999"}).save() == droid
