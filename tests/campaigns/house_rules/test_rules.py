import re
from collections import Counter

import pytest

from droidforge.campaigns.models import Entry, GameRules
from rules.registry import SYSTEMS
from tests.support.campaigns import Table, newest
from tests.support.forms import Tab, save_droid, text_of

JETPACK = {"slug": "x-jetpack", "name": "Jetpack", "cost": 250}
CHEAP_NOSE = {"prices": {"olfactory-sensors": 40}}
NOSE = [{"item": "olfactory-sensors"}]


def test_the_budget_shows_live_with_no_query(table, player, django_assert_num_queries):
    tab = table.builder(player)
    with django_assert_num_queries(0):
        tab.type({"design.size": "huge"})
    assert "700 cr over the budget of 1,000 cr" in tab.page.text


def test_a_player_can_have_a_budget_of_their_own(table, player, fellow):
    table.change_member("Pilot", "budget", budget="2,000")
    assert "1,300 cr left" in table.builder(player).page.text
    assert "300 cr left" in table.builder(fellow).page.text


def test_limits_and_bans_show_live(table, player):
    tab = Tab(table.gm, f"{table.url}rules/d20/")
    tab.type({"limits.largest": "medium", "bans.movements": ["movements:wheeled"]}).save()
    text = table.builder(player).type({"design.size": "large", "design.movement": "wheeled"}).page.text
    assert "Large is larger than this campaign allows" in text
    assert "Wheeled is banned" in text
    assert "Largest size Medium Banned Wheeled" in text_of(player.get(f"{table.url}rules/d20/"))


def test_homebrew_appears_in_the_builder_and_travels_in_the_document(table, player):
    rules = Tab(table.gm, f"{table.url}rules/d20/").press("Add to Equipment")
    row = "house_rules.homebrew.equipment.0"
    rules.type({f"{row}.name": "Jetpack", f"{row}.cost": "1,200"}).save()
    saved = newest(player, table.builder(player).press("Jetpack").save())
    assert saved["result"]["totals"]["cost"] == 1900
    assert saved["document"]["house_rules"]["homebrew"]["equipment"][0]["name"] == "Jetpack"


def test_a_players_first_homebrew_is_not_taken_for_the_campaigns_first(table, player):
    Tab(table.gm, f"{table.url}rules/d20/").press("Add to Equipment").save()
    own = {"homebrew": {"equipment": [JETPACK | {"slug": "x-1"}]}}
    tab = Tab(player, "/build/d20/").load(
        {"system": "d20", "house_rules": own, "design": {"equipment": [{"item": "x-1"}]}}
    )
    droid = tab.save()
    player.post(f"{table.url}droids/{droid}/bring-in/")
    assert newest(player, droid)["result"]["totals"]["cost"] == 950


@pytest.mark.parametrize("slug", SYSTEMS)
def test_every_house_rule_and_limit_has_a_control(gm, slug):
    page = gm.get(f"{Table(gm, systems=[slug]).url}rules/{slug}/").content.decode()
    house_rules = SYSTEMS[slug].blank().house_rules
    paths = [f"house_rules.{name}" for name, _ in house_rules if name != "homebrew"]
    paths += [f"house_rules.homebrew.{name}" for name, _ in house_rules.homebrew]
    paths += [f"limits.{name}" for name in SYSTEMS[slug].limits.model_fields]
    assert [path for path in paths if f'id="at-{path}"' not in page] == []


def test_a_stale_tab_cannot_undo_another_gms_rules(table):
    stale = Tab(table.gm, f"{table.url}rules/d20/").type({"limits.hero_levels": "1"})
    table.set_rules(house_rules=CHEAP_NOSE)
    assert stale.save() is None
    assert "saved elsewhere" in stale.page.text
    assert stale.save("1") == table.id
    assert GameRules.objects.get().limits["hero_levels"] == 1


def test_a_half_typed_rule_is_not_saved(table):
    tab = Tab(table.gm, f"{table.url}rules/d20/").type({"limits.hero_levels": "two"})
    assert tab.save() is None
    assert "must be a whole number from 0 to 1,000" in tab.page.text
    assert not GameRules.objects.exists()


def test_homebrew_past_the_size_limit_is_refused(table):
    rows = [JETPACK | {"slug": f"x-a{n}", "description": "z" * 10_000} for n in range(11)]
    tab = Tab(table.gm, f"{table.url}rules/d20/").load({"house_rules": {"homebrew": {"equipment": rows}}})
    assert tab.save() is None
    assert "may hold 100 KB" in tab.page.text


def test_a_droid_shows_what_the_rules_change_before_it_is_brought_in(table, player):
    table.set_rules(house_rules=CHEAP_NOSE)
    droid = Tab(player, "/build/d20/").load({"system": "d20", "design": {"equipment": NOSE}}).save()
    assert "Cost 800 cr 740 cr" in text_of(player.get(f"/d/{droid}/campaign/", follow=True))
    assert (Entry.objects.count(), newest(player, droid)["revision"]) == (0, 1)
    player.post(f"{table.url}droids/{droid}/bring-in/")
    assert newest(player, droid)["result"]["totals"]["cost"] == 740


def test_a_droid_is_in_one_campaign_at_most(table, player, droid):
    second = Table(table.gm, "Second")
    second.join(player, "Pilot")
    assert "already in a campaign" in text_of(player.post(f"{second.url}droids/{droid}/bring-in/", follow=True))
    player.post(f"{table.url}droids/{droid}/take-out/")
    player.post(f"{second.url}droids/{droid}/bring-in/")
    assert Entry.objects.get().member.campaign_id == second.id


def test_a_game_that_is_not_allowed_stays_out(table, player):
    droid = save_droid(player, "drone")
    assert "does not use" in text_of(player.post(f"{table.url}droids/{droid}/bring-in/", follow=True))
    assert not Entry.objects.exists()


def test_a_gms_droid_is_unseen_until_put_on_the_roster(table, player):
    villain = table.build(table.gm, name="Ambush")
    table.decide(table.submit(table.gm, villain))
    for page in (table.url, f"{table.url}log/"):
        assert villain not in player.get(page).content.decode()
        assert villain in table.gm.get(page).content.decode()
    table.gm.post(f"{table.url}droids/{villain}/roster/", {"on_roster": "yes"})
    assert "Ambush 700 cr Defense 10" in text_of(player.get(table.url))


def test_submitting_replaces_the_house_rules_that_the_player_claimed(table, player):
    table.set_rules(house_rules=CHEAP_NOSE)
    claimed = {"prices": {"olfactory-sensors": 1}, "homebrew": {"equipment": [JETPACK, JETPACK | {"slug": "x-spare"}]}}
    document = {"system": "d20", "house_rules": claimed, "design": {"equipment": [*NOSE, {"item": "x-jetpack"}]}}
    created = player.post("/api/v1/droids", document, "application/json").json()
    droid = created["id"]
    player.post(f"/d/{droid}/key/", {"key": created["edit_key"]})
    player.post(f"{table.url}droids/{droid}/bring-in/")
    again = {"base_revision": 2, "document": document}
    player.put(
        f"/api/v1/droids/{droid}", again, "application/json", headers={"Authorization": f"Bearer {created['edit_key']}"}
    )
    assert newest(player, droid)["result"]["totals"]["cost"] == 951
    review = table.submit(player, droid)
    submitted = newest(player, droid)
    assert submitted["result"]["totals"]["cost"] == 990
    assert [row["slug"] for row in submitted["document"]["house_rules"]["homebrew"]["equipment"]] == ["x-jetpack"]
    assert "Jetpack is homebrew that this campaign does not have" in text_of(table.gm.get(review))


def test_a_save_reads_the_rules_again(table, player):
    tab = table.builder(player).press("Olfactory")
    table.set_rules(house_rules=CHEAP_NOSE)
    assert newest(player, tab.save())["result"]["totals"]["cost"] == 740


def test_a_first_save_that_misses_the_campaign_says_so(table, player):
    tab = table.builder(player)
    table.gm.post(f"{table.url}settings/", {"name": "Outer Run", "system_slugs": ["ffg"]})
    assert "This droid is not in Outer Run" in text_of(player.get(f"/d/{tab.save()}/"))


def test_the_builder_names_the_terms_and_marks_what_is_banned_before_it_is_picked(table, player):
    bans = {
        "equipment": ["equipment:repulsorlift"],
        "presets": ["presets:comlink"],
        "options": ["option:remote_processor"],
    }
    table.set_rules(limits={"largest": "large"}, bans=bans)
    tab = table.builder(player)
    assert "Budget 1,000 cr Largest size Large Banned Repulsorlift, Comlink, Remote processor" in tab.page.text
    marked = [button["text"] for button in tab.page.buttons if button["text"].endswith("Banned")]
    assert Counter(text[:7] for text in marked) == {"Repulso": 2, "Comlink": 2}, (
        "Each is offered to fit, and to buy in play."
    )
    assert "Comlink is banned" in tab.press("Comlink").page.text
    assert tab.press("Remove it").cost == 700
    assert tab.press("Repulsorlift").press("Remove it").cost == 700
    assert "is banned" not in tab.type({"design.remote_processor": "on"}).press("Turn it off").page.text


def test_an_outsider_is_offered_sign_in_whether_or_not_the_campaign_exists(table, stranger):
    real, invented = (stranger.get(f"/c/{each}/queue/") for each in (table.id, "nothing"))
    assert (real.status_code, text_of(real)) == (404, text_of(invented))
    assert f"?next={table.url}queue/" in real.content.decode()


def test_a_smallest_size_above_the_largest_is_refused(table):
    tab = Tab(table.gm, f"{table.url}rules/d20/").type({"limits.smallest": "large", "limits.largest": "small"})
    assert tab.save() is None
    assert "The smallest size, Large, is above the largest, Small" in tab.page.text
    assert tab.type({"limits.largest": "large"}).save() == table.id


def test_removing_repriced_homebrew_takes_its_price_along(table):
    table.set_rules(house_rules={"homebrew": {"equipment": [JETPACK]}, "prices": {"x-jetpack": 9, "taste-sensors": 1}})
    tab = Tab(table.gm, f"{table.url}rules/d20/")
    (button,) = [each for each in tab.page.buttons if re.search("remove.*homebrew", each.get("value", ""))]
    assert tab.type({"do": button["value"]}).save() == table.id
    stored = GameRules.objects.get().house_rules
    assert (stored["homebrew"]["equipment"], stored["prices"]) == ([], {"taste-sensors": 1})


@pytest.mark.parametrize(
    ("name", "refusal"), [("taste  Sensors", "is already a listed item"), ("Backup box", "The game already has")]
)
def test_new_homebrew_cannot_take_a_listed_items_name(table, name, refusal):
    twin = {"homebrew": {"equipment": [JETPACK | {"name": name}]}}
    tab = Tab(table.gm, f"{table.url}rules/d20/").load({"house_rules": twin})
    assert tab.save() is None
    assert refusal in tab.page.text


@pytest.mark.parametrize(
    ("bans", "prices", "flag"),
    [
        (["equipment:taste-sensors"], {}, "Error Taste sensors is homebrew with the name of something that this"),
        (
            [],
            {"taste-sensors": 900},
            "Warning Taste sensors is homebrew, and the listed item of that name costs 900 cr",
        ),
        ([], {"taste-sensors": 250}, "Clear"),
    ],
)
def test_homebrew_that_already_has_a_listed_name_escapes_no_ban_or_price(table, player, bans, prices, flag):
    house_rules = {"homebrew": {"equipment": [JETPACK | {"name": "Taste sensors"}]}, "prices": prices}
    GameRules.objects.create(campaign_id=table.id, system_slug="d20", bans=bans, house_rules=house_rules)
    assert flag in text_of(table.gm.get(table.submit(player, table.build(player, equipment=[{"item": "x-jetpack"}]))))


def test_the_log_gives_each_rules_old_and_new_value(table, player):
    table.set_rules(limits={"largest": "large"}, house_rules=CHEAP_NOSE)
    table.set_rules(
        limits={"largest": "huge"},
        bans={"movements": ["movements:wheeled"]},
        house_rules={"prices": {"olfactory-sensors": 60}},
    )
    log = text_of(player.get(f"{table.url}log/"))
    assert "Largest size from none to Large" in log
    assert (
        "Largest size from Large to Huge; Wheeled from allowed to banned; Prices: Olfactory sensors from 40 to 60"
        in log
    )


def test_the_log_says_which_homebrew_came_changed_and_went(table, player):
    for equipment in ([JETPACK], [JETPACK | {"cost": 7}], []):
        table.set_rules(house_rules={"homebrew": {"equipment": equipment}})
    log = text_of(player.get(f"{table.url}log/"))
    assert all(words in log for words in ("added Jetpack (", ") became Jetpack (price 7", "removed Jetpack (price 7"))
