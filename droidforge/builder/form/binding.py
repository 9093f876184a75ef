"""Applies what a live form posts to a declared model, and maps what is wrong back onto the form's fields.

The server keeps nothing between updates. The form carries its last well-formed value in `state`, the numbers of its
rows of bare text in `rows`, and in `refused` any text that could not be used, whose field keeps its value meanwhile.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, get_args

from django.http import QueryDict
from django.utils.text import Truncator
from pydantic import TypeAdapter, ValidationError

from droidforge.builder.form.row_names import RowNames
from droidforge.sheets.new_ids import new_slug, with_new_ids
from rules.fields import ModelT
from rules.rulebook import Rulebook
from rules.schema.declarations import Declaration, declared
from rules.schema.edits import Edit, Op, edited, part_at, part_named
from rules.schema.row_ids import id_from_place, with_ids
from rules.schema.validation import MalformedError, read_json, validate
from rules.typed_numbers import NotANumberError, read_number
from rules.wording import plain_number

_ROW_NUMBERS = TypeAdapter(dict[str, list[int]])
_REFUSED = TypeAdapter(dict[str, str])
_BAD_PATH = (AttributeError, LookupError, TypeError, ValueError, OverflowError)
ROW_GONE = "That row is no longer there, so nothing was changed."


@dataclass
class Form(Generic[ModelT]):
    """A model's value while it is edited in a live form, with what was typed and could not be used."""

    value: ModelT
    book: Rulebook
    # By field name: what was typed and refused, and why.
    refused: dict[str, str] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)
    # Why a button did nothing.
    notices: list[str] = field(default_factory=list)
    row_numbers: dict[str, list[int]] = field(default_factory=dict)
    # The name of the row that was last added or opened, which even a very long form draws in full.
    opened: str = ""

    def __post_init__(self) -> None:
        def id_from_number(path: str) -> str:
            return self.rows.name_of(path).rpartition(".")[2]

        # A Document that was stored without ids gets them from its rows' places, or the numbers that a draft gave them.
        self.value = self.posted_value = with_ids(self.value, id_from_number if self.row_numbers else id_from_place)
        vars(self).pop("data", None)

    @cached_property
    def data(self) -> dict[str, Any]:
        return self.value.model_dump(mode="json")

    @property
    def rows(self) -> RowNames:
        return RowNames(self.data, self.row_numbers)

    @property
    def carried(self) -> dict[str, str]:
        """Return the hidden fields from which `read_form` makes this form again."""
        parts = {"state": self.data, "rows": self.row_numbers, "refused": self.refused}
        texts = {name: json.dumps(part, separators=(",", ":"), ensure_ascii=False) for name, part in parts.items()}
        return texts | {"opened": self.opened}

    def become(self, value: ModelT) -> None:
        """Replace the form's value, and give ids to its new rows."""
        self.value = with_new_ids(value, self.value)
        vars(self).pop("data", None)

    def apply(self, edits: Sequence[Edit]) -> None:
        """Make these edits. Raise MalformedError, and change nothing, unless the outcome is well-formed."""
        rows = RowNames(self.data, dict(self.row_numbers))
        try:
            for edit in [*edits, *self._prices_of_removed_homebrew(edits)]:
                rows.renumber(edit)
                rows.data = edited(rows.data, [_with_slug_or_id(edit, rows.data)])
        except _BAD_PATH:
            raise MalformedError({"That change": "no longer fits this design"}) from None
        value = validate(type(self.value), rows.data, self.book)
        replaced = tuple(f"{self.rows.name_of(edit.path)}." for edit in edits if edit.op in ("set", "add", "remove"))
        for name in [name for name in self.faults if f"{name}.".startswith(replaced)]:
            del self.faults[name], self.refused[name]
        self.row_numbers = rows.numbers
        self.become(value)
        for op, path, _ in edits:
            if op in ("append", "insert"):
                added = path if op == "insert" else f"{path}.{len(part_at(self.data, path)) - 1}"
                self.opened = self.rows.name_of(added)

    def press(self, button: str) -> None:
        """Make a button's edits. If a row that they name has gone, say so, unless they would only have removed it."""
        try:
            edits = [(edit, self.rows.path_of(edit.path)) for edit in read_edits(button)]
            if all(path is not None for _, path in edits):
                self.apply([edit._replace(path=str(path)) for edit, path in edits])
            elif any(edit.op != "remove" for edit, _ in edits):
                self.notices.append(ROW_GONE)
        except MalformedError as error:
            self.explain(error)

    def explain(self, error: MalformedError) -> None:
        """Add the error's messages to the notices that the form shows."""
        self.notices += self.in_words(error)

    def in_words(self, error: MalformedError) -> list[str]:
        """Return the error's messages, with labels in place of paths."""
        return list(dict.fromkeys(self.sentence(path, fault) for path, fault in error.faults.items()))

    def trail(self, path: str) -> Iterator[tuple[Declaration, Any]]:
        """Yield the declaration and value of each step of a path. An entry that a map lacks is None."""
        declaration: Declaration | None = declared(type(self.value))
        value: Any = self.value
        for name in path.split("."):
            declaration = declaration and declaration.child(name, value)
            if declaration is None:
                raise KeyError(path)
            value = value.get(name) if isinstance(value, dict) else part_named(value, name)
            yield declaration, value

    def find(self, path: str) -> tuple[Declaration, Any]:
        """Return the declaration and the value at a path."""
        *_, last = self.trail(path)
        return last

    def sentence(self, path: str, fault: str) -> str:
        """Return a fault as a sentence that starts with its field's label."""
        steps: list[Declaration] = []
        with suppress(*_BAD_PATH):
            steps.extend(declaration for declaration, _ in self.trail(path))
        labels = [step.label for step in steps if step.label]
        if labels and fault.startswith("must be one of"):
            return f"{labels[min(1, len(labels) - 1)]} would use something that is not on offer. Change that first."
        return f"{labels[-1] if labels else path or 'This design'} {fault}."

    def _prices_of_removed_homebrew(self, edits: Sequence[Edit]) -> Iterator[Edit]:
        """Yield edits that remove the house rules about each homebrew row that is being removed."""
        for edit in edits:
            if edit.op == "remove" and edit.path.startswith("house_rules.homebrew.") and edit.path.count(".") == 3:
                slug = part_at(self.data, edit.path).get("slug")
                maps = [name for name, rule in self.data["house_rules"].items() if isinstance(rule, dict)]
                yield from (Edit("remove", f"house_rules.{name}.{slug}") for name in maps)


def read_form(model: type[ModelT], book: Rulebook, posted: QueryDict) -> Form[ModelT]:
    """Return the form that a post carries, with what was typed or pressed applied to it."""
    try:
        numbers = _ROW_NUMBERS.validate_json(posted.get("rows") or "{}")
        refused = _REFUSED.validate_json(posted.get("refused") or "{}")
    except ValidationError:
        raise MalformedError({"The form": "could not be read"}) from None
    form = Form(validate(model, read_json(posted.get("state", "")), book), book, row_numbers=numbers)
    form.opened = posted.get("opened", "")[:200]
    if lost := [Truncator(str(posted[name])).chars(60) for name in posted if form.rows.path_of(name) is None]:
        form.notices.append(f"That row is no longer there, so “{lost[0]}” was not entered." if lost[0] else ROW_GONE)
    _apply_typing(form, dict(posted.lists()), posted.get("ticked"))
    # Apart from what is new, which text that is refused again would otherwise take down with it.
    _apply_typing(form, {name: [text] for name, text in refused.items() if name not in posted}, None)
    if button := posted.get("do"):
        form.press(button)
    return form


def read_edits(button: str) -> list[Edit]:
    """Parse a button's JSON value into edits, or raise MalformedError."""
    edits = read_json(button)
    if not isinstance(edits, list) or not all(map(_is_edit, edits)):
        raise MalformedError({"That change": "could not be read"})
    return [Edit(*edit) for edit in edits]


def control_text(declaration: Declaration, value: Any) -> str:
    """Return a value as the text that its control shows and posts back."""
    if value is None:
        return ""
    match declaration.kind:
        case "flag":
            return "on" if value else ""
        case "weight":
            return f"{value:f}" if value % 1 else str(plain_number(value))
        case "text":
            return str(value).replace("\r", "").replace("\n", "")
        case "notes":
            return str(value).replace("\r\n", "\n").replace("\r", "\n")
    return str(value)


def _with_slug_or_id(edit: Edit, data: Any) -> Edit:
    """Give a new homebrew row its slug, and a row that replaces another that one's id."""
    if not isinstance(edit.value, dict):
        return edit
    if edit.value.get("slug") == "":
        return edit._replace(value=edit.value | {"slug": new_slug()})
    if edit.op == "set" and edit.path.rpartition(".")[2].isdecimal() and "id" in (old := part_at(data, edit.path)):
        return edit._replace(value=edit.value | {"id": old["id"]})
    return edit


def _is_edit(edit: object) -> bool:
    match edit:
        case [op, str(path), _]:
            return op in get_args(Op) and len(path) < 200 and "-" not in {part[:1] for part in path.split(".")}
    return False


def _apply_typing(form: Form[Any], fields: Mapping[str, list[Any]], ticked: str | None) -> None:
    """Apply the posted fields' texts to the form, and record a fault for each that cannot be used."""
    edits: dict[str, Edit] = {}
    faults: dict[str, str] = {}
    for name, texts in fields.items():
        try:
            if texts and (path := form.rows.path_of(name)) and (edit := _typed_edit(form, path, texts, ticked)):
                edits[name] = edit
        except NotANumberError as error:
            faults[name] = f"must be {form.find(str(path))[0].expects}{f' ({error})' if str(error) else ''}"
        except _BAD_PATH:
            continue  # The name is not a field's.
    while edits:
        try:
            form.apply(list(edits.values()))
            break
        except MalformedError as error:
            blamed = {name: error.faults[edit.path] for name, edit in edits.items() if edit.path in error.faults}
            # A limit on several fields together names none of those that were typed.
            faults |= blamed or dict.fromkeys(edits, f"cannot be used: {form.in_words(error)[0].rstrip('.')}")
            edits = {name: edit for name, edit in edits.items() if name not in faults}
    for name, fault in faults.items():
        declaration = form.find(str(form.rows.path_of(name)))[0]
        if declaration.kind in ("whole", "weight", "text", "notes"):
            form.faults[name], form.refused[name] = fault, fields[name][-1]
        else:
            # A choice has no text to keep, so it goes back to what it was.
            reason = "is not on offer" if fault.startswith("must be one of") else fault
            form.notices.append(f"That choice {reason}.")


def _typed_edit(form: Form[Any], path: str, texts: list[str], ticked: str | None) -> Edit | None:
    """Return the edit that a field's posted texts ask for, or None if they change nothing."""
    declaration, value = form.find(path)
    if declaration.kind in ("group", "map") or (
        declaration.kind == "rows" and declaration.item and declaration.item.kind != "choice"
    ):
        return None
    if declaration.item:
        # One box is posted with `ticked`. Without it, the values are all the boxes that are ticked.
        if ticked is not None:
            texts = [*value, *texts] if ticked else [held for held in value if held not in texts]
        return Edit("set", path, list(dict.fromkeys(filter(None, texts)))) if set(texts) - {""} != set(value) else None
    text = texts[-1].replace("\r\n", "\n")
    return Edit("set", path, _parse_text(declaration, text)) if text != control_text(declaration, value) else None


def _parse_text(declaration: Declaration, text: str) -> Any:
    if declaration.nullable and not text.strip():
        return None
    match declaration.kind:
        case "flag":
            return bool(text)
        case "whole" | "weight":
            return read_number(text, whole=declaration.kind == "whole")
        case "choice":
            return next((value for value in declaration.literals if str(value) == text), text)
    return text
