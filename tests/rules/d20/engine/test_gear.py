"""The core book's weapons and equipment, against the figures that it prints."""

import pytest

from rules.registry import SYSTEMS, evaluate, parse
from rules.schema.edits import edited
from tests.support.d20 import classed, feats, items, keys

# Price, damage, threat, range, weight, stun DC, modes and group.
WEAPONS = """hold-out-blaster 300 3d4 20 4 0.5 10 - blaster-pistols
sporting-blaster 300 3d4 20 8 1 12 - blaster-pistols
blaster-pistol 500 3d6 20 10 1 15 M blaster-pistols
heavy-blaster 750 3d8 20 8 1.3 18 M blaster-pistols
ion-pistol 250 3d6 20 8 1 15 - blaster-pistols
blaster-carbine 900 3d8 19 20 2.2 15 M blaster-rifles
blaster-rifle 1000 3d8 19 30 4.5 18 M blaster-rifles
sporting-blaster-rifle 800 3d6 19 40 4 15 - blaster-rifles
light-repeating-blaster 2000 3d8 19 40 6 0 MA blaster-rifles
ion-rifle 800 3d8 19 30 3.1 18 - blaster-rifles
heavy-repeating-blaster 4000 4d8 19 30 12 0 MA heavy
blaster-cannon 3000 4d8 19 40 18 0 - heavy
e-web-blaster 8000 6d8 19 80 38 0 MA heavy
slugthrower-pistol 275 2d6 20 10 1 0 M slugthrowers
slugthrower-rifle 300 2d8 20 20 4 0 M slugthrowers
bowcaster 1500 3d10 19 10 8 0 - exotic
frag-grenade 500 4d6+1 20 4 0.5 0 - simple
thermal-detonator 2000 8d6+6 20 4 0.5 0 - simple
knife 25 1d4 20 2 1 0 - simple
club-or-baton 15 1d6 20 2 1.5 0 - simple
stun-baton 500 1d6 20 0 1.8 15 - simple
vibrodagger 200 2d4 20 1 1 0 - vibro
vibroblade 250 2d6 20 0 1.8 0 - vibro
vibro-ax 500 2d10 20 0 2 0 - vibro
force-pike 500 2d8 20 0 1.8 15 - vibro""".splitlines()
MELEE = {"knife", "club-or-baton", "stun-baton", "vibrodagger", "vibroblade", "vibro-ax", "force-pike"}
# Price, and the weight that the droid carries.
PRINTED = """light-armor 1500 8; medium-armor 6000 16; heavy-armor 12000 35; shield-dr-3 5000 10;
shield-dr-6 10000 20; shield-dr-9 15000 30; comlink 250 0.1; diagnostics-package 250 ?;
droid-caller 10 0.2; electroshock-probe 400 1; environmental-compensator 100 ?; fire-extinguisher 50 3;
flamethrower 400 ?; internal-storage 50 0; spring-loaded-mechanism 150 3; locked-access 50 0.5;
magnetic-feet 80 5; audio-recorder 100 2; video-recorder 250 5; holo-recorder 400 5;
remote-processor-5-km 1000 0; remote-processor-50-km 10000 0; remote-processor-500-km 100000 0;
remote-processor-5000-km 1000000 0; remote-receiver 50 1; restraining-bolt 5 0.1; rust-inhibitor 40 0;
secondary-battery 400 4; self-destruct-system 500 5; improved-sensors 200 2.5; infrared-vision 150 1.5;
low-light-vision 200 2; motion-sensors 100 ?; sonic-sensors 100 ?; telescopic-vision 100 1.5;
360-degree-vision 200 1; telescopic-appendage 25 2; tool-mount 10 0.2; translator-dc-30 50 0;
translator-dc-25 150 0.5; translator-dc-20 300 ?; translator-dc-15 500 2; translator-dc-10 750 ?;
translator-dc-5 1000 8; vocabulator 50 0.5; weapon-mount 30 ?; welding-laser 300 1.5"""
EQUIPMENT = PRINTED.split(";")
HINDERED = ["climb", "jump", "swim", "balance", "escape-artist", "hide", "move-silently", "sleight-of-hand", "tumble"]
# For a droid with Dex +5.
EFFECTS = {
    "light-armor": {"damage_reduction": 3, "defense": -1, **dict.fromkeys(HINDERED, -3)},
    "medium-armor": {"damage_reduction": 5, "defense": -3, **dict.fromkeys(HINDERED, -5)},
    "heavy-armor": {"damage_reduction": 7, "defense": -5, **dict.fromkeys(HINDERED, -7)},
    **{f"shield-dr-{dr}": {"shield_dr": dr} for dr in (3, 6, 9)},
    **{f"remote-processor-{km}-km": {"initiative": -2} for km in (5, 50, 500, 5000)},
    "improved-sensors": {"listen": 2, "search": 2, "spot": 2},
    "motion-sensors": {"spot": 2},
    "sonic-sensors": {"listen": 2},
}


@pytest.mark.parametrize("line", WEAPONS, ids=lambda line: line.split()[0])
def test_a_weapon(build, line):
    slug, cost, damage, threat, reach, kg, stun, modes, group = line.split()
    design = classed(thug=1) | {"abilities": {"str": 12, "dex": 16}, "weapons": [{"item": slug, "quantity": 2}]}
    totals = build(**design, chosen_feats=feats(f"group:{group}")).totals
    (attack,) = totals["attacks"]
    assert (totals["cost"], totals["gear_kg"]) == (700 + 1600 + 2 * int(cost), 2 * float(kg))
    assert (attack["bonus"], attack["damage"]) == ((2, f"{damage}+1") if slug in MELEE else (4, damage))
    assert [attack[key] or 0 for key in ("threat", "range_m", "stun_dc")] == [int(threat), int(reach), int(stun)]
    assert (attack["multifire"], attack["autofire"]) == ("M" in modes, "A" in modes)
    assert build(**design).totals["attacks"][0]["bonus"] == attack["bonus"] - 4


@pytest.mark.parametrize("line", EQUIPMENT, ids=lambda line: line.split()[0])
def test_an_item_and_a_second_that_adds_only_its_price_and_weight(build, line):
    slug, cost, kg = line.split()
    design = {"abilities": {"dex": 20}, "skills": dict.fromkeys(SYSTEMS["d20"].book.skills, 1)}

    def figures(result):
        return {key: value for key, value in result.totals.items() if type(value) in (int, float)} | result.totals[
            "skills"
        ]

    before = figures(build(**design))
    for quantity in (1, 2):
        result = build(**design, equipment=[{"item": slug, "quantity": quantity}])
        weight = {} if kg in ("?", "0") else {"gear_kg": quantity * float(kg)}
        changes = {key: now - before[key] for key, now in figures(result).items() if now != before[key]}
        assert changes == {"cost": quantity * int(cost), **weight, **EFFECTS.get(slug, {})}
        assert ("weight:unknown" in keys(result, "note")) == (kg == "?")
        assert [line.origin for line in result.ledger if line.field == "equipment.0"] == ["unconfirmed"]


def test_every_row_is_tested():
    book = SYSTEMS["d20"].book
    assert {line.split()[0] for line in WEAPONS} == set(book.weapons)
    assert {line.split()[0] for line in EQUIPMENT} == set(list(book.equipment)[12:])


def test_the_repulsorlift_and_storage_follow_size(build):
    prices, limits = (500, 1000, 2000, 4000, 4000, 4000, 8000, 16000, 32000), (0, 0, 0, 5, 10, 30, 120, 600, 3600)
    for size, price, limit in zip(SYSTEMS["d20"].book.sizes, prices, limits, strict=True):
        bare, lift = build(size=size).cost, items("repulsorlift")
        assert build(size=size, equipment=lift).cost == bare + price
        assert build({"prices": {"repulsorlift": 7}}, size=size, equipment=lift).cost == bare + 7
        full = [{"item": "internal-storage", "quantity": min(limit - kg, 1000)} for kg in range(0, limit, 1000)]
        assert "storage" not in keys(build(size=size, equipment=full), "error")
        assert "storage" in keys(build(size=size, equipment=full + items("internal-storage")), "error")


@pytest.mark.parametrize(
    ("design", "key"),
    [
        ({"size": "tiny", "equipment": items("shield-dr-3")}, "shield:shield-dr-3"),
        ({"size": "small", "equipment": items("shield-dr-6")}, "shield:shield-dr-6"),
        ({"equipment": items("welding-laser")}, "needs:welding-laser"),
        ({"service_log": [{"event": "purchase", "equipment": {"item": "welding-laser"}}]}, "needs:welding-laser"),
        ({"weapons": items("e-web-blaster")}, "capacity:over"),
    ],
)
def test_an_error_and_its_fix(design, key):
    document = parse({"system": "d20", "design": design})
    result = evaluate(document)
    assert keys(result, "error") == [key]
    assert evaluate(parse(edited(document.as_json(), result.problems[0].fix.edits))).legal


def test_only_the_strongest_armor_counts(build):
    result = build(equipment=items("medium-armor", "light-armor"))
    assert (result.totals["damage_reduction"], keys(result, "note")) == (5, ["several:armor"])


@pytest.mark.parametrize(
    ("strength", "two_handed", "damage"),
    [(10, True, "2d10"), (16, False, "2d10+3"), (16, True, "2d10+4"), (18, True, "2d10+6"), (6, True, "2d10-2")],
)
def test_melee_damage(build, strength, two_handed, damage):
    weapons = [{"item": "vibro-ax", "two_handed": two_handed}]
    assert build(abilities={"str": strength}, weapons=weapons).totals["attacks"][0]["damage"] == damage


def test_extra_attacks(build):
    counts = [len(build(**classed(thug=n)).totals["unarmed_attack"]["full_attack"]) for n in range(1, 23)]
    assert counts == [1] * 5 + [2] * 5 + [3] * 5 + [4] * 7


def test_a_typed_weapon_stands_as_typed_and_is_billed_once(build):
    weapons = [
        {"name": "Needler", "attack": "+6/+1", "damage": "1d4", "cost": 80, "kg": 0.5, "quantity": 2},
        {"name": "Glare", "attack": "Intimidate"},
    ]
    result = build(weapons=weapons)
    assert (result.cost, result.totals["gear_kg"]) == (860, 1)
    assert [(row["name"], row["bonus"]) for row in result.totals["attacks"]] == [("Needler", 6), ("Glare", None)]
    assert [line.label for line in result.ledger if line.section == "Weapons"] == ["Needler × 2"]


def test_equipment_that_attacks(build):
    attacks = build(abilities={"str": 14}, equipment=items("flamethrower", "electroshock-probe")).totals["attacks"]
    found = [(row["name"], row["bonus"], row["damage"]) for row in attacks]
    assert found == [("Electroshock probe", 2, "2d6"), ("Flamethrower", None, "3d6")]


def test_a_weapon_bought_in_play(build):
    totals = build(service_log=[{"event": "purchase", "weapon": {"item": "ion-pistol"}}]).totals
    assert [totals[key] for key in ("cost", "spent_in_play", "gear_kg")] == [700, 250, 1]
    assert totals["attacks"][0]["name"] == "Ion pistol"


def test_house_prices_and_homebrew_come_in_any_quantity(build):
    rules = {
        "prices": {"knife": 1, "comlink": 10},
        "homebrew": {"equipment": [{"slug": "x-rope", "name": "Rope", "cost": 100, "kg": 2}]},
    }
    equipment = [{"item": "comlink", "quantity": 2}, {"item": "x-rope", "quantity": 3}]
    totals = build(rules, equipment=equipment, weapons=items("knife")).totals
    assert (totals["cost"], totals["gear_kg"]) == (700 + 1 + 20 + 300, 7.2)


def test_a_remote_processor_slows_it_once_however_it_is_entered(build):
    both = build(remote_processor=True, equipment=items("remote-processor-5-km"))
    assert (build(remote_processor=True).totals["initiative"], both.totals["initiative"]) == (-2, -2)
