import json

from droidforge.campaigns.reviews.flags import design_problems
from droidforge.exports.formats import find_format
from rules.terms.bans import ban_problems
from tests.support.ffg import FFG, block, document, lucky, result, totals
from tests.support.table import playable

PROFILE = {
    "characteristics": {"brawn": 3, "agility": 2},
    "soak": 4,
    "wounds": 6,
    "skills": {"melee": 2},
    "talents": {"adversary": 1},
    "abilities": [{"name": "Hover", "description": "Ignores mud."}],
}


def test_it_is_finished_and_nothing_of_crafting_applies():
    evaluated = result(profile=PROFILE, chassis="combat", directive="labor", construction=[lucky("armor-plating")])
    assert [evaluated.totals[key] for key in ("status", "cost", "hours", "soak")] == ["online", 0, 0, 4]
    assert not evaluated.problems
    assert all(part.in_play for part in evaluated.stat_block)
    assert not list(ban_problems(document(profile=PROFILE), {"chassis:monotask": "Monotask"}))


def test_what_it_carries_moves_its_figures():
    armor = {"name": "Plating", "cost": 100, "soak": 2}
    carried = {"weapons": [{"item": "vibrosword"}], "custom_items": [armor], "cybernetics": [{"item": "arm-mod-v"}]}
    ours = totals(profile=PROFILE, **carried)
    assert (ours["soak"], ours["melee_defense"], ours["weapons"][0]["damage"]) == (4 + 2 + 1, 1, 3 + 1 + 2)
    assert ours["cost"] == FFG.cost(document(profile=PROFILE, **carried), FFG.book) == 750 + 100 + 10_000


def test_an_adjustment_stops_at_zero():
    assert totals(profile=PROFILE | {"adjustments": [{"figure": "melee_defense", "amount": -1}]})["melee_defense"] == 0


def test_minions_play_as_a_group():
    group = document(profile=PROFILE | {"type": "minion"}, group_size=4)
    assert block(FFG.evaluate(group), "Group skills")["Melee"].value == "3 Proficiency"
    figures = playable(group).figures
    assert (figures["members"], figures["wounds"], figures["soak"]) == (4, 6, 4)


def test_a_review_lists_the_profile_as_typed():
    design = document(profile=PROFILE | {"adjustments": [{"amount": 2, "reason": "As printed"}]})
    notes = " ".join(problem.message for problem in design_problems(design, FFG.evaluate(design)))
    for typed in ("Brawn: 3", "Soak: 6", "Wound threshold: 6", "Melee 2", "Adversary 1", "Hover", "+2 (As printed)"):
        assert typed in notes


def test_its_abilities_are_exported():
    design = document(profile=PROFILE)
    texts = [
        find_format(FFG, slug).write(design, FFG.evaluate(design), FFG.book) for slug in ("adversaries", "foundry")
    ]
    assert json.loads(texts[0])[0]["abilities"] == ["Droid", "Silhouette 1", *PROFILE["abilities"]]
    assert "Hover" in [item["name"] for item in json.loads(texts[1])["items"]]
