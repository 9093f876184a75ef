"""The games on offer, and the way in for a Document of any of them."""

from importlib import import_module
from typing import Any

from rules.document import FORMAT, Document
from rules.result import Result
from rules.schema.validation import MalformedError, validate
from rules.system import AnySystem
from rules.wording import listed

SLUGS = ("d20", "ffg", "drone", "android")

SYSTEMS: dict[str, AnySystem] = {slug: import_module(f"rules.{slug}.entry").SYSTEM for slug in SLUGS}


def parse(data: object) -> Document:
    """Return the Document that untrusted data describes, or raise MalformedError."""
    if not isinstance(data, dict):
        raise MalformedError({"": "must be a JSON object"})
    version = data.get("format")
    if isinstance(version, int) and version > FORMAT:
        newer = f"is newer than format {FORMAT}, the newest that this DroidForge reads; update DroidForge to open it"
        raise MalformedError({"format": newer})
    slug = data.get("system")
    if not isinstance(slug, str) or slug not in SYSTEMS:
        raise MalformedError({"system": f"is required, and must be one of {listed(SYSTEMS, 'or')}"})
    document: Document = SYSTEMS[slug].parse(data)
    return document


def parse_stored(data: dict[str, Any]) -> Document:
    """Open a Document that this site has stored, even one that is past today's limits on size."""
    system = SYSTEMS[data["system"]]
    document: Document = validate(system.document, data, system.book, stored=True)
    return document


def evaluate(document: Document) -> Result:
    return SYSTEMS[document.system].evaluate(document)
