"""An action names its row, wherever that row has got to."""

import json

import pytest
from django.http import QueryDict
from hypothesis import given
from hypothesis import strategies as st

from droidforge.builder.form.binding import read_form
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import revise
from rules.registry import SYSTEMS, parse
from rules.schema.row_ids import without_ids
from rules.schema.validation import MalformedError
from tests.support.forms import Tab

ITEMS = "design.custom_items"


def with_items(client, *names, **document):
    design = {"custom_items": [{"name": name, "cost": 1} for name in names]}
    return Tab(client, "/build/d20/").load({"system": "d20", "design": design, **document})


def do(tab, op, name, value=None):
    return tab.type({"do": json.dumps([[op, name, value]])})


def items(tab):
    return [(row["name"], row["cost"]) for row in tab.state["design"]["custom_items"]]


def test_a_second_removal_finds_nothing_and_typing_follows_its_row(client):
    tab = with_items(client, "A", "B", "C")
    for _ in range(3):
        do(tab, "remove", f"{ITEMS}.0")
    tab.send({f"{ITEMS}.1.cost": "50"})
    assert items(tab) == [("B", 50), ("C", 1)]
    assert "notice error" not in tab.html


@pytest.mark.parametrize(
    "action",
    [
        {f"{ITEMS}.0.cost": "99"},
        {f"{ITEMS}.0.name": ""},
        {"do": json.dumps([["add", f"{ITEMS}.0.quantity", 1]])},
        {"do": json.dumps([["move", f"{ITEMS}.0", 1]])},
        {"do": json.dumps([["insert", f"{ITEMS}.0", {"name": "C", "cost": 1}]])},
        {"command": f"any {ITEMS}.0"},
    ],
)
def test_an_action_that_finds_its_row_gone_says_so(client, action):
    tab = do(with_items(client, "A", "B"), "remove", f"{ITEMS}.0").send(action)
    assert items(tab) == [("B", 1)]
    assert "That row is no longer there" in tab.page.text


def test_rows_keep_their_ids_through_saves_and_through_a_program_that_sends_none(db, client):
    tab = with_items(client, "A", "B").press("Your own item")
    droid_id, ids = tab.save(), [row["id"] for row in tab.data["design"]["custom_items"]]
    saved = Revision.objects.get().document_json
    assert [row["id"] for row in saved["design"]["custom_items"]] == ids
    sent = without_ids(saved)
    sent["design"]["custom_items"][0] = {"name": "Z", "cost": 1}
    revise(droid_id, parse(sent), 1)
    first, *rest = [row["id"] for row in Tab(client, f"/d/{droid_id}/edit/").data["design"]["custom_items"]]
    assert (first in ids, rest) == (False, ids[1:])


def test_a_row_that_repeats_an_id_gets_its_own(client):
    rows = [{"id": "a", "name": name, "cost": 1} for name in "AB"]
    tab = Tab(client, "/build/d20/").load({"system": "d20", "design": {"custom_items": rows}})
    assert items(tab.press("Remove B")) == [("A", 1)]


def test_a_malformed_id_is_refused_by_name():
    with pytest.raises(MalformedError, match=r"custom_items\.0\.id must be text of at most 12 letters and digits"):
        parse({"system": "d20", "design": {"custom_items": [{"id": "a.b", "name": "A", "cost": 1}]}})


def test_refused_text_stays_with_its_row_and_goes_with_it(client):
    tab = do(with_items(client, "A", "B").send({f"{ITEMS}.1.cost": "lots"}), "remove", f"{ITEMS}.0")
    assert tab.page.fields[f"{ITEMS}.1.cost"] == ["lots"]
    assert "aria-invalid" not in do(tab, "remove", f"{ITEMS}.1").html


@pytest.mark.parametrize("key", ["custom_items", "feats"])
@given(st.lists(st.tuples(st.sampled_from(["remove", "append", "insert", "move"]), st.integers(0, 5)), max_size=6))
def test_each_row_keeps_its_name_through_any_edits(key, steps):
    """Both for rows that hold an id, and for rows of bare text."""
    system, rows, path = SYSTEMS["d20"], [0, 1, 2], f"design.{key}"
    names = [f"{path}.{row}" for row in rows]

    def new(row):
        return str(row) if key == "feats" else {"name": str(row), "cost": 1}

    carried = {"state": json.dumps({"system": "d20", "design": {key: [new(row) for row in rows]}})}
    for op, row in steps:
        by = -1 if row % 2 else 1
        if op != "append" and row >= len(names):
            continue
        edit = [op, path if op == "append" else names[row], by if op == "move" else new(len(names))]
        posted = QueryDict(mutable=True)
        posted.update(carried | {"do": json.dumps([edit])})
        form = read_form(system.document, system.book, posted)
        if op == "append" or (op == "insert" and row in rows):
            place = len(rows) if op == "append" else rows.index(row)
            rows.insert(place, len(names))
            names.append(form.rows.name_of(f"{path}.{place}"))
        elif row in rows:
            place = rows.index(row)
            rows.remove(row)
            if op == "move":
                rows.insert(max(place + by, 0), row)
        assert [getattr(each, "name", each) for each in getattr(form.value.design, key)] == [*map(str, rows)]
        assert [form.rows.name_of(f"{path}.{place}") for place in range(len(rows))] == [names[n] for n in rows]
        assert len(set(names)) == len(names)
        carried = form.carried


def test_a_log_entry_can_be_moved_and_another_put_above_it(client):
    log = [{"event": "backup"}, {"event": "wipe"}]
    tab = Tab(client, "/build/d20/").load({"system": "d20", "design": {"service_log": log}})
    tab.press("Move down Backup").press("Adventure")
    assert [entry["event"] for entry in tab.state["design"]["service_log"]] == ["adventure", "wipe", "backup"]


def test_a_box_is_ticked_without_the_others_being_sent(client):
    tab = Tab(client, "/build/d20/").type({"design.programming": "truthful", "ticked": ""})
    assert tab.state["design"]["programming"] == ["protect-organics", "self-preservation", "no-hassle", "obey-master"]
    assert len(tab.type({"design.programming": "truthful", "ticked": "on"}).state["design"]["programming"]) == 5


HOMEBREW = {"homebrew": {"equipment": [{"slug": "x-1", "name": "Torch", "cost": 5}]}, "prices": {"x-1": 9}}


def test_removing_homebrew_takes_its_price_with_it(client):
    rules = do(with_items(client, house_rules=HOMEBREW), "remove", "house_rules.homebrew.equipment.x-1").state[
        "house_rules"
    ]
    assert (rules["homebrew"]["equipment"], rules["prices"]) == ([], {})


def test_removing_homebrew_that_is_in_use_is_refused_in_plain_words(client):
    document = {"system": "d20", "house_rules": HOMEBREW, "design": {"equipment": [{"item": "x-1"}]}}
    tab = do(Tab(client, "/build/d20/").load(document), "remove", "house_rules.homebrew.equipment.x-1")
    assert "Equipment would use something that is not on offer. Change that first." in tab.page.text
    assert "x-1" not in tab.page.text
    assert tab.cost == 709


def test_a_new_rows_name_is_empty(client):
    tab = Tab(client, "/build/d20/").press("Your own item")
    assert tab.page.fields[tab.named(f"{ITEMS}.0.name")] == [""]


@pytest.mark.parametrize(("start", "movement", "speed"), [("walking", "stationary", 0), ("stationary", "walking", 10)])
def test_speed_follows_the_kind_of_movement_and_says_so(client, start, movement, speed):
    tab = Tab(client, "/build/d20/").load({"system": "d20", "design": {"movement": start}})
    assert tab.type({"design.movement": movement}).state["design"]["speed"] == speed
    assert f"so it is now {speed}" in tab.page.text


def test_a_very_long_form_opens_its_later_rows_one_at_a_time(client):
    tab = with_items(client, *map(str, range(200)))
    assert f"{ITEMS}.9.cost" in tab.page.fields
    assert f"{ITEMS}.150.cost" not in tab.page.fields
    assert tab.press("Edit 150").type({f"{ITEMS}.150.cost": "7"}).page.fields[f"{ITEMS}.150.cost"] == ["7"]
    tab.press("Remove 199").press("Your own item")
    assert tab.named(f"{ITEMS}.199.name") in tab.page.fields
