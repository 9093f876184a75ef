"""A campaign's terms reach weapons, classes and feats in every game that has them."""

import pytest
from django.test import Client

from droidforge.campaigns.reviews.flags import design_problems, terms_problems
from rules.registry import SYSTEMS
from rules.terms.checks import Terms
from tests.support.campaigns import Table, edit, newest
from tests.support.forms import text_of


def seated(gm, slug):
    table = Table(gm, systems=[slug])
    return table, table.join(Client(), "Pilot")


def totals(player, droid):
    return newest(player, droid)["result"]["totals"]


def is_approved(droid):
    return "Approved by Referee" in text_of(Client().get(f"/d/{droid}/"))


@pytest.mark.parametrize("slug", SYSTEMS)
def test_a_listed_weapon_takes_a_pasted_price_and_a_ban_and_an_approval_covers_it(gm, slug):
    table, player = seated(gm, slug)
    weapon = next(iter(SYSTEMS[slug].book.table("weapons").values()))
    table.set_rules(slug, bans={"weapons": [f"weapons:{weapon.slug}"]})
    gm.post(f"{table.url}rules/{slug}/paste/", {"list": f"Name\tPrice\n{weapon.name}\t77", "store": ""})
    droid = table.build(player, slug, weapons=[{"item": weapon.slug, "quantity": 2}])
    assert totals(player, droid)["cost"] == totals(player, table.build(player, slug))["cost"] + 154
    review = table.submit(player, droid)
    (ban,) = [flag for flag in gm.get(review).context["flags"] if f"{weapon.name} is banned" in flag.problem.message]
    gm.post(f"{review}waive/", {"mark": ban.mark, "text": "An heirloom"})
    table.decide(review)
    edit(player, droid, notes="Dented")
    assert is_approved(droid)
    edit(player, droid, {"weapons": [{"item": weapon.slug, "quantity": 3}]})
    assert not is_approved(droid)


@pytest.mark.parametrize("slug", SYSTEMS)
def test_a_typed_weapons_price_is_flagged(gm, slug):
    table, player = seated(gm, slug)
    review = table.submit(player, table.build(player, slug, weapons=[{"name": "Death ray", "cost": 3}]))
    assert "Typed by hand: Death ray" in text_of(gm.get(review))


@pytest.mark.parametrize(("slug", "example"), [("d20", "guard"), ("drone", "bodyguard")])
@pytest.mark.parametrize("kind", ["classes", "feats"])
def test_a_banned_class_or_feat_is_flagged(gm, slug, example, kind):
    table, player = seated(gm, slug)
    system = SYSTEMS[slug]
    table.set_rules(slug, bans={kind: [f"{kind}:{row}" for row in system.book.table(kind)]})
    droid = table.build(player, slug, **system.examples[example].document.as_json()["design"])
    flags = gm.get(table.submit(player, droid)).context["flags"]
    assert any(flag.problem.key.startswith(f"ban:{kind}:") for flag in flags)


def test_a_changed_chart_leaves_an_approved_androids_speed_alone(gm):
    def chart(speed):
        return {"homebrew": {"performance": [{"slug": "x-a", "name": "A", "up_to": 800, "speed": speed}]}}

    table, player = seated(gm, "android")
    table.set_rules("android", house_rules=chart(12))
    droid = table.build(player, "android")
    table.decide(table.submit(player, droid))
    table.set_rules("android", house_rules=chart(4))
    edit(player, droid, notes="Dented")
    assert (is_approved(droid), totals(player, droid)["speed"]) == (True, 12)
    assert gm.get(table.url).context["party"][0].would_differ


def test_a_review_flags_a_typed_effect_and_a_homebrew_talent_that_the_campaign_lacks():
    saga = {"picked_talents": [{"talent": "x-keen"}], "effects": [{"kind": "reduce", "amount": 9, "reason": "Shell"}]}
    house = {"homebrew": {"talents": [{"slug": "x-keen", "name": "Keen"}]}}
    document = SYSTEMS["drone"].parse({"system": "drone", "house_rules": house, "design": {"saga": saga}})
    result = SYSTEMS["drone"].evaluate(document)
    flags = [*design_problems(document, result), *terms_problems(document, result, Terms(house_rules={}))]
    messages = {flag.key: flag.message for flag in flags}
    assert messages["typed-figures:effects#1"] == "Typed by hand, under Typed effects: DR 9: (Shell)."
    assert messages["homebrew:x-keen#1"].startswith("Keen is homebrew")
