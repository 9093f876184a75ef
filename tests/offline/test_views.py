"""What the server gives a browser so that it can do without the server."""

import json
import re
import struct

import pytest
from django.test import Client

from droidforge.hosting import static_files
from rules.registry import SYSTEMS
from tests.support.campaigns import Table, secret_link, sign_up
from tests.support.droids import save

pytestmark = pytest.mark.django_db
KEPT = 'name="offline-copy"'


def release(client):
    return json.loads(re.match(r"const RELEASE = (.*);", client.get("/service-worker.js").text)[1])


def still_theirs(client, *droids):
    return client.get("/offline/droids", {"d": droids}).json()["droids"]


def test_the_manifest_has_what_installing_needs(client):
    manifest = client.get(re.search(r'rel="manifest" href="([^"]+)"', client.get("/").text)[1]).json()
    assert client.get(manifest["start_url"]).status_code == 200
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        width, height = struct.unpack(">II", client.get(icon["src"]).getvalue()[16:24])
        assert f"{width}x{height}" == icon["sizes"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_worker_stores_every_file_that_a_kept_page_uses(client, system):
    droid, stored = save(client, system), set(release(client)["files"])
    for path in (f"/d/{droid}/", f"/d/{droid}/play/", "/offline/"):
        used = set(re.findall(r'"(/static/[^"#]+)', client.get(path).text))
        assert used
        assert {address for address in used - stored if not address.endswith(".png")} == set()


@pytest.mark.parametrize("system", SYSTEMS)
def test_rolls_are_marked_and_a_hit_is_not(client, system):
    buttons = re.findall(r"<button[^>]+>", client.get(f"/d/{save(client, system)}/play/").text)
    assert {"data-rolls" in each for each in buttons if re.search('"action=(initiative|strike)', each)} == {True}
    assert {"data-rolls" in each for each in buttons if re.search('"action=(damage|next_round)', each)} == {False}


def test_a_changed_file_changes_every_address_and_the_worker(client, settings, tmp_path):
    settings.DEBUG, settings.STATICFILES_DIRS = True, [*settings.STATICFILES_DIRS, tmp_path]
    (tmp_path / "new.css").write_text("a {}")
    old = release(client)
    (tmp_path / "new.css").write_text("b {}")
    new = release(client)
    assert not set(old["files"]) & set(new["files"])
    assert f"/static/v-{new['version']}/site.css" in client.get("/").text
    replies = [client.get(f"/static/v-{each['version']}/new.css") for each in (old, new)]
    assert [reply.getvalue() for reply in replies] == [b"b {}", b"b {}"]
    assert [reply["Cache-Control"] for reply in replies] == ["no-store", static_files.FOR_GOOD]
    missing = client.get(f"/static/v-{new['version']}/missing.css")
    assert (missing.status_code, missing["Cache-Control"]) == (404, "no-store")


def test_the_offline_page_is_the_same_for_everyone(client):
    assert sign_up(client, "keeper").get("/offline/").text == Client().get("/offline/").text


def test_only_those_who_play_a_droid_keep_it(client, django_assert_max_num_queries):
    table = Table(sign_up(Client(), "referee"))
    droid, fellow = table.build(table.join(client, "Ana")), table.join(Client(), "Bo")
    table.submit(client, droid)
    outside = save(client)
    for visitor, sheet, play in ((client, 1, 1), (table.gm, 0, 1), (fellow, 0, 0), (Client(), 0, 0)):
        assert [visitor.get(f"/d/{droid}/{page}").text.count(KEPT) for page in ("", "play/")] == [sheet, play]
        assert still_theirs(visitor, droid, "unknown") == [droid] * play
    with django_assert_max_num_queries(2):
        assert still_theirs(client, droid, outside) == sorted([droid, outside])
    assert still_theirs(table.gm, outside) == []
    table.change_member("Ana", "remove")
    assert (still_theirs(table.gm, droid), still_theirs(client, droid)) == ([], [droid])


def test_a_deleted_droid_and_a_locked_out_browser_keep_nothing(client):
    first = save(client)
    path, key = secret_link(client.get(f"/d/{first}/"), "recovery-link")
    second = save(client)
    client.post(f"/d/{first}/delete/")
    assert still_theirs(client, first, second) == [second]
    Client().post(path, {"key": key, "lost": "yes"})
    assert still_theirs(client, first, second) == []
