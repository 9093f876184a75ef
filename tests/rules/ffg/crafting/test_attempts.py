"""Pools, time, failure, what carries over, and what can follow a build."""

import pytest

from rules.ffg.crafting.attempts import checks_of
from rules.ffg.crafting.pools import Pool
from rules.ffg.workshop import next_builds
from rules.schema.validation import MalformedError
from rules.terms.checks import Terms, check
from tests.support.ffg import FFG, block, document, errors, lucky, plan, result, rolled, totals

PASS, FAIL = rolled(success=1), rolled(failure=1)


def pools(**design):
    return [each.pool for each in checks_of(document(**design), FFG.book)]


@pytest.mark.parametrize(("upgrades", "expected"), [(1, (1, 1)), (2, (2, 0)), (3, (2, 1)), (4, (3, 0)), (5, (3, 1))])
def test_upgrades_turn_dice_and_then_add_them(upgrades, expected):
    (pool,) = pools(construction=[plan(upgrades=upgrades)])
    assert (pool.challenge, pool.difficulty) == expected


def test_difficulty_is_reduced_before_it_is_upgraded():
    assert pools(crafter={"schematics": {"monotask": 5}}, construction=[plan(upgrades=1)]) == [Pool(2, 1, difficulty=1)]


def test_a_skill_above_intellect_sets_the_number_of_dice():
    assert pools(crafter={"intellect": 2, "mechanics": 5}) == [Pool(2, 3, difficulty=2)]


def test_each_talent_helps_its_own_steps():
    crafter = {"talents": {"deft-maker": 1, "gearhead": 2, "inventor": 2}, "patterns": {"repair": 1, "labor": 3}}
    hindered = [plan(setback=4, boost=1)]
    assert pools(crafter=crafter, directive="repair", construction=hindered, programming=hindered) == [
        Pool(2, 1, 3, 0, 2, 1),
        Pool(2, 1, 3, 0, 2, 3),
    ]


def test_lessons_ease_only_the_next_attempt_and_practice_only_construction():
    learned = ("lessons-learned", "practice-makes-perfect")
    made = pools(
        chassis="specialist",
        directive="repair",
        carried_over={"lessons": 2, "practice": 2},
        construction=[rolled(*learned, advantage=3), FAIL, lucky(*learned)],
        programming=[FAIL],
    )
    assert [(pool.difficulty, pool.boost) for pool in made] == [(2, 2), (3, 1), (4, 0), (2, 0), (3, 0)]


def test_a_schematic_does_not_help_the_build_that_earned_it():
    assert pools(construction=[lucky("chassis-schematic"), plan()])[1].difficulty == 2


def test_an_attempt_keeps_the_crafter_that_rolled_it():
    made = result(crafter={"talents": {"deft-maker": 1}}, construction=[FAIL | {"crafter": {}}])
    assert [line.amount for line in made.ledger if line.adds_to == "cost"] == [600, 300]


@pytest.mark.parametrize(("successes", "hours"), [(0, 48), (1, 24), (2, 22), (12, 2), (13, 1), (40, 1)])
def test_time(successes, hours):
    assert totals(construction=[rolled(success=successes)])["hours"] == hours


def test_failed_programming_costs_only_time():
    made = totals(directive="repair", construction=[PASS], programming=[FAIL, FAIL, PASS])
    assert (made["cost"], made["hours"], made["status"]) == (600, 96, "online")


def test_a_failure_changes_nothing_on_the_droid():
    assert totals(construction=[rolled("armor-plating", advantage=3)])["soak"] == 2


@pytest.mark.parametrize(
    ("design", "status", "expected"),
    [
        ({"construction": [PASS], "directive": "repair", "programming": [FAIL]}, "built", []),
        ({"construction": [PASS, PASS]}, "built", ["late:construction"]),
        ({"construction": [plan(), FAIL]}, "planned", ["late:construction"]),
        ({"directive": "repair", "programming": [PASS]}, "planned", ["early"]),
        ({"construction": [PASS], "programming": [PASS]}, "built", ["no-directive"]),
    ],
)
def test_the_order_of_attempts(design, status, expected):
    made = result(**design)
    assert (made.totals["status"], errors(made)) == (status, expected)


def test_the_summary_says_what_is_only_a_plan():
    assert result().summary == "A plan: minion, Monotask chassis"
    assert result(construction=[PASS]).summary.startswith("Built, not yet programmed")
    assert result(construction=[PASS], directive="repair").summary.startswith("Built, but its programming is a plan")


def test_eye_for_detail_trades_successes_for_advantage_that_cancels_threat():
    def traded(count, *options):
        attempt = rolled(*options, success=3, threat=1) | {"traded": count}
        return result(crafter={"talents": {"eye-for-detail": 3}}, construction=[attempt])

    made = traded(2, "reinforced-chassis")
    assert (made.legal, made.totals["hours"]) == (True, 24)
    assert block(made, "For the crafter")["Strain suffered"].value == "2 points in all."
    assert errors(traded(2, "narrow-profile")) == ["unpaid:construction:crafter"]
    assert errors(traded(3)) == ["trade:construction"]
    assert errors(result(construction=[rolled(success=3) | {"traded": 1}])) == ["trade:construction"]


def test_creative_design_gives_both_sides_more_on_a_pass_only():
    crafter, both = {"talents": {"creative-design": 2}}, ("lessons-learned", "wear-and-tear")
    assert result(crafter=crafter, construction=[rolled(*both, success=1, threat=1)]).legal
    assert len(errors(result(crafter=crafter, construction=[rolled(*both, threat=1)]))) == 2


def test_symbols_that_the_pool_cannot_show_are_a_note():
    made = result(construction=[rolled(success=7)])
    assert [(problem.key, problem.severity) for problem in made.problems] == [("unrollable:construction#1", "note")]
    assert result(construction=[rolled(success=6)]).problems == ()


def test_a_copy_is_the_same_droid_with_free_construction():
    original = document(name="Twin", directive="repair", construction=[FAIL, lucky("doppelganger", "armor-plating")])
    copy = next_builds.doppelganger_copy(original, FFG.book)
    assert copy.name == "Twin (copy)"
    assert FFG.evaluate(copy).totals == FFG.evaluate(original).totals | {"cost": 0, "hours": 24, "copies": 1}


@pytest.mark.parametrize("attempt", [lucky(), plan("doppelganger")])
def test_no_copy_without_a_doppelganger_that_was_rolled(attempt):
    with pytest.raises(MalformedError, match="no Doppelganger"):
        next_builds.doppelganger_copy(document(construction=[attempt]), FFG.book)


def test_another_build_starts_with_what_was_earned():
    earned = lucky("chassis-schematic", "lessons-learned", "practice-makes-perfect")
    first = {"name": "One", "chassis": "labor", "directive": "repair", "construction": [earned]}
    crafter = {"intellect": 4, "schematics": {"labor": 1}}
    unprogrammed = next_builds.next_droid(
        document(**first, crafter=crafter, programming=[plan("program-pattern")]), FFG.book
    )
    known = crafter | {"schematics": {"labor": 2}}
    # The lesson stays with the programming that is still to roll.
    assert unprogrammed == document(crafter=known, carried_over={"practice": 1})
    bare = next_builds.next_droid(document(**first | {"directive": None}, crafter=crafter), FFG.book)
    assert bare == document(crafter=known, carried_over={"lessons": 1, "practice": 1})
    programmed = next_builds.next_droid(
        document(**first, crafter=crafter, programming=[lucky("program-pattern")]), FFG.book
    )
    assert programmed == document(crafter=known | {"patterns": {"repair": 1}}, carried_over={"practice": 1})


def test_a_schematic_already_entered_by_hand_is_not_counted_twice():
    first = document(
        crafter={"schematics": {"monotask": 1}}, construction=[lucky("chassis-schematic") | {"crafter": {}}]
    )
    assert next_builds.next_droid(first, FFG.book).design.crafter.schematics == {"monotask": 1}


def test_a_campaigns_limits_and_bans():
    def problems(terms, **design):
        made = document(**design)
        return [problem.key for problem in check(made, FFG.evaluate(made), terms)]

    terms = Terms(limits={"no_restricted": True, "site_dice": True}, bans=["options:doppelganger"])
    assert problems(terms, construction=[PASS | {"roll_id": "a"}]) == []
    assert problems(terms, chassis="combat", construction=[lucky("doppelganger")]) == [
        "limit:restricted#1",
        "limit:dice:construction#1",
        "ban:options:doppelganger#1",
    ]
