"""Reading the droids out of an account's download, one at a time."""

import json
from collections.abc import Callable, Iterator
from typing import Annotated, Any

from pydantic import AwareDatetime, BaseModel, Field

from droidforge.accounts.json_stream import JsonReader

TOP_KEYS = ("account", "droids", "campaigns")
# Of one droid's Documents together, in characters. They are in memory at once.
LONGEST_HISTORY = 20_000_000

Text = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]
Date = Annotated[AwareDatetime, Field(gt="2000-01-01T00:00:00Z", lt="3000-01-01T00:00:00Z")]


class ArchivedRevision(BaseModel):
    """Its Result is left out: a file can claim any figures, and a GM must be able to trust a sheet."""

    revision: int
    started_from: int | None = None
    saved: Date
    reason: Text = ""
    # As JSON text, which takes a tenth of the memory.
    document: str


class ArchivedDroid(BaseModel):
    id: Text
    deleted: Date | None = None
    tags: list[Text] = []
    revisions: list[ArchivedRevision]


def is_archive(reader: JsonReader) -> bool:
    try:
        return next(reader.members(), "") in TOP_KEYS
    except ValueError:
        return False


def archived_droids(reader: JsonReader, read_other: Callable[[str], bool]) -> Iterator[ArchivedDroid]:
    """Raises ValueError where the file is damaged. `read_other` gets each other key, and says if it read the value."""
    for key in reader.members():
        if key == "droids":
            for _ in reader.items():
                yield _droid(reader)
        elif key == "campaigns":
            # Nothing here is imported. It is passed over in pieces, since it may be too long to be one value.
            for _ in reader.items():
                reader.value()
        elif not read_other(key):
            reader.value()


def _droid(reader: JsonReader) -> ArchivedDroid:
    members: dict[str, Any] = {}
    for key in reader.members():
        value = list(_revisions(reader)) if key == "revisions" else reader.value()
        if key in ArchivedDroid.model_fields:
            members[key] = value
    return ArchivedDroid.model_validate(members)


def _revisions(reader: JsonReader) -> Iterator[ArchivedRevision]:
    length = 0
    for _ in reader.items():
        members = reader.value()
        if not isinstance(members, dict):
            raise ValueError("A revision must be an object.")
        document = json.dumps(members["document"], ensure_ascii=False) if "document" in members else None
        revision = ArchivedRevision.model_validate(members | {"document": document})
        length += len(revision.model_dump_json())
        if length > LONGEST_HISTORY:
            raise ValueError("A droid's history is too long.")
        yield revision
