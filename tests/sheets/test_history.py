import pytest

from droidforge.campaigns.saving import CampaignSaveHooks
from droidforge.sheets.models import Revision
from tests.support.droids import save, save_again, stored
from tests.support.forms import text_of


@pytest.fixture
def droid(client):
    """Medium at 700 credits, then Large at 1,000."""
    droid = save(client, name="Mule")
    save_again(client, droid, design={"size": "large"})
    return droid


def test_each_revision_says_what_changed_and_by_how_much(stranger, droid):
    page = stranger.get(f"/d/{droid}/history/")
    assert "Revision 2 newest 1,000 cr (+300)" in text_of(page)
    assert "Size: Medium → Large" in text_of(page)
    assert f'href="/d/{droid}/r/1/"' in page.text
    assert "/restore/" not in page.text


def test_a_page_of_history_compares_its_last_entry_with_the_next_page(client, django_assert_num_queries, stranger):
    droid = save(client, name="v1")
    for number in range(2, 13):
        save_again(client, droid, name=f"v{number}")
    with django_assert_num_queries(3):
        first = text_of(stranger.get(f"/d/{droid}/history/"))
    last = text_of(stranger.get(f"/d/{droid}/history/?page=99"))
    assert "Name: v2 → v3" in first
    assert "First saved" not in first
    assert "Name: v1 → v2" in last
    assert "First saved" in last


def test_restoring_saves_a_new_revision_and_runs_the_save_hooks(client, droid, monkeypatch):
    heard = []

    def after_revise(self, revision):
        heard.append((revision.number, revision.started_from, revision.reason))

    monkeypatch.setattr(CampaignSaveHooks, "after_revise", after_revise)
    client.post(f"/d/{droid}/r/1/restore/", {"base": 2})
    assert heard == [(3, 1, "Restored revision 1")]
    assert [stored(client, droid, number)["result"]["totals"]["cost"] for number in (1, 2, 3)] == [700, 1000, 700]


def test_a_double_click_restores_once(client, droid):
    answers = [client.post(f"/d/{droid}/r/1/restore/", {"base": 2}).url for _ in range(2)]
    assert answers == [f"/d/{droid}/"] * 2
    assert Revision.objects.count() == 3


@pytest.mark.parametrize("base", ["1", "", "two", "-2", "9" * 5000])
def test_a_stale_page_restores_nothing(client, droid, base):
    page = client.post(f"/d/{droid}/r/1/restore/", {"base": base}, follow=True)
    assert "Nothing was changed: the droid is now at revision 2" in text_of(page)
    assert Revision.objects.count() == 2


def test_neither_a_stranger_nor_a_get_can_restore(client, stranger, droid):
    assert stranger.post(f"/d/{droid}/r/1/restore/", {"base": 2}).status_code == 403
    assert client.get(f"/d/{droid}/r/1/restore/?base=2").status_code == 405
    assert Revision.objects.count() == 2
