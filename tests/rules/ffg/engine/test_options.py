"""Every option's price, effect and limit."""

import pytest

from rules.ffg.crafting.attempts import checks_of
from rules.ffg.design import Spend
from rules.ffg.engine.assembly import assemble
from rules.ffg.workshop import moves, shop
from tests.support.ffg import FFG, block, document, errors, lucky, plan, result, rolled, totals

C, P = "construction", "programming"
# Step, symbol, price in it (None where it takes two Triumphs or Despairs), once only, and what it changes.
OPTIONS = {
    "practice-makes-perfect": (C, "advantage", 1, False, {}),
    "reinforced-chassis": (C, "advantage", 1, False, {"wounds": 12}),
    "unobtrusive": (C, "advantage", 1, True, {"talents": {"gearhead": 1, "solid-repairs": 1, "indistinguishable": 1}}),
    "lessons-learned": (C, "advantage", 2, False, {}),
    "deflective-carapace": (C, "advantage", 2, False, {"melee_defense": 1}),
    "narrow-profile": (C, "advantage", 2, False, {"ranged_defense": 1}),
    "armor-plating": (C, "advantage", 3, True, {"soak": 4}),
    "unusual-size:larger": (C, "advantage", 3, True, {"silhouette": 2}),
    "modular-hardware:implant-armor": (C, "advantage", 3, True, {"soak": 4, "cybernetics_used": 1}),
    "chassis-schematic": (C, "advantage", 4, False, {}),
    "superior-hardware:cunning": (C, "advantage", 4, False, {"cunning": 3}),
    "doppelganger": (C, "advantage", None, False, {"copies": 2}),
    "exhausting-effort": (C, "threat", 1, False, {}),
    "specialized-hardware": (C, "threat", 1, False, {}),
    "difficult-to-customize": (C, "threat", 2, False, {}),
    "wear-and-tear": (C, "threat", 3, False, {}),
    "delicate-mechanisms": (C, "threat", 4, False, {}),
    "erratic-power-core": (C, "threat", 4, True, {}),
    "volatile-power-core": (C, "threat", None, True, {}),
    "random-positive-quirk:Loyal": (P, "advantage", 1, True, {}),
    "archival-functions:lore": (P, "advantage", 1, True, {"skills": {"computers": 1, "mechanics": 2, "lore": 1}}),
    "adaptive-programming:computers": (P, "advantage", 2, False, {"skills": {"computers": 2, "mechanics": 2}}),
    "broad-utility:cool": (P, "advantage", 2, True, {"skills": {"computers": 1, "mechanics": 2, "cool": 1}}),
    "positive-quirk:Hums": (P, "advantage", 2, True, {}),
    "defensive-programming:melee": (P, "advantage", 3, True, {"skills": {"computers": 1, "mechanics": 2, "melee": 1}}),
    "behavioral-optimization:gearhead": (P, "advantage", 3, True, {"talents": {"gearhead": 2, "solid-repairs": 1}}),
    "program-pattern": (P, "advantage", None, False, {}),
    "eccentric:Lazy": (P, "threat", 1, True, {}),
    "poor-listening-skills": (P, "threat", 2, True, {}),
    "negative-quirks:Abrasive": (P, "threat", 3, True, {}),
    "limited-programming": (P, "threat", 3, False, {}),
    "unknown-flaw": (P, "threat", None, False, {}),
}
ON_FAILURE = {"practice-makes-perfect", "lessons-learned", "exhausting-effort", "wear-and-tear"}
each_option = pytest.mark.parametrize("option", OPTIONS)


def mechanic(step, attempt):
    return result(chassis="specialist", directive="repair", **{C: [lucky()], step: [attempt]})


def figures(made):
    flat = made.totals | made.totals["characteristics"]
    # Pools and weapons follow from the rest, and have tests of their own.
    derived = ("characteristics", "pools", "weapons", "flaws")
    return {name: value for name, value in flat.items() if name not in derived and not name.endswith("odds")}


def test_these_are_all_the_options():
    assert [option.partition(":")[0] for option in OPTIONS] == list(FFG.book.options)


@each_option
def test_what_it_changes(option):
    step, _, _, _, changes = OPTIONS[option]
    made = mechanic(step, lucky(option))
    assert errors(made) == []
    assert figures(made) == figures(mechanic(step, lucky())) | changes


@each_option
def test_what_it_costs(option):
    step, common, price, _, _ = OPTIONS[option]
    rare, other = ("triumph", "threat") if common == "advantage" else ("despair", "advantage")

    def pays(**symbols):
        return mechanic(step, rolled(option, success=5, **symbols)).legal

    assert pays(**{rare: 2})
    assert pays(**{rare: 1}) is (price is not None)
    assert pays(**{common: price or 30}) is (price is not None)
    assert not pays(**{common: price or 30, other: 1})


@each_option
def test_whether_it_repeats(option):
    step, _, _, once, _ = OPTIONS[option]
    assert (f"once:{option.partition(':')[0]}" in errors(mechanic(step, lucky(option, option)))) is once


@each_option
def test_whether_a_failure_can_buy_it(option):
    made = mechanic(OPTIONS[option][0], rolled(option, failure=5, triumph=2, despair=2))
    assert errors(made) == ([] if option in ON_FAILURE else [f"failed:{option.partition(':')[0]}"])


@each_option
def test_the_other_step_cannot_buy_it(option):
    assert errors(mechanic(P if OPTIONS[option][0] == C else C, lucky(option))) == [f"step:{option.partition(':')[0]}"]


def test_flaws_traits_and_the_crafters_lot_are_on_the_sheet():
    made = result(
        directive="repair",
        construction=[lucky("specialized-hardware", "specialized-hardware", "exhausting-effort", "chassis-schematic")],
        programming=[lucky("eccentric:lazy; Hums", "unknown-flaw:Ruthless")],
    )
    assert list(block(made, "Flaws")) == ["Specialized Hardware × 2", "Unknown Flaw"]
    assert list(block(made, "Traits")) == ["Lazy", "Hums"]
    assert list(block(made, "For the crafter")) == ["Chassis Schematic", "Strain suffered"]
    assert block(made, "For the crafter")["Strain suffered"].value == "3 points in all."
    assert "Ruthless" not in str(made.as_json())


@pytest.mark.parametrize(
    ("chassis", "option", "fits"),
    [
        ("labor", "deflective-carapace", 2),
        ("labor", "narrow-profile", 2),
        ("advanced-combat", "narrow-profile", 1),
        ("advanced-combat", "superior-hardware:brawn", 2),
        ("monotask", "unusual-size:smaller", 0),
    ],
)
def test_a_limit_bounds_the_total(chassis, option, fits):
    assert result(chassis=chassis, construction=[lucky(*[option] * fits)]).legal
    past = result(chassis=chassis, construction=[lucky(*[option] * (fits + 1))])
    assert errors(past) == [f"limit:{option.partition(':')[0]}"]


def test_repeats_of_an_option_are_one_part_of_the_explanation():
    made = result(construction=[plan(*["reinforced-chassis"] * 3)])
    assert block(made, "In play")["Wound threshold"].formula == "3 (Monotask chassis) + 3 (Reinforced Chassis)"


def test_a_fault_that_repeats_is_told_once():
    assert errors(result(construction=[plan(*["narrow-profile"] * 200)])) == ["limit:narrow-profile"]


def test_a_figure_past_its_limit_is_not_clamped():
    assert totals(construction=[plan(*["narrow-profile"] * 3)])["ranged_defense"] == 3


def test_an_implant_may_pass_a_limit_and_its_brawn_adds_soak_but_no_wounds():
    made = result(
        chassis="advanced-combat", construction=[plan("modular-hardware:arm-mod-v", *["superior-hardware:brawn"] * 2)]
    )
    assert made.legal
    assert (made.totals["characteristics"]["brawn"], made.totals["soak"], made.totals["wounds"]) == (7, 10, 19)
    assert block(made, "In play")["Soak"].formula == "7 (Advanced Combat chassis) + 3 (more Brawn)"


@pytest.mark.parametrize(
    ("implant", "changes"),
    {
        "arm-mod-v": {"brawn": 2, "soak": 4},
        "legs-mod-ii": {"brawn": 2, "soak": 4},
        "arm-mod-vi": {"agility": 2},
        "legs-mod-iii": {"agility": 2},
        "brain-implant": {"intellect": 3},
        "cybernetic-eyes": {"skills": {"perception": 1, "vigilance": 1}},
        "implant-armor": {"soak": 4},
        "immune-implant": {"skills": {"resilience": 1}},
        "weapon-implant": {},
        "scanner-limb": {},
        "other-implant": {},
    }.items(),
)
def test_every_implant(implant, changes):
    made = result(chassis="specialist", construction=[plan(f"modular-hardware:{implant}")])
    assert figures(made) == figures(result(chassis="specialist")) | changes | {"cybernetics_used": 1}
    assert len(block(made, "Gear")) == 1


def test_a_minions_implant_gives_group_skills():
    assert totals(construction=[plan("modular-hardware:immune-implant")])["group_skills"] == ["resilience"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["adaptive-programming:cool", "broad-utility:cool"], []),
        (["adaptive-programming:perception"], ["not-held:adaptive-programming"]),
        (["broad-utility:perception"], []),
        (["broad-utility:mechanics"], ["held:broad-utility"]),
        (["broad-utility:melee"], ["choice:broad-utility"]),
        (["archival-functions"], ["choice:archival-functions"]),
        (["adaptive-programming:mechanics"] * 3, []),
        (["adaptive-programming:mechanics"] * 4, ["limit:adaptive-programming"]),
        (["behavioral-optimization:indistinguishable"], []),
        (["behavioral-optimization:surgeon"], ["not-held:behavioral-optimization"]),
        (["behavioral-optimization:cool"], ["choice:behavioral-optimization"]),
        (["positive-quirk"], ["choice:positive-quirk"]),
        (["program-pattern:anything"], []),
    ],
)
def test_what_programming_may_choose(options, expected):
    built = [lucky("modular-hardware:cybernetic-eyes", "unobtrusive")]
    assert (
        errors(result(chassis="specialist", directive="repair", construction=built, programming=[lucky(*options)]))
        == expected
    )


def test_a_minion_has_no_ranks_to_raise_unless_elimination_makes_it_a_nemesis():
    wish = [plan("adaptive-programming:melee")]
    assert errors(result(directive="combat", programming=wish)) == ["minion:adaptive-programming"]
    assert totals(directive="elimination", programming=wish)["skills"]["melee"] == 5


def test_a_plan_may_leave_a_trait_unnamed():
    assert result(directive="repair", programming=[plan("positive-quirk")]).legal


@pytest.mark.parametrize("chassis", ["monotask", "advanced-combat"])
@pytest.mark.parametrize(
    "symbols",
    [{"advantage": 5}, {"threat": 4, "triumph": 1}, {"triumph": 3, "despair": 2}, {"failure": 9, "advantage": 3}],
)
@pytest.mark.parametrize("step", [C, P])
def test_the_shop_offers_just_what_the_engine_accepts(chassis, symbols, step):
    """Buying the last thing on offer, again and again, until nothing is."""
    attempts = {C: [lucky()], step: [rolled(success=3, **symbols)]}
    design, book = document(chassis=chassis, directive="repair", **attempts), FFG.book
    while True:
        checks = checks_of(design, book)
        check, droid = moves.find_check(checks, f"{step} 0")[0], assemble(design, checks, book)[0]
        refusals = {option: shop.refusal(option, check, droid) for option in book.options.values()}
        for option, refusal in refusals.items():
            choice = shop.first_choice(option, droid) or "Loyal"
            spends = (*check.attempt.spends, Spend(option=option.slug, choice=choice))
            assert FFG.evaluate(moves.change_attempt(design, check, spends=spends)).legal is (not refusal), option
        offered = [option.slug for option, refusal in refusals.items() if not refusal and option.effect != "trait"]
        if not offered:
            break
        design = moves.buy(design, book, f"{step} 0 {offered[-1]}")
