import json

import pytest

from rules.registry import SYSTEMS
from rules.terms.checks import Terms, check
from tests.support.d20 import classed, feats, items
from tests.support.forms import Tab


@pytest.fixture
def tab(client):
    return Tab(client, "/build/d20/")


def holding(tab, **design):
    return tab.load({"system": "d20", "design": design})


def design_of(tab):
    return SYSTEMS["d20"].parse(tab.state).design


def classes(tab):
    design = design_of(tab)
    return [(row.class_slug, row.levels) for row in design.class_levels], design.professional_levels, design.hero_levels


def choices(rows):
    return [row.choice or row.feat for row in rows]


def field(tab, ending):
    return next(name for name in tab.page.fields if name.endswith(ending))


def test_a_hero_class_takes_the_place_of_the_first_level_at_the_price_shown_and_brings_its_feats(tab):
    assert next(each["text"] for each in tab.page.buttons if each["text"].startswith("Scout")).endswith("+800")
    tab.press("Scout")
    assert (classes(tab), tab.cost) == (([("scout", 1)], 0, 1), 1500)
    assert choices(design_of(tab).chosen_feats) == ["blaster-pistols", "blaster-rifles", "simple"]
    assert "3 starting feats came with the class" in tab.page.text
    assert "Feats 2 left, of 5" in tab.page.text


@pytest.mark.parametrize(
    "slug", ["diplomat", "expert", "thug", "fringer", "noble", "scoundrel", "scout", "soldier", "tech-specialist"]
)
def test_each_class_fills_every_starting_slot(tab, slug):
    system = SYSTEMS["d20"]
    tab.press(system.book.classes[slug].name)
    result = system.evaluate(system.parse(tab.state))
    assert result.totals["feat_slots_left"] == (2 if slug in ("fringer", "scout") else 1)
    assert [problem.message for problem in result.problems if not problem.key.endswith(":left#1")] == []


def test_a_class_takes_the_levels_already_paid_for_and_keeps_picks_already_made(tab):
    holding(tab, professional_levels=3, chosen_feats=feats("gearhead", "skill-emphasis:spot")).press("Expert")
    assert (classes(tab), tab.cost, len(design_of(tab).chosen_feats)) == (([("expert", 3)], 3, 0), 1700, 2)


def test_levels_and_classes_keep_in_step(tab):
    tab.press("Thug").press("Raise Professional levels")
    assert classes(tab) == ([("thug", 2)], 2, 0)
    assert classes(tab.press("Raise Levels")) == ([("thug", 3)], 3, 0)
    assert classes(tab.press("Diplomat")) == ([("thug", 3), ("diplomat", 1)], 4, 0)
    assert classes(tab.type({"design.professional_levels": "2"})) == ([("thug", 2)], 2, 0)
    assert classes(tab.press("Raise Hero levels")) == ([("thug", 2), ("soldier", 1)], 2, 1)
    assert classes(tab.press("Remove Thug 2")) == ([("soldier", 1)], 0, 1)
    assert classes(tab.press("Remove Soldier 1")) == ([], 0, 1)
    assert design_of(tab).chosen_feats == ()


def test_changing_a_class_swaps_its_starting_feats_and_spares_the_others(tab):
    tab.press("Soldier").open("feat-catalogue:feat").press("Dodge")
    tab.type({field(tab, ".class"): "fringer"})
    assert choices(design_of(tab).chosen_feats) == ["simple", "dodge", "primitive"]


@pytest.mark.parametrize("design", [{}, {"professional_levels": 0, "hero_levels": 1}, classed(expert=1, scout=1)])
def test_a_new_level_entry_is_legal(tab, design):
    holding(tab, **design).press("Level")
    result = SYSTEMS["d20"].evaluate(SYSTEMS["d20"].parse(tab.state))
    assert [problem.message for problem in result.problems if problem.severity != "note"] == []
    assert len(result.details["service_log"]) == 1


def test_a_logged_levels_kind_and_feats_follow_its_class(tab):
    holding(tab, **classed(expert=1), chosen_feats=feats("group:simple")).press("Level")
    tab.type({next(name for name in tab.page.fields if "service_log" in name and name.endswith(".class")): "noble"})
    (level,) = design_of(tab).service_log
    assert (level.kind, choices(level.chosen_feats)) == ("hero", [])


def test_one_pick_sets_price_weight_attack_and_bonuses(tab):
    tab.press("Soldier").press("Blaster rifle").press("Improved sensors").press("Light armor")
    tab.open("feat-catalogue:feat").press("Weapon Focus")
    assert tab.cost == 1500 + 1000 + 200 + 1500
    for shown in ("Attack +2; damage 3d8; critical 19–20; range 30 m", "15 of 35 kg", "Spot +2", "DR 3"):
        assert shown in " ".join(tab.page.text.replace("†", "").split())


def test_skills_specialities_and_emphasis(tab):
    tab.press("Thug").press("Spot").press("Knowledge").open("feat-catalogue:feat").press("Skill Emphasis")
    tab.type({field(tab, ".name"): "Droids"})
    tab.type({field(tab, ".choice"): "Droids"})
    for shown in (
        "Skill points 5 left, of 8",
        "+1, cross-class",
        "Knowledge +4",
        "Skill Emphasis (Knowledge (Droids))",
    ):
        assert shown in tab.page.text


def test_a_weapon_can_be_bought_in_play(tab):
    button = next(each for each in tab.page.buttons if '"weapon":{"item":"knife"' in each.get("value", ""))
    assert json.loads(button["value"])[0][1] == "design.service_log"
    assert (tab.type({"do": button["value"]}).cost, "Purchase: Knife, 25 cr" in tab.page.text) == (700, True)


@pytest.mark.parametrize(
    ("ban", "design"),
    [
        ("equipment:comlink", {"equipment": items("comlink")}),
        ("equipment:diagnostics-package", {"equipment": items("diagnostics-package")}),
        ("presets:darkvision", {"custom_items": [{"name": "Darkvision", "cost": 150}]}),
        ("classes:thug", classed(thug=1)),
        ("feats:dodge", {"chosen_feats": feats("dodge")}),
        ("feats:weapon-focus", {"service_log": [{"event": "level", "chosen_feats": feats("weapon-focus:knife")}]}),
        ("weapons:knife", {"weapons": items("knife")}),
        ("weapons:knife", {"service_log": [{"event": "purchase", "weapon": {"item": "knife"}}]}),
    ],
)
def test_a_ban(ban, design):
    system = SYSTEMS["d20"]
    document = system.parse({"system": "d20", "design": design})
    (problem,) = check(document, system.evaluate(document), Terms(bans=[ban]))
    assert (problem.severity, problem.fix.label) == ("error", "Remove it")
