"""Each attempt pays once and earns once, whatever is undone, cleared or restored."""

from itertools import count
from random import Random

import pytest

from rules.crafting import price_due
from rules.ffg.crafting.attempts import checks_of
from rules.ffg.workshop import moves, next_builds
from rules.schema.row_ids import with_ids
from rules.schema.validation import MalformedError
from tests.support.ffg import FFG, document, rolled

PRICES = {"monotask": 600, "labor": 3_500}
HOURS = {"monotask": 24, "labor": 48, "repair": 24}


class Bench:
    """A garage with no database."""

    def __init__(self, **figures):
        self.figures, self.records, self.spent, self.hours, self.ids = figures, {}, 0, 0, count()

    def state(self, droid="a", settled=None):
        return FFG.crafting.state(self.figures, self.records.get(droid, []), settled, int(bool(settled)))

    def opened(self, design, droid="a"):
        design = with_ids(design, lambda _: f"r{next(self.ids)}")
        return FFG.parse(FFG.crafting.with_crafter(design, self.state(droid)).as_json())

    def save(self, design, droid="a", settled=None):
        design = self.opened(design, droid)
        done = FFG.crafting.record(design, self.state(droid, settled), 1, ())
        self.figures, self.records[droid] = done.figures, FFG.crafting.clean_attempts(done.attempts)
        self.spent += sum(charge.cost for charge in done.charges)
        self.hours += sum(charge.hours for charge in done.charges)
        return design


def on_chassis(design, slug):
    return next_builds.change_template(design, FFG.book, f"construction {slug}")


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_rolls_clearings_and_restores_pays_for_each_roll_once(seed):
    bench, dice, spent, hours = Bench(), Random(seed), 0, 0
    history = [bench.save(document(directive="repair"))]
    for _ in range(25):
        design, plans = history[-1], [check for check in checks_of(history[-1], FFG.book) if check.planned]
        move = dice.choice(["roll", "roll", "roll", "restore", "reprogram", "chassis", "again"])
        if move == "roll" and plans:
            plan = plans[0]
            design = FFG.dice.roll(design, f"{plan.step} {plan.index}", dice, None).document
            roll = design.design.attempts(plan.step)[plan.index].roll
            spent += PRICES[plan.template.slug] if plan.step == "construction" else 0
            hours += HOURS[plan.template.slug] - 2 * max(roll.success + roll.triumph - roll.failure - 1, 0)
        elif move == "restore":
            design = dice.choice(history)
        elif move == "reprogram":
            design = next_builds.reprogram(design, FFG.book)
        elif move == "chassis":
            design = on_chassis(design, dice.choice([*PRICES]))
        history.append(bench.save(design))
        assert (bench.spent, bench.hours) == (spent, hours)
        assert bench.opened(history[-1]) == history[-1]
        plan = checks_of(history[-1], FFG.book)[len(history[-1].design.construction) :]
        is_planned = any(check.step == "construction" for check in plan)
        assert price_due(FFG, None, history[-1], bench.state()).cost == is_planned * PRICES[design.design.chassis]


def test_real_dice_that_fall_alike_after_reprogramming_are_a_second_attempt():
    bench = Bench()
    design = bench.save(document(directive="repair", construction=[rolled(success=1)]))
    for _ in range(2):
        design = bench.save(moves.add_symbol(design, FFG.book, "programming 0 success"))
        design = next_builds.reprogram(design, FFG.book)
    assert (bench.spent, bench.hours) == (600, 24 * 3)


def test_correcting_real_dice_changes_only_the_hours():
    bench = Bench()
    design = bench.save(document(construction=[rolled(success=1)]))
    bench.save(moves.add_symbol(design, FFG.book, "construction 0 success"))
    assert (bench.spent, bench.hours) == (600, 22)


def test_an_attempt_cleared_before_any_save_still_pays_and_earns():
    bench, attempt = Bench(lessons=1), rolled("chassis-schematic", "practice-makes-perfect", triumph=2)
    design = bench.save(on_chassis(document(construction=[attempt]), "labor"))
    assert (bench.spent, bench.hours) == (600, 22)
    assert bench.figures == {"schematics.monotask": 1, "practice": 1, "lessons": 0}
    assert design.design.carried_over.practice == 1


def test_cleared_materials_can_be_neither_sold_nor_charged_again():
    bench = Bench()
    paid = bench.save(document(construction=[rolled(failure=1), rolled(success=1)]))
    design = bench.save(on_chassis(paid, "labor"), settled=paid)
    price = price_due(FFG, paid, design, bench.state(settled=paid))
    assert (bench.spent, price.cost, price.removed_value) == (1_200, 3_500, 0)


def test_a_lesson_that_was_used_is_not_renewed_by_restoring_or_by_programming():
    bench = Bench()
    bare = bench.save(document(construction=[rolled(triumph=1)]))
    taught = bench.save(moves.buy(bare, FFG.book, "construction 0 lessons-learned"))
    assert bench.figures == {"lessons": 1}
    bench.save(moves.add_symbol(bench.opened(document(), "b"), FFG.book, "construction 0 success"), "b")
    for design in (bare, taught):
        bench.save(design)
        assert bench.figures == {"lessons": 0}
    programmed = bench.save(next_builds.change_template(taught, FFG.book, "programming repair"))
    assert checks_of(programmed, FFG.book)[-1].difficulty == 3


def test_a_lesson_goes_back_to_its_droid_when_that_gets_a_directive():
    bench = Bench()
    taught = bench.save(document(construction=[rolled("lessons-learned", triumph=1)]))
    programmed = bench.save(next_builds.change_template(taught, FFG.book, "programming repair"))
    assert (checks_of(programmed, FFG.book)[-1].difficulty, bench.figures) == (2, {"lessons": 0})


def test_a_schematic_follows_its_spend_and_outlasts_clearing():
    bench = Bench()
    earning = bench.save(document(construction=[rolled("chassis-schematic", triumph=1)]))
    given_back = moves.give_back(earning, FFG.book, "construction 0 chassis-schematic")
    held = []
    for design in (given_back, earning, document(), earning, on_chassis(earning, "labor"), earning):
        bench.save(design)
        held.append(bench.figures["schematics.monotask"])
    assert (held, bench.spent) == ([0, 1, 0, 1, 1, 1], 600)


@pytest.mark.parametrize("data", [[], {"mechanics": -1}, {"mechanics": True}, {"talents.luck": 1}, {"luck": 1}])
def test_a_malformed_crafter_is_refused(data):
    with pytest.raises(MalformedError):
        FFG.crafting.clean_crafter(data)
