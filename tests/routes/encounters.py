from droidforge.encounters.models import SavedName
from tests.routes import ALL_GO_ON, GMS_READ, GMS_WRITE, MEMBERS_READ, OPEN, Write
from tests.support.droids import save

BOARD = "/e/{encounter_id}/"
LIST = "/encounters/"
RUNNERS_WRITE = 302, 404, 404, 404, 404
ARRIVAL = {"in_party": "no", "sight": "name"}
DROIDS = ARRIVAL | {"themselves": "yes"}
ADDING = [
    "encounter-add",
    "encounter-add-roster",
    "encounter-add-generated",
    "encounter-add-names",
    "encounter-add-saved-names",
]


def tap(action, **fields):
    def prepare(world):
        return {"id": "tap", "action": action, "who": "{combatant_id}", **fields}

    return Write(action, prepare=prepare)


def a_step_taken(world):
    hit = {"id": "hit", "action": "damage", "amount": 3, "who": "{combatant_id}"}
    world.gm.post(world.address("encounter-tap"), world.filled(hit))
    return {"id": "tap", "action": "undo", "step": "hit"}


def two_of_the_players_droid(world):
    return DROIDS | {f"quantity-{world.droid}": 2}


def two_of_an_own_droid(world):
    return DROIDS | {f"quantity-{save(world.gm, 'ffg')}": 2}


def a_kept_name(world):
    world.gm.post(world.address("encounter-add-names"), ARRIVAL | {"names": "Smuggler", "keep": "true"})
    return SavedName.objects.get().id


def two_of_a_kept_name(world):
    return ARRIVAL | {f"quantity-{a_kept_name(world)}": 2}


def deleted(world):
    world.gm.post(world.address("delete-encounter"))


ROUTES = [
    ("encounters", None, OPEN),
    ("new-encounter", None, OPEN),
    ("new-encounter", {"system": "d20"}, ALL_GO_ON, Write("by a user"), Write("by a newcomer", by="stranger")),
    *[(name, None, MEMBERS_READ) for name in ["encounter", "encounter-news", "combatant"]],
    *[(name, None, GMS_READ) for name in [*ADDING, "encounter-settings"]],
    (
        "encounter-tap",
        {"id": "tap", "action": "next_turn"},
        GMS_WRITE,
        *map(tap, ["next_turn", "roll_for_the_rest", "end", "remove"]),
        tap("damage", amount=3),
        Write("undo", prepare=a_step_taken),
    ),
    ("combatant-tap", {"id": "tap", "action": "damage", "amount": 3}, GMS_WRITE),
    # With no quantity, the form comes back and says so.
    ("encounter-add", DROIDS, GMS_READ, Write(prepare=two_of_an_own_droid)),
    ("encounter-add-roster", DROIDS, GMS_READ, Write(prepare=two_of_the_players_droid)),
    ("encounter-add-generated", ARRIVAL | {"count": 1, "quantity": 2}, GMS_WRITE),
    ("encounter-add-names", ARRIVAL | {"names": "Smuggler", "hit_points": 9, "keep": "true"}, GMS_WRITE),
    ("encounter-add-saved-names", ARRIVAL, GMS_READ, Write(prepare=two_of_a_kept_name)),
    ("encounter-forget-name", {}, GMS_WRITE, Write(prepare=lambda world: {"forget": a_kept_name(world)})),
    ("encounter-settings", {"name": "Rout"}, GMS_WRITE),
    ("delete-encounter", {}, RUNNERS_WRITE, Write(page=f"{BOARD}settings/")),
    ("undelete-encounter", {}, RUNNERS_WRITE, Write(prepare=deleted, page=LIST)),
    ("erase-encounter", {}, ALL_GO_ON, Write(prepare=deleted, page=LIST)),
]
