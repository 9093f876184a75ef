import pytest

from tests.support.forms import Tab, save_droid

pytestmark = pytest.mark.django_db


def again(client, address, earlier):
    return client.get(address, headers={"If-None-Match": earlier["ETag"], "Accept-Encoding": "gzip"})


@pytest.mark.parametrize("route", ["/d/{}/", "/d/{}/r/1/", "/api/v1/droids/{}"])
def test_a_sheet_is_sent_again_only_once_it_has_changed(client, stranger, route):
    droid = save_droid(client)
    address = route.format(droid)
    # Uses up the "Saved" message.
    client.get(f"/d/{droid}/")
    first = {viewer: viewer.get(address) for viewer in (client, stranger)}
    for viewer, earlier in first.items():
        unchanged = again(viewer, address, earlier)
        assert (unchanged.status_code, unchanged.content) == (304, b"")
        assert earlier["X-Robots-Tag"] == unchanged["X-Robots-Tag"] == "noindex"
        assert "private" in unchanged["Cache-Control"]
    Tab(client, f"/d/{droid}/edit/").type({"name": "Mule"}).save()
    assert again(stranger, address, first[stranger]).status_code == 200


def test_one_viewer_s_page_never_stands_for_another_s(client, stranger):
    address = f"/d/{save_droid(client)}/"
    client.get(address)
    assert again(client, address, stranger.get(address)).status_code == 200
    earlier = client.get(address)
    # As after signing in: the forms on the kept page would be refused.
    del client.cookies["csrftoken"]
    assert again(client, address, earlier).status_code == 200
