"""A sheet's cached fragments save work, and show no viewer anything that a fresh page would not."""

import re
from dataclasses import replace

import pytest
from django.conf import settings
from django.core.cache import caches

from droidforge.sheets.fragment_cache import LARGEST_FRAGMENT
from rules.registry import SYSTEMS
from tests.support.droids import save, save_again

SECRET = "Quillwort"


@pytest.fixture(autouse=True)
def fragments():
    caches["template_fragments"].clear()
    return caches["template_fragments"]


def page(client, address):
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", client.get(address).text)


@pytest.mark.parametrize("slug", SYSTEMS)
def test_each_viewer_gets_a_fresh_page_whoever_came_before(client, stranger, fragments, slug):
    droid = save(client, slug, notes=SECRET)
    save_again(client, droid, notes="")
    # Uses up the "Saved" messages.
    client.get("/droids/")
    views = [(who, address) for who in (client, stranger) for address in (f"/d/{droid}/", f"/d/{droid}/r/1/")]
    fresh = []
    for view in views:
        fragments.clear()
        fresh.append(page(*view))
    assert [SECRET in each for each in fresh] == [False, True, False, False]
    assert [page(*view) for view in views * 2] == fresh * 2


def test_a_note_is_hidden_as_soon_as_the_droid_loses_it(client, stranger):
    droid = save(client, notes=SECRET)
    assert SECRET in page(stranger, f"/d/{droid}/r/1/")
    save_again(client, droid, notes="")
    assert SECRET not in page(stranger, f"/d/{droid}/r/1/")


@pytest.mark.parametrize("button", ["delete", "erase"])
def test_a_deleted_droid_is_not_shown_from_the_cache(client, stranger, button):
    droid = save(client)
    assert stranger.get(f"/d/{droid}/").status_code == 200
    client.post(f"/d/{droid}/{button}/")
    assert stranger.get(f"/d/{droid}/").status_code == 404


def test_a_revision_is_drawn_again_only_when_the_tables_change(client, monkeypatch):
    droid, system = save(client), SYSTEMS["d20"]

    def draws_its_ledger():
        return "sheets/ledger.html" in [each.name for each in client.get(f"/d/{droid}/").templates]

    assert [draws_its_ledger(), draws_its_ledger()] == [True, False]
    monkeypatch.setitem(vars(system), "book", replace(system.book, rules=dict(list(system.book.rules.items())[1:])))
    assert draws_its_ledger()


def test_the_cache_is_bounded_in_count_and_size(fragments):
    fragments.set("large", "é" * (LARGEST_FRAGMENT // 2 + 1))
    assert "large" not in fragments
    most = settings.CACHES["template_fragments"]["OPTIONS"]["MAX_ENTRIES"]
    keys = [str(number) for number in range(2 * most)]
    fragments.set_many(dict.fromkeys(keys, "small"))
    assert 0 < len(fragments.get_many(keys)) <= most
