"""Each row of each table, against the figures that the rules print."""

from decimal import Decimal

import pytest

from rules.registry import SYSTEMS

# Cost; the ranges of Str, Dex, Con and each mental score; wounds a point of Con; gear; Defense; Hide; unarmed damage.
SIZES = {
    "fine": (100, (2, 8), (14, 20), (2, 8), (2, 10), 1, 5, 8, 16, "1"),
    "diminutive": (150, (4, 12), (12, 18), (4, 12), (4, 14), 1, 10, 4, 12, "1d2"),
    "tiny": (200, (4, 16), (10, 18), (4, 16), (4, 16), 1, 15, 2, 8, "1d3"),
    "small": (350, (6, 18), (8, 18), (6, 18), (4, 18), 1, 25, 1, 4, "1d4"),
    "medium": (500, (6, 18), (6, 18), (6, 18), (4, 18), 1, 35, 0, 0, "1d6"),
    "large": (800, (8, 18), (6, 18), (8, 18), (4, 18), 1, 65, -1, -4, "1d8"),
    "huge": (1500, (10, 20), (6, 16), (10, 20), (4, 20), 2, 150, -2, -8, "2d6"),
    "gargantuan": (3000, (12, 24), (4, 14), (12, 24), (4, 22), 4, 300, -4, -12, "3d6"),
    "colossal": (5000, (14, 30), (2, 12), (14, 30), (4, 24), 8, 600, -8, -16, "4d6"),
}
# A star marks a skill that needs training.
SKILLS = {
    "str": "climb jump swim",
    "dex": "balance escape-artist hide move-silently pilot ride sleight-of-hand* tumble*",
    "int": "appraise astrogate* computer-use craft demolitions* disable-device* forgery knowledge* repair* search",
    "wis": "gamble listen profession* sense-motive spot survival treat-injury",
    "cha": "bluff diplomacy disguise entertain gather-information handle-animal* intimidate",
}
PRESETS = """Comlink 250 0.1; Vocabulator 50 0.5; Improved sensors 200 2.5; Darkvision 150 1.5; Diagnostics 250 4;
Audio recorder 25 0.1; Video recorder 50 0.1; Holo recorder 100 0.1; Holoprojector 1000 0.5; Tool kit 250 1;
Restraining bolt 5 0.1; Locked access 50 0; Translator DC 20 200 1; Translator DC 15 500 2; Translator DC 10 1000 4;
Translator DC 5 2000 8; Shield 5 2500 10; Shield 10 5000 20; Shield 15 7500 30; Shield 20 10000 40;
Plasteel shell 400 2; Quadanium shell 900 3; Durasteel shell 1600 8; Quadanium plating 2500 10;
Durasteel plating 3600 12; Quadanium battle armor 4900 7; Duranium plating 6400 16; Durasteel battle armor 9600 8;
Reinforced shell 8100 9; Duranium battle armor 10000 10; Neutronium plating 12100 20"""


@pytest.fixture
def book():
    return SYSTEMS["d20"].book


@pytest.mark.parametrize("slug", SIZES)
def test_a_size(book, build, slug):
    cost, strength, dexterity, constitution, mental, wounds, gear, defense, hide, damage = SIZES[slug]
    ranges = {"str": strength, "dex": dexterity, "con": constitution, "int": mental, "wis": mental, "cha": mental}
    assert {ability: tuple(bounds) for ability, bounds in book.sizes[slug].score_ranges.items()} == ranges
    assert book.sizes[slug].hide == hide
    totals = build(size=slug).totals
    found = [totals[key] for key in ("cost", "wounds", "max_gear_kg", "defense", "unarmed_damage")]
    assert found == [200 + cost, 10 * wounds, gear, 10 + defense, damage]


@pytest.mark.parametrize(
    ("kind", "count", "cost", "free_will"),
    [
        *[("professional", *row) for row in [(1, 200, 0), (2, 600, 500), (3, 1200, 1500), (4, 2000, 3000)]],
        *[("professional", *row) for row in [(5, 3000, 5000), (6, 4200, 7500)]],
        *[("hero", *row) for row in [(1, 1000, 0), (2, 3000, 1000), (3, 6000, 3000)]],
    ],
)
def test_levels(build, kind, count, cost, free_will):
    totals = build(**{"professional_levels": 0, f"{kind}_levels": count}).totals
    dc = 10 + count * {"professional": 2, "hero": 4}[kind]
    assert (totals["cost"], totals["free_will_xp"], totals["design_dc"]) == (500 + cost, free_will, dc)


@pytest.mark.parametrize(
    ("choice", "points"),
    [
        ({"speed": 20}, 5),
        ({"speed": 11}, 1),
        ({"movement": "stationary"}, -15),
        ({"movement": "wheeled"}, -4),
        ({"movement": "tracked"}, -2),
        *[({"abilities": {ability: 13}}, 4) for ability in ("str", "dex", "con", "int", "wis", "cha")],
        ({"abilities": {"str": 9}}, -4),
        ({"heuristic_processor": True}, 10),
        ({"remote_processor": True}, 0),
        ({"easy_maintenance": 2}, 20),
        ({"extra_capacity": 3}, 6),
        *[({"unspent_skill_points": given}, points) for given, points in [(3, 0), (4, 1), (11, 1), (12, 2), (20, 3)]],
        ({"claws": 2}, 4),
        ({"hands": 3}, 12),
        ({"custom_programming": [{"name": "Shy", "points": -7}]}, -7),
    ],
)
def test_a_characteristic(build, choice, points):
    totals = build(**choice).totals
    assert (totals["points"], totals["cost"]) == (points, 700 + 100 * max(points, 0))


def test_programming(book):
    assert {slug: row.points for slug, row in book.programs.items()} == {
        "protect-organics": -2,
        "self-preservation": 1,
        "no-hassle": -1,
        "obey-master": -2,
        "truthful": -1,
        "no-attacks": -3,
        "aid-organics": -2,
        "needs-orders": -3,
    }


@pytest.mark.parametrize(
    ("row", "cost", "kg"),
    [
        *[({"item": f"{sense}-sensors"}, 100, 1) for sense in ("olfactory", "tactile", "taste")],
        ({"item": "tactile-sensors", "improved": True}, 300, 3),
        ({"item": "pheromone-projectors"}, 200, 2),
        ({"item": "fusion-generator"}, 5000, 40),
        ({"item": "backup-box", "xp": 201}, 75, 0),
        ({"item": "backup-box", "xp": 300, "carried": True}, 75, 3),
        ({"item": "hard-wired-memory", "xp": 250}, 75, 0.3),
        ({"item": "physical-augmentation", "ability": "str"}, 35_000, 8.75),
        ({"item": "removed-locomotion"}, 100, 0),
        *[
            ({"item": "restored-locomotion", "movement": movement, "speed": 4}, price + 300, 0)
            for movement, price in [("tracked", 1100), ("wheeled", 1300), ("walking", 1500)]
        ],
        ({"item": "repulsorlift"}, 4000, 0),
        ({"item": "flight-engine"}, 8000, 8.75),
    ],
)
def test_equipment_on_a_medium_droid(build, row, cost, kg):
    totals = build(equipment=[row]).totals
    assert (totals["cost"], totals["gear_kg"]) == (700 + cost, kg)


@pytest.mark.parametrize(
    ("youngest", "oldest", "modifier"),
    [(0, 5, -2), (6, 10, -1), (11, 200, 0), (201, 400, -1), (401, 600, -3), (601, 1000, -6), (1001, 100_000, -10)],
)
def test_an_age_band(build, youngest, oldest, modifier):
    assert build(age=youngest).totals["repair_modifier"] == modifier
    assert build(age=oldest, easy_maintenance=1).totals["repair_modifier"] == modifier + 5


@pytest.mark.parametrize(("share", "earned"), [("full", 1003), ("half", 501), ("quarter", 250)])
def test_a_share(build, share, earned):
    assert build(service_log=[{"event": "adventure", "xp": 1003, "share": share}]).totals["earned_xp"] == earned


def test_skills(book):
    printed = {(name.rstrip("*"), ability, "*" in name) for ability, names in SKILLS.items() for name in names.split()}
    assert {(slug, row.ability, row.needs_training) for slug, row in book.skills.items()} == printed
    instinctive = {slug for slug, row in book.skills.items() if row.instinctive}
    assert instinctive == {"balance", "climb", "jump", "listen", "search", "spot"}


def test_presets(book):
    rows = (row.strip().rsplit(" ", 2) for row in PRESETS.split(";"))
    printed = {name: (int(cost), Decimal(kg)) for name, cost, kg in rows}
    assert {row.name: (row.cost, row.kg) for row in book.presets.values()} == printed
