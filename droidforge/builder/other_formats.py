"""Reads a Document from a file that may be something else, and then says what it is."""

import json
import re
from typing import Any

from rules.document import Document
from rules.registry import SYSTEMS, parse
from rules.validation import MalformedError, read_json

# Each is matched at the start of a file, and the first to match names it.
_OPENINGS = {
    r"%PDF": "a PDF",
    r"\ufffdPNG": "a PNG picture",
    r"\ufffd{3}.{0,5}(JFIF|Exif)": "a JPEG picture",
    r"GIF8|RIFF.{1,4}WEBP": "a picture",
    r"PK\x03\x04": "a ZIP archive or an office file",
    r"\x1f\ufffd": "a gzip archive, such as a site's backup",
    r"SQLite format": "an SQLite database",
    r"\{\\rtf": "rich text (RTF)",
    r"(?i:<!doctype html|<html)": "a web page (HTML)",
    r"(<\?xml[^>]*>\s*)?<svg": "an SVG picture",
    r"<[?!\w]": "XML",
    r"\[(b|u|size|table|list)[\]=]": "BBCode",
    r"#{1,3} |\*\*|\|": "Markdown",
    r"(---\s+)?(system|name|format): ": "YAML",
    r"[\w\"][\w\" ]*([,;\t])[\w\" ]+(\1[\w\" ]*)*\r?\n": "a table (CSV)",
}
_LOOKED_AT = 1_000
_WHAT_CAN = "Only DroidForge's own JSON export can be"


def read_document(content: str | bytes) -> Document:
    try:
        data = read_json(content)
    except MalformedError:
        if name := _by_opening(content):
            raise MalformedError({"": f"is {name}, which cannot be imported. {_WHAT_CAN}"}) from None
        raise
    if name := _by_shape(data):
        raise MalformedError({"": f"is {name}, which cannot be imported. {_WHAT_CAN}"})
    return parse(data)


def _by_opening(content: str | bytes) -> str:
    """Names a format by how the file starts. Broken JSON gets no name, since the parser's message says more."""
    head = content[:_LOOKED_AT]
    text = head if isinstance(head, str) else head.decode(json.detect_encoding(head), "replace")
    text = text.lstrip("\ufeff \t\r\n")
    if name := next((name for opening, name in _OPENINGS.items() if re.match(opening, text, re.DOTALL)), ""):
        return name
    if not text or re.search(r'^[{\[]|^\d+$|["“]system["”]\s*:', text):
        return ""
    return "a binary file" if "\0" in text else "plain text"


def _by_shape(data: Any) -> str:
    """Names a format by its JSON's keys. What may be a Document, even a faulty one, gets no name."""
    if isinstance(data, dict) and isinstance(data.get("system"), str):
        return ""
    rows = data if isinstance(data, list) else [data]
    first = rows[0] if rows and isinstance(rows[0], dict) else {}
    for export in (export for system in SYSTEMS.values() for export in system.exports):
        if export.recognises and export.recognises(first):
            return f"a file for {export.name}"
    if isinstance(data, list):
        return "a JSON list of droids, and not one droid" if isinstance(first.get("system"), str) else "a JSON list"
    if {"totals", "ledger"} <= first.keys():
        return "a droid's Result, without its design"
    if "document" in first:
        return "a reply from the API, with the droid under “document”"
    return "" if first.keys() & {"design", "house_rules", "format"} else "JSON of some other kind"
