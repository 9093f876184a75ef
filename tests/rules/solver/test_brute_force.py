"""The search against trying everything, with the whole engine run on every design."""

from functools import partial
from itertools import product
from math import inf
from operator import add
from random import Random

import pytest

from rules.registry import SYSTEMS
from rules.schema.edits import Edit, edited
from rules.solver.answers import Solver
from rules.solver.measurement import Measurer
from rules.solver.search import SPARE, Found
from rules.solver.space import figure_at, with_options
from rules.solver.wishes import read_wishes
from rules.solver.work_limit import MOST_STEPS, WorkLimit
from rules.terms.checks import Terms
from tests.rules.solver.asking import ask, scores
from tests.support.designs import document_of

D20, DRONE = SYSTEMS["d20"], SYSTEMS["drone"]
LEVELS = ["design.professional_levels", "design.hero_levels", "design.class_levels"]
HABITS = ["design.programming", "design.heuristic_processor", "design.extra_capacity"]


def every_design(document, ranges):
    """Each legal design with no warning: the values tried, and its Result."""
    system = SYSTEMS[document.system]
    for values in product(*ranges.values()):
        edits = [Edit("set", f"design.{path}", value) for path, value in zip(ranges, values, strict=True)]
        result = system.evaluate(system.parse(edited(document.as_json(), edits)))
        if all(problem.severity == "note" for problem in result.problems):
            yield values, result


def assert_chart_is_true(answer, priced):
    assert answer.chart
    for cost, figure in answer.chart:
        assert cost == min(price for price, each in priced if each >= figure)
        assert figure == max(each for price, each in priced if price <= cost)
    within = [each for price, each in priced if answer.chart[0].cost <= price <= answer.chart[-1].cost]
    assert max(within) == answer.chart[-1].figure


def test_d20_defense_is_the_best_then_the_least_changed_then_the_cheapest():
    document, sizes = document_of("d20", hands=2), list(D20.book.sizes)
    ranges = {"size": sizes[1:7], "abilities.dex": range(6, 19), "abilities.cha": range(4, 12)}
    keep = [*LEVELS, *HABITS, *scores("str", "con", "int", "wis"), "design.movement", "design.speed", "design.hands"]
    keep.append("design.chosen_feats")
    designs = [
        (result.totals["defense"], -abs(sizes.index(size) - 4) - abs(dex - 10) - abs(cha - 10), -result.cost)
        for (size, dex, cha), result in every_design(document, ranges)
    ]
    for budget in (400, 800, 1150, 1900, 5000):
        answer = ask(document, budget=budget, maximise="defense", keep=keep)
        best = answer.designs[0]
        design = best.document.design
        steps = abs(sizes.index(design.size) - 4) + abs(design.abilities.dex - 10) + abs(design.abilities.cha - 10)
        assert answer.optimal
        assert (best.result.totals["defense"], -steps, -best.result.cost) == max(
            each for each in designs if -each[2] <= budget
        )
        assert_chart_is_true(answer, [(-cost, figure) for figure, _, cost in designs])


def test_a_drones_swimming_is_the_best_for_each_budget():
    document = document_of("drone", locomotion=[{"type": "wheeled"}])
    ranges = {
        "size": DRONE.book.sizes,
        "locomotion.0.speed": range(1, 11),
        "locomotion.0.limited": (False, True),
        "underwater_drive": [True],
    }
    priced = [(result.cost, result.totals["speeds"]["swim"]) for _, result in every_design(document, ranges)]
    for budget in (25, 300, 1400, 3400, 9000):
        answer = ask(document, budget=budget, maximise="speeds.swim", keep=["design.locomotion.0.type"])
        assert answer.designs[0].result.totals["speeds"]["swim"] == max(each for cost, each in priced if cost <= budget)
        assert_chart_is_true(answer, priced)


def measured(document, **asked):
    solver = Solver(document, read_wishes(document, asked), Terms(), WorkLimit(document, MOST_STEPS))
    solver.measure()
    solver.work.most = inf
    return solver


def effects_by_choice(start):
    tail, effects = start.tail, {}
    while tail.choice:
        effects[tail.choice], tail = tail.effects, tail.rest
    return effects


EXPERT = {"class_levels": [{"class": "expert", "levels": 1}], "class_skills": ["repair"], "skills": {"repair": 4}}
BODY = ["design.size", "design.movement", "design.speed", *HABITS, *scores("str", "dex", "con", "wis", "cha")]
SCOUT = {"classes": [{"class": "scout", "levels": 1}], "trained_skills": ["climb"], "feats": [{"feat": "toughness"}]}
SMALL_SPACES = {
    "d20 skill": (
        partial(document_of, "d20", **EXPERT),
        {"maximise": "skills.computer-use", "keep": [*BODY, *LEVELS], "budget": 1500},
    ),
    "d20 classes": (
        partial(document_of, "d20"),
        {"maximise": "will", "at_least": {"melee": 3}, "keep": [*BODY, *scores("int")], "budget": 2600},
    ),
    "d20 load": (
        partial(document_of, "d20", size="small", custom_items=[{"name": "Winch", "cost": 900, "kg": 20}]),
        {
            "maximise": "damage_reduction",
            "keep": [*LEVELS, *(path for path in BODY if "capacity" not in path), *scores("int")],
            "budget": 7500,
        },
    ),
    "drone armor": (
        partial(document_of, "drone", saga=SCOUT),
        {
            "maximise": "reflex",
            "keep": ["design.size", "design.locomotion", "design.saga.trained_skills", "design.saga.feats"]
            + [f"design.saga.abilities.{each}" for each in ("str", "int", "wis", "cha")],
            "budget": 3000,
        },
    ),
}


@pytest.mark.parametrize(("start", "asked"), SMALL_SPACES.values(), ids=SMALL_SPACES)
def test_the_search_finds_what_trying_every_declared_option_finds(start, asked):
    """This takes the options as declared, but none of the measurements, rules or bounds."""
    document = start()
    solver, system, tried = measured(document, **asked), SYSTEMS[document.system], []
    permitted = Measurer(solver.brief, solver.space, lambda _: (), solver.work).permitted
    for frame in solver.game.space(solver.brief).frames:
        if framed := permitted(document, frame.option, ()):
            options = [[each for each in choice.options if permitted(framed, each, ())] for choice in frame.choices]
            for picks in product(*options):
                candidate = with_options(framed, picks)
                result = system.evaluate(candidate)
                figures = {path: figure_at(result.totals, path) for path in solver.wishes.asked}
                if None in figures.values() or any(
                    figures[path] < least for path, least in solver.wishes.at_least.items()
                ):
                    continue
                is_classless = document.system == "d20" and not candidate.design.class_levels
                if is_classless and candidate.design.chosen_feats:
                    continue
                if all(each.severity == "note" for each in result.problems) and result.cost <= asked["budget"]:
                    steps = frame.option.steps + sum(each.steps for each in picks)
                    tried.append((figures[asked["maximise"]], -steps, -result.cost))
    best = solver.best(solver.floors(), solver.aims)
    assert len(set(tried)) > 3
    assert (best.tally[4] / 10**6, best.tally[2], min(best.tally[:2])) == max(tried)


def random_questions(seeds):
    for system, seed in product((D20, DRONE), seeds):
        yield pytest.param(system, seed, id=f"{system.slug} {seed}", marks=[pytest.mark.exhaustive] * (seed > 0))


@pytest.mark.parametrize(("system", "seed"), list(random_questions(range(20))))
def test_in_a_whole_space_the_sums_and_rules_agree_with_the_engine(system, seed):
    """The proof rests on this: options add up, and a design passes the rules just when the engine accepts it."""
    random = Random(seed)
    document = random.choice([system.blank(), *(each.document for each in system.examples.values())])
    goals = list(measured(document, keep=["design"]).game.goals(document, system.book))
    others = [path for path in goals if not path.startswith("skills.")]
    solver = measured(document, maximise=random.choice(goals), at_least={random.choice(others): -99})
    for _ in range(40 if solver.search.starts else 0):
        start = random.choice(solver.search.starts)
        effects = effects_by_choice(start)
        if not all(effects.values()):
            continue
        taken = {choice: random.choice(each) for choice, each in effects.items()}
        tally = start.tally
        for effect in taken.values():
            tally = tuple(map(add, tally, effect.adds))
        found = Found(start, tuple(taken.values()), tally)
        rules = [rule for each in start.rules.values() for rule in each]
        holds = all(
            rule.holds(with_options(start.document, [taken[each].option for each in rule.choices])) for rule in rules
        )
        objection = solver.objection(found)
        design = found.document.design
        if holds and tally[SPARE] >= 0:
            assert objection == "", design
            assert system.evaluate(found.document).cost == solver.design(found).result.cost
            assert solver.design(found).result.legal
            assert not solver.design(found).new_warnings
        elif (system is D20 and design.class_levels) or (system is DRONE and tally[SPARE] >= 0):
            assert objection, design
