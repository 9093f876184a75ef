import re
from html import unescape

import pytest
import segno
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.registry import SYSTEMS
from tests.support.droids import fullest, save, save_again
from tests.support.forms import Tab, text_of


def previews(response):
    return {name: unescape(text) for name, text in re.findall(r'"og:(\w+)" content="(.*?)"', response.text)}


def test_it_shows_the_bill_with_formulas_the_problems_and_the_house_rules(client, stranger):
    design = {"size": "large", "abilities": {"str": 6}}
    droid = save(client, name="Mule", notes="Kicks.", design=design, house_rules={"capacity_limit": 3})
    page = stranger.get(f"/d/{droid}/")
    text = text_of(page)
    assert "Professional 1 (1 × 1 + 1) × 100 200 cr" in text
    assert "Cost 1,000 cr" in text
    assert "Breaks the rules" in text
    assert "Gear capacity may reach Three times the base" in text
    assert "Construction hours follow" not in text
    assert "Kicks." in text
    assert 'aria-label="Schematic' in page.text


def test_a_chat_previews_its_name_game_and_headline_figures(client, stranger):
    droid = save(client, name='Mule "&" Co', design={"size": "large"})
    preview = previews(stranger.get(f"/d/{droid}/"))
    assert preview["title"] == 'Mule "&" Co'
    assert preview["url"] == f"http://testserver/d/{droid}/"
    assert preview["description"] == (
        "Star Wars d20: Large walking droid, Professional 1. 1,000 cr · Defense 9 · Wounds 10 · Speed 10 m"
    )


def test_a_stranger_can_copy_it_and_sees_no_way_to_edit(client, stranger):
    droid = save(client, name="Mule")
    own, other = (each.get(f"/d/{droid}/").text for each in (client, stranger))
    for secret in (f"/d/{droid}/edit/", f"/d/{droid}/key/", "<form"):
        assert secret in own
        assert secret not in other
    copy = Tab(stranger, unescape(re.search(r'href="([^"]*)">Make my own copy', other)[1]))
    assert copy.state["name"] == "Mule"
    assert copy.save() not in (None, droid)


def test_an_old_revision_keeps_its_figures_and_points_to_the_newest(client, stranger):
    droid = save(client)
    save_again(client, droid, design={"size": "large"})
    old, new = (text_of(stranger.get(f"/d/{droid}/{rest}")) for rest in ("r/1/", ""))
    assert "Cost 700 cr" in old
    assert "This is revision 1 of 2" in old
    assert "Cost 1,000 cr" in new
    assert "This is revision" not in new


def test_a_sheet_drawn_for_one_visitor_is_right_for_the_next(client, stranger):
    online = next(each for each in SYSTEMS["ffg"].examples.values() if each.result.totals["status"] == "online")
    droid = save(client, **online.document.as_json())

    def offers_reprogramming():
        return ["Reprogram" in text_of(each.get(f"/d/{droid}/r/1/")) for each in (client, stranger, client)]

    assert offers_reprogramming() == [True, False, True]
    save_again(client, droid, name="Renamed")
    assert offers_reprogramming() == [False, False, False]
    assert "Renamed" in text_of(stranger.get(f"/d/{droid}/"))


@pytest.mark.parametrize("rest", ["r/0/", "r/2/", f"r/{10**30}/", "r/2/texts/", "r/2/update/"])
def test_a_revision_that_was_never_saved_is_not_found(client, rest):
    assert client.get(f"/d/{save(client)}/{rest}").status_code == 404


@pytest.mark.parametrize("slug", SYSTEMS)
def test_what_was_typed_is_text_on_every_page(client, slug):
    typed = "<x-y>'\"&ロボ‌ت👩‍🔧"
    droid = save(client, **fullest(slug, typed).as_json())
    save_again(client, droid, design={}, name="Other")
    save_again(client, droid, **fullest(slug, typed).as_json())
    client.post(f"/d/{droid}/tags/", {"tags": typed})
    pages = [f"/d/{droid}/{rest}" for rest in ("", "history/", "r/1/update/")]
    for address in [*pages, "/droids/", f"/cards/?d={droid}", f"/compare/?d={droid}", f"/compare/?d={droid}&d={droid}"]:
        page = client.get(address)
        assert "<x-y" not in page.text, address
        assert typed in text_of(page), address


@pytest.mark.parametrize("slug", SYSTEMS)
def test_it_takes_three_queries_at_most_however_large(client, stranger, slug):
    def queries(visitor, droid):
        with CaptureQueriesContext(connection) as made:
            assert visitor.get(f"/d/{droid}/").status_code == 200
        return len(made)

    small, large = save(client, slug), save(client, **fullest(slug).as_json())
    assert queries(stranger, small) == queries(stranger, large) <= 3
    knowing_a_guest = 1
    assert queries(client, small) == queries(client, large) <= 3 + knowing_a_guest


def test_the_qr_code_leads_to_the_live_sheet(client, stranger, settings):
    settings.SITE_URL = "https://droids.example"
    droid = save(client)
    image = stranger.get(f"/d/{droid}/qr.svg")
    modules = re.search(r'class="qrline".* d="(.*?)"', segno.make(f"https://droids.example/d/{droid}/").svg_inline())[1]
    assert image["Content-Type"] == "image/svg+xml"
    assert modules in image.text
