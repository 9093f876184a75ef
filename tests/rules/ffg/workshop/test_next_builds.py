"""What a crafter keeps when attempts are cleared, copied or tapped in."""

from itertools import permutations

import pytest

from rules.ffg.crafting.attempts import checks_of
from rules.ffg.crafting.copies import copies_left
from rules.ffg.engine.assembly import assemble
from rules.ffg.workshop import moves, next_builds, shop
from rules.schema.edits import Edit, edited
from rules.schema.validation import MalformedError
from tests.support.ffg import FFG, Loaded, document, errors, lucky, plan, rolled, spends

PASS = rolled(success=1)


def do(move, design, *argument):
    return FFG.parse(move(design, FFG.book, *argument).as_json())


def tap(design, *symbols):
    """A symbol after a minus is taken back."""
    for symbol in symbols:
        design = do(
            moves.remove_symbol if "-" in symbol else moves.add_symbol, design, f"construction 0 {symbol.strip('-')}"
        )
    return design


def difficulties(design):
    return [check.pool.difficulty for check in checks_of(design, FFG.book)]


def bought(design):
    return [[spend.option for spend in attempt.spends] for attempt in design.design.construction]


def test_reprogramming_keeps_the_pattern_and_the_hours():
    online = document(directive="repair", construction=[PASS], programming=[rolled(), lucky("program-pattern")])
    again = do(next_builds.reprogram, online)
    assert (again.design.crafter.patterns, difficulties(again)) == ({"repair": 1}, [2, 2])
    assert again.as_json()["design"]["earlier_work"] == [
        {"name": "2 attempts at the Repair directives", "cost": 0, "hours": 48}
    ]
    # Construction, two attempts that are cleared, and the new plan.
    assert FFG.evaluate(again).totals["hours"] == 24 + 48 + 24
    assert do(next_builds.reprogram, again) == again


@pytest.mark.parametrize("move", [(next_builds.reprogram,), (next_builds.change_template, "programming navigation")])
def test_a_lesson_eases_one_programming(move):
    online = document(directive="repair", construction=[lucky("lessons-learned")], programming=[PASS])
    again = do(move[0], online, *move[1:])
    assert (difficulties(online), difficulties(again)) == ([2, 2], [2, 3])
    bare = do(next_builds.change_template, again, "programming")
    assert do(next_builds.next_droid, bare).design.carried_over.lessons == 0


def test_a_lesson_that_no_roll_has_used_survives_another_directive():
    built = document(directive="repair", construction=[lucky("lessons-learned")])
    assert difficulties(do(next_builds.change_template, built, "programming navigation")) == [2, 2]


def test_changing_the_chassis_keeps_what_was_lost_and_earned_but_not_what_was_used():
    attempts = [rolled("lessons-learned", advantage=2), lucky("chassis-schematic", "practice-makes-perfect")]
    built = document(chassis="labor", carried_over={"lessons": 2, "practice": 3}, construction=attempts)
    other = do(next_builds.change_template, built, "construction combat")
    assert (other.design.crafter.schematics, other.design.construction) == ({"labor": 1}, ())
    assert dict(other.design.carried_over) == {"lessons": 0, "practice": 1}
    made = FFG.evaluate(other).totals
    assert (made["cost"], made["hours"]) == (2 * 3500 + 3250, 48 + 48 + 48)
    assert do(next_builds.change_template, other, "construction combat") == other
    assert FFG.cost(edited(other, [Edit("remove", "design.earlier_work.0")]), FFG.book) == 3250


def test_changing_the_chassis_of_a_plan_costs_nothing_and_keeps_its_wishes():
    hopeful = [plan("armor-plating")]
    assert do(next_builds.change_template, document(construction=hopeful), "construction labor") == document(
        chassis="labor", construction=hopeful
    )


@pytest.mark.parametrize("argument", ["", "construction", "construction repair", "programming labor x", "x labor"])
def test_a_template_that_does_not_exist_is_refused(argument):
    with pytest.raises(MalformedError, match="no longer fits"):
        do(next_builds.change_template, document(), argument)


def test_a_copy_gets_no_lesson_practice_or_earlier_work():
    earned = [lucky("doppelganger", "lessons-learned", "practice-makes-perfect")]
    original = document(directive="repair", construction=earned, earlier_work=[{"name": "A wreck", "cost": 600}])
    copy = do(next_builds.doppelganger_copy, original)
    assert (difficulties(original), difficulties(copy), FFG.evaluate(copy).cost) == ([2, 2], [2, 3], 0)
    assert do(next_builds.next_droid, copy) == document()


def test_a_copy_is_a_bare_chassis_that_bills_only_its_own_programming():
    original = document(
        directive="repair",
        construction=[lucky("doppelganger", "lessons-learned")],
        programming=[rolled(failure=1), lucky("program-pattern", "archival-functions:lore")],
        weapons=[{"name": "Torch", "cost": 50}],
        gear=["A hat"],
    )
    copy = do(next_builds.doppelganger_copy, original)
    totals = FFG.evaluate(copy).totals
    assert [totals[key] for key in ("status", "cost", "hours")] == ["built", 0, 24]
    assert (copy.design.directive, copy.design.gear, "lore" in totals["group_skills"]) == ("repair", (), False)
    # Hard, less one for the pattern. The lesson went to the original's first attempt.
    assert difficulties(copy) == [2, 2]


def test_a_copy_keeps_its_chassis_and_construction():
    copy = do(next_builds.doppelganger_copy, document(construction=[lucky("doppelganger")]))
    for move, argument in (
        (next_builds.change_template, "construction advanced-combat"),
        (moves.buy, "construction 0 armor-plating"),
        (moves.give_back, "construction 0 doppelganger"),
        (moves.add_symbol, "construction 0 triumph"),
    ):
        with pytest.raises(MalformedError, match="keeps its original's"):
            do(move, copy, argument)

    def changed(*edit):
        return FFG.parse(edited(copy.as_json(), [Edit(*edit)]))

    assert errors(FFG.evaluate(changed("append", "design.construction.0.spends", *spends("wear-and-tear")))) == []
    assert errors(FFG.evaluate(changed("set", "design.construction", []))) == ["copy:changed"]
    dearer = changed("set", "design.chassis", "advanced-combat")
    (error,) = [problem for problem in FFG.evaluate(dearer).problems if problem.severity == "error"]
    paid = FFG.evaluate(edited(dearer, error.fix.edits))
    assert (paid.legal, paid.cost) == (True, 32500)


def test_copies_run_out():
    original = document(construction=[lucky("doppelganger", "doppelganger")])
    copy, unrelated = do(next_builds.doppelganger_copy, original), document(is_copy=True, construction=[PASS])
    assert [copies_left(original, [original, unrelated, *[copy] * n], FFG.book) for n in range(4)] == [2, 1, 0, 0]
    with pytest.raises(MalformedError, match="no Doppelganger"):
        do(next_builds.doppelganger_copy, copy)


@pytest.mark.parametrize(
    ("faces", "symbols"),
    [
        ((7, 10, 1, 1, 1), ["success", "advantage", "advantage", "advantage"]),
        ((7, 2, 1, 2, 1), ["success", "success", "advantage", "failure"]),
        ((7, 1, 1, 2, 1), ["success", "advantage", "failure"]),
    ],
)
def test_wishes_fare_alike_whoever_rolls_and_in_whatever_order_the_symbols_are_tapped(faces, symbols):
    hopeful = document(construction=[plan("superior-hardware:brawn", "armor-plating", "narrow-profile", "unobtrusive")])
    on_site = FFG.dice.roll(hopeful, "construction 0", Loaded(*faces), None).document
    for order in set(permutations(symbols)):
        tapped = tap(hopeful, *order)
        assert (bought(tapped), errors(FFG.evaluate(tapped))) == (bought(on_site), [])


def test_a_late_tap_keeps_what_the_crafter_chose_by_hand():
    tapped = tap(document(construction=[plan("superior-hardware:brawn", "unobtrusive")]), "triumph", "advantage")
    tapped = edited(tapped, [Edit("set", "design.construction.0.spends.0.choice", "agility")])
    assert FFG.evaluate(tap(tapped, "success")).totals["characteristics"]["agility"] == 2
    assert bought(tap(do(moves.give_back, tapped, "construction 0 unobtrusive"), "success")) == [["superior-hardware"]]


@pytest.mark.parametrize("symbol", ["success", "threat"])
@pytest.mark.parametrize("attempts", [[], [plan("armor-plating", boost=1)]])
def test_a_tap_that_is_taken_back_leaves_no_trace(symbol, attempts):
    before = document(construction=attempts)
    assert tap(before, symbol, f"-{symbol}") == tap(before, symbol, f"-{symbol}", f"-{symbol}") == before


def test_a_roll_of_blanks_is_a_failure_and_an_old_roll_stays_a_roll():
    assert FFG.evaluate(tap(document(), "")).cost == 1200
    assert FFG.evaluate(tap(document(construction=[rolled(threat=1), PASS]), "-threat")).legal


def test_a_crafter_corrected_after_the_first_tap_is_offered():
    corrected = edited(tap(document(), "success"), [Edit("set", "design.crafter.talents", {"deft-maker": 1})])
    (note,) = FFG.evaluate(corrected).problems
    mended = FFG.evaluate(edited(corrected, note.fix.edits))
    assert (note.severity, FFG.evaluate(corrected).cost, mended.cost, mended.problems) == ("note", 600, 300, ())


def test_nothing_is_offered_where_the_site_rolled_or_the_attempt_would_not_change():
    on_site = FFG.dice.roll(document(), "construction 0", Loaded(2, 1, 1, 1, 1), None).document
    assert FFG.evaluate(edited(on_site, [Edit("set", "design.crafter.intellect", 5)])).problems == ()
    assert FFG.evaluate(edited(tap(document(), "success"), [Edit("set", "design.crafter.computers", 5)])).problems == ()


@pytest.mark.parametrize(
    ("held", "slug", "effect"),
    [
        ([], "reinforced-chassis", "Wound threshold 3 → 4."),
        (["reinforced-chassis"], "reinforced-chassis", "Wound threshold 3 → 4."),
        (["reinforced-chassis"] * 2, "reinforced-chassis", "Wound threshold 3 → 5."),
        (["narrow-profile"] * 2, "narrow-profile", "Ranged defense 0 → 2."),
        (["armor-plating"], "armor-plating", "Soak 2 → 3."),
        (["unusual-size:larger"], "unusual-size", "Silhouette 0 → 1."),
    ],
)
def test_a_bought_option_shows_what_it_did(held, slug, effect):
    design = document(construction=[lucky(*held)])
    checks = checks_of(design, FFG.book)
    assert shop.effect_words(FFG.book.options[slug], checks[0], assemble(design, checks, FFG.book)[0]) == effect


@pytest.mark.parametrize(
    ("slugs", "balance"),
    [
        (["nonsense"], "2 threat and 1 Despair left."),
        (["wear-and-tear", "difficult-to-customize"], "Nothing left."),
        (["volatile-power-core"], "That is more than the roll can pay for."),
    ],
)
def test_the_gms_balance(slugs, balance):
    design = document(construction=[rolled(success=2, threat=2, despair=1) | {"roll_id": "a"}])
    assert FFG.dice.gm_balance(design, "a", slugs) == balance
