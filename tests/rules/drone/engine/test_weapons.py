import pytest

from rules.registry import SYSTEMS
from tests.support.designs import bill, figure, result_of
from tests.support.saga import attacks, droid, faults, totals

# Price, kg, dice, group, size and point-blank range. Melee weapons have none.
WEAPONS = """knife 25 1 1d4 simple tiny 0, stun-baton 15 0.5 1d6 simple small 0,
    electroshock-probe 50 0.2 1d8 simple small 0, vibrodagger 200 1 2d4 advanced-melee tiny 0,
    vibroblade 250 1.8 2d6 advanced-melee small 0, vibro-ax 500 6 2d10 advanced-melee large 0,
    electrostaff 3000 2 2d6 advanced-melee large 0, hold-out-blaster-pistol 300 0.5 3d4 pistols tiny 20,
    sporting-blaster-pistol 300 1 3d4 pistols small 20, blaster-pistol 500 1 3d6 pistols small 20,
    heavy-blaster-pistol 750 1.3 3d8 pistols medium 20, ion-pistol 250 1 3d6 pistols small 20,
    sporting-blaster-rifle 800 4 3d6 rifles medium 30, blaster-carbine 900 2.2 3d8 rifles medium 30,
    blaster-rifle 1000 4.5 3d8 rifles medium 30, heavy-blaster-rifle 2000 6 3d10 rifles large 30,
    light-repeating-blaster 1200 6 3d8 rifles large 30, ion-rifle 800 3.1 3d8 rifles medium 30,
    heavy-repeating-blaster 4000 12 3d10 heavy large 50, e-web-repeating-blaster 8000 38 3d12 heavy huge 50,
    blaster-cannon 3000 18 3d12 heavy large 50, missile-launcher 1500 10 6d6 heavy large 50,
    frag-grenade 200 0.5 4d6 simple tiny 6, ion-grenade 250 0.5 4d6 simple tiny 6,
    stun-grenade 250 0.5 4d6 simple tiny 6, thermal-detonator 2000 1 8d6 simple tiny 6"""
ROWS = [row.split() for row in WEAPONS.split(",")]
SIZES = ["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
SWORD = {"name": "Sword", "group": "simple", "size": "medium", "damage": "1d8"}
SIMPLE = ["weapon-proficiency:simple"]


def test_every_weapon_is_tested():
    assert [row[0] for row in ROWS] == list(SYSTEMS["drone"].book.weapons)


@pytest.mark.parametrize(("slug", "cost", "kg", "dice", "group", "size", "reach"), ROWS)
def test_picking_a_weapon_sets_its_price_weight_and_attack(slug, cost, kg, dice, group, size, reach):
    weapons = [{"item": slug, "quantity": 2}]
    plain = result_of("drone", size="huge", locomotion=[], weapons=weapons)
    assert (plain.cost, plain.totals["list_cost"], plain.totals["weight_kg"]) == (2 * int(cost),) * 2 + (2 * float(kg),)
    ours = totals({"soldier": 2}, [f"weapon-proficiency:{group}"], abilities={"str": 16, "dex": 12}, weapons=weapons)
    attack, bonus = ours["attacks"][0], -2 if "repeating" in slug else 3
    if reach == "0":
        assert (attack["bonus"], attack["damage"], attack["ranges"]) == (5, f"{dice}+{7 if size == 'large' else 4}", [])
    else:
        assert (attack["bonus"], attack["damage"], attack["ranges"][0]["squares"]) == (bonus, f"{dice}+1", int(reach))


@pytest.mark.parametrize(
    ("limb", "row"),
    [
        ("claw", "- 1 1d2 1d3 1d4 1d6 1d8 2d6 2d8"),
        *[(limb, "- - 1 1d2 1d3 1d4 1d6 1d8 2d6") for limb in ("hand", "tool", "stabilized-tool")],
        ("instrument", "- - - 1 1d2 1d3 1d4 1d6 1d8"),
        ("probe", "- - - - 1 1d2 1d3 1d4 1d6"),
    ],
)
def test_unarmed_damage_at_each_size(limb, row):
    lines = [attacks(parts=[limb], size=size) for size in SIZES]
    dice = [line[0][1].replace("-", "+").partition("+")[0] if line else "-" for line in lines]
    assert dice == row.split()


def test_the_best_appendage_strikes_and_a_hit_does_at_least_1():
    assert attacks(parts=["probe", "claw", "hand"]) == [(0, "1d4")]
    assert [attacks(parts=["probe"], abilities={"str": score}) for score in (4, 14)] == [[(-3, "1")], [(2, "3")]]


@pytest.mark.parametrize(
    ("size", "two_handed", "strength", "damage"),
    [
        ("medium", False, 14, "1d8+2"),
        ("medium", True, 14, "1d8+4"),
        ("small", True, 14, "1d8+2"),
        ("large", False, 14, "1d8+4"),
        ("large", True, 6, "1d8-2"),
    ],
)
def test_two_hands_double_a_strength_bonus(size, two_handed, strength, damage):
    weapon = SWORD | {"size": size, "two_handed": two_handed}
    assert attacks(abilities={"str": strength}, weapons=[weapon])[0][1] == damage


@pytest.mark.parametrize(
    ("typed", "damage"),
    [("1d8", "1d8+2"), (" 2 D 6 + 1 ", "2d6+3"), ("d10−4, fire", "1d10-2"), ("3d6-2", "3d6"), ("5", "7")],
)
def test_typed_dice_are_read_as_people_write_them(typed, damage):
    assert attacks(feats=SIMPLE, abilities={"str": 14}, weapons=[SWORD | {"damage": typed}]) == [(2, damage)]


@pytest.mark.parametrize("lacking", [{"group": None}, {"size": None}, {"damage": "lots"}])
def test_a_typed_weapon_that_says_too_little_stays_text(lacking):
    weapon = SWORD | {"attack": "+9"} | lacking
    result = droid(weapons=[weapon])
    assert [(each["bonus"], each["damage"]) for each in result.totals["attacks"]] == [(None, weapon["damage"])]
    assert figure(result, "Sword").value == f"+9; damage {weapon['damage']}"


def test_a_rows_own_bonuses_count_and_are_marked_as_typed():
    result = droid(feats=SIMPLE, weapons=[{"item": "knife", "attack_bonus": 2, "damage_bonus": -1}])
    assert (figure(result, "Knife").value, figure(result, "Knife").origin) == (
        "+2 (1d4−1 slashing or piercing)",
        "typed",
    )


@pytest.mark.parametrize(
    ("parts", "usable"), [([], False), (["remote-receiver"], False), (["heuristic-processor"], True)]
)
def test_only_a_heuristic_processor_uses_a_weapon_without_proficiency(parts, usable):
    result = droid(parts=parts, weapons=[{"item": "knife"}])
    assert [(each["bonus"], each["usable"]) for each in result.totals["attacks"]] == [(-5, usable)]
    assert faults(result) == ([] if usable else [("warning", "unusable:Knife")])


def test_a_drone_without_a_character_still_shows_the_weapons_figures():
    result = result_of("drone", weapons=[{"item": "blaster-rifle"}])
    assert figure(result, "Blaster rifle").value == (
        "3d8 energy, autofire, stun; range 30 squares, 60 at −2, 150 at −5, 300 at −10"
    )


def test_house_prices_and_homebrew_weapons():
    bow = {"slug": "x-bow", "name": "Bow", "cost": 90, "kg": 2, "group": "rifles", "ranged": True, "damage": "2d6"}
    house_rules = {"prices": {"knife": 5}, "homebrew": {"weapons": [bow]}}
    weapons = [{"item": "knife"}, {"item": "x-bow"}]
    result = droid(feats=["weapon-proficiency:rifles"], locomotion=[], weapons=weapons, house_rules=house_rules)
    assert bill(result)[:2] == [("Knife", "1 × 5", 5), ("Bow", "1 × 90", 90)]
    assert [line.origin for line in result.ledger[:2]] == ["house", "house"]
    assert (result.totals["weight_kg"], figure(result, "Bow").value) == (3, "+0 (2d6)")
