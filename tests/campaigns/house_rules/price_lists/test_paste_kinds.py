"""Lists with padding, merged cells, sub-rows, leaders, or several items in a line."""

from pathlib import Path

import pytest

from droidforge.campaigns.house_rules.price_lists.rows import fields_of, read_list
from rules.registry import SYSTEMS

LEADERS = [("Foam sprayer", 900, 4), ("Cable reel", 350, 2), ("Folding lamp mast", 120, 1.3)]
ONE_LINE = [("Foam sprayer", 900, 0), ("Cable reel", 350, 0), ("Lamp mast", 120, 0)]
BOOSTERS = [("Booster, 2-km range", 300, 0), ("Booster, 20-km range", 3000, 0), ("Winch", 5, 0)]
TOOLS = [("Driver", 25, 2), ("Cutter", 25, 3)]


def read(text):
    return read_list(text, fields_of(SYSTEMS["d20"]))


def items(text):
    pasted = read(text)
    assert (pasted.fault, [row.fault for row in pasted.unread]) == ("", [])
    return [(row.item["name"], row.item["cost"], row.item.get("kg", 0)) for row in pasted.kept]


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("markdown-with-tabs.md", [("Tow hook", 40, 2), ("Range scope", 1500, 1)]),
        ("merged-cells.txt", [("Bolt driver", 25, 2), ("Seam cutter", 150, 3), ("Hand lamp", 10, 1)]),
        (
            "d20-sub-rows.md",
            [
                ("Armor, light", 1200, 8),
                ("Signal booster, 2-km range", 300, 1),
                ("Signal booster, 20-km range", 3000, 10),
                ("Shield generator, DR 3", 4000, 10),
            ],
        ),
        ("drone-dash-leaders.txt", LEADERS),
        ("drone-one-line.txt", ONE_LINE),
    ],
)
def test_a_list_in_the_shape_of_a_public_one_is_read(file, expected):
    assert items((Path(__file__).parent / "lists" / file).read_text("utf-8")) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("|\tDriver\t|\t25 cr\t|\t2 kg\t|\n| Cutter\t | 25 cr |\t3 kg |", TOOLS),
        ("┌──┬──┐\n│ Item │ Cost │ kg │\n├──┼──┤\n│ Driver │ 25 │ 2 │\n│ Cutter │ 25 │ 3 │\n└──┴──┘", TOOLS),
        ("{|\n!Name!!Cost!!kg\n|-\n|Driver<ref>p. 4</ref>||rowspan=2|25||2\n|-\n|[http://a/b Cutter]||3\n|}", TOOLS),
        (
            "<tr><th>Name<th>Cost<th>kg<tr><td colspan=3>Tools<tr><td><a href='/d'>Driver</a><td rowspan='2'>25<td>2"
            "<tr><td><img src='c.png'> Cutter<sup><a>[1]</a></sup><td>3",
            TOOLS,
        ),
        ("<tr><th>Name<th>Cost<th>kg<tr><td title='a > b'>Driver<td>25<td>2<tr><td>Cutter<td>25<td>3", TOOLS),
        ("<![x <script><!--<tr><th>Name<th>Cost<th>kg<tr><td>Driver<td>25<td>2<tr><td>Cutter<td>25<td>3", TOOLS),
        ("Type\tName\tCost\tkg\nTools\tDriver*\t25\t2\nCutter²\t25\t3\n* Sold in pairs", TOOLS),
        ("Type\tName\tCost\tkg\nTools\tDriver [a]\t25\t2\n\tCutter\t25\t3", TOOLS),
        ("Name\tCost\nBooster\t—\n  2-km range\t300\n  20-km range\t3,000\nWinch\t5", BOOSTERS),
        ("Name|Cost\nBooster|\n&nbsp;&nbsp;2-km range|300\n&emsp;20-km range|3,000\nWinch|5", BOOSTERS),
        ("Name,Cost\nBooster:,\n└─ 2-km range,300\n└─ 20-km range,3000\nWinch,5", BOOSTERS),
        ("- Booster\n  - 2-km range: 300\n  - 20-km range: 3,000\n- Winch: 5", BOOSTERS),
        ("Name\tCost\nWinch\t5\n— with hook\t8", [("Winch", 5, 0), ("Winch, with hook", 8, 0)]),
        ("Name\tCost\nTools\n  Winch\t5\nLights\n  Torch\t8", [("Winch", 5, 0), ("Torch", 8, 0)]),
        ("Item . . . . Cost . . . . kg\nDriver . . . . 25 . . . . 2\nCutter . . . 25 . . . 3", TOOLS),
        ("Driver____25 cr____2 kg\nCutter…………25 cr……3 kg", TOOLS),
        ("Item - kg - Cost\nDriver - 2 - 25\nCutter - 3 - 25", TOOLS),
        ("Foam sprayer-----900\nCable reel---350\nLamp mast--120", ONE_LINE),
        ("For sale: Foam sprayer 900 cr, Cable reel 350 cr and Lamp mast 120 cr.", ONE_LINE),
        ("Foam sprayer (900 cr); Cable reel (350 cr)\nLamp mast (120 cr)", ONE_LINE),
        ("Foam sprayer: 900 | Cable reel: 350 | Lamp mast: 120", ONE_LINE),
    ],
)
def test_other_lists_of_those_kinds_are_read(text, expected):
    assert items(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Foam sprayer 900, Cable reel 350",
        "Foam sprayer 900 Cable reel 350 Lamp mast 120",
        "Foam sprayer - 900, Cable reel 350 cr",
        "Foam sprayer 900 cr, or 350 cr used",
        "Foam sprayer - 4 - 900",
        "Foam sprayer 4 900",
        "Foam sprayer - 4 kg - 900 cr",
        "Foam sprayer - 50 to 100 cr",
        "Foam sprayer\nPrice: 900",
        "Foam sprayer, cost: 900",
        "Name\tCost\nWinch\t2 kg",
        "Name\tCost\tkg\nWinch\t2\t5 cr",
        "Name|Cost\nA|1\nWinch<br>Torch|5<br>300",
        "Name\tCost\nWinch\t5\nName\tWeight\nTorch\t3",
        "Name\tCost\nWinch\t5\nditto\t7",
        "3 x Foam sprayer - 900",
        "Winch - 5\nAll prices include a 10 cr fee.",
        "Winch - 5\nOpen since 1977",
        "Name\tCost\tkg\nWinch\t5\t1\nCutter\t3",
        "Name\tCost\tkg\nWinch\t5\t1\n150\t3\t2",
        "Name\tCost\tkg\nWinch\t5\t1\nCutter 150 3",
        "Name\tCost\nBooster\n2-km range\t300",
        "Name\tCost\n— 2-km range\t300",
        "Name\tCost\nWinch\t5\nBooster\n  Portable\t300",
        "Name\tCost\n{{Item|Cutter}}\t300",
    ],
)
def test_a_last_line_that_could_be_misread_is_a_row_to_mend(text):
    assert [row.number for row in read(text).unread] == [len(text.splitlines())]


def test_two_prices_in_one_cell_are_not_joined():
    (row,) = read('Name\tCost\nWinch\t"5\n300"').unread
    assert "more than one number" in row.fault


@pytest.mark.parametrize(
    ("rest", "description"),
    [
        (", 3 kg, restricted", ""),
        (", 3 kg, Restricted.", ""),
        (", restricted, 3 kg", ""),
        (", 3 kg (restricted)", ""),
        (", 3 kg (R)", ""),
        (" (3 kg, restricted)", ""),
        (" (restricted, 3 kg)", ""),
        (" — 3 kg — RESTRICTED", ""),
        (", 3 kg, restricted, a spare dome", "a spare dome"),
        (", 3 kg, a spare dome; restricted", "a spare dome"),
    ],
)
def test_the_word_restricted_in_a_line_of_text_is_the_flag(rest, description):
    (row,) = read(f"R5 head — 1,200 cr{rest}").kept
    expected = {"name": "R5 head", "cost": 1200, "kg": 3, "description": description, "restricted": True}
    assert {"description": ""} | row.item == expected


@pytest.mark.parametrize("remark", ["not restricted", "restricted to pilots", "unrestricted"])
def test_other_uses_of_restricted_stay_in_the_description(remark):
    (row,) = read(f"R5 head — 1,200 cr, {remark}").kept
    assert row.item == {"name": "R5 head", "cost": 1200, "description": remark}


@pytest.mark.parametrize("price", ["x20, restricted", "(R) x20"])
def test_a_restricted_price_keeps_its_cost_factor(price):
    (row,) = read_list(f"Winch - {price}", fields_of(SYSTEMS["drone"])).kept
    assert (row.item["cost"], row.item["by_size"], row.item["restricted"]) == (20, True, True)


@pytest.mark.parametrize(
    "sentence",
    [
        "Delivery costs 50 cr",
        "Delivery costs 50 cr.",
        "DELIVERY COSTS 50 CR",
        "Delivery costs: 50 cr",
        "Fitting is an extra 50 credits",
        "Repairs are 20 cr per hour",
        "We deliver for 50 cr",
        "There is a fee of 50 cr",
        "Free delivery on orders over 500 cr",
        "Add 50 cr",
    ],
)
def test_a_sentence_with_a_price_is_a_row_to_mend(sentence):
    pasted = read(f"Low cost comlink 25 cr\nWalker AT 900 cr\nKit for repairs 40 cr\n{sentence}")
    assert [row.item["name"] for row in pasted.kept] == ["Low cost comlink", "Walker AT", "Kit for repairs"]
    assert [(row.number, row.in_doubt) for row in pasted.unread] == [(4, True)]
