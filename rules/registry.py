"""The games on offer, and the way in for a Document of any of them."""

from importlib import import_module

from rules.document import FORMAT, Document
from rules.result import Result
from rules.system import AnySystem
from rules.validation import MalformedError
from rules.wording import listed

SLUGS = ("d20", "ffg", "drone", "android")

SYSTEMS: dict[str, AnySystem] = {slug: import_module(f"rules.{slug}.entry").SYSTEM for slug in SLUGS}


def parse(data: object) -> Document:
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


def evaluate(document: Document) -> Result:
    return SYSTEMS[document.system].evaluate(document)
