import pytest

from droidforge.play import recording
from droidforge.sheets.models import Revision
from rules.registry import SYSTEMS

pytestmark = pytest.mark.django_db


class Program:
    def __init__(self, client, system="d20"):
        self.client, self.document = client, {"system": system}
        created = client.post("/api/v1/droids", self.document, "application/json").json()
        self.url, self.key = f"/api/v1/droids/{created['id']}", {"Authorization": f"Bearer {created['edit_key']}"}

    def send(self, id, action, **fields):
        body = {"id": id, "action": action, **fields}
        return self.client.post(f"{self.url}/play", body, "application/json", headers=self.key)

    def read(self):
        return self.client.get(f"{self.url}/play").json()


@pytest.fixture
def program(client):
    return Program(client)


def damage(reply):
    return reply.json()["state"]["damage"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_game_takes_damage_repair_and_undo(client, system):
    program = Program(client, system)
    fresh = program.read()
    assert (fresh["state"]["damage"], fresh["state"]["status"], fresh["events"]) == (0, "active", [])
    hit = program.send("hit", "damage", amount=500)
    assert damage(hit) > 0 and hit.json() == program.read()
    assert program.send("undo", "undo", event="hit").json()["state"] == fresh["state"]
    assert damage(program.send("mend", "repair", amount=1)) == 0
    events = [(each["id"], each["undone"], each["by"]) for each in program.read()["events"]]
    assert events == [("hit", True, "A program"), ("undo", False, "A program"), ("mend", False, "A program")]
    assert Revision.objects.count() == 1


@pytest.mark.parametrize("id", ["x" * 64, " a/b&c=d ", "Ёж 🤖", "0"])
def test_any_text_is_an_id_and_its_repeat_is_ignored(program, id):
    first = program.send(id, "damage", amount=3).json()
    assert program.send(id, "damage", amount=4).json() == first
    assert first["state"]["damage"] == 3
    assert damage(program.send("undo", "undo", event=id)) == 0


def test_a_new_revision_keeps_the_damage(program):
    program.send("hit", "damage", amount=3)
    body = {"base_revision": 1, "document": program.document | {"design": {"size": "large"}}}
    assert program.client.put(program.url, body, "application/json", headers=program.key).status_code == 200
    assert program.read()["state"]["damage"] == 3
    assert damage(program.send("undo", "undo", event="hit")) == 0


@pytest.mark.parametrize(
    ("body", "field"),
    [
        *[({"id": id}, "id") for id in (None, 7, "", "x" * 65, "a\0b", "\ud800")],
        *[({"action": action}, "action") for action in (None, "dance", ["damage"], {})],
        *[({"amount": amount}, "amount") for amount in (-1, "3", True, 2.5, 10**7)],
        ({"colour": "red"}, "colour"),
        *[({"action": "undo", "event": event}, "event") for event in ("never", None, ["a"], "a\0")],
    ],
)
def test_a_malformed_action_is_refused_by_its_field(program, body, field):
    reply = program.send(**{"id": "hit", "action": "damage", "amount": 3} | body)
    assert (reply.status_code, reply.json()["errors"][0]["field"]) == (422, field)
    assert program.read()["events"] == []


def test_another_droids_key_plays_nothing(program, client):
    program.key = Program(client).key
    assert program.send("hit", "damage", amount=3).status_code == 403
    assert program.read()["events"] == []


def test_a_full_log_is_refused_by_its_limit_and_still_answers_a_repeat(program, monkeypatch):
    monkeypatch.setattr(recording, "MAX_EVENTS", 2)
    assert [program.send(id, "damage", amount=1).status_code for id in "abca"] == [200, 200, 422, 200]
    assert "at most 2 events" in program.send("c", "damage", amount=1).json()["detail"]


def test_undo_reaches_only_so_far(program, monkeypatch):
    monkeypatch.setattr(recording, "UNDO_REACH", 2)
    for id in "abc":
        program.send(id, "damage", amount=1)
    assert "2 events at most" in program.send("far", "undo", event="a").json()["detail"]
    assert damage(program.send("near", "undo", event="b")) == 2
