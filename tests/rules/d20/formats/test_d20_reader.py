"""Every droid here is invented. The expected figures are those that its block prints."""

import random
import re
import textwrap
from pathlib import Path

import pytest

from droidforge.exports.formats import find_format
from rules.d20.formats.reader import EXAMPLE, read, recognise
from rules.reading.reader import Difference, MissingError, TooManyError
from rules.registry import SYSTEMS
from rules.schema.edits import Edit, edited
from tests.support.random_designs import random_design
from tests.support.reading import droids_in

D20 = SYSTEMS["d20"]
SAMPLES = {path.stem: path.read_text("utf-8") for path in (Path(__file__).parent / "samples").iterdir()}
FIGURES = [
    "initiative",
    "defense",
    "damage_reduction",
    "speed",
    "vitality",
    "wounds",
    "fortitude",
    "reflex",
    "will",
    "reputation",
    "cost",
]
PRINTED = {
    "d20-plain": (
        "Lark-6 Series",
        [1, 13, 0, 10, 0, 13, 2, 2, 6, 1, 5150],
        {"Core drill": "+4 1d3+1", "Electroshock probe": "+4 2d6", "Unarmed": "+4 1d4+1"},
    ),
    "d20-split-with-prose": (
        "HX40 Series",
        [2, 16, 5, 8, 43, 17, 8, 4, 5, 1, 24800],
        {
            "Blaster carbine": "+6 3d8",
            "Ion pistol": "+6 3d6",
            "Foam sprayer": "+6 DC 13 adhesive",
            "Unarmed": "+7 1d6+3",
        },
    ),
    "d20-two-speeds": (
        "Rollick Series",
        [0, 14, 3, 6, 0, 16, 8, 4, 2, 1, 16400],
        {"Light repeating blaster": "+9/+4 3d8", "Unarmed": "+9/+4 1d4+2"},
    ),
    "hero-with-unknown-class": (
        "Vesper (after the heist)",
        [3, 18, 0, 10, 52, 12, 4, 8, 3, 3, 9000],
        {"Heavy blaster": "+9/+4 3d8", "Vibroblade": "+7/+2 2d6+1", "Unarmed": "+7/+2 1d6+1"},
    ),
    "forum-lines": (
        "Bucket",
        [-1, 10, 3, 6, 0, 14, 2, -1, 3, 0, 2750],
        {"Spanner": "+4 1d4+2", "Hold-out blaster": "+1 3d4", "Unarmed": "+4 1d4+2"},
    ),
    "first-edition": (
        "Mote courier",
        [2, 14, 0, 12, 0, 4, -1, 2, 2, 0, 1900],
        {"Unarmed": "+0 1d3-2"},
    ),
}


def one(text):
    (droid,) = droids_in(text, "d20")
    return droid


def attacks_of(totals):
    rows = (*totals["attacks"], totals["unarmed_attack"])
    return {row["name"]: f"{'/'.join(f'{each:+}' for each in row['full_attack'])} {row['damage']}" for row in rows}


def sheet(droid):
    totals = D20.evaluate(droid.document).totals
    return droid.document.name, [totals[name] for name in FIGURES], attacks_of(totals)


def picks(droid):
    design = droid.document.design
    return design.class_levels, design.equipment, design.chosen_feats, design.skills, design.specialities


@pytest.mark.parametrize("name", SAMPLES)
def test_the_sheet_equals_what_was_printed(name):
    (droid,) = droids_in(SAMPLES[name])
    assert sheet(droid) == PRINTED[name]
    assert D20.evaluate(droid.document).legal


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "forum-lines"])
def test_wrapping_reordering_and_markup_change_nothing(name):
    text, chance = SAMPLES[name], random.Random(name)
    block, *rest = re.split(r"\n\n(?=[A-Z][\w ]+:)", text.strip())
    variants = [text.replace("`", ""), text.replace("\n\n", "\n"), " ".join(text.split()), text.replace("\n", "\r\n")]
    variants += ["".join(f"<p>{each}</p>" for each in (block, *rest)), re.sub(r"(?m)^([^:\n]+:)", r"**\1**", text)]
    for width in range(34, 100, 6):
        parts = [textwrap.fill(each, width) for each in chance.sample([block, *rest], len(rest) + 1)]
        variants.append(chance.choice(["\n\n", "\n"]).join(parts))
    expected = picks(one(text))
    for variant in variants:
        droid = one(variant)
        assert (sheet(droid), picks(droid)) == (PRINTED[name], expected), variant


def test_the_design_is_picked_from_the_tables():
    droid = one(SAMPLES["d20-plain"])
    design = droid.document.design
    assert (design.size, design.movement, design.professional_levels) == ("small", "wheeled", 5)
    assert (design.heuristic_processor, design.unspent_skill_points, design.custom_items) == (True, 12, ())
    assert {row.item: row.quantity for row in design.equipment} == {
        **dict.fromkeys(["improved-sensors", "telescopic-vision", "comlink", "video-recorder"], 1),
        **dict.fromkeys(["telescopic-appendage", "rust-inhibitor", "secondary-battery", "electroshock-probe"], 1),
        "tool-mount": 2,
        "internal-storage": 4,
    }
    skills = D20.evaluate(droid.document).totals["skills"]
    # Ranks, Int +3, and then Skill Emphasis or Gearhead.
    assert (skills["appraise"], skills["repair"]) == (6 + 3 + 3, 8 + 3 + 2)
    assert [(row.figure, row.amount) for row in design.adjustments] == [("melee", -1), ("ranged", -1)]
    assert droid.unread == []


def test_two_speeds_a_shield_and_counted_weapons():
    droid = one(SAMPLES["d20-two-speeds"])
    design = droid.document.design
    assert (design.movement, [(row.name, row.speed) for row in design.other_speeds]) == (
        "walking",
        [("Wheel mode", 18)],
    )
    assert [row.item for row in design.equipment] == ["light-armor", "shield-dr-6", "remote-processor-50-km"]
    assert [(row.item, row.quantity) for row in design.weapons] == [("light-repeating-blaster", 2)]
    assert Difference("Defense", 14, 15) in droid.differences


def test_a_later_change_moves_an_adjusted_figure_and_a_typed_weapon():
    document = one(SAMPLES["d20-split-with-prose"]).document
    totals = D20.evaluate(D20.parse(edited(document.as_json(), [Edit("set", "design.abilities.dex", 12)]))).totals
    assert (totals["defense"], attacks_of(totals)["Foam sprayer"]) == (15, "+5 DC 13 adhesive")


def test_prose_goes_whole_to_the_notes():
    droid = one(SAMPLES["d20-split-with-prose"])
    assert [line.partition(":")[0] for line in droid.unread] == ["Binding Foam", "Marker Flares"]
    assert droid.document.notes.endswith("keeps a mount from bolting.")


def test_printed_skill_bonuses_become_ranks_and_an_unknown_class_is_typed():
    droid = one(SAMPLES["hero-with-unknown-class"])
    design, totals = droid.document.design, D20.evaluate(droid.document).totals
    assert (design.classes, design.hero_levels, totals["base_attack"]) == (("Relic Hunter 3",), 7, 6)
    assert (design.skills["hide"], totals["skills"]["hide"], totals["skills"]["spot"]) == (7, 12, 19)
    assert totals["specialities"] == [{"skill": "knowledge", "name": "old vaults", "bonus": 6}]
    assert droid.unread == ["Skills: Haggle +4"]


def test_what_is_absent_is_assumed_aloud():
    droid = one("Walking droid, Thug 2; Str 12, Dex 10, Con -, Int 8, Wis 10, Cha 6. Cost: Not for sale.")
    assumed = {each.figure for each in droid.differences if each.printed is None}
    assert assumed >= {"Name", "Size", "Con", "Speed", "Defense", "Wounds", "Cost"}
    assert (droid.document.stock.price, droid.unread) == (None, ["Cost: Not for sale."])


def test_what_is_missing_is_named_and_the_lines_on_offer_supply_it():
    text = "Stub: Walking droid; Init +0; Defense 10; VP/WP 0/10; Str 10, Dex 10, Con 10, Int 10."
    [missing] = read(text, D20.book)
    assert missing.names == ("a class and level", "Wis", "Cha")
    assert one(f"{text}\n{missing.example}").document.design.class_slugs == ["expert"]
    assert recognise(EXAMPLE) > 50
    assert one(EXAMPLE).document.name == "Name"


def test_several_blocks_give_several_droids_up_to_the_limit():
    assert [sheet(droid) for droid in droids_in("\n\n".join(SAMPLES.values()))] == [PRINTED[name] for name in SAMPLES]
    with pytest.raises(TooManyError):
        read(f"{EXAMPLE}\n\n" * 501, D20.book)


def figures_of(document):
    totals = D20.evaluate(document).totals
    names = (*FIGURES, "shield_dr", "base_attack", "melee", "ranged", "repair_modifier", "abilities", "skills")
    rows = (*totals["attacks"], totals["unarmed_attack"])
    attacks = sorted((row["full_attack"], row["damage"].replace("−", "-"), row["threat"] or 20) for row in rows)
    return {name: totals[name] for name in names}, attacks, sorted(row["bonus"] for row in totals["specialities"])


def assert_reads_back(document):
    result = D20.evaluate(document)
    for slug in ("text", "markdown", "bbcode", "discord"):
        text = find_format(D20, slug).write(document, result, D20.book)
        if not re.search(r"and \d+ more", text):
            (droid,) = droids_in(text)
            assert figures_of(droid.document) == figures_of(document), text


@pytest.mark.parametrize("name", SAMPLES)
def test_a_read_droids_posts_read_back(name):
    assert_reads_back(one(SAMPLES[name]).document)


def test_the_examples_posts_read_back():
    for example in D20.examples.values():
        assert_reads_back(example.document)


@pytest.mark.parametrize("seed", range(12))
def test_any_designs_posts_read_back(seed):
    assert_reads_back(random_design("d20", seed))


@pytest.mark.parametrize("seed", range(20))
def test_damaged_text_gives_a_droid_or_names_what_is_missing(seed):
    chance, example = random.Random(seed), next(iter(D20.examples.values()))
    post = find_format(D20, "text").write(example.document, example.result, D20.book)
    junk = ["(", ")", ";", ",", ".", ":", "\n", "\n\n", "999", "0", "-999", "+0", "/", "×", "x" * 150, "İ", "٣", "or"]
    for text in (*SAMPLES.values(), post):
        words = re.split(r"(\W)", text)
        for _ in range(chance.choice([1, 5, 25])):
            at = chance.randrange(len(words))
            words[at : at + chance.randrange(4)] = chance.choices(chance.choice([junk, words]), k=chance.randrange(3))
        for droid in read("".join(words), D20.book):
            if not isinstance(droid, MissingError):
                assert D20.evaluate(D20.parse(droid.document)).cost >= 0
