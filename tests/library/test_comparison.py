import pytest

from rules.registry import SYSTEMS
from tests.support.droids import save, save_again
from tests.support.forms import text_of


@pytest.fixture
def pair(client):
    return save(client, name="Pony"), save(client, name="Mule", design={"size": "large"})


def test_two_droids_stand_side_by_side_with_the_differences_marked(stranger, pair):
    page = stranger.get("/compare/", {"d": pair})
    assert "Cost 700 cr 1,000 cr +300" in text_of(page)
    assert "<del>Medium</del>" in page.text
    assert "<span>Walking</span>" in page.text
    assert "Walking" not in stranger.get("/compare/", {"d": pair, "differences": ""}).text


def test_two_revisions_are_named_by_number(client):
    droid = save(client)
    save_again(client, droid, design={"size": "small"})
    assert "Revision 2 Revision 1 Cost 550 cr 700 cr +150" in text_of(client.get(f"/compare/?d={droid}&d={droid}.1"))


@pytest.mark.parametrize(
    ("link", "named"),
    [(" https://a.example/d/{}/ ", "{}"), ("<a.example/d/{}/r/1/>", "{}.1"), ("http://a.example/d/{}/key/#KEY", "{}")],
)
def test_a_pasted_link_becomes_a_clean_address(client, pair, link, named):
    answer = client.get("/compare/", {"d": [pair[0], link.format(pair[1])]})
    assert answer.url == f"/compare/?d={pair[0]}&d={named.format(pair[1])}"


def test_one_droid_is_offered_the_visitors_others_of_its_game(client, stranger, pair):
    other_game = save(client, list(SYSTEMS)[1])
    page = client.get("/compare/", {"d": pair[0]}).text
    assert pair[1] in page
    assert other_game not in page
    assert pair[1] not in stranger.get("/compare/", {"d": pair[0]}).text


def test_droids_of_two_games_are_refused_by_name(client, pair):
    other = list(SYSTEMS.values())[1]
    page = client.get("/compare/", {"d": [pair[0], save(client, other.slug)]})
    assert f"different games, Star Wars d20 and {other.game}" in text_of(page)


@pytest.mark.parametrize("second", ["nowhere", "{}.7", "{}.x", "?!", "x" * 5000])
def test_a_bad_link_is_named_and_kept(client, pair, second):
    page = client.get("/compare/", {"d": [pair[0], second.format(pair[1])]})
    assert page.status_code == 404
    assert "The second link leads to no droid" in text_of(page)
    assert f'value="{second.format(pair[1])}"' in page.text
