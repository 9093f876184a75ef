"""A pasted name that the game already has never becomes homebrew."""

import pytest

from droidforge.campaigns.house_rules.price_lists.merging import merge_rows
from droidforge.campaigns.house_rules.price_lists.rows import PastedRow
from droidforge.campaigns.models import GameRules
from rules.registry import SYSTEMS
from rules.terms.bans import bannable
from rules.terms.homebrew import priced_items
from tests.support.campaigns import Table
from tests.support.forms import text_of


def stocked(slug, *names, **item):
    """Return the homebrew names, the prices and the faults that rows of these names leave."""
    system = SYSTEMS[slug]
    house_rules = system.blank().house_rules.model_dump(mode="json")
    rows = [
        PastedRow(1, name, {}, left_out=False, confirmed=True, item={"name": name, "cost": 7} | item) for name in names
    ]
    merge_rows(rows, house_rules, [], system)
    homebrew = [each["name"] for each in house_rules["homebrew"][system.equipment_table]]
    return homebrew, house_rules["prices"], [row.fault for row in rows if row.fault]


@pytest.mark.parametrize("slug", SYSTEMS)
def test_no_name_in_a_table_or_an_option_becomes_homebrew(slug):
    system = SYSTEMS[slug]
    names = {
        *system.book.names_by_slug().values(),
        *(name for each in bannable(system).values() for name in each.values()),
    }
    for name in names:
        homebrew, prices, faults = stocked(slug, name.upper())
        assert (homebrew, len(prices) + len(faults)) == ([], 1), name


@pytest.mark.parametrize("slug", SYSTEMS)
def test_each_listed_price_is_set_by_its_own_name(slug):
    for row in priced_items(SYSTEMS[slug]).values():
        assert stocked(slug, row.name) == ([], {row.slug: 7}, [])


def test_a_cybernetic_is_repriced_under_a_name_that_is_nearly_its_own():
    assert stocked("ffg", "Cybernetic eye") == ([], {"cybernetic-eyes": 7}, [])


@pytest.mark.parametrize(
    ("slug", "name", "listed"),
    [
        ("d20", "Backup box", "Backup box"),
        ("d20", "back-up box", "Backup box"),
        ("d20", "Backup boxes", "Backup box"),
        ("d20", "Processor, heuristic", "Heuristic processor"),
        ("ffg", "Gearheads", "Gearhead"),
        ("drone", "Jump servos", "Jump servos"),
        ("drone", "Wheeled locomotion", "Wheeled"),
        ("android", "Communicator", "Communicator"),
        ("android", "Armor", "Armour"),
    ],
)
def test_a_name_whose_price_cannot_be_set_is_a_row_to_mend(gm, slug, name, listed):
    address = f"{Table(gm, systems=[slug]).url}rules/{slug}/paste/"
    text = f"Name\tPrice\n{name}\t5\nWinch\t9"
    assert f"Row 2: the game already has “{listed}”" in text_of(gm.post(address, {"list": text}))
    gm.post(address, {"list": text, "store": ""})
    stored = GameRules.objects.get().house_rules
    assert [row["name"] for row in stored["homebrew"][SYSTEMS[slug].equipment_table]] == ["Winch"]


@pytest.mark.parametrize(
    ("slug", "name", "listed"),
    [("d20", "Armour, light", "light-armor"), ("d20", "Comlinks", "comlink"), ("ffg", "Labor chassis", "labor")],
)
def test_another_form_of_a_listed_name_sets_its_price(slug, name, listed):
    assert stocked(slug, name) == ([], {listed: 7}, [])


def test_two_rows_cannot_set_one_price():
    assert "an earlier row sets the price" in stocked("d20", "Light armor", "Armor, light")[2][0]


def test_a_cost_factor_is_not_dropped_from_a_listed_price():
    assert stocked("drone", "Claw", by_size=True) == ([], {"claw": 7}, [])
    assert "one price at every size" in stocked("drone", "Comlink", by_size=True)[2][0]


def test_a_listed_name_with_more_words_is_marked_in_the_preview(table):
    page = table.gm.post(f"{table.url}rules/d20/paste/", {"list": "Backup box, small - 5\nBox of nails - 1"})
    assert text_of(page).count("Not the game’s") == text_of(page).count("Not the game’s “Backup box”") == 1
