"""The one way from untrusted data to a declared model, with messages that name the field and its limit."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails, to_json

from rules.fields import (
    MAX_BYTES,
    MAX_DOCUMENT_BYTES,
    MAX_ID,
    MAX_NAME,
    MAX_ROWS,
    MAX_ROWS_IN_ALL,
    Known,
    Model,
    ModelT,
)
from rules.rulebook import Rulebook
from rules.schema.declarations import Declaration, declared
from rules.schema.row_ids import without_ids

MAX_FAULTS = 50
TOO_LARGE = f"is larger than the limit of 1 MB ({MAX_BYTES:,} bytes)"


class MalformedError(Exception):
    """Input that is no Document. `faults` maps each dotted field to the rest of a sentence about it."""

    def __init__(self, faults: Mapping[str, str]) -> None:
        self.faults = dict(faults)
        super().__init__("\n".join(self.messages))

    @property
    def messages(self) -> list[str]:
        return [f"{field or 'The document'} {fault}." for field, fault in self.faults.items()]


class TooLargeError(MalformedError):
    """Input past a limit on the whole of it, so that no one field is at fault."""


def read_json(raw: str | bytes) -> Any:
    """Parse JSON text, or raise MalformedError with the cause."""
    if len(raw) > MAX_BYTES:
        raise TooLargeError({"": TOO_LARGE})
    try:
        return json.loads(raw.removeprefix("\ufeff") if isinstance(raw, str) else raw, parse_float=_whole_if_it_is)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise MalformedError({"": f"is not valid JSON at {place}: {error.msg}"}) from None
    except UnicodeDecodeError:
        raise MalformedError({"": "is not UTF-8 text; save it again as UTF-8"}) from None
    except (RecursionError, ValueError):
        raise MalformedError({"": "is nested too deeply, or holds a number with too many digits"}) from None


def validate(model: type[ModelT], data: object, book: Rulebook, *, stored: bool = False) -> ModelT:
    """Return the data as this model, or raise MalformedError. What is `stored` is not held to limits on size."""
    if not stored and (rows := count_rows(data)) > MAX_ROWS_IN_ALL:
        raise TooLargeError({"": f"has {rows:,} rows in its lists, and the limit is {MAX_ROWS_IN_ALL:,} in all"})
    try:
        value = model.model_validate(data, context=Known(book))
    except ValidationError as error:
        details = error.errors(include_url=False, include_input=False)[:MAX_FAULTS]
        raise MalformedError(dict(_fault(declared(model), data, detail) for detail in details)) from None
    if stored:
        return value
    if (size := _written_size(value)) > MAX_DOCUMENT_BYTES:
        limit = f"the limit is 1 MB ({MAX_DOCUMENT_BYTES:,} bytes); shorten its notes and descriptions"
        raise TooLargeError({"": f"takes {size:,} bytes when it is written out in full, and {limit}"})
    if refusals := value.all_refusals(book):
        raise MalformedError(refusals)
    return value


def _written_size(value: Model) -> int:
    """Return its bytes as exported. Row ids never take it over the limit, since the site adds them unasked."""
    size = len(value.model_dump_json(indent=2).encode())
    return size if size <= MAX_DOCUMENT_BYTES else len(to_json(without_ids(value.model_dump(mode="json")), indent=2))


def count_rows(data: object) -> int:
    """Count the entries of every list, at any depth. A bare number, such as a die's face, is no row."""
    count, waiting = 0, [data]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict):
            waiting += part.values()
        # A longer list is refused by its own declaration, which can name the field.
        elif isinstance(part, list | tuple) and len(part) <= MAX_ROWS:
            count += sum(not isinstance(row, int) for row in part)
            waiting += part
    return count


def _whole_if_it_is(text: str) -> int | float:
    value = float(text)
    return int(value) if value.is_integer() else value


def _fault(root: Declaration, data: Any, detail: ErrorDetails) -> tuple[str, str]:
    """Return the dotted field and the message for one of pydantic's errors."""
    parent, declaration, path = root, root, []
    for part in detail["loc"]:
        if part == "[key]" or (declaration.kinds and str(part).startswith("<")):
            continue
        path.append(repr(part)[1:-1][:MAX_NAME] if isinstance(part, str) else str(part))
        parent, members = declaration, declaration.members(data)
        child = declaration.child(part, data)
        if child is None and part == "id" and detail["type"] != "extra_forbidden":
            return ".".join(path), f"must be text of at most {MAX_ID} letters and digits"
        if child is None:
            return ".".join(path), f"is not a known key; the keys here are {', '.join(members)}"
        declaration = child
        data = data.get(part) if isinstance(data, dict) else data[int(part)] if isinstance(data, list) else None
    return ".".join(path), _complaint(detail, declaration, parent)


def _complaint(detail: ErrorDetails, declaration: Declaration, parent: Declaration) -> str:
    """Word one of pydantic's errors as the rest of a sentence, such as "must be true or false"."""
    match detail["type"]:
        case "value_error":
            return str(detail["ctx"]["error"])
        case "string_pattern_mismatch":
            return "must start with x- and hold only letters, digits, hyphens and underscores"
        case "string_unicode":
            return "must be valid Unicode text"
        case "missing":
            return f"is required, and must be {declaration.expects}"
        case "literal_error" if parent.kinds and declaration.label.lower() == parent.kinds.key:
            tags = (declared(model).members()[parent.kinds.key].literals for model in parent.kinds.models)
            return f"must be one of {', '.join(tag for group in tags for tag in group)}"
    return f"must be {declaration.expects}"
