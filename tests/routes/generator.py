import re

from tests.routes import OPEN, STORES_NOTHING, Write

BATCH = {"system": "android", "count": 2, "seed": 1}
STATE = {"state": '{"system": "ffg"}'}


def as_shown(world):
    page = world.stranger.get("/generate/?system=android&count=2&seed=1").content.decode()
    return BATCH | {"digest": re.search(r'name="digest" value="(\w+)"', page)[1], "tags": "tonight"}


ROUTES = [
    ("generate", None, OPEN),
    ("generate-cards", None, OPEN),
    # Without the digest of the droids that were shown, it only shows them.
    ("generate-save", BATCH, OPEN, Write(by="stranger", prepare=as_shown, page="/generate/?system=android&seed=1")),
    ("start", STATE, OPEN, STORES_NOTHING),
    ("rank", STATE, OPEN, STORES_NOTHING),
    ("api:roles", None, (422,) * 5),
    ("api:generate", BATCH, OPEN, STORES_NOTHING),
]
