import json
import re

import pytest

from droidforge.builder.views import rolls as rolling
from droidforge.campaigns.saving import CampaignSaveHooks
from droidforge.sheets.models import Droid, Revision
from droidforge.sheets.terms import CampaignTerms
from rules.schema.validation import MalformedError
from rules.terms.checks import Terms
from tests.support.ffg import Loaded, document, lucky, rolled, spends
from tests.support.forms import Tab, text_of

PASS_WITH_FOUR_THREAT = (2, 1, 1, 7, 7)


@pytest.fixture
def tab(client):
    return Tab(client, "/build/ffg/")


@pytest.fixture
def faces(monkeypatch):
    """What the site's dice will show next."""
    source = Loaded()
    monkeypatch.setattr(rolling, "SystemRandom", lambda: source)
    return source.faces


@pytest.fixture
def table(db, monkeypatch):
    """Stands in for a campaign: it gives the terms, and keeps the rolls."""

    class Table:
        rolls, gm_spends, refusal = [], {}, None

    def terms(self, request, system, revision, campaign_id):
        if not (revision or campaign_id):
            return None
        return CampaignTerms("c1", "The Table", system.slug, Terms(), Table.gm_spends)

    def record(self, request, revision, roll_id, record):
        if Table.refusal:
            raise MalformedError(Table.refusal)
        Table.rolls.append((roll_id, revision, record))

    monkeypatch.setattr(CampaignSaveHooks, "find_terms", terms)
    monkeypatch.setattr(CampaignSaveHooks, "record_roll", record)
    monkeypatch.setattr(CampaignSaveHooks, "enter_droid", lambda *args: None)
    return Table


def attempt(tab, step="construction", index=0):
    return tab.state["design"][step][index]


def button(tab, label):
    return next(each for each in tab.page.buttons if each["text"].strip().startswith(label))


def test_each_template_shows_this_crafters_chance(tab):
    assert "Combat +2,650 57.9% to pass" in tab.page.text
    assert "Elimination 37.2% to pass" in tab.page.text
    tab.type({"design.crafter.intellect": "4"})
    assert "Specialist +3,900 59.2% to pass" in tab.page.text


def test_hoping_for_upgrades_shows_the_chance_of_them_all(tab):
    tab.type({"design.chassis": "combat"}).press("Take Reinforced Chassis")
    assert "With one more: 3.9%" in tab.page.text
    tab.press("Take Reinforced Chassis")
    assert "To pass and get them all 3.9%" in tab.page.text
    assert "Wound threshold 4 → 6" in tab.page.text


def test_real_dice_are_tapped_in_and_cancel(tab):
    for symbol in ("success", "success", "failure", "advantage", "advantage", "advantage", "threat"):
        tab.press(f"One more {symbol}")
    assert "Passed with 1 success, 2 advantage" in tab.page.text
    assert attempt(tab)["crafter"]["intellect"] == 3
    assert "Needs 3 advantage or 1 Triumph." in tab.page.text
    assert button(tab, "Take Armor Plating")["aria-disabled"] == "true"
    tab.press("Take Unobtrusive")
    assert "Left to spend 1 advantage" in tab.page.text
    assert "only once is allowed" in tab.page.text


def test_a_repeated_tap_neither_overspends_nor_gives_back_something_else(tab):
    tab.load(document(construction=[rolled("unobtrusive", "narrow-profile", success=1, advantage=3)]).as_json())
    assert "cannot be had" in tab.type({"command": "buy construction 0 reinforced-chassis"}).page.text
    for _ in range(2):
        tab.type({"command": "give-back construction 0 unobtrusive"})
    assert attempt(tab)["spends"] == spends("narrow-profile")


@pytest.mark.parametrize(
    "command",
    [
        "buy",
        "buy construction 9 armor-plating",
        "buy construction 0 eccentric",
        "adjust construction 0 roll more",
        "enter x",
    ],
)
def test_a_command_that_does_not_fit_changes_nothing(tab, command):
    before = tab.state
    assert "no longer fits" in tab.type({"command": command}).page.text
    assert tab.state == before


def test_skill_picks_and_choices_are_typed_as_fields(tab):
    tab.type({"design.directive": "combat"}).type({"design.skills": ["", "brawl", "gunnery", "melee"]})
    tab.press("Take Superior Hardware").type({"design.construction.0.spends.0.choice": "agility"})
    assert (tab.state["design"]["skills"], attempt(tab)["spends"]) == (
        ["brawl", "gunnery", "melee"],
        spends("superior-hardware:agility"),
    )
    assert "Legal" in tab.page.text


def test_changing_a_rolled_template_asks_and_clears_only_that_step(tab):
    tab.load(document(directive="repair", construction=[lucky()], programming=[lucky()]).as_json())
    (healing,) = [each for each in tab.page.buttons if "Treats wounds" in each["text"]]
    assert "clears the programming attempts" in healing["data-confirm"]
    design = tab.type({"command": healing["value"]}).state["design"]
    assert (design["directive"], design["programming"], len(design["construction"])) == ("healing", [], 1)
    assert tab.page.fields[tab.named("design.earlier_work.0.hours")] == ["24"]


def test_another_chassis_is_priced_with_the_credits_already_lost(tab):
    tab.load(document(construction=[rolled()]).as_json())
    assert (tab.cost, "Labor +2,900" in tab.page.text) == (1200, True)
    assert tab.press("Labor +2,900").cost == 600 + 3500
    assert tab.press("Remove Earlier work 1").cost == 3500


def test_a_button_follows_its_attempt_when_one_above_it_goes(tab):
    tab.load(document(construction=[rolled(), rolled(threat=1)]).as_json())
    first, second, _ = [each["value"] for each in tab.page.buttons if each["text"].startswith("One more advantage")]
    tab.press("Remove this attempt").type({"command": first}).type({"command": second})
    assert [(each["roll"]["threat"], each["roll"]["advantage"]) for each in tab.state["design"]["construction"]] == [
        (1, 1)
    ]


def test_a_tap_taken_back_costs_nothing_and_a_corrected_crafter_is_offered(tab):
    assert (tab.press("One more threat").cost, tab.press("One threat fewer").cost) == (1200, 600)
    tab.press("One more success").type({"design.crafter.intellect": "4"}).press("Use the present crafter")
    assert attempt(tab)["crafter"]["intellect"] == 4


def test_a_weapon_or_armor_is_picked_once_for_its_price_and_its_figures(tab):
    assert "Damage +2, crit 2, Engaged, Defensive 1, Pierce 2, Vicious 1 +750" in tab.page.text
    tab.press("Vibrosword").press("Your own gear or armor")
    tab.type({"design.custom_items.0.cost": "1,000", "design.custom_items.0.soak": "2"})
    assert tab.cost == 600 + 750 + 1000
    assert "Melee; pool 1 Ability; Damage 3; Critical 2" in tab.page.text
    assert "2 (Monotask chassis) + 2 (Unnamed)" in tab.page.text


def test_a_trait_is_rolled_from_its_own_button(tab, faces):
    tab.load(document(directive="repair", construction=[lucky()], programming=[lucky("eccentric")]).as_json())
    faces.append(51)
    assert attempt(tab.press("Roll the d100"), "programming")["spends"] == spends("eccentric:Lazy")


def test_a_pool_past_the_limit_is_refused_and_the_rest_is_kept(tab):
    tab.type({"design.crafter.intellect": "29"})
    assert "31 dice" in tab.page.text
    assert tab.state["design"]["crafter"]["intellect"] == 3


def test_a_solo_roll_shows_each_face_and_stores_nothing(db, tab, faces):
    faces += PASS_WITH_FOUR_THREAT
    tab.press("Roll")
    assert re.findall(r'class="face (\w+)"', tab.html) == ["proficiency"] * 2 + ["ability"] + ["difficulty"] * 2
    assert "Passed with 1 success, 4 threat" in tab.page.text
    assert (attempt(tab)["roll_id"], Droid.objects.count()) == (None, 0)
    assert attempt(tab.press("Take Wear and Tear"))["spends"] == spends("wear-and-tear")
    assert "already rolled" in tab.roll("construction 0").page.text


def test_a_game_without_dice_has_nothing_to_roll(db, client):
    other = Tab(client, "/build/d20/")
    assert other.post("/build/d20/roll/", {"roll": "construction 0"}).status_code == 404


def test_a_campaigns_roll_saves_the_droid_and_the_page_carries_on(client, table, faces):
    tab = Tab(client, "/build/ffg/?campaign=c1").type({"design.directive": "combat"})
    faces += PASS_WITH_FOUR_THREAT * 2
    tab.press("Roll").press("Roll")
    assert [(roll_id, revision.number) for roll_id, revision, _ in table.rolls] == [
        (attempt(tab)["roll_id"], 1),
        (attempt(tab, "programming")["roll_id"], 2),
    ]
    assert tab.page.text.count("Awaiting GM") == 2
    assert "Take Wear and Tear" not in tab.html
    assert tab.save() == Droid.objects.get().id


def test_a_roll_that_cannot_be_recorded_is_neither_shown_nor_saved(client, table, faces):
    tab = Tab(client, "/build/ffg/?campaign=c1")
    table.refusal = {"This campaign": "is closed"}
    faces += PASS_WITH_FOUR_THREAT
    assert "This campaign is closed. Nothing was rolled." in tab.press("Roll").page.text
    assert (tab.state["design"]["construction"], Revision.objects.count()) == ([], 0)


def test_a_stale_tab_cannot_roll(client, table, faces):
    droid_id = Tab(client, "/build/ffg/?campaign=c1").save()
    first, second = (Tab(client, f"/d/{droid_id}/edit/") for _ in range(2))
    faces += PASS_WITH_FOUR_THREAT * 2
    first.press("Roll")
    assert "saved elsewhere" in second.press("Roll").page.text
    assert (second.state["design"]["construction"], len(table.rolls)) == ([], 1)


def test_the_gms_spends_are_shown_locked(client, table):
    table.gm_spends["a"] = spends("wear-and-tear")
    design = document(construction=[rolled(success=1, threat=3) | {"roll_id": "a"}])
    tab = Tab(client, "/build/ffg/?campaign=c1").load(design.as_json())
    assert "Wear and Tear Set by the GM" in tab.page.text
    tab.type({"do": json.dumps([["remove", "design.construction.0.spends.0", None]])})
    assert attempt(tab)["spends"] == spends("wear-and-tear")


def test_a_trait_that_the_gms_d100_left_open_can_be_named_and_no_other(client, table):
    table.gm_spends["a"], field = spends("eccentric:GM's choice; Lazy"), "design.programming.0.spends.0.choice"
    programmed = [rolled(success=1, threat=1) | {"roll_id": "a"}]
    design = document(directive="repair", construction=[lucky()], programming=programmed)
    tab = Tab(client, "/build/ffg/?campaign=c1").load(design.as_json())
    assert tab.type({field: "Hums; Lazy"}).page.fields[tab.named(field)] == ["Hums; Lazy"]
    assert attempt(tab, "programming")["spends"] == spends("eccentric:Hums; Lazy")
    assert attempt(tab.type({field: "Hums; Loyal"}), "programming")["spends"] == table.gm_spends["a"]
    table.gm_spends["a"] = spends("eccentric:Lazy")
    assert tab.named(field) not in Tab(client, "/build/ffg/?campaign=c1").load(design.as_json()).page.fields


def follow(client, droid_id, label):
    sheet = client.get(f"/d/{droid_id}/").content.decode()
    return Tab(client, re.search(rf'href="([^"]+)">{label}<', sheet)[1].replace("&amp;", "&"))


def test_what_a_sheet_can_start(db, client, stranger, tab):
    built = [lucky("doppelganger", "chassis-schematic")]
    droid_id = tab.load(
        document(name="Twin", directive="repair", construction=built, programming=[lucky()]).as_json()
    ).save()

    copy = follow(client, droid_id, "Doppelganger copy")
    assert (copy.cost, copy.state["name"]) == (0, "Twin (copy)")
    assert [each for each in copy.page.buttons if "construction" in each.get("value", "")] == []
    assert "Advanced Combat" not in copy.html.partition('id="region-chassis"')[2].partition('id="region-materials"')[0]
    free_copy = f"/build/ffg/?copy={droid_id}&start=copy"
    assert "Doppelganger copy" not in text_of(stranger.get(f"/d/{droid_id}/"))
    assert Tab(stranger, free_copy).cost == 600
    assert copy.save() != droid_id
    assert "Doppelganger copy" not in text_of(client.get(f"/d/{droid_id}/"))
    assert (Tab(client, free_copy).cost, "no Doppelganger left" in Tab(client, free_copy).page.text) == (600, True)
    assert follow(client, droid_id, "Build another").state["design"]["crafter"]["schematics"] == {"monotask": 1}
    assert "Reprogram" not in text_of(stranger.get(f"/d/{droid_id}/"))
    assert client.get(f"/build/ffg/?copy={droid_id}&start=nonsense").status_code == 404

    again = follow(client, droid_id, "Reprogram")
    assert Droid.objects.get(id=droid_id).newest == 1
    assert again.save() == droid_id
    history = Revision.objects.filter(droid=droid_id).order_by("number")
    assert [revision.result.totals["status"] for revision in history] == ["online", "built"]


def test_a_plain_copy_of_a_doppelganger_pays(db, stranger, tab):
    droid_id = tab.load(document(is_copy=True, construction=[lucky("doppelganger")]).as_json()).save()
    assert (tab.cost, Tab(stranger, f"/build/ffg/?copy={droid_id}").cost) == (0, 600)
