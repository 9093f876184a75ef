"""How large a request may be, and how much one address may store in a day."""

import re

from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from droidforge.hosting.environment import MAX_ARCHIVE_BYTES
from rules.fields import MAX_BYTES

# Room for the largest Document, a campaign's Terms, and the rest of the form.
LARGEST_FORM = 4 * MAX_BYTES
LARGEST_PORTRAIT = 20_000_000
UNITS = {"": 1, "k": 1024, "m": 1024**2, "g": 1024**3, "t": 1024**4}

# By url name. Django needs many times a URL-encoded form's size in memory, so those all stop at MAX_BYTES.
MULTIPART_LIMITS = {"import": MAX_ARCHIVE_BYTES} | dict.fromkeys(
    ["build", "save", "roll", "campaign-rules", "save-campaign-rules", "paste-equipment", "import-save"], LARGEST_FORM
)
# With room for the rest of the form.
MULTIPART_LIMITS["portrait"] = LARGEST_PORTRAIT + 10_000


def request_limit(request: HttpRequest) -> int:
    """Return the most bytes that this request's body may have."""
    if request.content_type != "multipart/form-data":
        return MAX_BYTES
    try:
        return MULTIPART_LIMITS.get(resolve(request.path_info).view_name, MAX_BYTES)
    except Resolver404:
        return MAX_BYTES


def in_megabytes(limit: int) -> str:
    return f"{limit // 1_000_000} MB ({limit:,} bytes)"


def read_quota(typed: str) -> int | None:
    """Parse a size such as "500MB" into bytes, or "off" into None."""
    if typed.lower() == "off":
        return None
    found = re.fullmatch(r"([1-9]\d{0,14}|[1-9]\d{0,2}(?:,\d{3}){1,4}|\d{1,6}\.\d{1,2}) *([kmgt]?)i?b?", typed.lower())
    if not found or not (size := int(float(found[1].replace(",", "")) * UNITS[found[2]])):
        raise ImproperlyConfigured("DROIDFORGE_DAILY_QUOTA must be a number of bytes, a size such as 500MB, or off.")
    return size
