"""The portraits' part in an owner's download, and in importing it."""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from typing import Any

from droidforge.accounts.models import Owner
from droidforge.pictures.models import Portrait
from droidforge.pictures.portraits.images import DAMAGED, Jpegs, PictureError, read_picture

PORTRAITS_IN_MEMORY = 50


def with_portraits(owner: Owner, droids: Iterator[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Yield the droids of a download, which come in order of id, each with any portrait as a JPEG in base64."""
    portraits = Portrait.objects.filter(droid__accesses__owner=owner, removed=None).order_by("droid")
    pictured = set(portraits.values_list("droid", flat=True))
    loaded: dict[str, Any] = {}
    for droid in droids:
        if droid["id"] in pictured and droid["id"] not in loaded:
            loaded = dict(portraits.filter(droid__gte=droid["id"]).values_list("droid", "large")[:PORTRAITS_IN_MEMORY])
        jpeg = loaded.get(droid["id"])
        yield (droid | {"portrait": b64encode(jpeg).decode()}) if jpeg else droid


def read_archived_portrait(text: Any) -> Jpegs:
    """Read a download's portrait as if it were uploaded, since a file can hold anything. Raises PictureError."""
    try:
        data = b64decode(text)
    except (TypeError, ValueError):
        raise PictureError(DAMAGED) from None
    return read_picture(data)
