"""The Document's JSON Schema, with every slug that today's tables hold."""

from typing import Any

from pydantic import TypeAdapter

from rules.document import FORMAT
from rules.fields import HomebrewSlug
from rules.registry import SYSTEMS
from rules.rulebook import Rulebook

HOMEBREW_SLUG = TypeAdapter(HomebrewSlug).json_schema()


def document_schema() -> dict[str, Any]:
    choice, definitions = document_definitions("#/$defs/")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"DroidForge Document, format {FORMAT}",
        **choice,
        "$defs": definitions,
    }


def document_definitions(place: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the schema of any game's Document, and the definitions that it expects at `place`."""
    definitions: dict[str, Any] = {}
    for slug, system in SYSTEMS.items():
        schema = _with_slugs(system.document.model_json_schema(ref_template=f"{place}{slug}.{{model}}"), system.book)
        parts = {**schema.pop("$defs"), "Document": schema}
        definitions |= {f"{slug}.{name}": part for name, part in parts.items()}
    return {"oneOf": [{"$ref": f"{place}{slug}.Document"} for slug in SYSTEMS]}, definitions


def _with_slugs(schema: Any, book: Rulebook) -> Any:
    """Return the schema with each `x-table` replaced by the slugs that its table allows."""
    if isinstance(schema, list):
        return [_with_slugs(part, book) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if "x-table" not in schema:
        return {key: _with_slugs(part, book) for key, part in schema.items()}
    rest = dict(schema)
    listed = {"enum": list(book.table(rest.pop("x-table")))}
    return rest | ({"anyOf": [listed, HOMEBREW_SLUG]} if rest.pop("x-homebrew") else listed)
