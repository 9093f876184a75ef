import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from droidforge.exports.json_schema import document_schema
from rules.registry import SYSTEMS
from tests.support.strategies import documents


@pytest.fixture(scope="module")
def schema():
    return Draft202012Validator(document_schema())


def test_the_published_schema_is_one(client, schema):
    published = client.get("/api/v1/schema").json()
    Draft202012Validator.check_schema(published)
    assert published == schema.schema


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
@settings(max_examples=15)
@given(data=st.data())
def test_it_accepts_every_document(schema, system, data):
    schema.validate({"system": system.slug})
    schema.validate(data.draw(documents(system)).as_json())


def test_it_accepts_a_homebrew_slug(schema):
    homebrew = {"equipment": [{"slug": "x-horn", "name": "Horn", "cost": 5}]}
    rules = {"homebrew": homebrew, "prices": {"x-horn": 4}}
    schema.validate({"system": "d20", "house_rules": rules, "design": {"equipment": [{"item": "x-horn"}]}})


@pytest.mark.parametrize(
    "wrong",
    [
        {"system": "chess"},
        {"format": 2},
        {"name": "x" * 101},
        {"colour": "red"},
        {"design": {"size": "vast"}},
        {"design": {"hands": -1}},
        {"design": {"hands": 1001}},
        {"design": {"skills": {"juggling": 1}}},
        {"design": {"feats": ["Dodge"] * 201}},
        {"design": {"equipment": [{"item": "teapot"}]}},
    ],
)
def test_it_refuses_what_the_site_refuses(schema, wrong):
    assert not schema.is_valid({"system": "d20"} | wrong)
