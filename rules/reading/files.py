"""Turns a file or pasted text into text to read, and tells a Document's JSON from anything else."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from rules.fields import MAX_BYTES
from rules.schema.validation import TOO_LARGE, MalformedError, TooLargeError, read_json

_PICTURE_OR_PDF = re.compile(rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP", re.DOTALL)
# Text copied from a chat comes in its code block. The line breaks stay, so that a fault's line number is right.
_CODE_FENCE = re.compile(r"\A\s*```(json)?|```(?=\s*\Z)", re.IGNORECASE)
_DOCUMENT_KEYS = {"design", "house_rules", "format"}
NOT_UTF8 = "is not UTF-8 text; save it again as UTF-8"


def text_of(content: str | bytes, field: str = "") -> str:
    """Return the content as text with plain line ends, or raise MalformedError about `field`."""
    raw = content.replace("\r\n", "\n").encode(errors="replace") if isinstance(content, str) else content
    if _PICTURE_OR_PDF.match(raw):
        raise MalformedError({field: "is a picture or a PDF, which cannot be read; copy its text, and paste that"})
    if isinstance(content, bytes) and b"\0" in raw:
        is_wide = raw.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or not raw[1:40:2].strip(b"\0")
        raise MalformedError({field: NOT_UTF8 if is_wide else "is not text; open it, copy its text, and paste that"})
    if len(raw) > MAX_BYTES:
        raise TooLargeError({field: TOO_LARGE})
    try:
        text = raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise MalformedError({field: NOT_UTF8}) from None
    if not text.strip():
        raise MalformedError({field: "is empty: choose a file, or paste its text"})
    return _CODE_FENCE.sub("", text.replace("\r\n", "\n"))


def is_document(text: str) -> bool:
    """Say whether text is meant as a Document's JSON, even a faulty one."""
    if not text.lstrip().startswith("{"):
        return False
    try:
        data = read_json(text)
    except MalformedError:
        return bool(re.search(r"""["'“](system|design)["'”]""", text))
    return isinstance(data.get("system"), str) or bool(data.keys() & _DOCUMENT_KEYS)
