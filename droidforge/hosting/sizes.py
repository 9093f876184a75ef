"""How large a request may be, and how much one address may store in a day."""

import re
from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.urls import Resolver404, resolve

from droidforge.hosting.environment import MAX_ARCHIVE_BYTES
from rules.fields import MAX_BYTES

URL_ENCODED = "application/x-www-form-urlencoded"
UPLOAD = "multipart/form-data"
# URL-encoding spells a byte of any script but Latin with three. The fourth share is for the rest of the form.
ENCODED_DOCUMENT = 4 * MAX_BYTES
UNITS = {"": 1, "k": 1024, "m": 1024**2, "g": 1024**3, "t": 1024**4}

# By url name and content type. Every other request may have MAX_BYTES.
LARGER: dict[tuple[str, str], int] = {
    (name, URL_ENCODED): ENCODED_DOCUMENT
    for name in ("build", "save", "roll", "import", "campaign-rules", "save-campaign-rules")
} | {("import", UPLOAD): MAX_ARCHIVE_BYTES}


def request_limit(environ: Mapping[str, Any]) -> int:
    try:
        name = resolve(environ["PATH_INFO"]).view_name
    except Resolver404:
        return MAX_BYTES
    content_type = environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower()
    return LARGER.get((name, content_type), MAX_BYTES)


def in_megabytes(limit: int) -> str:
    return f"{limit // 1_000_000} MB ({limit:,} bytes)"


def read_quota(typed: str) -> int | None:
    """Returns bytes, or None for no quota."""
    if typed.lower() == "off":
        return None
    found = re.fullmatch(r"([1-9]\d{0,14}|[1-9]\d{0,2}(?:,\d{3}){1,4}|\d{1,6}\.\d{1,2}) *([kmgt]?)i?b?", typed.lower())
    if not found or not (size := int(float(found[1].replace(",", "")) * UNITS[found[2]])):
        raise ImproperlyConfigured("DROIDFORGE_DAILY_QUOTA must be a number of bytes, a size such as 500MB, or off.")
    return size
