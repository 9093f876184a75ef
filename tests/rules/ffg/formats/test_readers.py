"""Every droid here is invented."""

import json
import random
import textwrap
from contextlib import suppress
from pathlib import Path

import pytest

from droidforge.exports.formats import find_format
from rules.reading.droids import read_droids
from rules.reading.markup import clean
from rules.reading.reader import Difference, MissingError
from rules.schema.validation import MalformedError
from tests.support.ffg import FFG, block, document
from tests.support.random_designs import minion_group, random_design
from tests.support.reading import droids_in

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())
HEAD = "Tinker [Rival]\nBrawn 3 Agility 2 Intellect 4 Cunning 1 Willpower 2 Presence 1\nSoak 5 Wounds 12 Defense 1/0\n"
SCORES = {"brawn": 3, "agility": 2, "intellect": 4, "cunning": 1, "willpower": 2, "presence": 1}
FIGURES = {"characteristics": SCORES, "soak": 5, "wounds": 12, "melee_defense": 1, "ranged_defense": 0}


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def read(text):
    (found,) = droids_in(text)
    return found


def totals(found):
    return FFG.evaluate(found.document).totals


def holds(found, expected):
    ours = totals(found)
    assert {key: ours[key] for key in expected} == expected


def arms(found):
    return [(row["item"], row["damage"], row["critical"], row["range"]) for row in totals(found)["weapons"]]


def adversary(**keys):
    return json.dumps({"name": "Tinker", "characteristics": SCORES, "derived": {"soak": 5, "wounds": 12}} | keys)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_has_its_printed_figures(name):
    for found, expected in zip(droids_in((SAMPLES / name).read_bytes()), EXPECTED[name], strict=True):
        holds(found, expected["totals"])
        assert (found.document.name, found.unread, found.differences) == (expected["name"], [], [])
        assert FFG.evaluate(found.document).legal
        assert found.document.stock.design == found.document.design


@pytest.mark.parametrize("name", ["ffg-book.txt", "ffg-forum.txt"])
def test_a_sample_reads_alike_however_it_is_wrapped_or_ordered(name):
    text, source = sample(name), random.Random(name)
    paragraphs = text.replace("-\n", "").replace("\n", " ")
    for label in ("Brawn", "Soak", "Skills", "Talents", "Abilities", "Equipment"):
        paragraphs = paragraphs.replace(label, f"\n{label}")
    lines = paragraphs.splitlines()
    variants = [" ".join(lines), *("\n".join(source.sample(lines, len(lines))) for _ in range(15))]
    for width in range(34, 100, 3):
        variants.append("\n".join(textwrap.fill(line, width) for line in lines))
        variants.append(textwrap.fill(" ".join(" ".join(lines).split()), width))
    whole = read(text)
    for variant in variants:
        found = read(variant)
        assert (found.document.name, totals(found), found.unread) == (whole.document.name, totals(whole), []), variant


def test_a_page_that_lost_its_numbers_names_them_and_reads_once_they_are_typed():
    with pytest.raises(MalformedError, match="characteristics, soak and wounds") as refusal:
        read(sample("ffg-numbers-missing.txt"))
    found = read(sample("ffg-numbers-missing.txt") + refusal.value.examples[FFG])
    holds(found, {"type": "minion", "group_skills": ["athletics", "survival"]})
    assert arms(found) == [(None, 4, None, "Engaged")]
    assert found.document.design.gear[0].startswith("built-in seed hopper (sows")
    assert {each.figure for each in found.differences} == {"Name", "Type", "Melee defense", "Ranged defense"}


@pytest.mark.parametrize(
    "head",
    [
        "TINKER [RIVAL]\n3 2 4 1 2 1\nBRAWN AGILITY INTELLECT CUNNING WILLPOWER PRESENCE\n"
        "SOAK VALUE\n5\nW. THRESHOLD\n12\nM/R DEFENSE\n1 0",
        "Tinker\nRival\n3\nBrawn\n2\nAgility\n4\nIntellect\n1\nCunning\n2\nWillpower\n1\nPresence\n"
        "Soak\n5\nWounds\n12\nDefence\nMelee Ranged\n1 | 0",
        "Tinker (Rival)\nBrawnAgilityIntellectCunningWillpowerPresence324121\nSoak ValueW. ThresholdM/R Defense5121|0",
        "Tinker [Rival]Brawn3Agility2Intellect4Cunning1Willpower2Presence1Soak5Wounds12Defense1/0",
        "## Tinker - Rival\n|Br|Ag|Int|Cun|Will|Pr|\n|-|-|-|-|-|-|\n|3|2|4|1|2|1|\n\n"
        "|Soak|Wounds|Strain|Melee Def|Ranged Def|\n|-|-|-|-|-|\n|5|12|-|1|0|",
        "<h2>Tinker [Rival]</h2><table><tr><td>Brawn</td><td>3</td></tr><tr><td>Agility</td><td>2</td></tr></table>"
        "Intellect 4<br>Cunning 1<br>Willpower 2<br>Presence 1<br>Soak 5<br>Wound Threshold 12<br>R/M Defense 0/1",
        "[b]Rival: Tinker[/b]\nB3 A2 I4 C1 W2 P1\nSoak 5, WT 12, Def 1 melee / 0 ranged",
        "Name: Tinker\nType: Rival\nStats: 3/2/4/1/2/1\nSoak: 5; W.T.: 12; Defense: Melee 1, Ranged 0",
        "Tinker, rival\nBr 3, Ag 2, Int 4, Cun 1, Will 2, Pr 1\nDefense (M/R): 1/0 | Wounds: 12 | Soak: 5",
    ],
)
def test_each_layout_of_the_head(head):
    found = read(f"{head}\nSkills: Mechanics 2")
    holds(found, FIGURES | {"type": "rival", "skills": {"mechanics": 2}})
    assert (found.document.name.title(), found.unread, found.differences) == ("Tinker", [], [])


def test_a_lost_number_never_moves_the_others():
    with pytest.raises(MalformedError, match="lacks Agility and Intellect"):
        read(HEAD.replace("Agility 2", "Agility"))


def test_skills_without_commas_with_typos_and_in_families():
    found = read(HEAD + "Skills: Cool 1 Light Ranged 2 Mechancis 3, Knowledge (Lore, Outer Rim) 2, Juggling 4")
    holds(found, {"skills": {"cool": 1, "ranged-light": 2, "mechanics": 3, "lore": 2, "outer-rim": 2}})
    assert (found.differences, found.unread) == (
        [Difference("Skill", "Mechancis 3", "Mechanics")],
        ["Skill: Juggling 4"],
    )


def test_lists_under_headings_with_a_price_and_prose():
    found = read(
        HEAD + "Talents\n- Durable (2)\n- Sure Grip 1: Never drops a tool.\n"
        "Abilities:\n- Droid\n- Silhouette 0\n- Hover - ignores mud, and stairs\n"
        "Weapons:\n- Nail gun: Ranged (Light), Dam 5, Crit 4, Short, Pierce 1\n"
        "Gear:\n- Oil can\n\nCost: 4,500 credits\n\nIt was last seen on a barge, and it whistles while it works."
    )
    holds(found, {"talents": {"durable": 2, "x-sure-grip": 1}, "silhouette": 0, "cost": 4500})
    assert arms(found) == [(None, 5, 4, "Short")]
    assert block(FFG.evaluate(found.document), "Abilities")["Hover"].value == "ignores mud, and stairs"
    assert found.document.design.gear == ("Oil can",)
    assert found.unread == ["It was last seen on a barge, and it whistles while it works."]


def test_a_weapon_is_picked_only_if_its_figures_agree():
    found = read(
        HEAD + "Equipment: Vibroknife (Melee; Damage 4; Critical 2; Range [Engaged]; Pierce 2, Vicious 1), "
        "blaster pistol (Ranged [Light]; Damage 7; Critical 3; Range [Medium]; Stun setting), "
        "blaster rifle (Ranged [Heavy]; Damage 10; Critical 3; Range [Long]; Stun setting, Superior), "
        "2 frag grenades, claw (Brawl; Damage 6; Critical 4; Range [Engaged]; Superior)."
    )
    assert [(item, damage) for item, damage, _, _ in arms(found)] == [
        ("vibroknife", 4),
        (None, 7),
        ("blaster-rifle", 10),
        (None, 6),
        ("frag-grenade", 8),
    ]
    claw, grenades = found.document.design.weapons[3:]
    assert (claw.damage, grenades.quantity) == ("+2", 2)


def test_what_it_wears_is_taken_off_the_profile():
    found = read(
        HEAD + "Skills: Perception 1, Vigilance 3\n"
        "Equipment: Plating (+2 soak), vibrosword, cybernetic arm (Mod V), cybernetic eyes, immune implant"
    )
    holds(found, FIGURES | {"skills": {"perception": 1, "vigilance": 3}})
    design = found.document.design
    # Soak 5 is 2 of its own, 2 from the plating and 1 from the arm's Brawn.
    assert (design.profile.characteristics.brawn, design.profile.soak, design.profile.melee_defense) == (2, 2, 0)
    assert design.profile.skills == {"vigilance": 2}
    # It has no Resilience, so the last is not our implant.
    assert ([row.item for row in design.cybernetics], design.gear) == (
        ["arm-mod-v", "cybernetic-eyes"],
        ("immune implant",),
    )


def test_a_defense_below_what_its_gear_gives_is_adjusted():
    found = read(adversary(type="Rival", weapons=["Vibrosword"]))
    holds(found, {"melee_defense": 0})
    assert found.differences == [Difference("Melee defense", 0, 1)]
    assert [(row.amount, row.reason) for row in found.document.design.profile.adjustments] == [(-1, "As printed")]


def test_several_blocks_in_one_text():
    names = [found.document.name for found in droids_in(f"{sample('ffg-book.txt')}\n{sample('ffg-forum.txt')}")]
    assert names == ["Vault Warden Droid", "Cinder-5 Dock Mechanic"]


def test_a_file_with_typos_and_figures_left_out():
    text = adversary(
        type="rivel",
        derived={"Soak": "5", "wound": 12, "defense": [1, 0]},
        notes="Cost 7,750 Credits, Rarity 4",
        weapons=["Arc torch", {"name": "Net", "skill": "Ranged: Light", "damage": None, "range": "Short"}],
        mood="grumpy",
    )
    found = read(text.removesuffix("}") + ",}")
    holds(found, FIGURES | {"type": "rival", "cost": 7750})
    assert [each.figure for each in found.differences] == ["Arc torch: skill, damage, range", "Net: damage"]
    assert found.unread == ["mood: grumpy"]


def test_a_file_names_the_droid_that_lacks_a_figure():
    husk = adversary(name="Husk", derived={"soak": 2})
    droids, left_out = read_droids(f"[{husk}, {adversary(name='Whole')}, 7]")
    assert [found.document.name for found in droids] == ["Whole"]
    assert left_out == [
        "The text lacks wounds for Husk.",
        "The text lacks characteristics, soak and wounds for Droid 3.",
    ]
    with pytest.raises(MalformedError, match="lacks wounds for Husk"):
        read_droids(f"[{husk}, {husk}]")


def sheet(found):
    ours = FFG.evaluate(found).totals
    weapons = [
        (
            *(row[key] for key in ("quantity", "skill", "damage", "critical", "range")),
            sorted(map(str, row["qualities"])),
        )
        for row in ours["weapons"]
        # An export has to guess at what one of these lacks.
        if None not in (row["skill"], row["damage"], row["range"]) and "guessed" not in row["notes"]
    ]
    keys = ("type", *FIGURES, "strain", "silhouette", "skills", "group_skills", "talents")
    return {key: ours[key] for key in keys} | {"weapons": sorted(weapons, key=str)}


@pytest.mark.parametrize("slug", ["text", "markdown", "bbcode", "discord", "adversaries"])
def test_our_own_exports_read_back_to_the_same_figures(slug):
    fine = {
        "name": "Fine blade",
        "attack": "Melee",
        "damage": "+2",
        "range": "Engaged",
        "notes": "Superior, Defensive 2",
    }
    fitted = [{"item": item} for item in ("arm-mod-v", "weapon-implant", "cybernetic-eyes", "implant-armor")]
    designs = [
        *(example.document for example in FFG.examples.values()),
        *(random_design("ffg", seed) for seed in range(8)),
        *(found.document for name in EXPECTED for found in droids_in(sample(name))),
        minion_group(3),
        document(chassis="specialist", weapons=[fine], cybernetics=fitted),
    ]
    for design in designs:
        result = FFG.evaluate(design)
        text = find_format(FFG, slug).write(design, result, FFG.book)
        if "Shortened to fit" not in text:
            back = read(text).document
            assert (clean(back.name), sheet(back)) == (clean(design.title), sheet(design))
            assert slug == "adversaries" or FFG.evaluate(back).cost == result.cost


@pytest.mark.parametrize("runs", [150, pytest.param(3000, marks=pytest.mark.exhaustive)])
def test_damaged_text_is_read_or_refused_by_name(runs):
    source, scraps = (
        random.Random(runs),
        [*'()[]{}":,;-+\n09²', "null", "[]", "x" * 150, "9999", "Skills:", " 0 ", "\\u0000"],
    )
    example = next(iter(FFG.examples.values()))
    texts = [*map(sample, EXPECTED), find_format(FFG, "text").write(example.document, example.result, FFG.book)]
    for _ in range(runs):
        text = source.choice(texts)
        for _ in range(source.randint(1, 6)):
            at = source.randrange(len(text))
            text = text[:at] + source.choice(scraps) + text[at + source.choice([0, 0, 1, 5]) :]
        droids = []
        with suppress(MalformedError):
            droids = [each for each in FFG.reader.read(text, FFG.book) if not isinstance(each, MissingError)]
        for found in droids:
            assert FFG.evaluate(FFG.parse(found.document)).totals["status"] == "online"
