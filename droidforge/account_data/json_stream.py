"""JSON that is too large to hold in memory, written and read a piece at a time."""

import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from gzip import BadGzipFile
from itertools import chain
from typing import IO, Any

import ijson
from django.core.serializers.json import DjangoJSONEncoder

# In bytes.
PIECE = 64_000
LONGEST_VALUE = 8_000_000
# Python's own JSON functions recurse, and must be able to handle whatever is read.
DEEPEST_VALUE = 500
# What reading a damaged gzip file raises.
UNREADABLE = EOFError, BadGzipFile, zlib.error
_FAULTS = ijson.JSONError, ValueError, ArithmeticError, *UNREADABLE
_DEPTH_CHANGES = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}

# Its kind, such as "map_key", and its content.
Event = tuple[str, Any]


def write_json(value: Any) -> Iterator[str]:
    """Yield a value's JSON in pieces. An iterator, alone or in a dict or another iterator, is written as a list."""
    waiting = ""
    for part in _parts(value):
        waiting += part
        if len(waiting) >= PIECE:
            yield waiting
            waiting = ""
    yield waiting


def _parts(value: Any) -> Iterator[str]:
    """Yield a value's JSON in fragments, reading each iterator only as it is written."""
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


class DamagedError(Exception):
    """The text is not the JSON that was expected, or has a value longer than LONGEST_VALUE. Reading cannot go on."""


class JsonReader:
    """Steps through the objects and lists of a UTF-8 file. Any of its methods may raise DamagedError."""

    def __init__(self, file: IO[bytes]) -> None:
        self.bytes_read = 0
        self._events = self._parse(file)
        # An event that `items` has looked at, and left for the caller to read.
        self._waiting: Event | None = None

    def members(self) -> Iterator[str]:
        """Yield the keys of the object that comes next. The caller must read each key's value."""
        self._expect("start_map")
        while (event := self._next())[0] == "map_key":
            yield event[1]

    def items(self) -> Iterator[None]:
        """Yield before each item of the list that comes next. The caller must read the item."""
        self._expect("start_array")
        while (event := self._next())[0] != "end_array":
            self._waiting = event
            yield

    def value(self) -> Any:
        """Read and return the whole of the next value."""
        builder, start = ijson.ObjectBuilder(), self.bytes_read
        for kind, content in self._events_of_value():
            if self.bytes_read - start > LONGEST_VALUE:
                raise DamagedError
            builder.event(kind, float(content) if isinstance(content, Decimal) else content)
        return builder.value

    def skip(self) -> Iterator[None]:
        """Pass over the next value, however long it is. Yield after each piece of the file."""
        before = self.bytes_read
        for _ in self._events_of_value():
            if self.bytes_read != before:
                before = self.bytes_read
                yield

    def _events_of_value(self) -> Iterator[Event]:
        depth = 0
        for event in chain([self._next()], self._events):
            yield event
            depth += _DEPTH_CHANGES.get(event[0], 0)
            if depth == 0:
                return
            if depth > DEEPEST_VALUE:
                break
        raise DamagedError

    def _expect(self, kind: str) -> None:
        if self._next()[0] != kind:
            raise DamagedError

    def _next(self) -> Event:
        event, self._waiting = self._waiting or next(self._events, None), None
        if event is None:
            raise DamagedError
        return event

    def _parse(self, file: IO[bytes]) -> Iterator[Event]:
        """Yield ijson's events up to the end of the file, or its first fault."""
        events = ijson.sendable_list()
        # The C backend fails on a very long number, and silently changes half a surrogate pair to "?".
        parser, last_event_at = ijson.get_backend("python").basic_parse_coro(events), 0
        try:
            while self.bytes_read - last_event_at <= LONGEST_VALUE and (piece := file.read(PIECE)):
                self.bytes_read += len(piece)
                parser.send(piece)
                if events:
                    last_event_at = self.bytes_read
                yield from events
                events.clear()
        except _FAULTS:
            # What came before the fault in the same piece is still good.
            yield from events
        finally:
            with suppress(*_FAULTS):
                parser.close()
