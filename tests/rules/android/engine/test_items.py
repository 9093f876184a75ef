from functools import partial

import pytest

from rules.registry import SYSTEMS, evaluate
from rules.schema.edits import edited
from rules.schema.validation import MalformedError
from tests.support.designs import bill, document_of, fields_at_fault, figure, problems, result_of

android = partial(result_of, "android")

# Price, weight, and the sheet's range, accuracy, damage and shots.
WEAPONS = {
    "4-2mm-machine-gun": (6000, 80, "8", "+2", "+1", "6"),
    "lightweight-20mm-grenade-launcher": (6000, 60, "12", "+0", "+2 HE", "4"),
    "lightweight-combat-laser": (10000, 70, "12", "+2", "+1", "1 a turn"),
    "40mm-rag-tube": (5000, 50, "12", "+0", "+8 HE", "1"),
    "minigun": (12000, 100, "?", "?", "?", "?"),
    "50mm-missile-tube": (4000, 30, "?", "?", "?", "?"),
    "6mm-machine-gun": (5000, 175, "16", "+2", "+1", "12"),
    "15mm-autocannon": (9000, 250, "18", "+1", "+3", "8"),
    "20mm-grenade-launcher": (5000, 150, "?", "+0", "?", "10"),
    "combat-laser": (10000, 100, "20", "+2", "+3", "1 a turn"),
    "chain-gun": (22000, 300, "16", "+3", "+5", "6"),
    "40mm-grenade-launcher": (15000, 250, "18", "+0", "+8 HE", "8"),
    "heavy-laser": (18000, 200, "30", "+2", "+6", "1 a turn"),
    "missile-pod": (25000, 300, "24", "+2", "+8 HE", "6"),
    "spikes": (4000, 100, "–", "–", "–", "12"),
    "pattern-mines": (5000, 150, "–", "–", "+3", "6"),
    "smoke": (2000, 50, "–", "–", "–", "20"),
    "oil": (3000, 75, "–", "–", "–", "12"),
    "lightweight-spikes": (1000, 60, "–", "–", "–", "6"),
    "lightweight-pattern-mines": (4000, 100, "–", "–", "+3", "4"),
    "lightweight-smoke": (1500, 50, "–", "–", "–", "12"),
    "lightweight-oil": (2000, 50, "–", "–", "–", "6"),
}
PISTOL = {"slug": "x-pistol", "name": "Pistol", "cost": 300, "kg": 1.5, "weapon": True, "range": 4, "damage": 0}
RADIO = {"slug": "x-radio", "name": "Radio", "cost": 500, "kg": 5, "provides": "communicator"}
HOMEBREW = {"homebrew": {"equipment": [PISTOL, RADIO]}}


def weapon_rows(result):
    return next(block.figures for block in result.stat_block if block.title == "Weapons")


def cells(result):
    return [cell.text for cell in weapon_rows(result)[0].cells]


def mended(document):
    (problem,) = evaluate(document).problems
    return evaluate(edited(document, problem.fix.edits))


def test_the_table_holds_these_weapons_with_the_lightweight_ones_first():
    weapons = SYSTEMS["android"].book.weapons
    assert set(weapons) == set(WEAPONS)
    assert [row.weight_class == "Lightweight" for row in weapons.values()] == [True] * 10 + [False] * 12


@pytest.mark.parametrize("slug", WEAPONS)
def test_a_picked_weapon_sets_price_weight_mount_and_attack(slug):
    price, weight, *figures = WEAPONS[slug]
    result = android(items=[{"item": slug, "facing": "rear"}])
    assert [result.totals[name] for name in ("cost", "weight", "mounts_used")] == [35000 + price, 200 + weight, 1]
    assert cells(result) == figures
    assert weapon_rows(result)[0].label.endswith(" (rear)")
    assert problems(result) == ([("note", "items.0")] if "?" in figures else [])


def test_totals_give_each_weapons_figures_as_numbers():
    result = android(items=[{"item": "40mm-rag-tube", "location": "shoulder"}, {"name": "Lamp"}])
    assert result.totals["weapons"] == [
        {
            "name": "40mm RAG tube",
            "item": "40mm-rag-tube",
            "location": "shoulder",
            "facing": "front",
            "range": 12,
            "accuracy": 0,
            "damage": 8,
            "high_explosive": True,
            "shots": 1,
            "one_a_turn": False,
            "passive": False,
            "origin": "unconfirmed",
        }
    ]
    assert [(track.label, track.boxes) for track in result.tracks] == [("Damage", 16), ("Shots: 40mm RAG tube", 1)]


def test_illegible_figures_are_typed_and_marked_so():
    half = android(items=[{"item": "20mm-grenade-launcher", "range": 14}])
    assert half.problems[0].message.startswith("The damage of 20mm grenade launcher could not be read")
    whole = android(
        items=[{"item": "20mm-grenade-launcher", "range": 14, "damage": 2, "damage_type": "high-explosive"}]
    )
    assert (cells(whole), whole.problems) == (["14", "+0", "+2 HE", "10"], ())
    assert weapon_rows(whole)[0].origin == "typed"


def test_only_figures_that_rest_on_one_source_are_unconfirmed():
    result = android(items=[{"item": slug} for slug in ("4-2mm-machine-gun", "chain-gun", "minigun")])
    assert [line.origin for line in result.ledger[1:]] == ["rules", "rules", "unconfirmed"]
    assert [each.origin for each in weapon_rows(result)[:2]] == ["rules", "unconfirmed"]


def test_a_nickname_or_a_typed_price_hides_nothing():
    result = android(items=[{"item": "chain-gun", "name": "Lamp", "cost": 1, "weight": 1, "weapon": False}])
    assert bill(result)[1] == ("Lamp (Chain gun)", "From the weapon table", 22000)
    assert (result.totals["weight"], result.totals["mounts_used"]) == (500, 1)


@pytest.mark.parametrize(("row", "field"), [({"cost": 5}, "name"), ({"item": "death-ray"}, "item")])
def test_a_row_needs_a_name_or_a_known_item(row, field):
    with pytest.raises(MalformedError) as refusal:
        document_of("android", items=[row])
    assert list(refusal.value.faults) == [f"design.items.0.{field}"]


def test_house_prices_reach_listed_and_homebrew_items():
    rules = HOMEBREW | {"prices": {"chain-gun": 100, "x-pistol": 7}}
    document = document_of("android", rules, items=[{"item": "chain-gun"}, {"item": "x-pistol"}])
    result, system = evaluate(document), SYSTEMS["android"]
    assert [(line.amount, line.origin) for line in result.ledger[1:]] == [(100, "house"), (7, "house")]
    assert system.cost(document, system.book) == 35107


def test_homebrew_gives_a_hand_weapon_and_a_link():
    items = [{"item": "x-pistol", "location": "carried"}, {"item": "x-radio"}]
    result = android(HOMEBREW, items=items, uses_human_equipment=True, communicator=True)
    assert [result.totals[name] for name in ("cost", "weight", "mounts_used")] == [35800, 206.5, 0]
    assert (cells(result), result.problems) == (["4", "?", "+0", "?"], ())
    assert not android(HOMEBREW, items=items).legal


@pytest.mark.parametrize("provides", ["independent-brain", "communicator", "remote-link"])
def test_a_tick_and_its_item_ask_for_each_other(provides):
    flag, item = provides.replace("-", "_"), {"name": "Box", "cost": 900, "provides": provides}
    assert android(items=[item], **{flag: True}).problems == ()
    ticked, paid = document_of("android", **{flag: True}), document_of("android", items=[item])
    assert problems(evaluate(ticked)) == [("note", flag)]
    assert (problems(evaluate(paid)), evaluate(paid).cost) == ([("note", "items.0")], 35900)
    assert mended(ticked).problems == mended(paid).problems == ()


@pytest.mark.parametrize("name", ["Chain link fence", "Remote link"])
def test_a_name_provides_nothing(name):
    assert problems(android(remote_link=True, items=[{"name": name}])) == [("note", "remote_link")]


def test_the_fix_takes_an_item_of_that_very_name_rather_than_add_another():
    result = mended(document_of("android", remote_link=True, items=[{"name": "remote link", "cost": 900}]))
    assert (len(result.ledger), result.problems) == (2, ())


def test_an_arm_has_one_mount_and_the_legs_none():
    places = ["right-arm", "left-arm", "right-arm", "legs", "shoulder", "shoulder"]
    result = android(items=[{"name": "Gun", "weapon": True, "location": place} for place in places])
    assert problems(result) == [("note", "items.2"), ("note", "items.3")]


def test_the_shared_weapon_rows_add_to_the_bill_and_the_load():
    typed = {"name": "Club", "damage": "+1", "cost": 10, "kg": 2, "quantity": 3}
    result = android(weapons=[typed, {"item": "combat-laser", "quantity": 2}])
    assert [result.totals[name] for name in ("cost", "weight", "mounts_used")] == [55030, 406, 2]
    assert figure(result, "Club × 3").value == "damage +1"
    assert cells(result) == ["20", "+2", "+3", "1 a turn"]


def test_a_campaign_bans_one_weapon_all_weapons_or_typed_ones():
    items = [{"item": "chain-gun", "weapon": False}, {"name": "Gun", "weapon": True}, {"name": "Lamp"}]
    document = document_of("android", items=items, weapons=[{"item": "chain-gun"}])
    assert sorted(fields_at_fault(document, bans=["weapons:chain-gun"])) == ["items.0.item", "weapons.0.item"]
    assert fields_at_fault(document, bans=["option:weapon"]) == ["items.0.weapon", "items.1.weapon"]
    assert fields_at_fault(document, limits={"listed_weapons": True}) == ["items.1"]
    assert fields_at_fault(document, limits={"weight": 799}) == ["items"]
