"""Hiding the notes that a droid no longer has from those who cannot edit it.

Notes are all of a Document's long texts: its own, its weapons' and its homebrew's descriptions.
"""

import re
from collections.abc import Iterator
from copy import copy
from typing import Any

from django.http import HttpRequest

from droidforge.accounts.keys import hashed
from droidforge.accounts.visitors import owner_of
from droidforge.sheets.models import Droid, Revision
from rules.document import Document
from rules.registry import evaluate, parse_stored
from rules.schema.declarations import declared, walk

# The keys of a Result whose text may repeat a note.
_PROSE = {"value", "formula", "text", "note", "notes"}
_BETWEEN_PHRASES = re.compile(r"([,;\n]|\. )")


class NotesFilter:
    """Hides removed notes from one request's visitor, in any number of revisions."""

    def __init__(self, request: HttpRequest, edit_key: str = "") -> None:
        self._request, self._edit_key = request, edit_key
        self._may_edit: dict[str, bool] = {}
        # Hashes, since a page of cards can name a hundred large droids.
        self._public: dict[str, set[str]] = {}

    def shown(self, revision: Revision) -> Revision:
        """Return the revision, or an unsaved copy of it without the notes that this visitor may not read."""
        droid = revision.droid
        if revision.number == droid.newest or not (notes := dict(_notes_of(revision.document))) or self._edits(droid):
            return revision
        public = self._notes_now(droid)
        hidden = {path: text for path, text in notes.items() if hashed(text) not in public}
        return _without_notes(revision, hidden) if hidden else revision

    def _edits(self, droid: Droid) -> bool:
        """Return whether this visitor may edit the droid."""
        if droid.id not in self._may_edit:
            has_key = bool(self._edit_key) and droid.opens_with(self._edit_key)
            owner = None if has_key else owner_of(self._request)
            self._may_edit[droid.id] = has_key or bool(owner and droid.accesses.filter(owner=owner).exists())
        return self._may_edit[droid.id]

    def _notes_now(self, droid: Droid) -> set[str]:
        """Return the hashes of the notes in the droid's newest revision."""
        if droid.id not in self._public:
            # None, if the droid has just been deleted for good.
            newest = droid.revisions.filter(number=droid.newest).values_list("document_json", flat=True)
            self._public[droid.id] = {hashed(text) for data in newest for _, text in _notes_of(parse_stored(data))}
        return self._public[droid.id]


def _notes_of(document: Document) -> Iterator[tuple[str, str]]:
    """Yield the path and text of each note that is not empty."""
    parts = walk(declared(type(document)), document)
    return ((path, text) for path, member, text in parts if member.kind == "notes" and text)


def _without_notes(revision: Revision, hidden: dict[str, str]) -> Revision:
    """Return an unsaved copy of the revision without these notes, which are given by path."""
    data = revision.document.as_json()
    for path in hidden:
        *steps, name = path.split(".")
        row: Any = data
        for step in steps:
            row = row[int(step) if isinstance(row, list) else step]
        row[name] = ""
    shown = copy(revision)
    shown.document_json, shown.document = data, parse_stored(data)
    # No Result repeats the droid's own notes.
    if in_rows := [text for path, text in hidden.items() if path != "notes"]:
        shown.result_json = _result_without(revision, shown.document, in_rows)
        vars(shown).pop("result", None)
    return shown


def _result_without(revision: Revision, document: Document, notes: list[str]) -> Any:
    """Return the stored Result as it would be for `document`, which lacks these notes."""
    today = evaluate(document).as_json()
    if evaluate(revision.document).as_json() == revision.result_json:
        return today
    # Other rules priced it, and it must keep its figures. So the notes are cut out of its text, phrase by phrase.
    secret = {_letters(phrase) for note in notes for phrase in _BETWEEN_PHRASES.split(note)}
    public = {_letters(phrase) for text in _prose_in(today) for phrase in _BETWEEN_PHRASES.split(text)}
    return _cut(revision.result_json, secret - public - {""})


def _prose_in(value: Any, key: str = "") -> Iterator[str]:
    """Yield each text of a Result's JSON that could repeat a note."""
    if isinstance(value, dict):
        for name, part in value.items():
            yield from _prose_in(part, name)
    elif isinstance(value, list):
        for part in value:
            yield from _prose_in(part)
    elif isinstance(value, str) and key in _PROSE:
        yield value


def _cut(value: Any, phrases: set[str], key: str = "") -> Any:
    """Return a Result's JSON with these phrases cut out of its texts."""
    if isinstance(value, dict):
        return {name: _cut(part, phrases, name) for name, part in value.items()}
    if isinstance(value, list):
        return [_cut(part, phrases) for part in value if not _is_split_phrase(part, phrases)]
    if not isinstance(value, str) or key not in _PROSE:
        return value
    pieces = ["", *_BETWEEN_PHRASES.split(value)]
    pairs = zip(pieces[::2], pieces[1::2], strict=True)
    kept = "".join(mark + phrase for mark, phrase in pairs if _letters(phrase) not in phrases)
    return value if kept == value else kept.strip(",;. \n")


def _is_split_phrase(entry: Any, phrases: set[str]) -> bool:
    """Tell whether an entry is one of the phrases in parts, as a quality's name and rating are."""
    return isinstance(entry, dict) and any(
        _letters(f"{entry.get('name', '')}{part}") in phrases for part in entry.values() if isinstance(part, int)
    )


def _letters(phrase: str) -> str:
    """Return a phrase without its case, spaces and punctuation, which a stat block may tidy."""
    return re.sub(r"[\W_]", "", phrase.casefold())
