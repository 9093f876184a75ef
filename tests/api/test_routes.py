import json

import pytest
from jsonschema import Draft202012Validator

from droidforge.exports.formats import formats_of
from rules.registry import SYSTEMS

pytestmark = pytest.mark.django_db

MULE = {"system": "d20", "name": "Mule", "design": {"size": "large"}}


def post(client, route, body):
    return client.post(f"/api/v1/{route}", body, content_type="application/json")


def put(client, created, body, key=None):
    headers = {"Authorization": f"Bearer {key or created['edit_key']}"}
    return client.put(f"/api/v1/droids/{created['id']}", body, content_type="application/json", headers=headers)


@pytest.fixture
def created(client):
    answer = post(client, "droids", MULE)
    assert answer.status_code == 201
    return answer.json()


def test_evaluate_gives_the_result_with_no_query(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        result = post(client, "evaluate", MULE).json()
    assert (result["legal"], result["totals"]["cost"]) == (True, 1000)
    line = {"section": "Levels", "label": "Professional 1", "formula": "(1 × 1 + 1) × 100", "amount": 200}
    assert result["ledger"][0].items() >= (line | {"adds_to": "cost", "field": "professional_levels"}).items()


def test_an_illegal_design_is_priced_and_can_be_saved(client):
    fast = {"system": "d20", "design": {"speed": 40}}
    result = post(client, "evaluate", fast).json()
    assert result["legal"] is False
    assert [each["field"] for each in result["problems"] if each["severity"] == "error"] == ["speed"]
    assert post(client, "droids", fast).status_code == 201


@pytest.mark.parametrize("route", ["evaluate", "droids"])
@pytest.mark.parametrize(
    ("body", "fields"),
    [
        ("", [""]),
        ("{", [""]),
        pytest.param("[" * 100_000, [""], id="deep"),
        ({}, ["system"]),
        (MULE | {"name": "\0", "colour": 1}, ["name", "colour"]),
        (MULE | {"design": {"hands": True, "claws": 1001}}, ["design.hands", "design.claws"]),
        (MULE | {"design": {"feats": ["x"] * 201}}, ["design.feats"]),
    ],
)
def test_a_malformed_document_names_the_fields_at_fault(client, route, body, fields):
    answer = post(client, route, body)
    assert answer.status_code == 422
    assert [each["field"] for each in answer.json()["errors"]] == fields


def test_a_saved_droid_reads_back_with_every_default_and_no_key(client, created):
    assert created["revision"] == 1
    assert created["url"] == f"http://testserver/d/{created['id']}/"
    assert created["edit_url"].endswith(f"#{created['edit_key']}")
    read = client.get(f"/api/v1/droids/{created['id']}").json()
    assert read.keys() == {"id", "revision", "document", "result"}
    assert read["document"]["design"]["speed"] == 10
    assert read["result"] == post(client, "evaluate", MULE).json()


def test_put_saves_a_revision_and_refuses_a_stale_one(client, created):
    body = {"base_revision": 1, "document": {"system": "d20"}}
    assert put(client, created, body).json()["revision"] == 2
    stale = put(client, created, body)
    assert (stale.status_code, stale.json()["revision"]) == (409, 2)
    reads = [client.get(f"/api/v1/droids/{created['id']}{query}").json() for query in ("?revision=1", "")]
    assert [read["result"]["totals"]["cost"] for read in reads] == [1000, 700]


def test_put_needs_this_droids_key(client, created):
    body, address = {"base_revision": 1, "document": MULE}, f"/api/v1/droids/{created['id']}"
    assert client.put(address, body, content_type="application/json").status_code == 401
    assert put(client, created, body, key=post(client, "droids", MULE).json()["edit_key"]).status_code == 403
    assert client.get(address).json()["revision"] == 1


@pytest.mark.parametrize(
    "body",
    [
        MULE,
        {"base_revision": True, "document": MULE},
        {"base_revision": 1, "document": None},
        {"base_revision": 1, "document": {"system": list(SYSTEMS)[1]}},
    ],
)
def test_put_refuses_a_malformed_body(client, created, body):
    assert put(client, created, body).status_code == 422


@pytest.mark.parametrize(
    ("rest", "status"),
    [("x", 404), ("?revision=2", 404), (f"?revision={10**30}", 404), ("?revision=x", 422), ("/export/pdf", 404)],
)
def test_a_refusal_is_json_with_a_reason(client, created, rest, status):
    answer = client.get(f"/api/v1/droids/{created['id']}{rest}")
    assert answer.status_code == status
    assert answer.json()["detail"]


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_each_format_of_a_game_is_behind_a_button_and_downloads(client, system):
    droid = post(client, "droids", {"system": system.slug, "name": 'Мул "2"\r\n/../'}).json()["id"]
    sheet, texts = client.get(f"/d/{droid}/").text, client.get(f"/d/{droid}/r/1/texts/").text
    assert texts.count("data-copy-text") == sum(each.pasted for each in formats_of(system))
    for each in formats_of(system):
        address = f"/api/v1/droids/{droid}/export/{each.slug}?revision=1"
        file = client.get(address)
        assert f'href="{address}"' in sheet
        assert file["Content-Type"] == f"{each.media_type}; charset=utf-8"
        assert file["Content-Disposition"].startswith("attachment; filename*=utf-8''%D0%BC%D1%83%D0%BB-2")


def test_an_export_can_name_a_revision(client, created):
    put(client, created, {"base_revision": 1, "document": MULE | {"name": "Later"}})
    address = f"/api/v1/droids/{created['id']}/export/json"
    assert [json.loads(client.get(address + query).text)["name"] for query in ("?revision=1", "")] == ["Mule", "Later"]


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_reply_fits_the_api_docs(client, system):
    docs = client.get("/api/v1/openapi.json").json()
    droid = post(client, "droids", list(system.examples.values())[-1].document.as_json()).json()["id"]
    schema = {"$ref": "#/components/schemas/Stored", "components": docs["components"]}
    Draft202012Validator(schema).validate(client.get(f"/api/v1/droids/{droid}").json())
