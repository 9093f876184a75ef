import json

from droidforge.sheets.models import Revision
from tests.routes import ALL_GO_ON, ALL_REFUSED, EDITOR_READS, EDITOR_WRITES, OPEN, STORES_NOTHING, Write
from tests.support.campaigns import edit, secret_link

LIST = "/droids/"
REVISION = {"revision": 1, "saved": "2026-01-01T00:00:00Z", "document": {"system": "d20"}}
DOWNLOAD = {"droids": [{"id": "mule", "tags": ["cargo"], "revisions": [REVISION]}]}


def edit_key(world):
    return {"key": secret_link(world.player.get(f"/d/{world.droid}/"), "edit-link")[1]}


def shared_with_the_fellow(world):
    world.fellow.post(f"/d/{world.droid}/key/", edit_key(world))


def deleted(world):
    world.player.post(f"/d/{world.droid}/delete/")


def renamed(world):
    edit(world.player, world.droid, name="Ox")
    return {"base": 3}


def priced_by_older_tables(world):
    revision = Revision.objects.get(droid=world.droid, number=2)
    revision.result_json["ledger"][0]["amount"] += 1
    revision.result_json["totals"]["cost"] += 1
    Revision.objects.filter(pk=revision.pk).update(result_json=revision.result_json)
    world.ids["number"] = 2


ROUTES = [
    *[
        (name, None, OPEN)
        for name in ["import", "my-droids", "compare", "cards", "sheet", "revision", "qr-code", "history", "update"]
    ],
    ("import", {"text": '{"system": "d20"}'}, ALL_GO_ON, STORES_NOTHING),
    ("import", {"text": json.dumps(DOWNLOAD)}, ALL_GO_ON, Write("of a download", by="stranger")),
    ("import-save", {"text": '{"system": "d20"}'}, ALL_GO_ON),
    ("import-progress", None, OPEN),
    ("imported", None, ALL_GO_ON),
    ("edit-link", None, OPEN),
    ("edit-link", {"key": "guess"}, ALL_REFUSED, Write(by="stranger", prepare=edit_key)),
    ("replace-edit-link", {}, EDITOR_WRITES),
    ("restore", {"base": 2}, EDITOR_WRITES, Write(prepare=renamed)),
    ("update", {"base": 2}, EDITOR_WRITES, Write(prepare=priced_by_older_tables)),
    ("tags", {"tags": "cargo"}, EDITOR_WRITES, Write(page=LIST)),
    ("duplicate", {}, EDITOR_WRITES, Write(page=LIST)),
    ("delete", {}, EDITOR_WRITES, Write(page=LIST)),
    ("undelete", {}, EDITOR_WRITES, Write(prepare=deleted, page=f"{LIST}?deleted=1")),
    ("erase", None, EDITOR_READS),
    ("erase", {}, EDITOR_WRITES),
    ("leave-droid", {}, (302, 403, 302, 302, 302), Write(by="fellow", prepare=shared_with_the_fellow, page=LIST)),
]
