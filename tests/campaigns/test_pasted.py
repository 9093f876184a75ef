import re

import pytest

from droidforge.campaigns.models import GameRules
from droidforge.campaigns.pasted import read_list
from rules.registry import SYSTEMS
from tests.support.campaigns import Table
from tests.support.forms import text_of

ITEMS = [
    {"name": "Grappling spike", "cost": 1200, "kg": 2.5},
    {"name": "Lamp, red", "cost": 15, "kg": 0},
]
CLEAN = "Name\tPrice\tWeight\nGrappling spike\t1200\t2.5\nLamp, red\t15\t0\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "WEIGHT (KG)\tcost\tItem\n2.5 kg\t1,200\tGrappling spike\n\t15 cr\tLamp, red",
        "Shop list\t\t\n\n\t\t\nName\tPrice (cr)\tkg\n\nGrappling spike\t1 200\t2.50\n\t\t\nLamp, red\t15\t-\n\n",
        'name,price,weight\nGrappling spike,"1,200",2.5\n"Lamp, red",15,\n',
        "sep=;\nName;Price;Weight;\n Grappling spike ; 1,200 ;2.5;\nLamp, red;15\n",
        "```\n| Name | Price | Weight |\n|---|--:|--:|\n| Grappling spike | 1,200 | 2.5 |\n| Lamp, red | 15 | 0 |\n```",
        "\tName\tPage\tPrice\tWeight\n\tGrappling spike\t4\t1,200.00\t2.5\n\tLamp, red\t9\t15\t0\n\tTotal\t\t1215\t2.5",
    ],
)
def test_a_list_reads_the_same_however_it_was_laid_out(text):
    pasted = read_list(text)
    assert (pasted.items, pasted.faults) == (ITEMS, [])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "No header row"),
        ("Spike\t12\n", "No header row"),
        ("Name\tPrice\n", "no items under the header"),
        ("Title\n\nName\tPrice\nSpike\tdear", "Row 4: the price must be a whole number"),
        ("Name\tPrice\nSpike\t1.200", "Row 2: the price must be a whole number from 0 to 1,000,000,000 (a point could"),
        ("Name\tPrice\nSpike\t-5", "Row 2: the price must be"),
        ("Name;Price;Weight\nSpike;5;2,5", "Row 2: the weight (kg) must be a number from 0 to 1,000,000,000 (a comma"),
        ("Name,Price\nSpike,1,200", "Row 2: it has more cells than the header"),
        ("Name,Price,Weight\nSpike,1,200", "Row 2: “1,200” could be one number or two"),
        ("Name,Price,Weight\nSpeeder,250,000", "Row 2: “250,000” could be"),
        ("Name,Price,Notes\nBlaster,$1,200", "Row 2: “$1,200” could be"),
        ("Name,Price,Notes\nBlaster,1,200 cr", "Row 2: “1,200 cr” could be"),
        ('Name\tPrice\tNotes\nKnife\t10\t"Sharp\nRope\t5\tLong', "Row 2: a quotation mark opens a cell"),
        ("Name\tPrice\nWeapons\t\n", "Row 2: it has no price"),
        ("Name\tPrice\n\t5\n", "Row 2: it has no name"),
        ("Name\tPrice\nSpike\t5\nSPIKE\t6", "Row 3: “SPIKE” is in the list twice"),
        ("Name\tPrice\nSp\0ike\t5", "Row 2: the name must not contain a NUL"),
        (f"Name\tPrice\n{'n' * 101}\t5", "Row 2: the name must be text of 1 to 100 characters"),
        ("Name\tPrice\tCost\nSpike\t5\t6", "Row 1: “Price” and “Cost” name the same thing"),
        ("Name\tPrice\tWeight (lb)\nSpike\t5\t6", "Row 1: “Weight (lb)” is not in kilograms"),
        ("Name\tPrice\n" + "".join(f"Item {n}\t1\n" for n in range(201)), "Row 202: a list can hold 200 items"),
    ],
)
def test_what_is_unclear_is_named_with_its_row(text, fault):
    assert fault in " ".join(read_list(text).faults)


@pytest.mark.parametrize("slug", [slug for slug, system in SYSTEMS.items() if system.equipment_table])
def test_nothing_is_stored_until_the_preview_is_accepted(gm, slug):
    table = Table(gm, systems=[slug])
    address = f"{table.url}rules/{slug}/paste/"
    assert re.search(r"Grappling spike (\$1,200|1,200 cr) 2.5 kg", text_of(gm.post(address, {"list": CLEAN})))
    assert not GameRules.objects.exists()
    gm.post(address, {"list": CLEAN, "store": ""})
    assert "Grappling spike" in table.builder(gm, slug).page.text


def test_a_list_with_a_fault_stores_nothing_and_is_kept(table):
    response = table.gm.post(f"{table.url}rules/d20/paste/", {"list": f"{CLEAN}Rope\t?", "store": ""})
    assert "Rope\t?" in response.content.decode()
    assert not GameRules.objects.exists()


def test_pasting_a_known_name_again_reprices_it_and_keeps_its_slug(table):
    def stored(text):
        table.gm.post(f"{table.url}rules/d20/paste/", {"list": text, "store": ""})
        return [
            (row["slug"], row["cost"], row["kg"])
            for row in GameRules.objects.get().house_rules["homebrew"]["equipment"]
        ]

    spike, lamp = stored(CLEAN)
    assert stored("Name\tPrice\ngrappling spike\t900") == [(spike[0], 900, 2.5), lamp]


def store(table, text, version=""):
    return table.gm.post(f"{table.url}rules/d20/paste/", {"list": f"Name\tPrice\n{text}", "store": version})


def test_a_row_named_like_a_listed_item_sets_its_price_and_keeps_its_ban(table, player):
    table.set_rules(bans={"equipment": ["equipment:taste-sensors"]}, house_rules={"prices": {"taste-sensors": 900}})
    preview = table.gm.post(f"{table.url}rules/d20/paste/", {"list": "Name\tPrice\nTASTE-sensors\t5"})
    assert "Taste sensors Banned A listed item: this sets its price" in text_of(preview)
    store(table, "TASTE-sensors\t5")
    assert GameRules.objects.get().house_rules["homebrew"]["equipment"] == []
    review = table.submit(player, table.build(player, equipment=[{"item": "taste-sensors"}]))
    assert re.search("705 cr Pending.*Taste sensors is banned", text_of(table.gm.get(review)))


def test_a_price_pasted_again_replaces_the_one_under_prices(table, player):
    pack = {"slug": "x-pack", "name": "Scout's pack", "cost": 250}
    table.set_rules(house_rules={"homebrew": {"equipment": [pack]}, "prices": {"x-pack": 9}})
    store(table, "Scout’s pack\t30")
    review = table.submit(player, table.build(player, equipment=[{"item": "x-pack"}]))
    assert "730 cr Pending" in text_of(table.gm.get(review))


def test_a_preview_made_before_another_gms_save_is_shown_again(table):
    store(table, "Spike\t10", 0)
    assert "the rules were saved after your preview" in text_of(store(table, "Spike\t99", 0))
    assert GameRules.objects.get().house_rules["homebrew"]["equipment"][0]["cost"] == 10
    assert store(table, "Spike\t99", 1).status_code == 302
