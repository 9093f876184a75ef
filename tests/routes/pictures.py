from droidforge.sheets.models import Droid
from tests.routes import EDITOR_READS, EDITOR_WRITES, OPEN, Write
from tests.support.portraits import File, plain, upload


def with_a_portrait(world):
    upload(world.player, world.droid)
    return {"key": Droid.objects.get(id=world.droid).portrait_key}


def with_a_removed_portrait(world):
    fields = with_a_portrait(world)
    world.player.post(world.address("remove-portrait"), fields)
    return fields


PAGE = "/d/{droid_id}/portrait/"
ROUTES = [
    *((name, None, OPEN) for name in ("picture", "token", "revision-picture", "revision-token")),
    *((name, None, OPEN) for name in ("portrait-image", "small-portrait-image")),
    ("portrait", None, EDITOR_READS),
    ("portrait", {"picture": File(plain())}, EDITOR_WRITES),
    ("remove-portrait", {"key": "none"}, EDITOR_WRITES, Write(prepare=with_a_portrait, page=PAGE)),
    ("restore-portrait", {"key": "none"}, EDITOR_WRITES, Write(prepare=with_a_removed_portrait, page=PAGE)),
]
