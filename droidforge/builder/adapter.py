"""Applies what a live form posts to a declared model, and maps what is wrong back onto the form's fields.

The server keeps nothing between updates. The form carries its last well-formed value in `state`, its rows' ids in
`rows`, and in `refused` any text that could not be used, whose field keeps its last good value meanwhile.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Generic, get_args

from django.http import QueryDict
from pydantic import TypeAdapter, ValidationError

from droidforge.builder.row_ids import RowIds
from droidforge.builder.typed import NotANumberError, read_number
from rules.declarations import Declaration, declared
from rules.edits import Edit, Op, edited, part_at, part_named
from rules.rulebook import Rulebook
from rules.validation import MalformedError, ModelT, read_json, validate
from rules.wording import plain_number

_ROW_IDS = TypeAdapter(dict[str, list[int]])
_REFUSED = TypeAdapter(dict[str, str])
_BAD_PATH = (AttributeError, LookupError, TypeError, ValueError, OverflowError)


@dataclass
class Form(Generic[ModelT]):
    value: ModelT
    book: Rulebook
    # By field name: what was typed and refused, and why.
    refused: dict[str, str] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)
    # Why a button did nothing.
    notices: list[str] = field(default_factory=list)
    rows: RowIds = field(default_factory=RowIds)
    # The name of the row that was last added or opened, which even a very long form draws in full.
    opened: str = ""

    def __post_init__(self) -> None:
        self.posted_value = self.value
        self.data: dict[str, Any] = self.value.model_dump(mode="json")

    @property
    def carried(self) -> dict[str, str]:
        """The hidden fields from which `read_form` makes this form again."""
        parts = {"state": self.data, "rows": self.rows.lists, "refused": self.refused}
        texts = {name: json.dumps(part, separators=(",", ":"), ensure_ascii=False) for name, part in parts.items()}
        return texts | {"opened": self.opened}

    def become(self, value: ModelT) -> None:
        before, self.value, self.data = self.data, value, value.model_dump(mode="json")
        self.rows.follow(before, self.data)

    def apply(self, edits: Sequence[Edit]) -> None:
        """Raises MalformedError, and changes nothing, unless the outcome is well-formed."""
        data, rows = self.data, deepcopy(self.rows)
        try:
            for edit in [*edits, *self._prices_of_removed_homebrew(edits)]:
                before, data = data, edited(data, [edit])
                rows.follow_edit(edit, before, data)
        except _BAD_PATH:
            raise MalformedError({"That change": "no longer fits this design"}) from None
        value = validate(type(self.value), data, self.book)
        replaced = tuple(f"{self.rows.name_of(edit.path)}." for edit in edits if edit.op in ("set", "add", "remove"))
        for name in [name for name in self.faults if f"{name}.".startswith(replaced)]:
            del self.faults[name], self.refused[name]
        self.data, self.rows = data, rows
        self.become(value)
        for op, path, _ in edits:
            if op in ("append", "insert"):
                self.opened = rows.name_of(path if op == "insert" else f"{path}.{len(part_at(data, path)) - 1}")

    def press(self, button: str) -> None:
        """A button whose row has gone does nothing."""
        try:
            edits = [(edit, self.rows.path_of(edit.path)) for edit in read_edits(button)]
            if all(path is not None for _, path in edits):
                self.apply([edit._replace(path=str(path)) for edit, path in edits])
        except MalformedError as error:
            self.explain(error)

    def explain(self, error: MalformedError) -> None:
        self.notices += self.in_words(error)

    def in_words(self, error: MalformedError) -> list[str]:
        """The error's messages, with labels in place of paths."""
        return list(dict.fromkeys(self.sentence(path, fault) for path, fault in error.faults.items()))

    def trail(self, path: str) -> Iterator[tuple[Declaration, Any]]:
        """Yields the declaration and value of each step of a path. An entry that a map lacks is None."""
        declaration: Declaration | None = declared(type(self.value))
        value: Any = self.value
        for name in path.split("."):
            declaration = declaration and declaration.child(name, value)
            if declaration is None:
                raise KeyError(path)
            value = value.get(name) if isinstance(value, dict) else part_named(value, name)
            yield declaration, value

    def find(self, path: str) -> tuple[Declaration, Any]:
        *_, last = self.trail(path)
        return last

    def sentence(self, path: str, fault: str) -> str:
        steps: list[Declaration] = []
        with suppress(*_BAD_PATH):
            steps.extend(declaration for declaration, _ in self.trail(path))
        labels = [step.label for step in steps if step.label]
        if labels and fault.startswith("must be one of"):
            return f"{labels[min(1, len(labels) - 1)]} would use something that is not on offer. Change that first."
        return f"{labels[-1] if labels else path or 'This design'} {fault}."

    def _prices_of_removed_homebrew(self, edits: Sequence[Edit]) -> Iterator[Edit]:
        for edit in edits:
            if edit.op == "remove" and edit.path.startswith("house_rules.homebrew.") and edit.path.count(".") == 3:
                slug = part_at(self.data, edit.path).get("slug")
                maps = [name for name, rule in self.data["house_rules"].items() if isinstance(rule, dict)]
                yield from (Edit("remove", f"house_rules.{name}.{slug}") for name in maps)


def read_form(model: type[ModelT], book: Rulebook, posted: QueryDict) -> Form[ModelT]:
    try:
        rows = RowIds(_ROW_IDS.validate_json(posted.get("rows") or "{}"))
        refused = _REFUSED.validate_json(posted.get("refused") or "{}")
    except ValidationError:
        raise MalformedError({"The form": "could not be read"}) from None
    form = Form(validate(model, read_json(posted.get("state", "")), book), book, rows=rows)
    form.opened = posted.get("opened", "")[:200]
    _type(form, dict(posted.lists()), posted.get("ticked"))
    # Apart from what is new, which text that is refused again would otherwise take down with it.
    _type(form, {name: [text] for name, text in refused.items() if name not in posted}, None)
    if button := posted.get("do"):
        form.press(button)
    return form


def read_edits(button: str) -> list[Edit]:
    edits = read_json(button)
    if not isinstance(edits, list) or not all(map(_is_edit, edits)):
        raise MalformedError({"That change": "could not be read"})
    return [Edit(*edit) for edit in edits]


def shown(declaration: Declaration, value: Any) -> str:
    """A value as its control holds it."""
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


def _is_edit(edit: object) -> bool:
    match edit:
        case [op, str(path), _]:
            return op in get_args(Op) and len(path) < 200 and "-" not in {part[:1] for part in path.split(".")}
    return False


def _type(form: Form[Any], fields: Mapping[str, list[Any]], ticked: str | None) -> None:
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
    declaration, value = form.find(path)
    if declaration.kind in ("group", "map") or (declaration.item and declaration.item.kind != "choice"):
        return None
    if declaration.item:
        # One box is posted with `ticked`. Without it, the values are all the boxes that are ticked.
        if ticked is not None:
            texts = [*value, *texts] if ticked else [held for held in value if held not in texts]
        return Edit("set", path, list(dict.fromkeys(filter(None, texts)))) if set(texts) - {""} != set(value) else None
    text = texts[-1].replace("\r\n", "\n")
    return Edit("set", path, _read(declaration, text)) if text != shown(declaration, value) else None


def _read(declaration: Declaration, text: str) -> Any:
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
