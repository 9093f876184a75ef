import re

import pytest

from rules.registry import SYSTEMS
from tests.support import ffg
from tests.support.designs import document_of
from tests.support.droids import save, save_again
from tests.support.forms import Markup, text_of
from tests.support.saga import droid_document


def cards(page):
    return re.findall(r'<article class="pocket">.*?</article>', page.text, re.DOTALL)


def test_any_droids_at_any_revision_in_any_quantity(client, stranger, django_assert_num_queries):
    guard, mule, spare = save(client, name="Guard"), save(client, name="Mule"), save(client, name="Spare")
    save_again(client, guard, name="Captain")
    with django_assert_num_queries(2):
        page = stranger.get(f"/cards/?d={mule}&d={guard}.1&n.{guard}.1=2&d={guard}&d={spare}&n.{spare}=0")
    names = [Markup(card).text.partition(" Medium")[0] for card in cards(page)]
    assert names == ["Mule", "Guard #1", "Guard #2", "Captain"]


def test_a_card_has_what_a_fight_needs(client):
    design = {"abilities": {"con": 13}, "skills": {"spot": 4}, "weapons": [{"name": "Prod", "damage": "2d4"}]}
    (card,) = cards(client.get("/cards/", {"d": save(client, design=design)}))
    text = Markup(card).text
    assert card.count('class="box"') == 13
    assert re.search(r"Prod ?\* .*2d4", text)
    assert "Spot +4" in text
    assert "Design DC" not in text


@pytest.mark.parametrize(
    ("slug", "example", "needed"),
    [
        ("d20", "guard", ["Blaster rifle", "Weapon Focus", "Infrared vision", "Vitality"]),
        ("drone", "bodyguard", ["Electrostaff", "Rapid Shot", "Darkvision", "Hit points"]),
        ("drone", "hull-crawler", ["Diagnostics"]),
        ("ffg", "hunter", ["Vibrosword", "Cybernetic eyes", "Armored cloak", "Strain"]),
        ("ffg", "sentries", ["Standing 4 3 2 1", "Brawl 2 Proficiency, 1 Ability 2 Proficiency 1 Proficiency"]),
        ("android", "gun-platform", ["RAG tube", "Remote link"]),
    ],
)
def test_a_card_has_weapons_parts_feats_and_implants_and_no_cost_factor(client, slug, example, needed):
    droid = save(client, **SYSTEMS[slug].examples[example].document.as_json())
    text = text_of(client.get("/cards/", {"d": droid}))
    assert [words for words in needed if words not in text] == []
    assert "Cost factor" not in text


def seen_on_card(client, document):
    """Return the card's text, less what only a screen reader gets."""
    (card,) = cards(client.get("/cards/", {"d": save(client, **document.as_json())}))
    return Markup(re.sub(r'<span class="unseen">.*?</span>', "", card)).text


def test_a_saga_card_has_its_weapons_ranges(client):
    text = seen_on_card(client, droid_document(weapons=[{"item": "blaster-pistol"}]))
    assert "20 squares, 40 at −2, 60 at −5, 80 at −10" in text


def test_an_android_card_says_which_arm_holds_each_weapon(client):
    places = {"Saw": "left-arm", "Drill": "right-arm", "Torch": "left-arm"}
    items = [{"name": name, "cost": 1, "weight": 1, "weapon": True, "location": at} for name, at in places.items()]
    text = seen_on_card(client, document_of("android", items=items))
    assert [words for words in ("Saw, left arm", "Drill, right arm", "Torch, left arm") if words not in text] == []


def test_an_ffg_card_shows_limited_programming_in_each_pool_that_it_upgrades(client):
    flawed = ffg.document(chassis="combat", directive="combat", programming=[ffg.lucky("limited-programming")])
    text = seen_on_card(client, flawed)
    # A lone minion has no rank, even in its group skills.
    for label in ("Brawn", "Brawl"):
        assert f"{label} 2 Ability, difficulty upgraded 1 time" in text


def test_more_wounds_than_fit_are_written_in_a_blank(client):
    (card,) = cards(client.get("/cards/", {"d": save(client, design={"size": "colossal", "abilities": {"con": 20}})}))
    assert 'class="box"' not in card
    assert Markup(card).text.endswith("Wounds of 160")


@pytest.mark.parametrize("typed", ["-1", "2.5", "many", "201", "9" * 5000])
def test_a_bad_quantity_names_the_limit_and_is_kept(client, typed):
    droid = save(client)
    page = client.get("/cards/", {"d": droid, f"n.{droid}": typed})
    assert re.search("whole number from 0 to 200|At most 200 cards", text_of(page))
    assert f'value="{typed}"' in page.text
    assert cards(page) == []


def test_too_many_droids_are_refused_with_no_query(stranger, django_assert_num_queries):
    with django_assert_num_queries(0):
        page = stranger.get("/cards/", {"d": list(range(101))})
    assert "at most 100 droids" in text_of(page)


def test_too_much_text_is_refused(client):
    droid = save(client, design={"weapons": [{"name": "Book", "notes": "x" * 10_000}] * 3})
    assert "too much text" in text_of(client.get("/cards/", {"d": droid, f"n.{droid}": 200}))


def test_large_droids_are_refused_before_any_is_opened(client, monkeypatch, django_assert_num_queries):
    droids = [save(client, name=name) for name in ("2001", "null")]
    monkeypatch.setattr("droidforge.library.cards.MOST_STORED", 1_000)
    # One query measures droids until there are too many, and one names the rest.
    with django_assert_num_queries(2):
        page = client.get("/cards/", {"d": droids})
    assert "too much text" in text_of(page)
    assert re.findall(r"<bdi>(.*?)</bdi>", page.text) == ["2001", "null"]


def test_a_droid_that_is_gone_does_not_stop_the_rest(client):
    page = client.get("/cards/", {"d": ["gone", "?", save(client)]})
    assert "Left out: 2 droids" in text_of(page)
    assert len(cards(page)) == 1
