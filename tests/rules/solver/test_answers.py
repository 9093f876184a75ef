import time
from itertools import count
from random import Random

import pytest

from rules.drone.engine.saga.slots import slots
from rules.drone.search.saga_choices import character
from rules.registry import SYSTEMS
from rules.solver import answers
from rules.solver.wishes import read_wishes, solvable
from rules.terms.checks import Terms, check
from tests.rules.solver.asking import ask, scores
from tests.support.designs import document_of

SLICER = {"maximise": "skills.computer-use"}
FLYER = {"maximise": "speeds.flying"}


def test_a_slicer_for_five_thousand_credits_is_one_to_play():
    answer = ask(document_of("d20"), budget=5000, playable=True, **SLICER)
    document, result, warnings = answer.designs[0]
    design = document.design
    # Level 5 allows 8 ranks; Int 18 gives 4, Skill Emphasis 3 and Gearhead 2.
    assert (result.totals["skills"]["computer-use"], answer.optimal, warnings) == (17, True, ())
    assert (design.hands, result.totals["skill_points_left"], result.legal) == (2, 0, True)
    assert {"repair", "disable-device"} <= design.skills.keys()
    assert min(score for _, score in design.abilities) >= 8
    assert design.programming == document_of("d20").design.programming
    assert len({each.result.summary for each in answer.designs}) == 3
    assert all(each.result.cost <= 5000 for each in answer.designs)
    # A Small chassis at 350, with four Professional levels at 2,000 and two Hero ones at 3,000.
    assert answer.chart[-1].figure == 18


def test_with_credits_to_spare_nothing_else_is_given_up():
    design = ask(document_of("d20", hands=2), budget=50_000, maximise="speed").designs[0].document.design
    assert design == document_of("d20", hands=2, speed=20).design


def test_the_best_design_is_its_own_answer():
    best = ask(document_of("d20"), budget=3000, **SLICER).designs[0].document
    assert ask(best, budget=3000, **SLICER).designs[0].document == best


def test_a_caution_comes_only_when_allowed_and_is_then_named():
    keep = ["design.class_levels", "design.chosen_feats", "design.professional_levels", "design.hero_levels"]
    plain, bold = (
        ask(document_of("d20"), maximise="max_gear_kg", keep=keep, allow_cautions=allowed).designs[0]
        for allowed in (False, True)
    )
    # Twice a Large droid's 65 kg. Twice a Colossal one's 600, and a quarter more for standing still.
    assert (plain.result.totals["max_gear_kg"], plain.new_warnings) == (130, ())
    assert (bold.result.totals["max_gear_kg"], len(bold.new_warnings)) == (1350, 2)


def test_a_locked_row_stays_while_others_go():
    gear = [{"item": "comlink"}, {"item": "welding-laser"}, {"item": "tool-mount"}]
    design = ask(document_of("d20", equipment=gear), keep=["design.equipment.1"]).designs[0].document.design
    assert [row.item for row in design.equipment] == ["welding-laser", "tool-mount"]


def test_other_ranks_give_way_only_as_far_as_they_must():
    skills = dict.fromkeys(["astrogate", "demolitions", "forgery", "gamble", "pilot", "repair"], 4)
    document = document_of(
        "d20", class_levels=[{"class": "expert", "levels": 1}], class_skills=[*skills], skills=skills
    )
    keep = ["design.class_levels", *scores("int")]
    design = ask(document, keep=keep, **SLICER).designs[0].document.design
    assert design.skills == {**dict.fromkeys([*skills][:5], 4), "computer-use": 4}


def test_what_is_avoided_is_not_used():
    # 200 × 5² is 5,000. Restricted, the table's 12 squares cost 2,880.
    assert ask(document_of("drone"), budget=5000, **FLYER).designs[0].result.totals["speeds"] == {"flying": 12}
    answer = ask(document_of("drone"), budget=5000, avoid=["option:limited", "option:exclusive"], **FLYER)
    assert answer.designs[0].result.totals["speeds"] == {"flying": 5}


def test_a_campaigns_terms_apply_and_what_breaks_them_is_mended():
    homebrew = {"parts": [{"slug": "x-winch", "name": "Winch", "cost": 40}]}
    house = {"homebrew": homebrew, "prices": {"shield-10": 100}}
    terms = Terms(1000, {"smallest": "large", "speed": 3}, ["parts:comlink", "locomotion:walking"], house)
    document = document_of("drone", {"homebrew": homebrew}, parts=[{"item": "comlink"}, {"item": "x-winch"}])
    answer = ask(document, terms, budget=90_000, maximise="shield_rating")
    assert [row.item for row in answer.designs[0].document.design.parts] == ["x-winch", "shield-10"]
    assert all(check(each.document, each.result, terms) == () for each in answer.designs)


@pytest.mark.parametrize(
    ("asked", "ways"),
    [
        # Flight costs 200 × speed².
        (
            {"budget": 1000, "at_least": {"speeds.flying": 4}, "avoid": ["option:limited", "option:exclusive"]},
            ["Raise the budget by 2,200 cr, to 3,200 cr.", "Flying speed by 2 squares, to 2 squares.", "Allow Limited"],
        ),
        ({"keep": ["design.size"], "at_least": {"speeds.walking": 8}}, ["to 6 squares", "Unlock Size"]),
        ({"at_least": {"speeds.walking": 80, "speeds.flying": 80}}, ["no single change"]),
    ],
)
def test_when_nothing_fits_it_says_what_to_relax(asked, ways):
    answer = ask(document_of("drone"), **asked)
    assert (answer.designs, answer.optimal) == ([], True)
    assert [way for way in ways if way not in answer.reason] == []


def test_a_fault_outside_the_space_is_named():
    answer = ask(document_of("d20", service_log=[{"event": "restore"}]), budget=2000)
    assert (answer.designs, "backup" in answer.reason) == ([], True)


def test_out_of_work_it_claims_only_the_best_found():
    document, outcomes = document_of("drone"), set()
    wishes = read_wishes(document, {"budget": 3000, "maximise": "speeds.flying"})
    for steps in (0, 30_000, 1_000_000):
        answer = answers.solve(document, wishes, most_steps=steps)
        outcomes.add((bool(answer.designs), answer.optimal, "reached its limit" in answer.verdict))
    assert outcomes == {(False, False, True), (True, False, True), (True, True, False)}


def test_a_busy_machine_gives_the_same_answer(monkeypatch):
    def asked():
        return ask(document_of("drone"), budget=3000, **FLYER).as_json()

    idle = asked()
    # An hour passes between any two looks at a clock.
    for clock in ("monotonic", "perf_counter", "process_time"):
        monkeypatch.setattr(time, clock, count(step=3600).__next__)
    busy = asked()
    monkeypatch.undo()
    assert busy == idle and idle["optimal"]


@pytest.mark.parametrize("steps", [0, 5000, 40_000, pytest.param(200_000, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize(("slug", "goal"), [("d20", "defense"), ("d20", None), ("drone", "reflex"), ("drone", None)])
def test_however_little_work_is_allowed_a_design_that_fits_is_matched_or_beaten(slug, goal, steps):
    system = SYSTEMS[slug]
    for example in system.examples.values():
        before = system.evaluate(example.document)
        wishes = read_wishes(example.document, {"budget": before.cost, "maximise": goal})
        if goal is None or goal in before.totals:
            best = answers.solve(example.document, wishes, most_steps=steps).designs[0].result
            assert best.legal and best.cost <= before.cost
            assert goal is None or best.totals[goal] >= before.totals[goal]


def retrained(slug, seed, goal):
    """Yields the start and each answer, from a blank design for seed 0 and otherwise from any example for any job."""
    system, random = SYSTEMS[slug], Random(seed)
    document = system.blank()
    if seed:
        document = random.choice([document, *(each.document for each in system.examples.values())])
        goal = random.choice([path for path, each in solvable(system).goals(document, system.book).items() if each.job])
    budget = system.evaluate(document).cost + 4500
    answer = ask(document, budget=budget, maximise=goal, playable=True)
    assert answer.designs
    for each in answer.designs:
        assert each.new_warnings == ()
        yield document.design, each


SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 25))]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_retrained_d20_droid_has_no_empty_feat_slot_and_no_stray_skill(seed):
    for was, (document, result, _) in retrained("d20", seed, "skills.computer-use"):
        design = document.design
        gained = {*design.skills, *design.class_skills} - {*was.skills, *was.class_skills}
        assert gained.isdisjoint({"handle-animal", "ride", "entertain"})
        if design.class_levels != was.class_levels:
            assert [each.message for each in result.problems if each.key.startswith(("feats:", "skill-points:"))] == []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_retrained_drone_has_no_empty_slot(seed):
    for was, (document, _, _) in retrained("drone", seed, "skills.use-computer"):
        if document.design.saga != was.saga:
            skills, feats, _ = slots(character(document, SYSTEMS["drone"].book))
            assert (skills.used, feats.used) == (skills.allowed.value, feats.allowed.value)
