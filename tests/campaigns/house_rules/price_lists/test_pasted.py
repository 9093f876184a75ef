import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from droidforge.campaigns.house_rules.price_lists.rows import Corrections, fields_of, read_list
from rules.registry import SYSTEMS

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
        "No.\tName\tPrice\tkg\n1\tTools\n2\tGrappling\xa0spike\t1\xa0200\t2.5\n3\tLamp, red\t15\t0",
        "Name | Cost | Wt.\n:-- | --- | ---\n**Grappling spike** | 1.2k | 2500 g\n[Lamp, red](http://a/b) | 15* | —",
        "Gear;Base price;Mass in kg\nGrappling spike;1.200;2,5\nLamp, red;15,00;0",
        "Name             Price   Weight\nGrappling spike  1,200   2.5\nLamp, red        15¹     0",
        "Grappling spike\t1200 cr\t2.5 kg\nLamp, red\t15 cr\t0 kg",
        "TOOL\tCOST\tWEIGHT\nGrappling spike\t1200[1]\t2.5\nLights\nLAMP\tWEIGHT\tRARITY\tCOST\nLamp, red\t-\t3\t15",
        "Kind\tThing\tCost\tWeight\nTool\tGrappling spike\t1200\t2.5\nTool\tLamp, red\t15\t0\n\t\t1215\t2.5",
        '{| class="wikitable"\n|+ Shop\n! Item !! Cost !! Weight\n|-\n| [[Spike|Grappling spike]] || 1,200 || 2.5 kg\n'
        "|-\n| colspan=\"3\" | Lights\n|-\n| ''Lamp, red''\n| align=\"right\" | 15\n| &mdash;\n|}",
        "[table][tr][th]Name[/th][th]Price[/th][th]kg[/th][/tr]\n[tr][td][b]Grappling spike[/b][/td][td]1200[/td]"
        "[td]2.5[/td][/tr]\n[tr][td]Lamp, red[/td][td]15[/td][td][/td][/tr][/table]",
        "My shop:\n* Grappling spike - 1,200 cr (2.5 kg)\nTier 2\n* Lamp, red: 15\nTotal: 1,215",
    ],
)
def test_a_list_reads_the_same_however_it_was_laid_out(text):
    assert items(text) == ITEMS


def read(text, slug="d20", **corrections):
    return read_list(text, fields_of(SYSTEMS[slug]), Corrections(**corrections))


def items(text, slug="d20", **corrections):
    pasted = read(text, slug, **corrections)
    assert (pasted.fault, [row.fault for row in pasted.unread]) == ("", [])
    return [row.item for row in pasted.kept]


@pytest.mark.parametrize(
    "line",
    [
        "{} - {}",
        "{} – {} credits",
        "{}—{}cr",
        "{}: ${}",
        "- **{}**: {} cr each",
        "1. {} ({} cr)",
        "[*][b]{}[/b] = {}",
        "• {} ..... {}",
        "{} {}",
        "{}, {}",
        "{} {} Cr.",
        "{1} cr - {0}",
        "{}\t{}",
        "{};{}",
    ],
)
def test_a_forum_list_needs_no_header(line):
    things = {"Comlink, in-ear": "1,200", "DL-44 cell (3)": "25", "Cable - 20 m": "100"}
    read_back = items("\n".join(line.format(*thing) for thing in things.items()))
    assert read_back == [{"name": name, "cost": cost} for name, cost in zip(things, (1200, 25, 100), strict=True)]


def test_what_follows_a_forum_price_is_its_weight_and_description():
    assert items("Rope - 5 cr, 1,5 kg - holds 200 kg\nTorch - 2 (burns for an hour)") == [
        {"name": "Rope", "cost": 5, "kg": 1.5, "description": "holds 200 kg"},
        {"name": "Torch", "cost": 2, "kg": 0, "description": "burns for an hour"},
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name\tCost\tWeight\nClaw\tx20\tx5 kg",
        "Name\tCost\tWeight\nClaw\t20 × cost factor\t(5 x Weight Factor) kg",
        "Name\tCost\tWeight\nClaw\t20*CF\t5 kg × CF",
        "Name\tCost\tWeight\nClaw\tcost factor x 20\t5x",
        "Name\tCost (× cost factor)\tWeight x cost factor\nClaw\t20\t5",
        "Claw - 20 x cost factor, 5 kg x cost factor",
    ],
)
def test_a_cost_factor_is_read(text):
    assert items(text, "drone") == [{"name": "Claw", "cost": 20, "kg": 5, "by_size": True}]


@pytest.mark.parametrize("row", ["Robe\t(R) 4,500", "Robe\t4,500 (r)", "Robe\tR 4500", "Robe (R)\t4500"])
def test_restricted_is_read(row):
    assert items(f"Name\tPrice\n{row}", "ffg") == [{"name": "Robe", "cost": 4500, "restricted": True}]


def test_an_android_weapon_keeps_its_figures():
    gun, _ = items("Name\tCost\tRange\tAccuracy\tDamage\nGun\t$500\t12\t-1\t+2\nKit\t$5\t-\t-\t-", "android")
    assert gun == {"name": "Gun", "cost": 500, "range": 12, "accuracy": -1, "damage": 2, "weapon": True}


@pytest.mark.parametrize(("other", "kg"), [("5;0,5", 1.25), ("5;0.5", 1250), ("2,000;1", 1250), ("9,00;1", 1.25)])
def test_other_rows_settle_a_comma(other, kg):
    assert items(f"Name;Price;Weight\nCrate;5;1,250\nCord;{other}")[0]["kg"] == kg


@pytest.mark.parametrize("name", ["Subtotal", "Sub-total: tools", "Tools total", "TOTAL COST", "Total tools", ""])
def test_a_total_is_passed_over_and_an_item_named_like_one_is_not(name):
    pasted = read(f"Name,Price\nTotal recall chip,10\nCord,70\n{name},80")
    assert [row.item["name"] for row in pasted.rows] == ["Total recall chip", "Cord"]
    assert [each.note for each in pasted.skipped] == [f"Row 4, “{name or 80}”, is a total."]


def test_what_is_passed_over_is_named():
    assert [each.note for each in read("Shop\nName\tPrice\tWeight (lb)\nWeapons\t\nSpike\t5\t6").skipped] == [
        "The column “Weight (lb)” is not in kilograms, so it is not used.",
        "Row 1 is above the header.",
        "Row 3, “Weapons”, is a section or a note.",
    ]


def test_a_stray_quotation_mark_swallows_no_row():
    text = 'Name\tPrice\tNotes\nKnife\t10\t"Sharp\n"Lucky" cord\t5\tIt is 9"\nLamp\t1\t"Red\nor blue"'
    assert [tuple(item.values()) for item in items(text)] == [
        ("Knife", 10, '"Sharp'),
        ('"Lucky" cord', 5, 'It is 9"'),
        ("Lamp", 1, "Red\nor blue"),
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Title\n\nName\tPrice\nSpike\tdear", "Row 4: the price must be a whole number"),
        ("Name\tPrice\nSpike\t1.200", "Row 2: the price must be a whole number from 0 to 1,000,000,000 (a point could"),
        ("Name\tPrice\nSpike\t-5", "Row 2: the price must be"),
        ("Name\tPrice\nSpike\t(5)", "Row 2: the price must be"),
        ("Name\tPrice\nSpike\t2,5", "Row 2: the price must be"),
        ("Name\tPrice\nSpike\t2 x 50", "Row 2: the price must be"),
        ("Name\tPrice\nSpike\t50-100", "Row 2: the price must be"),
        ("Name;Price;Weight\nSpike;5;1,250", "1,250 could mean two things"),
        ("Name;Price;Weight\nA;5;0,5\nB;5;0.5\nSpike;5;1,250", "1,250 could mean two things"),
        ("Name;Price;Weight\nSpike;5;3 lb", "Row 2: the weight (kg) must be"),
        ("Name,Price\nSpike,1,200", "Row 2: it has more cells than the header"),
        ("Name,Price,Weight\nSpike,1,200", "Row 2: “1,200” could be one number or two"),
        ("Name,Price,Weight\nSpeeder,250,000", "Row 2: “250,000” could be"),
        ("Name,Price,Notes\nBlaster,$1,200", "Row 2: “$1,200” could be"),
        ("Name,Price,Notes\nBlaster,1,200 cr", "Row 2: “1,200 cr” could be"),
        ("Name\tPrice\tWeight\nSpike\t\t2\n", "Row 2: it has no price"),
        ("Name\tPrice\n\t5\n", "Row 2: it has no name"),
        ("Name\tPrice\nSpike\t5\nSPIKE\t6", "Row 3: “SPIKE” is in the list twice"),
        ("Name\tPrice\nSp\0ike\t5", "Row 2: the name must not contain a NUL"),
        (f"Name\tPrice\n{'n' * 101}\t5", "Row 2: the name must be text of 1 to 100 characters"),
        ("Name\tPrice\nSpike\tx5", "Row 2: this game's homebrew has no cost factor"),
        ("Cord - 5\nSpike - ask me", "Row 2: the price must be"),
    ],
)
def test_an_unclear_row_is_named(text, fault):
    (row,) = read(text).unread
    assert fault in row.fault


def test_a_cost_factor_on_the_price_alone_is_not_put_on_the_weight():
    (row,) = read("Name\tCost\tWeight\nClaw\tx20\t5", "drone").unread
    assert "both or neither" in row.fault


def test_a_price_that_may_be_cut_in_two_is_settled_by_typing_it():
    assert items("Name,Price,Weight\nSand,1,200", cells={(2, 1): "1"}) == [{"name": "Sand", "cost": 1, "kg": 200}]


def test_leaving_out_the_first_of_two_namesakes_keeps_the_second():
    assert items("Spike - 5\nSpike - 6", left_out={1}) == [{"name": "Spike", "cost": 6}]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "No items were found"),
        ("Just some words", "No items were found"),
        ("Name\tPrice\n", "No items were found"),
        ("Spike\t12\t3\n", "Choose the column that holds the price"),
        ("Name\tPrice\tCost\nSpike\t5\t6", "Choose the column that holds the price"),
        ("Name\tPrice\n" + "".join(f"Item {n}\t1\n" for n in range(201)), "Row 202: a list can hold 200 items"),
        ("a\n" * 1001, "A list can hold 1,000 lines"),
    ],
    ids=lambda value: value[:30],
)
def test_a_list_that_cannot_be_used_says_why(text, fault):
    assert fault in read(text).fault


PIECES = ["Name", "Price", "kg", "Total", "x", "1", "200", "(R)", "{|", "|-", "[tr]", "[td]", *'\n\n\t,;|". -']


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(list(SYSTEMS)))
def test_any_text_gives_items_or_a_reason(pieces, slug):
    pasted = read("".join(pieces), slug)
    assert pasted.fault or pasted.rows or pasted.skipped
    assert all(row.item["name"] and row.item["cost"] >= 0 for row in pasted.kept)
