"""The solver and the generator, with talents."""

from droidforge.generator.randomness import generate, order_from
from rules.terms.checks import Terms
from tests.rules.solver.asking import ask
from tests.support.saga import droid_document, picked


def best(document, terms=None, **asked):
    return ask(document, terms, **asked).designs[0]


def talents(document):
    return [row.talent for row in document.design.saga.picked_talents]


def test_the_solver_fills_talent_slots_for_the_job():
    document = droid_document({"scoundrel": 3})
    asked = {"budget": 1000, "maximise": "skills.use-computer"}
    assert talents(best(document, **asked).document) == ["gimmick", "master-slicer"]
    assert talents(best(document, keep=["design.saga.picked_talents"], **asked).document) == []


def test_the_solver_drops_a_banned_talent_and_what_is_needed_stays():
    keys = {"trained_skills": ["use-computer"], "abilities": {"dex": 13}, "picked_talents": picked("gimmick")}
    document = droid_document({"scoundrel": 3, "independent-droid": 1}, ["dodge"], ["heuristic-processor"], **keys)
    found = best(document, Terms(bans=["talents:gimmick"]), budget=3000, maximise="will")
    assert "gimmick" not in talents(found.document)
    assert (found.new_warnings, found.result.totals["abilities"]["dex"] >= 13) == ((), True)
    assert "heuristic-processor" in [row.item for row in found.document.design.parts]


def test_the_solver_counts_long_stride():
    found = best(droid_document({"scout": 1}, picked_talents=picked("long-stride")), at_least={"speeds.walking": 6})
    assert found.document.design.locomotion[0].speed == 4


def test_generated_heroes_have_every_talent_and_none_that_is_banned():
    order = order_from({"system": "drone", "seed": 1, "role": "slicer", "count": 8})
    droids = generate(order, Terms(bans=["talents:gimmick"]), ())
    slots = [droid.result.totals["slots"]["talents"] for droid in droids]
    assert any(each["allowed"] for each in slots)
    assert all(each["used"] == each["allowed"] for each in slots)
    assert not {"gimmick", "master-slicer"} & {slug for droid in droids for slug in talents(droid.document)}
