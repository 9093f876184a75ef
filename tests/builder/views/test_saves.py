import pytest
from django.test import Client

from droidforge.accounts.models import Browser, Owner
from droidforge.sheets.models import Droid, Revision
from tests.support.campaigns import newest, secret_link
from tests.support.forms import Tab, save_droid, text_of

pytestmark = pytest.mark.django_db


def can_edit(client, droid):
    return client.get(f"/d/{droid}/edit/").status_code == 200


def follow(client, link, **fields):
    return client.post(link[0], {"key": link[1], **fields}).status_code


def edit_link(client, droid):
    return secret_link(client.get(f"/d/{droid}/"), "edit-link")


def recovery_link(client):
    return secret_link(client.get("/droids/"), "recovery-link")


def test_a_name_and_notes_in_any_script_are_stored_whole(client):
    name, notes = "機械 ☃ روبوت 🤖", "  First line\n\n<second> line "
    document = newest(client, save_droid(client, name=name, notes=notes.replace("\n", "\r\n")))["document"]
    assert (document["name"], document["notes"]) == (name, notes)


def test_a_double_click_saves_once(client):
    new = Tab(client, "/build/d20/")
    assert new.save() == new.save()
    again = Tab(client, f"/d/{Droid.objects.get().id}/edit/").type({"name": "Twice"})
    assert again.save() == again.save() == Droid.objects.get().id
    assert Revision.objects.count() == 2


@pytest.fixture
def stale(client):
    droid = save_droid(client)
    tab = Tab(client, f"/d/{droid}/edit/").type({"name": "Stale"})
    Tab(client, f"/d/{droid}/edit/").type({"name": "Fresh"}).save()
    assert tab.save() is None
    return tab


def test_a_stale_tab_keeps_its_input_and_can_save_on_top(stale):
    assert "Save on top Save as a copy" in stale.page.text
    stale.save("2")
    revisions = Revision.objects.order_by("number")
    assert [(each.document.name, each.started_from) for each in revisions] == [("", None), ("Fresh", 1), ("Stale", 1)]


def test_saving_on_top_shows_the_other_changes_and_keeps_those_that_do_not_collide(client):
    droid = save_droid(client)
    tab = Tab(client, f"/d/{droid}/edit/").type({"name": "Mine", "design.hands": "2"})
    Tab(client, f"/d/{droid}/edit/").type({"name": "Theirs", "design.size": "large"}).save()
    assert tab.save() is None
    assert "Name: none → Theirs Yours replaces this Size: Medium → Large Save on top" in tab.page.text
    assert tab.save("2") == tab.save("2") == droid
    document = newest(client, droid)["document"]
    assert (document["name"], document["design"]["hands"], document["design"]["size"]) == ("Mine", 2, "large")
    assert Revision.objects.count() == 3


@pytest.mark.parametrize("is_new", [True, False])
def test_saves_whose_replies_were_lost_lead_on_to_the_next(client, is_new):
    tab = Tab(client, "/build/d20/" if is_new else f"/d/{save_droid(client)}/edit/")
    droids = {tab.type({"name": name}).save() for name in ("One", "Two", "Three")}
    # The first of them, arriving once more and very late.
    droids.add(tab.type({"name": "One"}).save())
    assert droids == {Droid.objects.get().id}
    assert [each.document.name for each in Revision.objects.order_by("number")][-3:] == ["One", "Two", "Three"]


def test_a_stale_tab_can_save_as_a_copy(stale):
    assert stale.save("copy") == stale.save("copy")
    assert sorted(Droid.objects.values_list("name", flat=True)) == ["Fresh", "Stale"]


def test_keys_are_long_and_stored_only_as_hashes(client):
    droid = save_droid(client)
    keys = [edit_link(client, droid)[1], recovery_link(client)[1], client.cookies["droidforge"].value]
    stored = str([list(model.objects.values()) for model in (Droid, Revision, Owner, Browser)])
    assert all(len(key) == 43 and key not in stored for key in keys)


def test_replacing_the_edit_link_locks_out_those_who_came_by_it(client, stranger):
    droid = save_droid(client)
    old = edit_link(client, droid)
    follow(stranger, old)
    tab = Tab(stranger, f"/d/{droid}/edit/").type({"name": "Mine"})
    client.post(f"/d/{droid}/key/replace/")
    assert tab.save() is None
    assert tab.state["name"] == "Mine"
    assert (follow(stranger, old), follow(stranger, edit_link(client, droid))) == (403, 302)


def test_a_holder_of_the_edit_link_cannot_lock_the_owner_out(client, stranger):
    droid = save_droid(client)
    follow(stranger, edit_link(client, droid))
    stranger.post(f"/d/{droid}/key/replace/")
    assert can_edit(client, droid)


def test_the_first_save_offers_the_recovery_link_with_its_qr_code(client):
    assert "QR code of the recovery link" in text_of(client.get(f"/d/{save_droid(client)}/"))


def test_recovery_joins_the_droids_of_both_browsers(client, stranger):
    first, second = save_droid(client), save_droid(stranger)
    follow(stranger, recovery_link(client))
    assert all(can_edit(browser, droid) for browser in (client, stranger) for droid in (first, second))


def test_recovering_from_a_lost_device_locks_it_out(client, stranger):
    droid, link = save_droid(client), recovery_link(client)
    follow(stranger, link, lost="on")
    assert (can_edit(stranger, droid), can_edit(client, droid), follow(Client(), link)) == (True, False, 403)


def test_the_guests_cookie_lasts_a_year_and_is_renewed(client):
    save_droid(client)
    cookie = client.get("/droids/").cookies["droidforge"]
    assert cookie["max-age"] >= 365 * 24 * 3600
    assert cookie["httponly"]
