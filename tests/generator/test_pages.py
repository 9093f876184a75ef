import html
import json
import re
from urllib.parse import parse_qs

import pytest
from django.test import Client

from droidforge.campaigns.models import Entry, GameRules
from droidforge.limits import rate_limits
from droidforge.sheets.models import Droid, Tag
from tests.support.campaigns import Table, sign_up
from tests.support.forms import Markup, Tab, text_of

pytestmark = pytest.mark.django_db
BATCH = "/generate/?system=d20&count=3&seed=7"


def names(response):
    return re.findall(r'<h3 class="named">(.+?) <span', response.content.decode())


def save(client, page, **typed):
    fields = Markup(page.content.decode()).fields
    return client.post("/generate/save/", {name: values[-1] for name, values in fields.items()} | typed)


def order(client, **data):
    return client.post("/api/v1/generate", data, "application/json")


def ask(tab, route, **fields):
    return tab.client.post(f"{tab.form['data-live']}{route}/", tab.carried | fields, headers={"HX-Request": "true"})


def start(tab, **fields):
    (button,) = Markup(ask(tab, "start", **fields).content.decode()).buttons
    return tab.type({"do": button["value"]})


def test_a_batch_has_an_address_that_gives_what_the_api_gives(client):
    drawn = client.get("/generate/?system=drone&role=medic&max_cost=2,000 cr&count=2")["Location"]
    seed = parse_qs(drawn.partition("?")[2].removesuffix("#found"))["seed"][0]
    reply = order(client, system="drone", role="medic", max_cost=2000, count=2, seed=int(seed)).json()
    assert names(Client().get(drawn)) == [each["name"] for each in reply["documents"]]
    assert reply["seed"] == int(seed)


def test_rerolling_spares_the_kept_and_can_be_taken_back(client):
    first, page = names(client.get(BATCH)), client.get(f"{BATCH}&keep=1&reroll=rest")
    assert [old == new for old, new in zip(first, names(page), strict=True)] == [False, True, False]
    address = html.unescape(re.search(r'id="found" data-address="(.+?)"', page.content.decode())[1])
    assert names(client.get(address)) == names(page)
    assert names(client.get(f"{address}&back=0")) == [*first[:2], names(page)[2]]


def test_saving_again_adds_only_what_is_new(client):
    assert save(client, client.get(BATCH), tags="Dock, #night")["Location"] == "/droids/?tag=Dock"
    save(client, client.get(f"{BATCH}&reroll=0"), tags="dock")
    assert (Droid.objects.count(), Tag.objects.filter(name__iexact="dock").count()) == (4, 4)
    assert Tag.objects.filter(name="night").count() == 3


def test_a_bad_tag_saves_nothing_and_keeps_the_batch(client):
    page = client.get(BATCH)
    refused = save(client, page, tags="x" * 200)
    assert "Tags must be" in text_of(refused)
    assert (names(refused), Droid.objects.count()) == (names(page), 0)


def test_a_batch_goes_into_a_campaign_only_under_the_rules_that_made_it(stranger):
    table = Table(sign_up(Client(), "referee"))
    address = f"{BATCH}&campaign={table.id}"
    stale = table.gm.get(address)
    rules = {"house_rules": {"prices": {"comlink": 1}}, "bans": ["movements:tracked"]}
    GameRules.objects.update_or_create(campaign_id=table.id, system_slug="d20", defaults=rules)
    shown = save(table.gm, stale)
    assert "the rules have changed" in text_of(shown) and not Entry.objects.exists()
    assert save(table.gm, shown)["Location"] == table.url
    saved = [entry.droid.revisions.get().document for entry in Entry.objects.all()]
    assert [each.house_rules.prices for each in saved] == [{"comlink": 1}] * 3
    assert stranger.get(address).status_code == 404


def test_choosing_another_game_keeps_the_campaign():
    table = Table(sign_up(Client(), "referee"), systems=["d20", "ffg"])
    page = table.gm.get(f"/generate/?system=d20&campaign={table.id}")
    other_game = re.search(r'href="(/generate/\?system=ffg[^"]*)"', page.text)[1].replace("&amp;", "&")
    assert Markup(table.gm.get(other_game).text).fields["campaign"] == [table.id]


def test_cards_print_without_saving(client):
    page = client.get(BATCH.replace("/?", "/cards/?"))
    assert re.findall(r"<h2>(.+?)</h2>", page.content.decode()) == names(client.get(BATCH))
    assert not Droid.objects.exists()


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("count=51", "The number of droids must be a whole number from 1 to 50."),
        ("count=1&role=chef", "The role “chef” is not on offer."),
        ("count=1&min_cost=900&max_cost=800", "The lowest cost is 900, which is above the highest cost, 800."),
        ("count=1&max_cost=2.500", "a point could be a decimal mark, so write 2500"),
        ("count=1&max_cost=5&role=medic", "found no medic that costs 5 cr or less. The nearest costs"),
    ],
)
def test_the_page_says_what_is_wrong(client, query, said):
    assert said in text_of(client.get(f"/generate/?system=d20&{query}"))


@pytest.mark.parametrize(
    ("data", "field", "said"),
    [
        ({"system": "chess"}, "system", "'chess'"),
        ({"role": "chef"}, "role", "'chef'"),
        ({"role": [{}]}, "role", "one of guard"),
        ({"count": True}, "count", "1 to 50"),
        ({"seed": 1.5}, "seed", "whole number"),
        ({"budget": 1}, "budget", "not a known key"),
    ],
)
def test_the_api_names_what_is_wrong(client, data, field, said):
    reply = order(client, **{"system": "d20", **data})
    (error,) = reply.json()["errors"]
    assert (reply.status_code, error["field"]) == (422, field) and said in error["message"]


def test_the_api_lists_roles_and_gives_the_nearest_cost(client):
    roles = client.get("/api/v1/roles?system=ffg").json()
    assert len(roles) >= 8 and {"slug": "medic", "name": "Medic"}.items() <= roles[3].items()
    refused = order(client, system="ffg", role="medic", max_cost=1000)
    assert (refused.status_code, refused.json()["nearest_cost"]) == (422, 4500)


def test_the_page_and_the_api_share_a_rate_limit(settings, monkeypatch):
    settings.RATE_LIMITS, client = True, Client()
    limit = rate_limits.RateLimit("generating droids", 2, 10**9, stores=False)
    monkeypatch.setitem(rate_limits.LIMITS, "api:generate", limit)
    monkeypatch.setitem(rate_limits.READS, "generate", limit)
    replies = [client.get(BATCH), order(client, system="d20"), client.get(BATCH), order(client, system="d20")]
    assert [reply.status_code for reply in replies] == [200, 200, 429, 429]


@pytest.mark.parametrize(("system", "spend"), [("d20", 5000), ("drone", 3000), ("ffg", 4000), ("android", 55_000)])
def test_two_answers_fill_an_empty_builder(client, system, spend):
    tab = Tab(client, f"/build/{system}/")
    assert "What is it for?" in tab.page.text
    start(tab.type({"name": "Mine", "budget": f"{spend:,}"}), purpose="guard")
    assert 0.85 * spend <= tab.cost <= spend
    assert (tab.state["name"], tab.state["budget"]) == ("Mine", spend) and tab.state["notes"].startswith("Guard.")
    assert "What is it for?" not in Tab(client, f"/d/{tab.save()}/edit/").page.text


def test_a_players_own_ffg_droid_is_a_plan_for_their_crafter(client):
    tab = start(Tab(client, "/build/ffg/").type({"design.crafter.mechanics": "4"}), purpose="medic", spend="50000")
    design = tab.state["design"]
    assert (design["directive"], design["crafter"]["mechanics"]) == ("healing", 4)
    assert [attempt["roll"] for attempt in design["construction"] + design["programming"]] == [None, None]
    assert "The nearest costs 4,500 cr" in text_of(ask(tab, "start", purpose="medic", spend="100"))


def test_chassis_are_ranked_by_chance_or_by_average_cost(client):
    # Ability shows one success on 3 faces and two on 1. Difficulty shows no failure on 5, and one on 2.
    ways = 3 * 5 * 5 + 1 * (5 * 5 + 2 * 5 * 2)
    design = {"crafter": {"intellect": 1, "mechanics": 0}}
    tab = Tab(client, "/build/ffg/").load({"system": "ffg", "design": design})
    by_chance, by_cost = (text_of(ask(tab, "rank", rank_by=by)) for by in ("chance", "cost"))
    assert f"Monotask chosen {100 * ways / 512:.1f}% {round(600 * 512 / ways):,} cr" in by_chance
    assert by_chance.index("Labor") < by_chance.index("Combat") < by_chance.index("Specialist")
    skilled = tab.load({"system": "ffg", "design": {"crafter": {"intellect": 6, "mechanics": 5, "computers": 5}}})
    by_chance, by_cost = (text_of(ask(skilled, "rank", rank_by=by)) for by in ("chance", "cost"))
    assert by_chance.index("Labor") < by_chance.index("Combat") and by_cost.index("Combat") < by_cost.index("Labor")


def test_a_directive_that_cannot_have_a_wish_ranks_last(client):
    wish = {"spends": [{"option": "adaptive-programming", "choice": "medicine"}]}
    design = {"chassis": "specialist", "directive": "labor", "programming": [wish]}
    state = json.dumps({"system": "ffg", "design": design})
    directives = text_of(client.post("/build/ffg/rank/", {"state": state})).partition("Average time")[2]
    assert directives.startswith(" Choose Healing") and directives.count("0% Never") == 6


def test_a_level_stays_in_the_address_and_reaches_the_api(client, db):
    page = client.get("/generate/", {"system": "drone", "count": 2, "level": " 8 "}, follow=True)
    assert "level=8" in page.redirect_chain[0][0]
    assert [droid.result.totals["challenge_level"] for droid in page.context["batch"].droids] == [8, 8]
    assert "The level must be a whole number from 1 to 9" in client.get("/generate/?system=d20&count=1&level=x").text
    reply = client.post("/api/v1/generate", {"system": "d20", "role": "labor", "level": 3}, "application/json")
    assert reply.json()["documents"][0]["design"]["professional_levels"] == 3
