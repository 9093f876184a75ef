import re
from pathlib import Path

import pytest

from droidforge.campaigns.models import GameRules
from rules.registry import SYSTEMS
from tests.support.campaigns import Table
from tests.support.forms import Markup, text_of

CLEAN = "Name\tPrice\tWeight\nGrappling spike\t1200\t2.5\nLamp, red\t15\t0\n"


@pytest.mark.parametrize("slug", SYSTEMS)
def test_nothing_is_stored_until_the_preview_is_accepted(gm, slug):
    table = Table(gm, systems=[slug])
    address = f"{table.url}rules/{slug}/paste/"
    assert re.search(
        r"Grappling spike (\$1,200 Weight 2.5|1,200 cr 2.5 kg)", text_of(gm.post(address, {"list": CLEAN}))
    )
    assert not GameRules.objects.exists()
    gm.post(address, {"list": CLEAN, "store": ""})
    assert "Grappling spike" in table.builder(gm, slug).page.text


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


def preview(table, text):
    return table.gm.post(f"{table.url}rules/d20/paste/", {"list": text})


def send(table, page, **changes):
    """The preview's form as a browser posts it. A double underscore stands for a dot."""
    fields = Markup(page.text.partition("Change the pasted text")[0]).fields
    changed = {name.replace("__", "."): value for name, value in changes.items()}
    return table.gm.post(f"{table.url}rules/d20/paste/", fields | changed)


def on_sale(*keys, table="equipment"):
    rows = GameRules.objects.get().house_rules["homebrew"][table]
    return [tuple(row[key] for key in ("name", "cost", *keys)) for row in rows]


def test_a_bad_row_is_left_out_and_named_while_the_rest_are_stored(table):
    page = preview(table, f"{CLEAN}Cord\t?")
    assert "Row 4: the price must be" in text_of(page)
    assert "Not fixed, so left out: row 4." in text_of(table.gm.get(send(table, page, store=0).url))
    assert on_sale() == [("Grappling spike", 1200), ("Lamp, red", 15)]


def test_a_mend_and_a_row_left_out_last_through_another_preview_and_a_double_click(table):
    page = send(table, preview(table, f"{CLEAN}Cord\t?"), cell__4__1="7", leave_out=2)
    assert "Cord edited 7 cr" in text_of(page)
    assert [send(table, page, store=0).status_code for _ in range(2)] == [302, 302]
    assert (on_sale(), GameRules.objects.get().version) == ([("Lamp, red", 15), ("Cord", 7)], 1)


def test_a_mend_that_fails_stores_nothing_and_is_kept(table):
    page = send(table, preview(table, f"{CLEAN}Cord\t?"), cell__4__1="seven", store=0)
    assert "still has a problem" in text_of(page)
    assert (Markup(page.text).fields["cell.4.1"], GameRules.objects.count()) == (["seven"], 0)
    assert send(table, page, leave_out=4, store=0).status_code == 302


def test_a_stale_preview_keeps_its_mends(table):
    page = preview(table, f"{CLEAN}Cord\t?")
    store(table, "Spike\t10")
    again = send(table, page, cell__4__1="7", leave_out=[2, 3], store=0)
    assert on_sale() == [("Spike", 10)]
    send(table, again, store=1)
    assert on_sale() == [("Spike", 10), ("Cord", 7)]


def test_the_gm_points_at_columns_and_sees_the_outcome_before_it_is_stored(table):
    page = preview(table, "Objet;Poids;Prix\nCorde;2,5;30\nLampe;1;12")
    assert "Choose the column that holds the price." in text_of(page)
    page = send(table, page, column__1="kg", column__2="cost", store=0)
    assert "you changed the columns" in text_of(page)
    assert not GameRules.objects.exists()
    send(table, page, store=0)
    assert on_sale("kg") == [("Corde", 30, 2.5), ("Lampe", 12, 1)]


def test_a_list_that_would_pass_the_campaigns_limit_says_how_many_to_leave_out(table):
    store(table, "".join(f"Thing {n}\t1\n" for n in range(199)))
    page = preview(table, CLEAN)
    assert "limit of 200. Leave out 1." in text_of(page)
    assert send(table, page, leave_out=2, store=1).status_code == 302


@pytest.mark.parametrize(
    ("slug", "file", "keys", "expected"),
    [
        ("drone", "spreadsheet.tsv", "kg by_size", [("Range finder", 200, 2.5, False), ("Gripper", 20, 5, True)]),
        ("drone", "wiki-table.tsv", "kg by_size", [("Pincer", 20, 5, True), ("Tool turret", 80, 15, True)]),
        (
            "ffg",
            "restricted.tsv",
            "soak defense description",
            [("Lined coat", 1000, 1, 1, ""), ("Plated robe", 4500, 2, 1, "Restricted.")],
        ),
        ("android", "forum-list.txt", "", [("Comlink, in-ear", 200), ("Comlink, short", 25), ("Pocket tool", 100)]),
        ("android", "subtotals.csv", "", [("Glow rod", 10), ("Grapnel", 70)]),
    ],
)
def test_lists_in_the_shapes_of_public_ones_are_stored(gm, slug, file, keys, expected):
    text = (Path(__file__).parent / "lists" / file).read_text("utf-8")
    gm.post(f"{Table(gm, systems=[slug]).url}rules/{slug}/paste/", {"list": text, "store": ""})
    assert on_sale(*keys.split(), table=SYSTEMS[slug].equipment_table) == expected


def test_restricted_joins_a_description_once(table):
    preview_of = "Name\tPrice\tNotes\nSpike\t5\tSharp."
    table.gm.post(f"{table.url}rules/d20/paste/", {"list": preview_of, "store": ""})
    store(table, "Spike\t(R) 6")
    store(table, "Spike (R)\t7")
    assert on_sale("description") == [("Spike", 7, "Restricted. Sharp.")]


def test_any_row_can_be_edited_in_the_preview(table):
    page = preview(table, f"{CLEAN}Glow rod\t\t")
    page = send(table, page, cell__2__0="Grapplingspike", cell__3__1="16", cell__4__1="9")
    send(table, page, store=0)
    assert on_sale("kg") == [("Grapplingspike", 1200, 2.5), ("Lamp, red", 16, 0), ("Glow rod", 9, 0)]


def test_a_row_in_doubt_is_stored_only_once_it_is_confirmed(table):
    page = preview(table, "Filter 5 30\nWinch 20")
    send(table, page, store=0)
    assert on_sale() == [("Winch", 20)]
    send(table, send(table, page, confirm=1), store=1)
    assert on_sale() == [("Winch", 20), ("Filter 5", 30)]


def test_changing_the_columns_keeps_edits_and_invents_none(table):
    page = preview(table, "Name\tPrice\tCode\nBooster\t\t\n— Mk 2\t5\tB2\nWinch\t7\tW1")
    page = send(table, page, column__0="description", column__2="name", cell__4__1="8")
    send(table, page, store=0)
    assert on_sale("description") == [("B2", 5, "— Mk 2"), ("W1", 8, "Winch")]
