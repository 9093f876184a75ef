"""Random items, written in random layouts, are each read right or marked to mend."""

import random
from typing import NamedTuple

import pytest

from droidforge.campaigns.house_rules.price_lists.rows import fields_of, read_list
from rules.registry import SYSTEMS

NAMES = [
    *("Tow hook", "Range scope", "Bolt driver", "Seam cutter", "Hand lamp", "Foam sprayer", "Cable reel", "Winch"),
    *("Lamp, red", "DL-44 cell", "Pilot's kit", "Mk 2 drill", "Filter 5", "Cord (20 m)", "4.2mm bit", "Säge"),
    *("Cost tracker", "Nuts & bolts", "X-ray plate", "Total recall chip", "Patch kit No. 3", "Cable - 20 m"),
]
VARIANTS = ["2-km range", "20-km range", "DR 3", "Mk II", "heavy", "Portable"]


class Item(NamedTuple):
    name: str
    cost: int
    kg: float


def random_items(rng):
    costs = [rng.choice([rng.randint(1, 99), rng.randint(100, 999), rng.randint(10, 900) * 100]) for _ in range(6)]
    names = rng.sample(NAMES, rng.randint(2, 6))
    return [Item(name, cost, rng.choice([0.5, 1, 1.3, 4, 12, 150])) for name, cost in zip(names, costs, strict=False)]


def price_style(rng):
    return rng.choice(["{}", "{:,}", "{} cr", "{:,} credits", "${:,}"]).format


def grid(rng, items):
    """Return a header and rows, with the figures in either order."""
    price, weight = price_style(rng), rng.choice(["{}", "{} kg"]).format
    header = [rng.choice(["Name", "Item", "Part"]), rng.choice(["Cost", "Price (cr)"]), rng.choice(["Wt.", "Weight"])]
    rows = [header, *([item.name, price(item.cost), weight(item.kg)] for item in items)]
    return rows if rng.random() < 0.5 else [[name, kg, cost] for name, cost, kg in rows]


def markdown(rng, rows):
    def pad():
        return rng.choice(["", " ", "\t", "\t\t", "\t  ", " \t"])

    edge = rng.choice(["|", ""])
    rows = [rows[0], [":--"] * len(rows[0]), *rows[1:]]
    return "\n".join(edge + "|".join(pad() + cell + pad() for cell in row) + edge for row in rows)


def leaders(rng, rows):
    mark = rng.choice("-._= ")
    space = rng.choice(["", " "])
    return "\n".join(
        "".join(cell + space + mark * rng.randint(3, 14) + space for cell in row[:-1]) + row[-1] for row in rows
    )


def separated(rng, rows):
    separator = rng.choice("\t;,")
    return "\n".join(separator.join(f'"{cell}"' if separator in cell else cell for cell in row) for row in rows)


def table(rng, items):
    return rng.choice([markdown, leaders, separated])(rng, grid(rng, items)), items


def single_spaces(rng, items):
    gap = rng.choice([" ", " - "])
    return "\n".join(gap.join(row) for row in grid(rng, items)), items


def dropped_cells(rng, items):
    """Leave a figure out of a row, as a browser does in copying a merged cell."""
    rows = grid(rng, items)
    del rng.choice(rows[2:])[rng.choice([1, 2])]
    return rng.choice([leaders, lambda _, rows: "\n".join(map("\t".join, rows))])(rng, rows), items


def merged_cells(rng, items):
    header, *rows = grid(rng, items)
    cells, left = [[("", "Type"), *(("", cell) for cell in header)]], 0
    for index, (name, *figures) in enumerate(rows):
        row = [("", name + rng.choice(["", "", "[1]", "†"])), *(("", figure) for figure in figures)]
        if not left:
            left = rng.randint(1, len(rows) - index)
            row.insert(0, (f'rowspan="{left}"', rng.choice(["Tools", "Lights"])))
        cells.append(row)
        left -= 1
    gap = rng.choice([" || ", "\n| "])
    picture = rng.choice(["", "[[File:Icon.png|20px]] "])
    wiki = ("| " + gap.join(f"{span} | {text}" if span else picture + text for span, text in row) for row in cells)
    html = ("<tr>" + "".join(f"<td {span}>{text}</td>" for span, text in row) + "</tr>" for row in cells)
    copied = ("\t".join(text for _, text in row) for row in cells)
    texts = ["{|\n" + "\n|-\n".join(wiki) + "\n|}", rng.choice(["", "\n"]).join(html), "\n".join(copied)]
    return rng.choice(texts), items


def sub_rows(rng, items):
    mark, written, meant = rng.choice(["— ", "–", "↳ ", "- ", "  "]), [items[0]], [items[0]]
    for item in items[1:]:
        written.append(item._replace(cost=0))
        for variant in rng.sample(VARIANTS, 2):
            written.append(Item(mark + variant, rng.randint(1, 5000), item.kg))
            meant.append(written[-1]._replace(name=f"{item.name}, {variant}"))
    header, *rows = grid(rng, written)
    blank = rng.choice(["", "—"])
    rows = [row if item.cost else [row[0], blank, blank] for row, item in zip(rows, written, strict=True)]
    if mark == "  ":
        return "\n".join(map("\t".join, [header, *rows])), meant
    return rng.choice([markdown, separated])(rng, [header, *rows]), meant


def running_text(rng, items):
    price, form = price_style(rng), rng.choice(["{} {}", "{} - {}", "{}: {}", "{}.....{}", "{} – {}"])
    between = rng.choice(["\n", "\n", "\n* ", ", ", "; ", " / ", " ", ". "])
    text = between.join(form.format(item.name, price(item.cost)) for item in items)
    return ("* " if "*" in between else "") + text, [item._replace(kg=0) for item in items]


@pytest.mark.parametrize(
    ("layout", "least_read"),
    [
        (table, 0.98),
        (merged_cells, 0.98),
        (sub_rows, 0.85),
        (running_text, 0.55),
        (dropped_cells, 0.6),
        (single_spaces, 0.3),
    ],
)
def test_each_item_is_read_right_or_marked_to_mend(layout, least_read):
    fields, right, written = fields_of(SYSTEMS["d20"]), 0, 0
    for seed in range(150):
        rng = random.Random(seed)
        text, items = layout(rng, random_items(rng))
        pasted = read_list(text, fields)
        read = [Item(row.item["name"], row.item["cost"], row.item.get("kg", 0)) for row in pasted.kept]
        assert set(read) <= set(items), text
        assert len(read) == len(items) or pasted.unread or pasted.fault, text
        right, written = right + len(read), written + len(items)
    # Marking every row would pass the checks above.
    assert right / written >= least_read
