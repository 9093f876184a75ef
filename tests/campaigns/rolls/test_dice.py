import pytest
from django.test import Client

from droidforge.campaigns.models import Roll
from droidforge.sheets.models import Droid
from tests.support.campaigns import LoadedDice, Table, edit, newest, sign_up
from tests.support.forms import Tab, text_of
from tests.support.notices import send_all

SECRET = "Hums at night"


@pytest.fixture
def table(gm, monkeypatch):
    monkeypatch.setattr("droidforge.builder.views.rolls.SystemRandom", LoadedDice)
    return Table(gm, systems=["ffg"])


@pytest.fixture
def tab(table, player):
    """A Monotask chassis is an Average check: two Triumphs, two successes and two threats."""
    return table.builder(player, "ffg").type({"name": "Sweeper"}).roll("construction 0")


@pytest.fixture
def droid(tab):
    return tab.fixed["droid"][0]


def spend(table, *options, **texts):
    fields = {"buy": [f"{option}.{n}" for n, option in enumerate(options)]}
    fields |= {f"text.{options[0]}.0": text for text in texts.values()}
    return table.gm.post(Roll.objects.latest("created").get_absolute_url(), fields, follow=True)


def spends(client, droid, step="construction"):
    return [each["option"] for each in newest(client, droid)["document"]["design"][step][0]["spends"]]


def attempt(client, droid, **changes):
    return [newest(client, droid)["document"]["design"]["construction"][0] | changes]


def review_text(table, player, droid):
    return text_of(table.gm.get(table.submit(player, droid)))


def test_rolling_saves_the_droid_and_records_the_roll(table, player, droid):
    roll = Roll.objects.get()
    assert (roll.member.name, roll.droid_id, roll.record["template"]) == ("Pilot", droid, "monotask")
    assert roll.record["faces"] == {"proficiency": [12, 12], "ability": [4], "difficulty": [4, 4]}
    assert attempt(player, droid)[0]["roll_id"] == roll.id
    text = review_text(table, player, droid)
    assert "Matches its roll" in text
    assert "no unused roll" in text


def test_a_solo_roll_is_not_recorded(table, player):
    Tab(player, "/build/ffg/").roll("construction 0")
    assert not Roll.objects.exists()


def test_an_undone_roll_and_a_deleted_droids_stay_on_record(table, player, droid):
    edit(player, droid, {"construction": []})
    deleted = table.builder(player, "ffg").roll("construction 0").fixed["droid"][0]
    player.post(f"/d/{deleted}/delete/")
    Tab(player, f"/d/{droid}/edit/").roll("construction 0")
    assert "2 unused rolls" in review_text(table, player, droid)


def test_changed_symbols_do_not_match(table, player, droid):
    edit(player, droid, {"construction": attempt(player, droid, roll={"success": 9}, faces={})})
    assert "Does not match" in review_text(table, player, droid)


def test_a_roll_serves_one_attempt(table, player, droid):
    twin = table.build(player, "ffg", "Twin", construction=attempt(player, droid))
    assert "Sweeper uses the same roll" in review_text(table, player, twin)


def test_a_roll_stays_used_after_its_approved_droid_is_deleted(table, player, droid):
    used = attempt(player, droid)
    table.decide(table.submit(player, droid))
    player.post(f"/d/{droid}/delete/")
    assert "uses the same roll" in review_text(table, player, table.build(player, "ffg", construction=used))


def test_another_members_roll_is_no_use(table, player, fellow, droid):
    borrowed = table.build(fellow, "ffg", construction=attempt(player, droid))
    assert "not on this campaign's record for this player" in review_text(table, fellow, borrowed)


def test_a_roll_serves_the_copies_that_it_earned_and_they_share_its_flaws(table, player, droid):
    edit(player, droid, {"construction": attempt(player, droid, spends=[{"option": "doppelganger"}])})
    one, two = (Tab(player, f"/build/ffg/?copy={droid}&start=copy") for _ in range(2))
    copy = one.save()
    assert "Matches its roll" in review_text(table, player, copy)
    spend(table, "difficult-to-customize")
    assert spends(player, droid) == spends(player, copy) == ["doppelganger", "difficult-to-customize"]
    assert "is a saved droid already" in (two.save() or two.page.text)
    assert Droid.objects.count() == 2


def test_typed_dice_and_plans_are_flagged_and_the_gm_can_demand_the_sites_dice(table, player):
    droid = table.build(player, "ffg", directive="labor", construction=[{"roll": {"success": 2}}])
    review = table.submit(player, droid)
    text = text_of(table.gm.get(review))
    assert "has typed dice" in text
    assert "is a plan, not yet rolled" in text

    def limit_errors():
        problems = [flag.problem for flag in table.gm.get(review).context["flags"]]
        return [problem.severity for problem in problems if problem.key.startswith("limit")]

    assert limit_errors() == []
    table.set_rules("ffg", limits={"site_dice": True})
    assert limit_errors() == ["error"]


def test_the_gm_is_asked_to_spend_and_the_player_is_told(table, player, tab, droid):
    assert "awaiting gm" in tab.page.text.lower()
    assert "Spend your symbols" in text_of(table.gm.get(f"{table.url}queue/"))
    assert "1" in text_of(table.gm.get("/campaigns/badge/"))
    spend(table, "exhausting-effort", "exhausting-effort")
    assert (newest(player, droid)["revision"], spends(player, droid)) == (2, ["exhausting-effort"] * 2)
    assert text_of(table.gm.get("/campaigns/badge/")) == ""
    assert "1" in text_of(player.get("/campaigns/badge/"))
    assert "The GM spent a roll's symbols on Sweeper" in text_of(player.get(table.url))
    assert text_of(player.get("/campaigns/badge/")) == ""


def test_the_gm_spends_once_and_no_more_than_the_roll_gave(table, player, droid):
    assert "more than 2 threat" in text_of(spend(table, "difficult-to-customize", "exhausting-effort"))
    spend(table, "difficult-to-customize")
    assert "already spent" in text_of(spend(table, "exhausting-effort"))
    assert spends(player, droid) == ["difficult-to-customize"]


def test_a_tab_from_before_the_gms_spends_goes_on_and_keeps_them(table, player, tab, droid):
    spend(table, "difficult-to-customize")
    assert tab.type({"notes": "Carried on"}).save() == droid
    assert newest(player, droid)["document"]["notes"] == "Carried on"
    assert spends(player, droid) == ["difficult-to-customize"]


def test_the_player_can_neither_choose_nor_erase_the_gms_spends(table, player, droid):
    edit(player, droid, {"construction": attempt(player, droid, spends=[{"option": "exhausting-effort"}])})
    assert spends(player, droid) == []
    clean = newest(player, droid)["document"]
    spend(table, "difficult-to-customize")
    key = player.get(f"/d/{droid}/").context["edit_url"].partition("#")[2]
    body = {"base_revision": 3, "document": clean}
    saved = player.put(f"/api/v1/droids/{droid}", body, "application/json", headers={"Authorization": f"Bearer {key}"})
    assert (saved.json()["revision"], spends(player, droid)) == (4, ["difficult-to-customize"])


def test_a_submission_from_before_the_spends_says_so(table, player, droid):
    review = table.submit(player, droid)
    assert "awaits the GM" in text_of(table.gm.get(review))
    spend(table, "difficult-to-customize")
    assert "came after this revision" in text_of(table.gm.get(review))


def test_group_size_keeps_the_approval(table, player, droid):
    table.decide(table.submit(player, droid))
    edit(player, droid, {"group_size": 4})
    assert "Approved by Referee" in text_of(Client().get(f"/d/{droid}/"))


def test_an_unknown_flaws_trait_is_for_gms_only(table, player, tab, droid, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    sign_up(player, "pilot", "pilot@example.com")
    edit(player, droid, {"directive": "labor", "programming": [{"upgrades": 3}]})
    Tab(player, f"/d/{droid}/edit/").roll("programming 0")
    send_all()
    mailoutbox.clear()
    spend(table, "unknown-flaw", trait=SECRET)
    send_all()
    assert spends(player, droid, "programming") == ["unknown-flaw"]
    review = table.submit(player, droid)
    assert SECRET in text_of(table.gm.get(review))
    sheets = [f"/d/{droid}/{page}" for page in ("", "edit/", "history/")] + [f"/compare/?d={droid}.1&d={droid}"]
    formats = ("", "/export/json", "/export/text", "/export/adversaries", "/export/foundry")
    campaign = [table.url + page for page in ("", "log/", f"droids/{droid}/")]
    for page in [
        *sheets,
        *(f"/api/v1/droids/{droid}{each}" for each in formats),
        *campaign,
        review,
        "/accounts/download/",
    ]:
        response = player.get(page)
        assert response.status_code == 200, page
        assert SECRET not in response.getvalue().decode(), page
    (letter,) = mailoutbox
    assert SECRET not in letter.subject + letter.body


def test_spending_and_then_approving_approves_the_droid_with_its_flaws(table, player, droid):
    review = table.submit(player, droid)
    spend(table, "difficult-to-customize")
    table.decide(review)
    assert spends(player, droid) == ["difficult-to-customize"]
    assert "Approved by Referee" in text_of(Client().get(f"/d/{droid}/"))


def test_a_roll_serves_only_one_of_two_droids_approved_as_plans(table, player):
    first, second = (table.build(player, "ffg", name) for name in ("One", "Two"))
    for droid in (first, second):
        table.decide(table.submit(player, droid))
    Tab(player, f"/d/{first}/edit/").roll("construction 0")
    edit(player, second, {"construction": attempt(player, first)})
    assert "One uses the same roll" in review_text(table, player, second)


def test_a_free_copy_needs_an_original(table, player, droid):
    edit(player, droid, {"construction": attempt(player, droid, spends=[{"option": "doppelganger"}]), "is_copy": True})
    assert "no droid of this player's paid for that construction" in review_text(table, player, droid)


def test_a_waiver_of_typed_dice_ends_when_the_dice_change(table, player):
    droid = table.build(player, "ffg", construction=[{"roll": {"success": 1}}])
    review = table.submit(player, droid)
    for flag in table.gm.get(review).context["flags"]:
        table.gm.post(f"{review}waive/", {"mark": flag.mark, "text": "I saw it"})
    edit(player, droid, {"construction": [{"roll": {"success": 3, "triumph": 1}}]})
    flags = table.gm.get(table.submit(player, droid)).context["flags"]
    assert [flag.waiver for flag in flags if flag.problem.key.startswith("dice:typed")] == [None]


def test_the_gm_cannot_spend_symbols_that_the_player_altered(table, player, droid):
    edit(player, droid, {"construction": attempt(player, droid, roll={"success": 2, "threat": 1}, faces={})})
    assert "has changed this roll's symbols" in text_of(spend(table, "exhausting-effort"))
    assert not Roll.objects.get().spent


def test_a_save_while_away_loses_neither_the_gms_turn_nor_their_spends(table, player, droid):
    table.change_member("Pilot", "remove")
    edit(player, droid, notes="Between games")
    table.change_member("Pilot", "readmit")
    spend(table, "difficult-to-customize")
    player.post(f"{table.url}members/leave/")
    player.post(f"/d/{droid}/r/1/restore/", {"base": 3})
    assert spends(player, droid) == []
    table.join(player, "Pilot")
    assert spends(player, droid) == ["difficult-to-customize"]


def test_the_spend_page_counts_what_is_left_and_a_repeat_spends_once(table, player, droid):
    address = Roll.objects.get().get_absolute_url()
    assert "Spend 2 threat left" in text_of(table.gm.get(address))
    assert "Spend 1 threat left" in text_of(table.gm.get(address, {"buy": "exhausting-effort.0"}))
    for _ in range(2):
        assert "You spent the roll on" in text_of(spend(table, "difficult-to-customize"))
    assert spends(player, droid) == ["difficult-to-customize"]
