"""The API's replies and request bodies, for its docs. Bodies are read by `rules.registry.parse`, like any Document."""

from typing import Any

from ninja import Schema

from droidforge.exports.json_schema import document_definitions
from rules.result import RESULT

REFERENCE = "#/components/schemas/{model}"


class Refusal(Schema):
    detail: str


class Fault(Schema):
    field: str
    message: str


class Malformed(Refusal):
    errors: list[Fault]


class Stale(Refusal):
    revision: int


class Saved(Schema):
    id: str
    url: str
    revision: int


class Created(Saved):
    edit_url: str
    edit_key: str


def component(name: str) -> dict[str, str]:
    return {"$ref": REFERENCE.format(model=name)}


def as_json(schema: dict[str, Any], example: object = None) -> dict[str, Any]:
    """Return the OpenAPI description of a JSON body."""
    return {"content": {"application/json": {"schema": schema, **({"example": example} if example else {})}}}


def components() -> dict[str, Any]:
    """Return the schemas that routes refer to and that Ninja does not make itself."""
    document, definitions = document_definitions(REFERENCE.format(model=""))
    result = RESULT.json_schema(mode="serialization", ref_template=REFERENCE)
    return {
        **definitions,
        **result.pop("$defs"),
        "Result": result,
        "Document": document,
        "Update": _object(base_revision={"type": "integer", "minimum": 1}, document=component("Document")),
        "Stored": _object(
            id={"type": "string"},
            revision={"type": "integer"},
            document=component("Document"),
            result=component("Result"),
        ),
    }


def _object(**properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}
