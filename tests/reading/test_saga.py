"""The reader of Saga Edition stat blocks. Every expected figure is the one that the block prints."""

import json
import random
import re
import textwrap
from pathlib import Path

import pytest

from droidforge.exports.formats import find_format
from rules.reading.droids import IncompleteError
from rules.reading.markup import clean
from rules.reading.reader import MAX_DROIDS, Difference
from rules.registry import SYSTEMS, evaluate, parse
from rules.schema.validation import TooLargeError
from tests.support.random_designs import random_design
from tests.support.reading import droids_in

HERE = Path(__file__).parent
DRONE = SYSTEMS["drone"]
EXPECTED = {
    case["file"]: case["droids"][0]
    for case in json.loads((HERE / "samples/expected.json").read_bytes())
    if case["file"].startswith("saga-")
}
SAMPLES = {name: (HERE / "samples" / name).read_text(encoding="utf-8") for name in EXPECTED}
WARDEN, CREW = ((HERE / "saga" / name).read_text(encoding="utf-8") for name in ("warden.txt", "crew.md"))
PUBLISHED = [
    case["document"]
    for name in ("published-saga.json", "published-saga-more.json")
    for case in json.loads((HERE.parent / "cases" / name).read_bytes())
]
STATISTICS = ("hit_points", "reflex", "flat_footed", "fortitude", "will", "threshold", "base_attack", "grapple")
PLAIN = "Porter\nMedium droid (2nd-degree) nonheroic 3\nStr 12, Dex 10, Con -, Int 10, Wis 10, Cha 10\n"


def read_one(text):
    [droid] = droids_in(text, "drone")
    return droid


def totals_of(text):
    return evaluate(read_one(text).document).totals


def attacks_of(totals):
    return [(attack["name"], attack["bonus"], attack["damage"]) for attack in totals["attacks"]]


def figures_of(totals):
    keys = (*STATISTICS, "initiative", "perception", "challenge_level", "damage_reduction", "speeds", "abilities")
    return {key: totals[key] for key in (*keys, "cost", "skills")}


def assert_as_printed(text, name):
    totals = totals_of(text)
    for key, printed in EXPECTED[name]["totals"].items():
        assert ({slug: totals[key][slug] for slug in printed} if key == "skills" else totals[key]) == printed, key


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_recognised_and_equals_its_print(name):
    [droid] = droids_in(SAMPLES[name])
    assert droid.document.name == EXPECTED[name].get("name", "")
    assert_as_printed(SAMPLES[name], name)


@pytest.mark.parametrize("name", SAMPLES)
def test_wrapping_and_markup_change_no_figure(name):
    totals = totals_of(SAMPLES[name])
    lines = clean(SAMPLES[name]).split("\n")
    wrapped = (
        "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in lines) for width in (30, 47, 72)
    )
    for text in (*wrapped, "\r\n".join(lines), " ".join(lines), "".join(f"<p>{line}</p>" for line in lines)):
        changed = totals_of(text)
        assert (figures_of(changed), attacks_of(changed)) == (figures_of(totals), attacks_of(totals)), text


@pytest.mark.parametrize("name", SAMPLES)
def test_lines_may_come_in_any_order(name):
    first, *lines = clean(SAMPLES[name]).split("\n")
    for seed in range(4):
        random.Random(seed).shuffle(lines)
        assert_as_printed("\n".join([first, *lines]), name)


def test_several_blocks_in_one_paste_are_read_as_each_is_alone():
    names = [name for name in SAMPLES if "name" in EXPECTED[name]]
    together = droids_in("\n".join(SAMPLES[name] for name in names))
    alone = [read_one(SAMPLES[name]).document for name in names]
    assert [(droid.document.name, droid.document.design) for droid in together] == [
        (document.name, document.design) for document in alone
    ]


def test_a_design_is_picked_from_the_tables():
    document = read_one(WARDEN).document
    design, saga = document.design, document.design.saga
    assert (document.name, document.stock.price) == ("Cordon-Series Warden Droid", None)
    assert (design.size, saga.degree) == ("medium", 4)
    assert [(row.slug, row.levels) for row in saga.classes] == [("nonheroic", 3), ("soldier", 6), ("x-enforcer", 2)]
    assert [row.talent for row in saga.picked_talents] == [
        "armored-defense",
        *["indomitable"] * 2,
        "weapon-specialization",
    ]
    assert (saga.talents, saga.other_feats) == (("Cover Bracing",), ("Exotic Weapon Proficiency (Glue Sprayer)",))
    feats = [row.feat for row in saga.feats]
    assert (feats.count("martial-arts"), {"dual-weapon-mastery-i", "dual-weapon-mastery-ii"} < {*feats}) == (2, True)
    assert saga.trained_skills == ("initiative", "knowledge-tactics", "perception")
    assert [(row.type, row.magnetic_feet, row.limited) for row in design.locomotion] == [
        ("walking", True, False),
        ("flying", False, True),
    ]
    assert [(row.item, row.quantity, row.telescopic) for row in design.parts] == [
        ("heuristic-processor", 1, False),
        ("hand", 2, False),
        ("tool", 1, True),
        *((slug, 1, False) for slug in ("improved-sensors", "darkvision", "shield-10", "durasteel-plating")),
    ]
    assert [item.name for item in design.custom_items] == ["Hardened Casing", "Tool Kit"]
    assert [(row.item, row.quantity) for row in design.weapons if row.item] == [
        ("electrostaff", 1),
        ("blaster-rifle", 1),
        ("stun-grenade", 3),
    ]


def test_every_printed_figure_and_attack_is_on_the_sheet():
    totals = totals_of(WARDEN)
    assert [totals[key] for key in STATISTICS] == [66, 24, 22, 24, 19, 29, 9, 12]
    assert [totals[key] for key in ("challenge_level", "force_points", "initiative", "perception")] == [9, 4, 12, 13]
    assert totals["speeds"] == {"walking": 6, "flying": 9}
    assert totals["reductions"] == [{"kind": "reduce", "amount": 5, "except": ["energy"]}]
    assert {*attacks_of(totals)} >= {
        ("Unarmed", 13, "1d6+8"),
        ("Electrostaff", 12, "2d6+10"),
        ("Blaster rifle", 12, "3d8+6"),
        ("Blaster rifle with Rapid Shot", 10, "4d8+6"),
        ("Blaster rifle with Autofire", 7, "3d8+6"),
        ("Blaster Rifle with Autofire and Rapid Shot", None, "4d8+6"),
        ("Glue Sprayer", 11, "2d4+4"),
    }


def test_what_a_design_has_no_place_for_is_kept_in_the_notes():
    notes = read_one(WARDEN).document.notes
    for words in ("hold a dock", "Basic, Binary", "must keep the second", "Not available", "can aid", "Harborsteel"):
        assert words in notes


def test_only_the_droids_of_a_forum_thread_are_read():
    loader, wisp = droids_in(CREW)
    assert (loader.document.name, wisp.document.name) == ("LD-9", "Wisp")
    totals = evaluate(loader.document).totals
    assert [totals[key] for key in STATISTICS] == [15, 8, 8, 10, 10, 15, 1, 6]
    assert (totals["cost"], totals["speeds"], totals["damage_reduction"]) == (2100, {"tracked": 6}, 0)
    # Size and degree alone would give it Str 12.
    assert totals["abilities"]["str"] == 10
    assert attacks_of(totals) == [("Unarmed", 1, "1d6")]
    assert Difference("“vocabultor”", None, "vocabulator") in loader.differences
    assert "Gull's Errand" in loader.unread

    totals, design = evaluate(wisp.document).totals, wisp.document.design
    assert [totals[key] for key in STATISTICS] == [39, 22, 18, 13, 20, 13, 2, -4]
    assert attacks_of(totals) == [("Hold-out blaster pistol", 6, "3d4+2")]
    assert [row.slug for row in design.saga.classes] == ["scout", "independent-droid"]
    assert [row.talent for row in design.saga.picked_talents] == ["long-stride", "acute-senses"]
    assert [row.feat for row in design.saga.feats][2:] == ["dodge", "running-attack"]
    # Long Stride gives two of the eight squares.
    assert (totals["speeds"], design.locomotion[0].speed) == ({"hovering": 8}, None)
    assert totals["challenge_level"] == 4
    assert "Use the Farce +3" in wisp.unread


def test_an_adjustment_is_named_and_later_changes_still_move_the_figure():
    droid = read_one(f"{PLAIN}Fort 13; hp 9; Threshold 13")
    # Nonheroic 3 with Str 12 has 7 hit points and Fortitude 11. The threshold follows Fortitude.
    assert {each for each in droid.differences if each.printed} == {
        Difference("Fortitude", 13, 11),
        Difference("Hit points", 9, 7),
    }
    assert {bonus.reason for bonus in droid.document.design.saga.bonuses} == {"As printed"}
    data = droid.document.as_json()
    data["design"]["saga"]["abilities"]["str"] += 2
    data["design"]["saga"]["classes"][0]["levels"] = 4
    totals = evaluate(parse(data)).totals
    assert (totals["fortitude"], totals["threshold"], totals["hit_points"]) == (14, 14, 12)


@pytest.mark.parametrize(("label", "table", "key"), [("Feats", "feats", "feat"), ("Talents", "talents", "talent")])
def test_no_listed_name_is_taken_for_a_label_or_for_another(label, table, key):
    rows = list(getattr(DRONE.book, table).values())
    for some in (rows[:70], rows[70:]):
        names = [f"{row.name} ({next(iter(DRONE.book.choices_for(row)))})" if row.choice else row.name for row in some]
        for between in (", ", ",\n"):
            saga = read_one(f"{PLAIN}{label} {between.join(names)}").document.design.saga
            assert [getattr(row, key) for row in (*saga.feats, *saga.picked_talents)] == [row.slug for row in some]


def test_every_listed_part_and_weapon_is_found_by_its_name():
    book = DRONE.book
    design = read_one(f"{PLAIN}Systems {', '.join(row.name for row in book.catalogue.values())}").document.design
    assert [row.item for row in (*design.parts, *design.weapons)] == list(book.catalogue)


def test_what_was_assumed_is_told():
    assumed = {each.figure for each in read_one(SAMPLES["saga-forum-no-name.md"]).differences if each.printed is None}
    assert assumed >= {"Name", "Con", "Kind of speed"}


def test_a_speed_above_the_table_is_as_printed():
    droid = read_one(f"{PLAIN}Speed 10 squares (walking), swim 3 squares")
    assert evaluate(droid.document).totals["speeds"]["walking"] == 10
    assert {Difference("Speed, walking", 10, 6), Difference("Speed, swim", 3, 10)} <= {*droid.differences}


@pytest.mark.parametrize(
    ("dropped", "named"), [("Str 12, ", "ability scores (Str)"), (" nonheroic 3", "a class"), ("Medium", "a size")]
)
def test_what_is_missing_is_named_and_can_be_typed(dropped, named):
    with pytest.raises(IncompleteError, match=re.escape(named)) as refusal:
        droids_in(PLAIN.replace(dropped, ""), "drone")
    assert read_one(f"{refusal.value.examples[DRONE]}\n{PLAIN.replace(dropped, '')}")


def test_the_readers_example_can_be_read():
    assert droids_in(DRONE.reader.example)[0].document.system == "drone"


def test_too_many_droids_are_refused():
    with pytest.raises(TooLargeError):
        droids_in(PLAIN * (MAX_DROIDS + 1))


def assert_reads_back(document):
    result = evaluate(document)
    for slug in ("text", "markdown", "bbcode", "discord"):
        text = find_format(DRONE, slug).write(document, result, DRONE.book)
        if "Shortened to fit" in text:
            continue
        [droid] = droids_in(text)
        totals = evaluate(droid.document).totals
        assert droid.document.title == document.title, text
        assert figures_of(totals) == figures_of(result.totals), text
        # A line that only a typed effect gave comes back as a typed row.
        typed = {(row.attack, row.damage.partition(" ")[0]) for row in droid.document.design.weapons if row.attack}
        ours = {(f"{bonus:+}", damage) for _, bonus, damage in attacks_of(totals) if bonus is not None} | typed
        assert ours >= {(f"{bonus:+}", damage) for _, bonus, damage in attacks_of(result.totals) if bonus is not None}


@pytest.mark.parametrize("data", PUBLISHED[::6])
def test_our_export_of_a_plain_droid_reads_back(data):
    assert_reads_back(parse(data))


@pytest.mark.parametrize("text", [WARDEN, SAMPLES["saga-book.md"]], ids=["warden", "book"])
def test_our_export_of_a_stock_droid_reads_back(text):
    assert_reads_back(read_one(text).document)


def any_droid(seed):
    """Return a random droid with up to 4 levels in each of its classes, and claws only on its first walking system."""
    every = (random_design("drone", 100 * seed + attempt).as_json() for attempt in range(100))
    data = next(each for each in every if each["design"]["saga"])
    for row in data["design"]["saga"]["classes"]:
        row["levels"] = row["levels"] % 4 + 1
    rows = {row["type"]: row for row in data["design"]["locomotion"] if row["speed"] != 0}
    data["design"]["locomotion"] = [
        row | {"climbing_claws": False} if kind != "walking" else row for kind, row in rows.items()
    ]
    return parse(data)


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(4, 40))]
)
def test_our_export_of_any_droid_reads_back(seed):
    assert_reads_back(any_droid(seed))


@pytest.mark.parametrize("seed", range(4))
def test_our_export_of_a_drone_with_no_character_reads_back(seed):
    data = random_design("drone", seed).as_json()
    data["design"]["saga"] = None
    result = evaluate(document := parse(data))
    for slug in ("text", "markdown", "bbcode", "discord"):
        text = find_format(DRONE, slug).write(document, result, DRONE.book)
        if "Shortened to fit" not in text:
            [droid] = droids_in(text)
            totals, design = evaluate(droid.document).totals, droid.document.design
            assert (totals["cost"], totals["speeds"]) == (result.cost, result.totals["speeds"]), text
            assert [row.item for row in design.parts] == [row.item for row in document.design.parts], text
            assert len(design.weapons) == len(document.design.weapons), text


def damaged(source):
    texts = [*SAMPLES.values(), WARDEN, CREW]
    words = re.split(r"(\W)", source.choice(texts))
    junk = [
        *"()[],;:+-*/\n\0×",
        "999",
        "0",
        "99999999999",
        "1d0",
        "x" * 150,
        " with ",
        " and ",
        " II",
        "٣",
        "²",
        "İ",
        "ſ",
    ]
    for _ in range(source.choice([3, 20, 100])):
        place, other = source.randrange(len(words)), re.split(r"(\W)", source.choice(texts))
        start = source.randrange(len(other))
        new = source.choice([[], [source.choice(junk)], other[start : start + source.choice([1, 9, 40])]])
        words[place : place + source.choice([0, 1, 5])] = new * source.choice([1] * 30 + [250])
    return "".join(words)


@pytest.mark.parametrize(
    "seeds", [range(40), pytest.param(range(40, 400), marks=pytest.mark.exhaustive)], ids=["few", "many"]
)
def test_damaged_text_gives_droids_or_names_what_is_missing(seeds):
    read = 0
    for seed in seeds:
        try:
            droids = droids_in(damaged(random.Random(seed)), "drone")
        except IncompleteError:
            continue
        read += all(evaluate(droid.document).totals["abilities"] for droid in droids)
    assert read > len(seeds) / 3


@pytest.mark.parametrize("also", ["", "claw +2 (1d4+1) or "])
def test_an_unarmed_attack_with_other_dice_is_told_apart_from_the_rules_own(also):
    droid = read_one(f"{PLAIN}Melee {also}unarmed +5 (2d8+1)\nSystems walking locomotion, 2 claw appendages")
    attacks = attacks_of(evaluate(droid.document).totals)
    assert [(name, damage) for name, _, damage in attacks] == [("Unarmed", "1d4+1"), ("Unarmed as printed", "2d8+1")]
    assert attacks[1][1] == 5
