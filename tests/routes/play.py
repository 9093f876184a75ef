from tests.routes import OPEN, Write

HIT = {"id": "hit-1", "action": "damage", "amount": 9}
PLAYERS_WRITE = 302, 302, 403, 403, 403


def a_programs_droid(world):
    created = world.stranger.post("/api/v1/droids", {"system": "d20"}, "application/json").json()
    world.ids |= {"id": created["id"], "bearer": f"Bearer {created['edit_key']}"}


def already_hit(world):
    world.player.post(world.address("play-event"), HIT)
    return {"id": "undo-1", "action": "undo", "event": "hit-1"}


ROUTES = [
    *[(name, None, OPEN) for name in ["play", "play-news", "play-log", "api:play"]],
    ("play-event", HIT, PLAYERS_WRITE, Write("first"), Write("undo", by="player", prepare=already_hit)),
    (
        "api:play_event",
        HIT,
        (401,) * 5,
        Write(by="stranger", prepare=a_programs_droid, headers={"Authorization": "{bearer}"}),
    ),
]
