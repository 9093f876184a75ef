import io
import json
import re
from functools import partial
from html import unescape

import pytest

from droidforge.cli import main
from rules.solver import answers
from tests.solver.asking import NO_HURRY
from tests.support.forms import Tab

FLYER = {"document": {"system": "drone"}, "budget": 5000, "maximise": "speeds.flying"}


@pytest.fixture(autouse=True)
def unhurried(monkeypatch, db):
    monkeypatch.setattr(answers, "_watch", partial(lambda watch, _: watch(NO_HURRY), answers._watch))


def solved(client, **changes):
    return client.post("/api/v1/solve", FLYER | changes, "application/json")


def test_each_design_comes_with_the_result_that_evaluate_gives(client):
    answer = solved(client, keep=["design.size"], at_least={"speeds.walking": 2}, avoid=["option:exclusive"]).json()
    assert answer["optimal"] is True
    # Limited flight at 12 squares, the walker as it was, and the second system's surcharge.
    assert answer["designs"][0]["result"]["totals"]["cost"] == 2880 + 360 + 500
    for design in answer["designs"]:
        assert client.post("/api/v1/evaluate", design["document"], "application/json").json() == design["result"]


def test_with_no_design_there_is_a_reason(client):
    answer = solved(client, budget=19).json()
    assert (answer["designs"], answer["reason"]) == ([], "Nothing fits. Raise the budget by 1 cr, to 20 cr.")


@pytest.mark.parametrize(
    ("changes", "field", "named"),
    [
        ({"maximise": "speeds.flyin"}, "maximise", "“speeds.flyin”"),
        ({"at_least": {"charm": 3}}, "at_least", "“charm”"),
        ({"at_least": {"reflex": "high"}}, "at_least.reflex", "reflex"),
        ({"at_least": {"reflex": float("nan")}}, "at_least.reflex", "reflex"),
        ({"keep": ["design.wings"]}, "keep", "“design.wings”"),
        ({"avoid": ["option:loud"]}, "avoid", "“option:loud”"),
        ({"budget": -1}, "budget", "budget"),
        ({"maximize": "reflex"}, "maximize", "maximize"),
        ({"document": {"system": "ffg"}}, "document.system", "d20 or drone"),
        ({"document": {"system": "d20", "design": {"size": "vast"}}}, "document.design.size", "size"),
    ],
)
def test_what_cannot_be_used_is_named(client, changes, field, named):
    response = solved(client, **changes)
    assert (response.status_code, response.json()["errors"][0]["field"]) == (422, field)
    assert named in response.json()["detail"]


def asked_in_builder(client, system, **fields):
    return client.post(f"/build/{system}/solve/", {"state": json.dumps({"system": system}), **fields}).text


def test_the_builder_applies_an_answer_exactly(client):
    page = asked_in_builder(client, "d20", maximise="skills.repair", spend="2,000 cr", keep="Size", playable="on")
    button = unescape(re.search(r'data-edits="([^"]+)"', page)[1])
    reply = client.post("/build/d20/", {"state": '{"system": "d20"}', "do": button})
    assert reply.context["document"].as_json()["design"] == json.loads(button)[0][2]
    assert "proved the best" in page
    assert "The best Repair at each budget" in page


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"spend": "lots"}, "The budget must be a whole number."),
        ({"spend": "-5"}, "The budget must be from 0"),
        ({"minimum": "reflex", "least": ""}, "The minimum for Reflex Defense must be a whole number."),
        ({"minimum": "", "least": "4"}, "Choose the figure that must be at least 4."),
        ({"keep": "Wings"}, "no longer fit the design"),
    ],
)
def test_the_builder_names_what_it_cannot_read(client, fields, said):
    assert said in asked_in_builder(client, "drone", **fields)


def test_a_live_update_never_solves(client, monkeypatch):
    monkeypatch.delattr(answers.Solver, "measure")
    assert Tab(client, "/build/d20/").type({"budget": "5,000", "design.hands": "2"}).cost == 1500


def test_the_command_prints_designs_and_tells_its_outcome_by_its_status(monkeypatch, capsysbinary):
    monkeypatch.setattr("droidforge.cli._documents.load_tables_in_memory", lambda: None)

    def run(*flags):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b'{"system": "drone"}')))
        status = main(["solve", "-", "--maximise", "speeds.flying", *flags])
        return status, b"".join(capsysbinary.readouterr()).decode()

    status, text = run("--budget", "5,100", "--playable")
    assert (status, "Design 1, Flying speed 5 squares" in text) == (0, True)
    status, text = run("--budget", "19", "--json")
    assert (status, json.loads(text)["designs"]) == (1, [])
    status, text = run("--at-least", "charm=3")
    assert (status, "“charm”" in text) == (2, True)
