"""Recognises the same problem in a later revision."""

from contextlib import suppress
from hashlib import sha256
from typing import Any

from rules.document import Document, field_path
from rules.fields import Model
from rules.result import Problem
from rules.schema.edits import part_at
from rules.schema.row_ids import without_ids


def mark_of(problem: Problem, document: Document) -> str:
    """Return a digest that two problems share if they are the same fault, gone equally far.

    Compare only marks that one release worked out, and never store one: the message stands in for the problem's
    figures. A message may not say how far a choice goes, so the choice is part of the mark. Its place in a list is not.
    """
    return sha256(repr((problem.key, problem.message, _choice(document, problem.field))).encode()).hexdigest()


def _choice(document: Document, field: str) -> Any:
    """Return what the design has chosen at this field, without row ids."""
    value = None
    if field_path(field).startswith(("design.", "stock")):
        with suppress(AttributeError, LookupError, ValueError):
            value = part_at(document, field_path(field))
    if isinstance(value, Model):
        return without_ids(value.model_dump(mode="json"))
    if not isinstance(value, str | int):
        return None
    homebrew = (row for _, rows in document.house_rules.homebrew for row in rows)
    return next((without_ids(row.model_dump(mode="json")) for row in homebrew if row.slug == value), value)
