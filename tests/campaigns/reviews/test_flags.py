"""Figures and names that a player typed, as a review flags them."""

from itertools import combinations, product
from random import Random

import pytest
from django.test import Client

from droidforge.campaigns.models import Approval
from droidforge.sheets.models import Revision
from droidforge.sheets.saving import revise
from rules.registry import SYSTEMS
from rules.schema.row_ids import with_ids, without_ids
from rules.terms.checks import review_problems
from tests.support.campaigns import LoadedDice, Table, edit
from tests.support.forms import Tab, text_of

ABILITIES = ("str", "dex", "int", "wis", "cha")
POINTS = dict(zip(range(9, 19), (1, 2, 3, 4, 5, 6, 8, 10, 13, 16), strict=True))


def seated(gm, slug):
    table = Table(gm, systems=[slug])
    return table, table.join(Client(), "Pilot")


def flags(table, review):
    return {flag.problem.key.partition("#")[0]: flag for flag in table.gm.get(review).context["flags"]}


@pytest.mark.parametrize("slug", SYSTEMS)
def test_a_typed_weapon_named_like_a_banned_one_is_flagged(gm, slug):
    table, player = seated(gm, slug)
    weapon = next(row for row in SYSTEMS[slug].book.table("weapons").values() if " " in row.name)
    table.set_rules(slug, bans={"weapons": [f"weapons:{weapon.slug}"]})
    words = weapon.name.split()
    same = [weapon.name, f" {weapon.name.upper()}S", "-".join(words), "".join(words), ", ".join(reversed(words))]
    names = [*same, f"My old {weapon.name}", "Spoon"]
    review = table.submit(player, table.build(player, slug, weapons=[{"name": name} for name in names]))
    found = [flag.problem for flag in gm.get(review).context["flags"] if "banned" in flag.problem.message]
    assert [(each.field, each.severity) for each in found] == [
        *((f"weapons.{index}", "error") for index in range(5)),
        ("weapons.5", "warning"),
    ]


@pytest.mark.parametrize(
    ("slug", "ban", "design"),
    [
        ("d20", "feats:toughness", {"feats": ["toughness"]}),
        ("d20", "weapons:knife", {"service_log": [{"event": "purchase", "weapon": {"name": "Knife"}}]}),
        ("drone", "feats:toughness", {"saga": {"other_feats": ["Toughness"]}}),
        ("android", "weapons:combat-laser", {"items": [{"name": "Combat Laser", "weapon": True}]}),
    ],
)
def test_other_typed_names_are_held_to_the_bans_too(gm, slug, ban, design):
    table, player = seated(gm, slug)
    table.set_rules(slug, bans={ban.partition(":")[0]: [ban]})
    assert f"ban-name:{ban}" in flags(table, table.submit(player, table.build(player, slug, **design)))


def test_a_typed_weapon_named_like_a_restricted_one_breaks_that_limit(gm):
    table, player = seated(gm, "ffg")
    table.set_rules("ffg", limits={"no_restricted_weapons": True})
    name = next(row.name for row in SYSTEMS["ffg"].book.weapons.values() if row.restricted)
    review = table.submit(player, table.build(player, "ffg", weapons=[{"name": name.lower()}]))
    assert f"limit:typed-weapon:{name}" in flags(table, review)


@pytest.mark.parametrize("slug", SYSTEMS)
def test_figures_typed_on_a_listed_weapon_are_flagged(gm, slug):
    table, player = seated(gm, slug)
    weapon = {"item": next(iter(SYSTEMS[slug].book.table("weapons"))), "notes": "Breach 9"}
    review = table.submit(player, table.build(player, slug, weapons=[weapon]))
    assert any("Breach 9" in flag.problem.message for flag in flags(table, review).values())


def test_saga_scores_above_a_players_are_a_warning_in_a_campaign_alone(gm):
    table, player = seated(gm, "drone")
    design = {"saga": {"abilities": {"str": 30, "dex": 40}}}
    droid = table.build(player, "drone", **design)
    assert "Warning The typed scores (Str 30, Dex 40," in text_of(gm.get(table.submit(player, droid)))
    assert "The typed scores" in Tab(player, f"/d/{droid}/edit/").page.text
    assert "The typed scores" not in Tab(gm, f"/d/{table.build(gm, 'drone', **design)}/edit/").page.text
    assert "The typed scores" not in Tab(player, f"/build/drone/?copy={droid}").page.text


def a_player_could_have(scores, increases):
    """Try every way to take the increases off again. Each is the number of scores that one level raises."""
    if increases:
        ways = (way for way in product((0, 1), repeat=5) if sum(way) == increases[0])
        lowered = {tuple(sorted(score - less for score, less in zip(scores, way, strict=True))) for way in ways}
        return any(a_player_could_have(each, increases[1:]) for each in lowered)
    standard = all(score <= most for score, most in zip(sorted(scores), (10, 12, 13, 14, 15), strict=True))
    return standard or (max(scores) <= 18 and sum(POINTS.get(score, 0) for score in scores) <= 21)


def increases_in_any_order(first, others):
    """What every fourth level raises, for each order of the levels. Each class is (scores raised, levels)."""
    level = first[1] + others[1]
    orders = combinations(range(2, level + 1), others[1])
    return {tuple(sorted(others[0] if at in order else first[0] for at in range(4, level + 1, 4))) for order in orders}


def test_saga_scores_are_flagged_exactly_when_no_player_could_have_them(db):
    random, verdicts = Random(3), []
    for _ in range(400):
        scores = [random.choice([7, 8, 8, 10, 10, 12, 13, 14, 15, 16, 18, 19, 20]) for _ in ABILITIES]
        levels = random.choice([1, 2, 4, 7]), random.choice([0, 1, 3, 6])
        names = random.sample(["nonheroic", "soldier"], 2)
        classes = [{"class": name, "levels": count} for name, count in zip(names, levels, strict=True)]
        orders = increases_in_any_order(*((1 + (row["class"] == "soldier"), row["levels"]) for row in classes))
        saga = {"abilities": dict(zip(ABILITIES, scores, strict=True)), "classes": classes}
        document = SYSTEMS["drone"].parse({"system": "drone", "design": {"saga": saga}})
        verdicts.append(any(a_player_could_have(scores, increases) for increases in orders))
        assert (not review_problems(document)) == verdicts[-1], saga
    assert 50 < sum(verdicts) < 350


def test_a_heroic_fourth_level_between_nonheroic_ones_raises_two_scores(db):
    def is_flagged(*classes):
        rows = [{"class": name, "levels": levels} for name, levels in classes]
        saga = {"abilities": dict(zip(ABILITIES, (16, 15, 13, 12, 10), strict=True)), "classes": rows}
        return bool(review_problems(SYSTEMS["drone"].parse({"system": "drone", "design": {"saga": saga}})))

    assert not is_flagged(("nonheroic", 4), ("scout", 1))
    assert is_flagged(("scout", 1), ("nonheroic", 4))


@pytest.mark.parametrize("in_an_attempt", [False, True])
def test_a_crafters_figures_are_flagged(gm, in_an_attempt):
    table, player = seated(gm, "ffg")
    design = {"crafter": {"intellect": 7, "talents": {"inventor": 5}}}
    design = {"construction": [design | {"roll": {"success": 1}}]} if in_an_attempt else design
    review = table.submit(player, table.build(player, "ffg", **design))
    assert "a crafter with Intellect 7, Mechanics 2, Computers 2, Inventor 5" in text_of(gm.get(review))


def test_discarded_rolls_are_a_flag_and_a_waiver_covers_only_those_so_far(gm, monkeypatch):
    monkeypatch.setattr("droidforge.builder.views.rolls.SystemRandom", LoadedDice)
    table, player = seated(gm, "ffg")
    review, other = table.submit(player, table.build(player, "ffg")), table.build(player, "ffg")

    def counted_after_a_discard():
        Tab(player, f"/d/{other}/edit/").roll("construction 0")
        edit(player, other, {"construction": []})
        return [
            flag for flag in gm.get(f"{table.url}queue/").context["rows"][0]["flags"] if "unused" in flag.problem.key
        ]

    (flag,) = counted_after_a_discard()
    gm.post(f"{review}waive/", {"mark": flag.mark, "text": "A slip"})
    assert "Waived This player discarded 1 recorded roll" in text_of(gm.get(review))
    (flag,) = counted_after_a_discard()
    assert "discarded 2 recorded rolls" in flag.problem.message


def test_the_games_own_advice_is_shown_and_not_counted(gm):
    table, player = seated(gm, "drone")
    review = table.submit(player, table.build(player, "drone", saga={}))
    assert "Advice Still to choose" in text_of(gm.get(review))
    assert "No flags" in text_of(gm.get(f"{table.url}queue/"))


@pytest.mark.parametrize("slug", SYSTEMS)
def test_other_row_ids_keep_the_approval_the_waivers_and_the_marks(gm, slug):
    system, (table, player) = SYSTEMS[slug], seated(gm, slug)
    weapon = next(iter(system.book.table("weapons").values()))
    table.set_rules(slug, bans={"weapons": [f"weapons:{weapon.slug}"]})
    design = list(system.examples.values())[-1].document.as_json()["design"] | {"weapons": [{"name": weapon.name}]}
    if slug == "d20":
        design["service_log"] = [{"event": "level", "class_bonuses": {"attack": 5}}]
    droid = table.build(player, slug, **design)
    review = table.submit(player, droid)
    before = [flag for flag in gm.get(review).context["flags"] if not flag.is_advice]
    for flag in before:
        gm.post(f"{review}waive/", {"mark": flag.mark, "text": "A gift"})
    table.decide(review)
    approved = Revision.objects.get(droid=droid, number=2)
    other = with_ids(system.parse(without_ids(approved.document_json)), lambda path: f"z{len(path)}")
    saved = revise(droid, other, 2)
    assert saved.document_json != approved.document_json
    assert Approval.objects.filter(revision=saved).exists()
    after = [flag for flag in gm.get(table.submit(player, droid)).context["flags"] if not flag.is_advice]
    # An approved crafter is no longer a flag.
    lasting = [flag.mark for flag in before if not flag.problem.key.startswith("typed-crafter")]
    assert [flag.mark for flag in after if flag.waiver] == lasting != []
