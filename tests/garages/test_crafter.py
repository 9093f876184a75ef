"""An FFG garage as the crafter, through the builder. Figures are worked by hand from the rules' tables."""

import pytest

from droidforge.garages import payments, purse
from droidforge.garages.models import Garage
from rules.ffg.crafting.attempts import checks_of
from tests.support.droids import save
from tests.support.ffg import FFG, rolled
from tests.support.forms import Markup, Tab, text_of
from tests.support.garages import amounts, built, new_garage, newest, planned, revised

pytestmark = pytest.mark.django_db
RIFLE = {"name": "Rifle", "cost": 400}


@pytest.fixture
def garage(client):
    return new_garage(client, "ffg", funds=20_000)


def builder(client, garage, **design):
    return designed(Tab(client, f"/build/ffg/?garage={garage.id}"), **design)


def designed(tab, **design):
    return tab.load(tab.data | {"design": tab.data["design"] | design}) if design else tab


def throw(tab, attempt, *bought, **symbols):
    commands = [f"enter {attempt} {symbol}" for symbol, count in symbols.items() for _ in range(count)]
    for command in [*commands, *(f"buy {attempt} {option}" for option in bought)]:
        tab.send({"command": command})
    return tab


def improve(client, garage, figures):
    assert client.post(f"/g/{garage.id}/crafter/", figures).status_code == 302


def pools(droid_id):
    return [check.pool.words for check in checks_of(newest(droid_id).document, FFG.book)]


def crafter(garage):
    return dict(FFG.crafting.describe(Garage.objects.get(id=garage.id).crafter))


def money_and_hours(garage):
    return purse.totals(garage)[:2]


def test_three_droids_by_a_crafter_who_improves_between_them(client, garage):
    # Monotask: 600 cr, Average, 24 h. Labor directives: Easy, 8 h.
    tab = builder(client, garage, directive="labor", skills=["athletics"], weapons=[RIFLE])
    throw(tab, "construction 0", "lessons-learned", failure=1, advantage=2)
    throw(tab, "construction 1", "chassis-schematic", "practice-makes-perfect", success=3, advantage=1, triumph=1)
    first = throw(tab, "programming 0", success=1).pay()
    assert pools(first) == [f"2 Proficiency, 1 Ability, {dice} Difficulty" for dice in (2, 1, 1)]
    # Four net successes save 6 h.
    assert money_and_hours(garage) == (20_000 - 600 - 600 - 400, 24 + 18 + 8)
    assert crafter(garage)["Chassis Schematics"] == "Monotask 1"

    # Deft Maker halves the materials. The schematic eases the check, and the practice adds a Boost.
    improve(client, garage, {"mechanics": "3", "talents.deft-maker": "1"})
    second = throw(builder(client, garage), "construction 0", "lessons-learned", success=2, advantage=2).pay()
    assert pools(second) == ["3 Proficiency, 1 Boost, 1 Difficulty"]
    assert money_and_hours(garage) == (18_400 - 300, 50 + 22)
    assert crafter(garage)["Carried over"] == "Lessons Learned 1"

    # Labor chassis: 3,500 cr, Average, 48 h, eased by the lesson. Repair directives: Hard, 24 h. Inventor adds a Boost.
    improve(client, garage, {"intellect": "4", "computers": "4", "talents.inventor": "1"})
    tab = throw(builder(client, garage, chassis="labor", directive="repair"), "construction 0", success=1)
    third = throw(throw(tab, "programming 0", failure=1), "programming 1", "program-pattern", triumph=2).pay()
    assert pools(third) == ["3 Proficiency, 1 Ability, 1 Boost, 1 Difficulty"] + 2 * [
        "4 Proficiency, 1 Boost, 3 Difficulty"
    ]
    assert money_and_hours(garage) == (18_100 - 1_750, 72 + 48 + 24 + 22)
    assert crafter(garage) == {
        "Intellect": "4",
        "Mechanics": "3",
        "Computers": "4",
        "Talents": "Deft Maker 1, Inventor 1",
        "Chassis Schematics": "Monotask 1",
        "Program Patterns": "Repair 1",
    }
    assert FFG.parse(Tab(client, f"/d/{first}/edit/").data) == newest(first).document
    assert [newest(each).result.cost for each in (first, second, third)] == [1_600, 300, 1_750]
    assert [payments.unpaid(newest(each)) for each in (first, second, third)] == [None] * 3


def test_a_roll_uses_the_crafter_of_that_day_and_pays_once_though_its_reply_is_lost(client, garage):
    droid_id = builder(client, garage).save()
    tab = Tab(client, f"/d/{droid_id}/edit/")
    improve(client, garage, {"mechanics": "5", "talents.deft-maker": "1"})
    for _ in range(2):
        client.post(tab.form["data-roll"], tab.carried | {"roll": "construction 0"}, headers={"HX-Request": "true"})
    assert pools(droid_id)[0] == "3 Proficiency, 2 Ability, 2 Difficulty"
    assert amounts(garage) == [("funds", 20_000), ("materials", -300)]


def test_of_two_tabs_that_show_one_lesson_the_first_saved_gets_it(client, garage):
    improve(client, garage, {"lessons": "1"})
    tabs = [builder(client, garage, construction=[rolled(success=1)]) for _ in range(2)]
    saved = [tab.save() for tab in tabs]
    assert [pools(each)[0] for each in saved] == [f"2 Proficiency, 1 Ability, {dice} Difficulty" for dice in (1, 2)]
    assert "Carried over" not in crafter(garage)


def test_a_plan_that_was_paid_for_covers_its_first_attempt_only(client, garage):
    droid_id = builder(client, garage).pay()
    attempts = [rolled(failure=1), rolled(success=1)]
    assert designed(Tab(client, f"/d/{droid_id}/edit/"), construction=attempts).save() == droid_id
    assert money_and_hours(garage) == (20_000 - 1_200, 48)
    assert payments.unpaid(newest(droid_id)) is None


def test_an_attempt_whose_entry_is_taken_back_is_unpaid_again(client, garage):
    droid_id = builder(client, garage, construction=[rolled(failure=1), rolled(success=1)], weapons=[RIFLE]).save()
    assert "1,600 cr In the workshop" in text_of(client.get(f"/g/{garage.id}/"))
    assert payments.unpaid(newest(droid_id)).cost == 400
    payments.take_back(garage, garage.entries.filter(kind="materials").earliest("pk"))
    assert payments.unpaid(newest(droid_id)).cost == 1_000


def test_a_doppelganger_stays_in_the_garage_and_neither_pays_nor_earns(client, garage):
    attempt = rolled("doppelganger", "chassis-schematic", success=1, triumph=3)
    original = builder(client, garage, construction=[attempt]).pay()
    before = money_and_hours(garage), crafter(garage)
    copy = Tab(client, f"/build/ffg/?copy={original}&start=copy").pay()
    assert garage.droids.filter(droid=copy).exists()
    assert (money_and_hours(garage), crafter(garage)) == before


def test_a_duplicate_pays_for_its_chassis_and_earns_nothing(client, garage):
    original = builder(client, garage, construction=[rolled("chassis-schematic", triumph=1)]).pay()
    Tab(client, f"/build/ffg/?copy={original}&garage={garage.id}").pay()
    assert (purse.balance(garage), crafter(garage)["Chassis Schematics"]) == (18_800, "Monotask 1")


def test_a_droid_made_elsewhere_is_paid_for_by_its_build_and_teaches_nothing(client, garage):
    droid_id = planned(client, garage, design={"construction": [rolled("chassis-schematic", triumph=1)]})
    Tab(client, f"/d/{droid_id}/edit/").pay()
    assert amounts(garage) == [("funds", 20_000), ("build", -600)]
    assert "Chassis Schematics" not in crafter(garage)


def test_an_existing_droid_starts_a_garage(client):
    attempt = rolled("chassis-schematic", "lessons-learned", success=1, triumph=2)
    droid_id = save(client, "ffg", design={"crafter": {"mechanics": 4}, "construction": [attempt]})
    assert "Start a garage" in text_of(client.get(f"/d/{droid_id}/"))
    for _ in range(2):
        client.post(f"/d/{droid_id}/start-garage/", {"name": "Vex", "funds": "1,000", "token": "t"})
    garage = Garage.objects.get()
    assert "Start a garage" not in text_of(client.get(f"/d/{droid_id}/"))
    Tab(client, f"/d/{droid_id}/edit/").type({"name": "Sweeper"}).save()
    assert money_and_hours(garage) == (1_000, 20)
    assert payments.unpaid(newest(droid_id)) is None
    lines = "Mechanics 4 Computers 2 Chassis Schematics Monotask 1 Carried over Lessons Learned 1"
    assert lines in text_of(client.get(f"/g/{garage.id}/"))
    assert lines in builder(client, garage).page.text


def test_an_old_crafter_page_keeps_what_was_earned_since_and_a_bad_figure_loses_nothing(client, garage):
    address = f"/g/{garage.id}/crafter/"
    fields = Markup(client.get(address).content.decode()).fields
    builder(client, garage, construction=[rolled("chassis-schematic", triumph=1)]).save()
    refused = client.post(address, fields | {"mechanics": "lots", "computers": "3"})
    assert "Mechanics must be a whole number from 0 to 10, not “lots”." in text_of(refused)
    client.post(address, Markup(refused.content.decode()).fields | {"mechanics": "4"})
    assert crafter(garage) == {"Intellect": "3", "Mechanics": "4", "Computers": "3", "Chassis Schematics": "Monotask 1"}


def test_know_how_of_homebrew_is_named_and_kept_out_of_droids_that_lack_it(client, garage):
    tab = builder(client, garage)
    rules = {"homebrew": {"chassis": [{"slug": "x-crab", "name": "Crab", "cost": 50}]}}
    design = {"chassis": "x-crab", "construction": [rolled("chassis-schematic", triumph=1)]}
    tab.hold(tab.data | {"house_rules": rules, "design": design}).save()
    assert "Chassis Schematics Crab 1" in text_of(client.get(f"/g/{garage.id}/"))
    improve(client, garage, {"mechanics": "3"})
    assert builder(client, garage).state["design"]["crafter"].items() >= {"mechanics": 3, "schematics": {}}.items()


def test_other_games_have_no_crafter(client):
    garage = new_garage(client, "d20")
    assert "Crafter" not in text_of(client.get(f"/g/{garage.id}/"))
    assert client.get(f"/g/{garage.id}/crafter/").status_code == 404
    assert client.get(f"/d/{save(client)}/start-garage/").status_code == 404


@pytest.mark.parametrize(
    ("by", "settlement", "hours"),
    [
        ("crafter", "paid", 6),
        ("itself", "paid", 6),
        ("shop", "paid", 0),
        ("crafter", "gift", 6),
        ("crafter", "correction", 0),
    ],
)
def test_a_fitting_adds_its_hours_once(client, garage, by, settlement, hours):
    first, second = ({"item": item, "by": "crafter"} for item in list(FFG.book.cybernetics)[:2])
    droid = built(client, garage, design={"profile": {}, "cybernetics": [first]})
    assert purse.totals(garage).hours == 6
    refitted = revised(droid, {"system": "ffg", "design": {"profile": {}, "cybernetics": [first, second | {"by": by}]}})
    for _ in range(2):
        payments.settle(garage, refitted, settlement)
    assert purse.totals(garage).hours == 6 + hours
    payments.take_back(garage, garage.entries.get(kind="refit"))
    assert purse.totals(garage).hours == 6
