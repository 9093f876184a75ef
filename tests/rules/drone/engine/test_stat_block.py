from rules.registry import SYSTEMS
from tests.support.saga import droid


def printed(result):
    blocks = (block for block in result.stat_block if not block.aside)
    return {block.title: "; ".join(f"{each.label} {each.value}".strip() for each in block.figures) for block in blocks}


def test_the_stat_block_reads_as_the_books_print_one():
    result = SYSTEMS["drone"].examples["trooper"].result
    assert result.summary == "Medium 4th-degree droid, nonheroic 3"
    assert list(printed(result).items()) == [
        ("Senses", "Init +1; Perception +6"),
        ("Defenses", "Ref 10; Flat-footed 10; Fort 11; Will 10"),
        ("Hit points", "hp 10; Threshold 11; Immune droid traits"),
        ("Movement", "Speed 6 squares (walking)"),
        ("Melee", "Unarmed +3 (1d3+1)"),
        ("Ranged", "Blaster carbine +2 (3d8 energy, autofire, stun); Blaster carbine with Autofire −3 (3d8 energy)"),
        ("Base attack", "Base Atk +2; Grp +3"),
        ("Ranges", "Rifles (30 squares, 60 at −2, 150 at −5, 300 at −10)"),
        ("Abilities", "Str 13; Dex 11; Con —; Int 8; Wis 10; Cha 6"),
        ("Feats", "Point-Blank Shot; Toughness; Weapon Proficiency (pistols, rifles, simple)"),
        ("Skills", "Perception +6"),
        ("Untrained", "Acrobatics +1; Climb +2; Initiative +1; Jump +2"),
        ("Systems", "Remote receiver; Synchronized fire circuits; Hand × 2; Comlink; Vocabulator"),
        ("Loads", "Heavy 42.25 kg; Straining 84.5 kg; Limit 169 kg; Fittings weigh 14.8 kg"),
        ("Source", "Every figure is from fan transcriptions of Saga Edition"),
    ]


def test_parts_show_as_senses_shields_and_attacks():
    parts = ["darkvision", "improved-sensors", "shield-5", "self-destruct"]
    blocks = printed(droid({"scout": 1}, ["martial-arts"] * 2, parts, locomotion=[]))
    assert blocks["Senses"] == (
        "Init +0; Senses low-light vision, darkvision; Perception +2; Force Points 5; Speaks Binary only"
    )
    assert blocks["Hit points"] == "hp 24; SR 5; Threshold 12; Immune droid traits"
    assert (blocks["Movement"], blocks["Feats"]) == ("Speed stationary", "Martial Arts II")
    assert blocks["Other attacks"] == "Self-destruct +5 (6d6, 2-square burst)"
