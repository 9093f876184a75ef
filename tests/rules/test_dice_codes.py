"""Typed dice mean the same on a sheet and at the table, in every game that rolls them."""

import random

import pytest

from rules.dice.codes import read_dice
from rules.registry import SYSTEMS, evaluate, parse
from tests.support.table import Table


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("3d6", "3d6", ""),
        ("3d6+1d4", "3d6+1d4", ""),
        (" 2 D 6 + d4 + 1 ", "2d6+1d4+1", ""),
        ("d8 − 1 fire", "1d8-1", "fire"),
        ("2+1d6+2d6–3, ion", "3d6-1", "ion"),
        ("3d6 plus 1d4 energy", "3d6+1d4", "energy"),
        ("4d6, 2-square burst", "4d6", "2-square burst"),
        ("3d6 (+2 against droids)", "3d6", "(+2 against droids)"),
        ("2d6 xenon", "2d6", "xenon"),
        ("2d6 armor-piercing", "2d6", "armor-piercing"),
        ("3d6+2 damage", "3d6+2", "damage"),
        ("1+2", "3", ""),
        ("3d6, stun 2d6", "3d6", "stun 2d6"),
    ],
)
def test_the_whole_sum_is_read(text, code, words):
    found, rest = read_dice(text)
    assert (str(found), rest) == (code, words)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "lots",
        "999d6",
        "60d6+60d4",
        "1d0",
        "0d6",
        "2d6x2",
        "2d6 × 10",
        "2d6+Str",
        "3d6-1d4",
        "3d6+",
        "3d6 fire + 1d4 ion",
        "3d6 ion +2",
        "2d6/2d6",
        "2d6 1d4",
        "2d6 3",
        "3d6, 1d4",
        "3d6 and 1d4 fire",
        "3d6 fire, +1d4",
        "3d6 fire 1d4 ion",
        "1d6+1.5",
        "1d6+1,000",
        "2 squares",
        "+2",
        "3d6d6",
        "1d6+99999999",
    ],
)
def test_a_sum_that_cannot_be_rolled_whole_is_not_read(text):
    assert read_dice(text) is None


def weapon_in(game, damage):
    if game == "d20":
        return {"weapons": [{"name": "Gun", "attack": "+0", "damage": damage}]}
    gun = {"name": "Gun", "group": "pistols", "size": "small", "ranged": True, "damage": damage}
    return {"weapons": [gun], "saga": {"feats": [{"feat": "weapon-proficiency", "choice": "pistols"}]}}


@pytest.mark.parametrize("game", ["d20", "drone"])
def test_play_rolls_every_die_that_was_typed(game):
    source = random.Random(6)
    for _ in range(25):
        kinds = {sides: source.randint(1, 4) for sides in source.sample([4, 6, 8, 10, 12], source.randint(1, 3))}
        plus = source.randint(-1, 5)
        typed = source.choice(["+", " + "]).join(f"{count}d{sides}" for sides, count in kinds.items())
        document = parse({"system": game, "design": weapon_in(game, f"{typed}{plus:+} fire")})
        result = evaluate(document)
        assert result.totals["attacks"][0].get("damage_type", "fire") == "fire"
        unit, highest = SYSTEMS[game].playable(document.as_json(), result.as_json()), []
        for sides, count in kinds.items():
            highest += [sides] * count
        damage = Table(unit, source).do("attack", what="gun", faces=[10, *highest]).rolls[-1]
        assert ([die.name for die in damage.dice], damage.total) == (
            [f"d{sides}" for sides in highest],
            str(sum(highest) + plus),
        )


def test_rapid_shot_adds_one_of_the_weapons_own_dice():
    design = weapon_in("drone", "3d6+1d4")
    design["saga"]["feats"].append({"feat": "rapid-shot"})
    attacks = evaluate(parse({"system": "drone", "design": design})).totals["attacks"]
    assert [(each["damage"], each["damage_type"]) for each in attacks] == [("3d6+1d4", ""), ("4d6+1d4", "")]
