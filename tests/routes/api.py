from tests.routes import OPEN, STORES_NOTHING, Write

DOCUMENT = {"system": "d20"}


def a_programs_droid(world):
    created = world.stranger.post("/api/v1/droids", DOCUMENT, "application/json").json()
    world.ids |= {"id": created["id"], "bearer": f"Bearer {created['edit_key']}"}
    return {"base_revision": 1, "document": DOCUMENT | {"name": "Mule"}}


ROUTES = [
    *[(f"api:{name}", None, OPEN) for name in ["openapi-json", "openapi-view", "read", "export", "schema"]],
    *[(f"api:{name}", {}, OPEN, STORES_NOTHING) for name in ["openapi-json", "openapi-view"]],
    ("api:api-root", None, (404,) * 5),
    ("api:evaluate", DOCUMENT, OPEN, STORES_NOTHING),
    ("api:refit", {"before": DOCUMENT, "after": DOCUMENT}, OPEN, STORES_NOTHING),
    ("api:read_text", {"text": '{"system": "d20"}'}, OPEN, STORES_NOTHING),
    ("api:create", DOCUMENT, (201,) * 5, Write(headers={"Idempotency-Key": "k" * 43})),
    (
        "api:update",
        {"base_revision": 2, "document": DOCUMENT},
        (401,) * 5,
        Write(by="stranger", prepare=a_programs_droid, headers={"Authorization": "{bearer}"}, repeat_gets=409),
    ),
]
