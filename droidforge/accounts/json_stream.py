"""JSON that is too large to hold in memory, written and read a piece at a time."""

import json
import math
import re
import time
from collections.abc import Iterator
from datetime import datetime
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder

# In characters.
PIECE = 64_000
LONGEST_VALUE = 8_000_000
_NOT_SPACE = re.compile(r"[^ \t\r\n]")


def write_json(value: Any) -> Iterator[str]:
    """An iterator is written as a list. It may be the value of a dict, or an item of another iterator."""
    waiting = ""
    for part in _parts(value):
        waiting += part
        if len(waiting) >= PIECE:
            yield waiting
            waiting = ""
    yield waiting


def _parts(value: Any) -> Iterator[str]:
    if isinstance(value, Iterator):
        yield "["
        for index, item in enumerate(value):
            yield ",\n" if index else "\n"
            yield from _parts(item)
        yield "]"
    elif isinstance(value, dict) and any(isinstance(member, Iterator) for member in value.values()):
        for index, (key, member) in enumerate(value.items()):
            yield f"{',' if index else '{'}{json.dumps(key)}:"
            yield from _parts(member)
        yield "}"
    else:
        yield json.dumps(value, cls=_Encoder, ensure_ascii=False, separators=(",", ":"))


class _Encoder(DjangoJSONEncoder):
    def default(self, value: Any) -> Any:
        # Django leaves out a fraction of zero, so a time that was imported could be written in another way.
        if isinstance(value, datetime):
            return value.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        return super().default(value)


class JsonReader:
    """Steps through objects and lists.

    Bad JSON, or one value longer than LONGEST_VALUE, raises ValueError. Reading after `deadline`, a time on the
    monotonic clock, raises TimeoutError.
    """

    def __init__(self, file: IO[str], deadline: float = math.inf) -> None:
        self._file, self._deadline, self._text, self._at = file, deadline, "", 0

    def members(self) -> Iterator[str]:
        """The keys of the object that comes next. The caller must read each key's value."""
        for _ in self._between("{", "}"):
            key = self.value()
            self._take(":")
            yield str(key)

    def items(self) -> Iterator[None]:
        """Stops before each item of the list that comes next. The caller must read the item."""
        return self._between("[", "]")

    def value(self) -> Any:
        """The next value, whole."""
        self._peek()
        while True:
            try:
                value, end = json.JSONDecoder().raw_decode(self._text, self._at)
            except json.JSONDecodeError:
                if not self._read_more():
                    raise
            except RecursionError:
                raise ValueError("A value is nested too deeply.") from None
            else:
                # A number at the end of the text may go on in the next piece.
                if end < len(self._text) or not self._read_more():
                    self._at = end
                    return value

    def _between(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self._peek() != closing:
            yield
            while self._peek() == ",":
                self._take(",")
                yield
        self._take(closing)

    def _take(self, mark: str) -> None:
        if self._peek() != mark:
            raise ValueError(f"Expected {mark}")
        self._at += 1

    def _peek(self) -> str:
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def _read_more(self) -> bool:
        if time.monotonic() > self._deadline:
            raise TimeoutError
        unread = self._text[self._at :]
        if len(unread) > LONGEST_VALUE:
            raise ValueError("A value is too long.")
        # Doubling keeps the time for a long value linear.
        if more := self._file.read(max(PIECE, len(unread))):
            self._text, self._at = unread + more, 0
        return bool(more)
