import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from droidforge.sheets.diff import Change, diff
from rules.registry import SYSTEMS, evaluate, parse
from tests.support.strategies import documents

ROPE, LAMP = {"name": "Rope", "cost": 10}, {"name": "Lamp", "cost": 25}


def between(old, new, **options):
    sides = (parse({"system": "d20", "design": design}) for design in (old, new))
    return diff(*((document, evaluate(document)) for document in sides), **options)


def test_a_row_inserted_above_changes_nothing_else():
    changes = between({"custom_items": [ROPE]}, {"custom_items": [LAMP, ROPE]})
    assert changes.choices == [Change("Custom items", None, "Lamp (price 25)")]
    assert changes.lines == [Change("Lamp", None, "25 cr", "+25")]
    assert changes.totals == [Change("Cost", "710 cr", "735 cr", "+25")]


def test_a_speciality_is_known_by_its_skill_and_its_name():
    law, history = ({"skill": "knowledge", "name": name, "ranks": 2} for name in ("law", "history"))
    changes = between({"specialities": [law, history]}, {"specialities": [history | {"ranks": 8}]})
    assert [(change.before, change.after) for change in changes.choices] == [
        ("Knowledge: law (ranks 2)", None),
        ("Knowledge: history (ranks 2)", "Knowledge: history (ranks 8)"),
    ]


def test_a_changed_row_is_one_change():
    changes = between({"custom_items": [ROPE]}, {"custom_items": [ROPE | {"quantity": 3}]})
    assert changes.choices == [Change("Custom items", "Rope (price 10)", "Rope (price 10, quantity 3)")]


def test_rows_of_one_name_are_told_apart():
    simple, heavy, vibro = (
        {"feat": "weapon-group-proficiency", "choice": group} for group in ("simple", "heavy", "vibro")
    )
    (added,) = between({"chosen_feats": [simple, heavy]}, {"chosen_feats": [vibro, simple, heavy]}).choices
    assert added == Change("Feats", None, "Weapon Group Proficiency (weapon group Vibro)")
    (swapped,) = between({"chosen_feats": [simple, heavy]}, {"chosen_feats": [vibro, heavy]}).choices
    assert ("Simple" in swapped.before, "Vibro" in swapped.after) == (True, True)


def test_a_choice_is_shown_by_name():
    (added,) = between({}, {"chosen_feats": [{"feat": "skill-emphasis", "choice": "treat-injury"}]}).choices
    assert added.after.endswith(" Treat Injury)")


def test_a_picked_weapon_changes_the_choices_the_bill_and_the_stat_block():
    changes = between({}, {"weapons": [{"item": "blaster-pistol", "quantity": 2}]})
    assert changes.choices == [Change("Weapons", None, "Blaster pistol (quantity 2)")]
    assert changes.lines == [Change("Blaster pistol × 2", None, "1,000 cr", "+1,000")]
    assert any("3d6" in each.after for each in changes.figures if each.before is None)


def test_a_row_with_no_name_is_known_by_its_place():
    attempt = {"roll": {"success": 2, "advantage": 4}}
    sides = (
        parse({"system": "ffg", "design": {"construction": rows}})
        for rows in ([], [attempt], [attempt | {"spends": [{"option": "armor-plating"}]}])
    )
    none, rolled, spent = ((document, evaluate(document)) for document in sides)
    assert Change("Construction 1: Roll", None, "success 2, advantage 4") in diff(none, rolled).choices
    assert diff(rolled, spent).choices == [Change("Construction 1: Spends", None, "Armor Plating")]


def test_figures_say_by_how_much():
    changes = between({}, {"size": "large", "speed": 6})
    assert Change("Defense", "10", "9", "−1") in changes.figures
    assert Change("Speed", "10 m", "6 m", "−4") in changes.figures
    assert Change("Size", "Medium", "Large") in changes.figures


def test_a_removed_row_stays_in_its_place():
    labels = [
        each.label for each in between({"custom_items": [ROPE, LAMP]}, {"custom_items": [LAMP]}, whole=True).lines
    ]
    assert labels.index("Rope") + 1 == labels.index("Lamp")


def test_a_new_order_is_a_change_where_order_counts():
    backup, wipe = {"event": "backup"}, {"event": "wipe"}
    changes = between({"service_log": [backup, wipe]}, {"service_log": [wipe, backup]})
    assert changes.choices == [Change("Service log: order", "Backup; Wipe", "Wipe; Backup")]
    assert not between({"programming": ["truthful", "no-hassle"]}, {"programming": ["no-hassle", "truthful"]}).choices


def test_ten_times_the_rows_take_at_most_ten_times_the_steps():
    def steps(rows):
        homebrew = [{"slug": f"x-{row}", "name": f"Gadget {row}", "cost": row} for row in range(rows)]
        fitted = [{"item": row["slug"]} for row in homebrew]
        common = {"system": "d20", "house_rules": {"homebrew": {"equipment": homebrew}}}
        documents = [parse(common | {"design": {"equipment": each}}) for each in (fitted, fitted[:0:-1])]
        sides, lines_run = [(document, evaluate(document)) for document in documents], []

        def trace(frame, event, argument):
            lines_run.append(event)
            return trace

        tracer = sys.gettrace()
        sys.settrace(trace)
        try:
            diff(*sides)
        finally:
            sys.settrace(tracer)
        return len(lines_run)

    assert steps(200) <= 10 * steps(20)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
@settings(max_examples=15)
@given(data=st.data())
def test_any_two_designs_differ_by_their_lines_and_never_from_themselves(system, data):
    old, new = ((each, system.evaluate(each)) for each in (data.draw(documents(system)) for _ in range(2)))
    changes = diff(old, new)
    steps = [int(each.by.replace(",", "").replace("−", "-")) for each in changes.lines if each.by]
    assert sum(steps) == sum(line.amount for line in new[1].ledger) - sum(line.amount for line in old[1].ledger)
    assert changes.choices or old[1].cost == new[1].cost
    assert not diff(old, old)
