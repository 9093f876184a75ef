"""How a Result's blocks, marks and tracks are drawn, whatever the game."""

import re
from dataclasses import replace

import pytest

from droidforge.sheets.models import Revision
from rules.registry import SYSTEMS
from rules.result import Block, Cell, Figure, Track
from tests.support.droids import save
from tests.support.forms import Markup, text_of

BLASTER = Figure("Blaster", "+4, 3d6", cells=(Cell("+4"), Cell("3d6")))
BLOCKS = (
    Block("Lore", "notes", (Figure("Rust", "Keep it dry."),), aside=True),
    Block("Senses", "line", (Figure("Init", "+1"), Figure("Reach", "2 m", origin="borrowed")), True, section="Offense"),
    Block("Guns", "table", (BLASTER,), card="whole", section="Offense", columns=("Weapon", "Attack", "Damage")),
    Block("Feats", "list", (Figure("Dodge", "", origin="typed"), Figure("Spot", "+2", origin="typed")), card="whole"),
    Block("Gear", "notes", (Figure("Comlink", "Talks far."),), card="names"),
    Block("Frame", "rows", (Figure("Mass", "9 kg"), Figure("Cost factor", "× 2", on_card=False)), essential=True),
    Block("Odds", "tiles", (Figure("Hacked", "50%"),), essential=True, card="nothing"),
)


@pytest.fixture
def droid(client):
    droid, system = save(client), SYSTEMS["d20"]
    result = replace(
        system.evaluate(system.blank()),
        stat_block=BLOCKS,
        headline=(Figure("Speed", "8 m", origin="house"),),
        tracks=(Track("Wounds", 12, per_member=4), Track("Condition", 2, steps=("−1", "−5"))),
    )
    Revision.objects.filter(droid=droid).update(result_json=result.as_json())
    return droid


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_the_stat_block_comes_first_then_the_bill_then_reminders(stranger, droid):
    assert in_order(text_of(stranger.get(f"/d/{droid}/")), "Init +1", "Blaster +4 3d6", "Hacked", "Bill", "Keep it dry")


def test_a_post_has_the_same_order_and_runs_its_text_in(stranger, droid):
    text = stranger.get(f"/api/v1/droids/{droid}/export/text").text
    running = ("Offense\nInit +1; Reach 2 m\n", "Guns\n  Blaster: +4, 3d6\n", "Feats*: Dodge, Spot +2\n")
    assert in_order(text, *running, "Total: 700 cr", "Keep it dry", "* typed")


def test_only_typed_figures_and_house_rules_are_marked(stranger, droid):
    page = stranger.get(f"/d/{droid}/")
    assert [text_of(page).count(words) for words in ("* typed", "§ house rule", "‡", "†")] == [1, 1, 0, 0]
    marked = re.findall(r'(\w+)<sup role="img" aria-label="([\w ]+)"', page.text)
    assert marked == [("Speed", "house rule"), ("Feats", "typed")]


def test_an_opened_figure_says_which_book_it_is_from(stranger, droid):
    assert "Reach 2 m Borrowed from another book." in text_of(stranger.get(f"/d/{droid}/"))


def test_untrained_skills_are_folded_unless_something_improves_them(client):
    design = {"heuristic_processor": True, "skills": {"repair": 4}, "skill_bonuses": {"spot": 2}}
    shown, _, folded = text_of(client.get(f"/d/{save(client, design=design)}/")).partition("Untrained skills")
    assert re.findall(r"(Repair|Spot|Climb)(?: \*)? \+", shown) == ["Repair", "Spot"]
    assert "Climb +" in folded


def test_a_card_holds_what_the_game_puts_on_it(stranger, droid):
    text = re.sub(r" ([§*]) (?=[\dD])", r"\1 ", text_of(stranger.get("/cards/", {"d": droid})))
    assert in_order(text, "Speed§ 8 m", "Reach 2 m", "Blaster +4 3d6", "Feats* Dodge", "Gear Comlink", "§ house rule")
    assert [words for words in ("Talks far", "Cost factor", "Hacked", "Keep it dry") if words in text] == []


def test_boxes_are_grouped_by_member_and_steps_are_named(stranger, droid):
    *members, steps = stranger.get("/cards/", {"d": droid}).text.split('class="boxes">')[1:]
    assert [member.count('class="box"') for member in members] == [4, 4, 4]
    assert Markup(steps).text.startswith("−1 −5")


def test_the_bar_counts_discounts(client):
    design = {"locomotion": [{"type": "flying", "limited": True}], "parts": [{"item": "shield-15"}]}
    text = text_of(client.get(f"/d/{save(client, 'drone', design=design)}/"))
    assert "Locomotion 28%" in text
