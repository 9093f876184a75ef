from tests.routes import ALL_GO_ON, OPEN, PARTIES_READ, PARTIES_WRITE, Write
from tests.support.droids import save

LIST = "/garages/"
DROID = "/g/{garage_id}/droids/{droid_id}/"
OWNER_READS = 404, 200, 404, 404, 404
OWNER_WRITES = 404, 302, 404, 404, 404


def another_droid(world):
    return {"droid": save(world.player, "ffg"), "state": "paid"}


def paid_for(world):
    page = world.player.get(world.address("garage-droid"))
    world.player.post(world.address("garage-droid"), {"number": 1, "mark": page.context["mark"], "settlement": "paid"})


def deleted(world):
    world.player.post(world.address("delete-garage"))


ROUTES = [
    ("garages", None, OPEN),
    ("new-garage", None, OPEN),
    (
        "new-garage",
        {"name": "Vex", "system": "d20", "funds": "500"},
        ALL_GO_ON,
        Write("by a user"),
        Write("by a newcomer", by="stranger"),
    ),
    *[(name, None, PARTIES_READ) for name in ["garage", "garage-droid"]],
    *[(name, None, OWNER_READS) for name in ["add-garage-droid", "garage-settings"]],
    ("add-purse-entry", {"amount": "1,200", "kind": "expense", "reason": "Rent"}, OWNER_WRITES),
    ("take-back-purse-entry", {}, PARTIES_WRITE, Write("by a GM"), Write("by the owner", by="player")),
    # These three come back with a message unless the scene is set.
    ("add-garage-droid", {"state": "paid"}, OWNER_READS, Write(prepare=another_droid)),
    ("garage-droid", {"settlement": "paid"}, OWNER_READS),
    ("sell-garage-droid", {"price": "300"}, OWNER_READS, Write(prepare=paid_for)),
    ("remove-garage-droid", {}, OWNER_WRITES, Write(page=DROID)),
    ("garage-settings", {"name": "Vex Taal"}, OWNER_WRITES),
    ("delete-garage", {}, OWNER_WRITES, Write(page="/g/{garage_id}/settings/")),
    ("undelete-garage", {}, OWNER_WRITES, Write(prepare=deleted, page=LIST)),
    ("erase-garage", {}, ALL_GO_ON, Write(by="player", prepare=deleted, page=LIST)),
]
