from tests.routes import GMS_READ, GMS_WRITE, Write
from tests.support.notices import ADDRESS, connect


def connected(world):
    connect(world.table)


ROUTES = [
    ("campaign-discord", None, GMS_READ),
    ("campaign-discord", {"webhook_key": ADDRESS, "topics": "rolls"}, GMS_WRITE),
    ("discord-delivery", None, GMS_READ),
    ("test-discord", {}, GMS_WRITE, Write(prepare=connected)),
    ("disconnect-discord", {}, GMS_WRITE, Write(prepare=connected)),
]
