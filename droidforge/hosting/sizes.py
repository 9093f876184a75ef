"""How large a request may be."""

from collections.abc import Mapping
from typing import Any

from django.urls import Resolver404, resolve

from rules.fields import MAX_BYTES

URL_ENCODED = "application/x-www-form-urlencoded"
UPLOAD = "multipart/form-data"
# URL-encoding spells a byte of any script but Latin with three. The fourth share is for the rest of the form.
ENCODED_DOCUMENT = 4 * MAX_BYTES

# By url name and content type. Every other request may have MAX_BYTES.
LARGER: dict[tuple[str, str], int] = {
    (name, URL_ENCODED): ENCODED_DOCUMENT
    for name in ("build", "save", "roll", "import", "campaign-rules", "save-campaign-rules")
}


def request_limit(environ: Mapping[str, Any]) -> int:
    try:
        name = resolve(environ["PATH_INFO"]).view_name
    except Resolver404:
        return MAX_BYTES
    content_type = environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower()
    return LARGER.get((name, content_type), MAX_BYTES)


def in_megabytes(limit: int) -> str:
    return f"{limit // MAX_BYTES} MB ({limit:,} bytes)"
