import io
import json
import re
from html import unescape

import pytest

from droidforge.cli import main
from rules.schema.row_ids import without_ids
from rules.solver import answers
from tests.support.forms import Tab

pytestmark = pytest.mark.django_db
FLYER = {"document": {"system": "drone"}, "budget": 5000, "maximise": "speeds.flying"}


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
    assert without_ids(reply.context["document"].as_json()["design"]) == without_ids(json.loads(button)[0][2])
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


def test_the_dialog_follows_the_budget_and_otherwise_keeps_what_was_typed(client):
    def opened(budget, **fields):
        page = client.post(
            "/build/drone/solver/", {"state": json.dumps({"system": "drone", "budget": budget}), **fields}
        )
        return dict(re.findall(r'name="(spend|own_budget)" value="([^"]*)"', page.text))

    first = opened(5000)
    assert first["spend"] == "5,000"
    assert opened(2000, **first)["spend"] == "2,000"
    assert opened(None, **first)["spend"] == ""
    assert opened(2000, **opened(None))["spend"] == "2,000"
    assert [opened(5000, **first | {"spend": typed})["spend"] for typed in ("900", "")] == ["900", ""]


# Limited flight at 12 squares, the walker and the second system's surcharge cost 3,740.
@pytest.mark.parametrize(("own", "spend", "after"), [(1000, "5000", 5000), (1000, "", None), (9000, "5000", 9000)])
def test_an_answer_never_leaves_a_design_over_its_budget(client, own, spend, after):
    state = json.dumps({"system": "drone", "budget": own})
    page = asked_in_builder(client, "drone", state=state, maximise="speeds.flying", spend=spend, keep="Size")
    button = unescape(re.search(r'data-edits="([^"]+)"', page)[1])
    assert client.post("/build/drone/", {"state": state, "do": button}).context["document"].budget == after


def test_what_an_answer_removes_is_named(client):
    state = json.dumps({"system": "d20", "design": {"equipment": [{"item": "comlink"}]}})
    page = asked_in_builder(client, "d20", state=state, maximise="")
    assert "Comlink <small>removed</small>" in page


def test_a_live_update_never_solves(client, monkeypatch):
    monkeypatch.delattr(answers.Solver, "measure")
    assert Tab(client, "/build/d20/").type({"budget": "5,000", "design.hands": "2"}).cost == 1500


def test_the_command_prints_designs_and_tells_its_outcome_by_its_status(monkeypatch, capsysbinary):
    monkeypatch.setattr("droidforge.cli._documents.set_up_without_site", lambda: None)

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
