"""The form of an account's download, and how to read it a piece at a time."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from gzip import GzipFile
from typing import IO, Annotated, Any, cast

from pydantic import AwareDatetime, BaseModel, Field

from droidforge.account_data.json_stream import PIECE, UNREADABLE, DamagedError, JsonReader
from rules.document import Document
from rules.fields import MAX_BYTES, MAX_NAME
from rules.registry import SYSTEMS, parse, parse_stored
from rules.schema.validation import MalformedError

# How a download starts, even after its keys have been sorted.
ARCHIVE_START = re.compile(rb'\s*\{\s*"(account|droids|campaigns)"\s*:')
GZIP_START = b"\x1f\x8b"
# In characters. Earlier releases held a Document only to the size of its request, and then filled in its defaults.
LONGEST_OLD_DOCUMENT = 2 * MAX_BYTES

Text = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]
Date = Annotated[AwareDatetime, Field(gt="2000-01-01T00:00:00Z", lt="3000-01-01T00:00:00Z")]
# Work that yields whenever it can be paused, and never inside a transaction.
ImportSteps = Iterator[None]


class ArchivedRevision(BaseModel):
    """A revision in a download. Its Result is not read, since a file can claim any figures."""

    revision: int
    started_from: int | None = None
    saved: Date
    reason: Text = ""
    document: Any


class ArchivedDroid(BaseModel):
    id: Text
    deleted: Date | None = None
    tags: list[Text] = []
    # A JPEG in base64. It is checked apart, so that a damaged one does not cost the droid.
    portrait: Any = None


def unpack(file: IO[bytes]) -> IO[bytes]:
    """Return the file's content from its start, unpacked if it is compressed, and after any byte order mark."""
    file.seek(0)
    is_compressed = file.read(len(GZIP_START)) == GZIP_START
    file.seek(0)
    if is_compressed:
        file = cast(IO[bytes], GzipFile(fileobj=file, mode="rb"))
    if file.read(len(BOM_UTF8)) != BOM_UTF8:
        file.seek(0)
    return file


def is_archive(file: IO[bytes]) -> bool:
    try:
        return bool(ARCHIVE_START.match(unpack(file).read(PIECE)))
    except UNREADABLE:
        return False


def read_object(
    reader: JsonReader, model: type[BaseModel], long_key: str, read_long: Callable[[dict[str, Any]], ImportSteps]
) -> ImportSteps:
    """Read a JSON object that has one member too long to hold in memory, `long_key`.

    `read_long` reads that member, and is given the model's fields that came before it.
    """
    members: dict[str, Any] = {}
    has_long = False
    for key in reader.members():
        if key == long_key:
            has_long = True
            yield from read_long(members)
        elif key in model.model_fields:
            members[key] = reader.value()
        else:
            yield from reader.skip()
    if not has_long:
        raise DamagedError
    yield


def read_design(data: object) -> Document:
    """Parse a Document, even one that only an earlier release's limits allowed. Raises MalformedError."""
    try:
        return parse(data)
    except MalformedError:
        if not isinstance(data, dict) or str(data.get("system")) not in SYSTEMS:
            raise
        if len(json.dumps(data, ensure_ascii=False, separators=(",", ":"))) > LONGEST_OLD_DOCUMENT:
            raise
        return parse_stored(data)


def name_for_message(data: object, otherwise: str) -> str:
    """Return what a message should call a part of the file: its name, made safe to store and show."""
    name = data.get("name") if isinstance(data, dict) else None
    return name[:MAX_NAME] if isinstance(name, str) and name and name.isprintable() else otherwise
