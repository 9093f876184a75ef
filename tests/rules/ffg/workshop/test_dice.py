"""Rolling, the record, and the GM's spends."""

import json
from collections import Counter
from random import Random

import pytest

from rules.ffg.workshop import next_builds
from rules.schema.edits import Edit, edited
from rules.schema.row_ids import without_ids
from rules.schema.validation import MalformedError
from tests.support.ffg import FFG, Loaded, document, errors, lucky, plan, rolled, spends

# The default pool is two Proficiency dice, one Ability and two Difficulty, rolled in that order.
ONE_SUCCESS_THREE_ADVANTAGE = (7, 10, 1, 1, 1)
TWO_TRIUMPHS = (12, 12, 1, 1, 1)
PASS_WITH_FOUR_THREAT = (2, 1, 1, 7, 7)
FAILURE_WITH_FOUR_THREAT = (1, 1, 1, 7, 7)


def roll(design, faces, what="construction 0", roll_id="a"):
    outcome = FFG.dice.roll(design, what, Loaded(*faces), roll_id)
    # Both go through JSON, as they do on the site.
    return FFG.parse(outcome.document.as_json()), json.loads(json.dumps(outcome.record, sort_keys=True))


def change(design, *edits):
    return FFG.parse(edited(design.as_json(), [Edit("set", f"design.{path}", value) for path, value in edits]))


def faults(design, rolls, others=()):
    return [use.fault for use in FFG.dice.uses(design, rolls, others) if use.fault]


def quirky(option="random-positive-quirk"):
    return document(directive="repair", construction=[lucky()], programming=[lucky(option) | {"roll_id": "a"}])


def test_a_roll_stores_its_faces_symbols_and_crafter():
    design, record = roll(document(), (12, 7, 4, 8, 3))
    (attempt,) = design.design.construction
    assert dict(attempt.roll) == {"success": 3, "failure": 3, "advantage": 1, "threat": 1, "triumph": 1, "despair": 0}
    assert attempt.faces == {"proficiency": (12, 7), "ability": (4,), "difficulty": (8, 3)}
    assert (attempt.roll_id, attempt.crafter) == ("a", design.design.crafter)
    told = FFG.dice.describe(record)
    assert (told.label, told.value) == ("Construction, Monotask chassis", "Passed with 1 success, 1 Triumph")
    assert "Proficiency: triumph; Proficiency: success and advantage" in told.formula


def test_a_seeded_source_repeats_and_passes_as_often_as_the_odds_say():
    blank, source = document(), Random(1)
    assert FFG.dice.roll(blank, "construction 0", Random(7), None) == FFG.dice.roll(
        blank, "construction 0", Random(7), None
    )
    records = [FFG.dice.roll(blank, "construction 0", source, None).record for _ in range(2000)]
    assert sum(record["outcome"].startswith("Passed") for record in records) / 2000 == pytest.approx(0.7004, abs=0.03)
    assert {face for record in records for face in record["faces"]["proficiency"]} == set(range(1, 13))


def test_a_pass_keeps_the_wishes_that_it_pays_for():
    wishes = plan("superior-hardware:brawn", "narrow-profile", "armor-plating", "unobtrusive")
    design, _ = roll(document(construction=[wishes]), ONE_SUCCESS_THREE_ADVANTAGE)
    assert [spend.option for spend in design.design.construction[0].spends] == ["narrow-profile", "unobtrusive"]


def test_a_failure_moves_the_wishes_to_the_next_attempt():
    design, _ = roll(document(construction=[plan("armor-plating")]), FAILURE_WITH_FOUR_THREAT)
    failure, retry = design.design.construction
    assert (failure.spends, retry.roll, retry.spends[0].option) == ((), None, "armor-plating")


@pytest.mark.parametrize(
    ("what", "message"),
    [
        ("construction 0", "already rolled"),
        ("programming 0", "must wait"),
        ("construction 5", "no longer fits"),
        ("", "no longer fits"),
        ("construction 0 0", "no longer fits"),
    ],
)
def test_what_cannot_be_rolled(what, message):
    with pytest.raises(MalformedError, match=message):
        roll(document(directive="repair", construction=[rolled()]), (), what)


@pytest.mark.parametrize(
    ("option", "d100s", "choice"),
    [
        ("random-positive-quirk", [1], "Loyal"),
        ("random-positive-quirk", [90], "Reliable"),
        ("random-positive-quirk", [91], "GM's choice"),
        ("random-positive-quirk", [96, 100, 11], "Player's choice; Player's choice; Resourceful"),
        ("eccentric", [20], "Overly Literal"),
        ("eccentric", [95], "Player's choice"),
        ("eccentric", [100, 51], "GM's choice; Lazy"),
    ],
)
def test_the_d100(option, d100s, choice):
    design, record = roll(quirky(option), d100s, "programming 0 0")
    assert (design.design.programming[0].spends[0].choice, record["d100s"]) == (choice, d100s)
    assert any(problem.key.startswith("unnamed") for problem in FFG.evaluate(design).problems) is ("choice" in choice)
    with pytest.raises(MalformedError, match="already has its trait"):
        roll(design, d100s, "programming 0 0")


@pytest.mark.parametrize("option", ["random-positive-quirk", "eccentric"])
def test_the_d100_table_has_no_gap(option):
    firsts = Counter(roll(quirky(option), [n, 1], "programming 0 0")[1]["choice"].split(";")[0] for n in range(1, 101))
    assert list(firsts.values()) == [10] * 9 + [5, 5]


def test_only_the_first_d100_counts_and_a_choice_that_it_leaves_is_free():
    design, first = roll(quirky(), [96, 1], "programming 0 0")
    rolls = {"first": first, "second": roll(quirky(), [21], "programming 0 0")[1]}

    def trait_use(choice):
        return FFG.dice.uses(change(design, ("programming.0.spends.0.choice", choice)), rolls)[-1]

    assert (trait_use("Hums; loyal").roll_id, trait_use("Hums; loyal").fault) == ("first", "")
    assert (
        trait_use("Patient").fault
        == trait_use("Hums; Loyal; Cheerful").fault
        == "The d100 gave Player's choice; Loyal."
    )
    assert FFG.dice.uses(design, {})[-1].roll_id is None


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (("chassis", "labor"), "The roll was for the Monotask chassis, not the Labor chassis."),
        (("construction.0.roll.advantage", 9), "The dice showed 1 success, 3 advantage."),
        (("construction.0.boost", 1), "The pool rolled was 2 Proficiency, 1 Ability, 2 Difficulty, not"),
        (("construction.0.crafter.talents", {"deft-maker": 1}), "The crafter's figures have been changed since."),
        (("construction.0.roll_id", "b"), "That roll is not on this campaign's record"),
    ],
)
def test_an_attempt_that_was_tampered_with_does_not_match(edit, fault):
    design, record = roll(document(), ONE_SUCCESS_THREE_ADVANTAGE)
    assert FFG.dice.problems(change(design, ("crafter.intellect", 5)), {"a": record}) == ()
    (problem,) = [each for each in FFG.dice.problems(change(design, edit), {"a": record}) if each.severity == "error"]
    assert fault in problem.message


def test_a_roll_serves_one_attempt():
    design, record = roll(document(name="First"), FAILURE_WITH_FOUR_THREAT)
    twice = change(design, ("construction", design.as_json()["design"]["construction"] * 2))
    assert faults(twice, {"a": record}) == ["It uses the same roll as an earlier attempt."]
    assert faults(design, {"a": record}, [design]) == ["First uses the same roll."]


def test_a_roll_also_serves_the_copies_that_it_earned():
    design, record = roll(document(name="Twin", construction=[plan("doppelganger")]), TWO_TRIUMPHS)
    copy, rolls = next_builds.doppelganger_copy(design, FFG.book), {"a": record}
    assert faults(design, rolls, [copy]) == faults(copy, rolls, [design]) == []
    assert faults(copy, rolls, [design, copy]) == ["Its construction earned 1 Doppelganger, for 2 saved."]
    respent = change(design, ("construction.0.spends", spends("armor-plating", "narrow-profile")))
    assert faults(copy, rolls, [respent]) == ["It is not the chassis that Twin built with that roll."]


def test_a_review_flags_typed_dice_plans_claimed_help_and_an_unearned_copy():
    design = document(directive="repair", is_copy=True, construction=[rolled(success=1) | {"boost": 2}])
    assert [(problem.key, problem.severity) for problem in FFG.dice.problems(design, {})] == [
        ("dice:typed:construction.0#1", "warning"),
        ("dice:help:construction.0#1", "note"),
        ("dice:plan:programming#1", "warning"),
        ("dice:copy#1", "error"),
    ]


def test_the_gm_is_offered_what_the_roll_can_buy():
    def offered(faces, roll_id="a"):
        turns = FFG.dice.gm_turns(roll(document(), faces, roll_id=roll_id)[0])
        return [{option.slug: option.most for option in turn.options} for turn in turns]

    crafter_only = {"exhausting-effort": 4, "wear-and-tear": 1}
    flaws = {"specialized-hardware": 4, "difficult-to-customize": 2, "delicate-mechanisms": 1, "erratic-power-core": 1}
    assert offered(PASS_WITH_FOUR_THREAT) == [crafter_only | flaws]
    assert offered(FAILURE_WITH_FOUR_THREAT) == [crafter_only]
    assert offered(TWO_TRIUMPHS) == offered(PASS_WITH_FOUR_THREAT, None) == []


@pytest.mark.parametrize(
    ("picks", "message"),
    [
        ([("limited-programming", "")] * 21, "more than 20 Despairs can pay for"),
        ([("poor-listening-skills", "")] * 2, "only once"),
        ([("positive-quirk", "Loyal")], "not one that the GM can buy"),
        ([("wear-and-tear", "")], "not one that the GM can buy"),
        ([("nonsense", "")], "not one that the GM can buy"),
        ([("negative-quirks", " ")], "needs the name of a trait"),
        ([("unknown-flaw", "x" * 101)], "needs the name of a trait"),
        ([("eccentric", "a\0b")], "needs the name of a trait"),
    ],
)
def test_what_the_gm_cannot_buy(picks, message):
    with pytest.raises(MalformedError, match=message):
        FFG.dice.decide(quirky(), "a", picks, Loaded())


def test_the_gms_spends_replace_the_players_and_keep_the_secret_out():
    design = change(quirky(), ("programming.0.spends", spends("poor-listening-skills", "positive-quirk:Loyal")))
    decision = FFG.dice.decide(design, "a", [("eccentric", ""), ("unknown-flaw", "Spies on them")], Loaded(55))
    assert (decision.summary, decision.secret) == (
        "Eccentric (Lazy), from 55 on the d100; Unknown Flaw",
        "Spies on them",
    )
    written = FFG.dice.with_gm_spends(design, {"a": decision.spends})
    assert without_ids(written.as_json())["design"]["programming"][0]["spends"] == spends(
        "positive-quirk:Loyal", "eccentric:Lazy", "unknown-flaw"
    )
    assert errors(FFG.evaluate(written)) == []
    assert FFG.dice.with_gm_spends(written, {"a": decision.spends}) == written
    assert FFG.dice.with_gm_spends(design, {"other": []}) == design
    assert len(FFG.dice.with_gm_spends(written, {"a": []}).design.programming[0].spends) == 1


def test_a_full_list_of_spends_cannot_keep_a_flaw_out():
    design = document(construction=[lucky(*["reinforced-chassis"] * 200) | {"roll_id": "a"}])
    written = FFG.parse(FFG.dice.with_gm_spends(design, {"a": spends("delicate-mechanisms")}).as_json())
    assert written.design.construction[0].spends[-1].option == "delicate-mechanisms"
