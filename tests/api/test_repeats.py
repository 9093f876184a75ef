from uuid import uuid4

import pytest

from droidforge.sheets.models import Droid, Revision

pytestmark = pytest.mark.django_db

MULE = {"system": "d20", "name": "Mule"}


def create(client, key, document=MULE):
    return client.post("/api/v1/droids", document, "application/json", headers={"Idempotency-Key": key})


def test_a_repeated_create_gets_the_same_droid_and_edit_key(client):
    key = str(uuid4())
    first, again = create(client, key), create(client, key)
    assert (again.status_code, again.json()) == (201, first.json())
    assert Droid.objects.get().opens_with(again.json()["edit_key"])
    others = create(client, str(uuid4())), create(client, key, MULE | {"name": "Ox"})
    assert len({reply.json()["id"] for reply in (first, *others)}) == 3


def test_a_repeat_never_gets_past_a_replaced_key_and_a_guessable_name_is_refused(client):
    key = str(uuid4())
    create(client, key)
    Droid.objects.update(key_hash="replaced")
    assert create(client, key).status_code == 409
    assert create(client, "1").json()["errors"][0]["field"] == "Idempotency-Key"


def test_a_repeated_update_gets_its_first_answer_only_if_it_is_named(client):
    made = create(client, str(uuid4())).json()

    def update(**headers):
        headers["Authorization"] = f"Bearer {made['edit_key']}"
        body = {"base_revision": 1, "document": MULE}
        return client.put(f"/api/v1/droids/{made['id']}", body, "application/json", headers=headers)

    named = {"Idempotency-Key": str(uuid4())}
    assert [(reply.status_code, reply.json()["revision"]) for reply in (update(**named), update(**named))] == [
        (200, 2)
    ] * 2
    assert update().status_code == 409
    assert Revision.objects.count() == 2
