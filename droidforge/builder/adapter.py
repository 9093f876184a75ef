"""Turns a form's dotted field names into a declared model, and maps what is wrong back onto those names.

A form carries its last well-formed value as JSON, in the field `state`. What was typed is laid over that. So a part
with no control survives, and a half-typed field leaves its last good value in force.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from django.http import QueryDict

from droidforge.builder.typed import NotANumberError, read_number
from rules.declarations import Declaration, declared, walk
from rules.edits import Edit, edited
from rules.rulebook import Rulebook
from rules.validation import MalformedError, ModelT, read_json, validate
from rules.wording import plain_number

OPS = ("set", "add", "append", "remove")


@dataclass
class Form(Generic[ModelT]):
    value: ModelT
    book: Rulebook
    # By field: what was typed and refused, and why.
    refused: dict[str, str] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)
    # Why a button did nothing.
    notices: list[str] = field(default_factory=list)

    def apply(self, edits: Sequence[Edit]) -> None:
        """Raises MalformedError, and changes nothing, unless the outcome is well-formed."""
        try:
            data = edited(self.value.model_dump(mode="json"), edits)
        except (AttributeError, LookupError, TypeError, ValueError, OverflowError):
            raise MalformedError({"That change": "no longer fits this design"}) from None
        self.value = validate(type(self.value), data, self.book)
        for edit in edits:
            # Removing a row renumbers its neighbours, so what was refused there no longer has a place.
            place = edit.path.rpartition(".")[0] if edit.op == "remove" else edit.path
            for path in [path for path in self.faults if f"{path}.".startswith(f"{place}.")]:
                del self.faults[path]
                self.refused.pop(path, None)

    def press(self, button: str) -> None:
        try:
            self.apply(read_edits(button))
        except MalformedError as error:
            self.notices += error.messages


def read_form(model: type[ModelT], book: Rulebook, posted: QueryDict) -> Form[ModelT]:
    form = Form(validate(model, read_json(posted.get("state", "")), book), book)
    edits = list(_typed_edits(form, posted))
    while edits:
        try:
            form.apply(edits)
            break
        except MalformedError as error:
            blamed = {edit.path: error.faults[edit.path] for edit in edits if edit.path in error.faults}
            # A limit on several fields together names none of those that were typed.
            blamed = blamed or {edit.path: f"cannot be used: {error.messages[0].rstrip('.')}" for edit in edits}
            form.faults |= blamed
            edits = [edit for edit in edits if edit.path not in blamed]
    form.refused = {path: str(posted[path]) for path in form.faults}
    if button := posted.get("do"):
        form.press(button)
    return form


def read_edits(button: str) -> list[Edit]:
    edits = read_json(button)
    if not isinstance(edits, list) or not all(_is_edit(edit) for edit in edits):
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
    return (
        isinstance(edit, list) and len(edit) == 3 and edit[0] in OPS and isinstance(edit[1], str) and len(edit[1]) < 200
    )


def _typed_edits(form: Form[Any], posted: QueryDict) -> Iterator[Edit]:
    fields = dict(posted.lists())
    for path, declaration, value in walk(declared(type(form.value)), form.value):
        texts = fields.get(path)
        if not texts or declaration.kind in ("group", "map"):
            continue
        if declaration.item:
            # Only a list of choices can be drawn as tick boxes.
            if declaration.item.kind != "choice":
                continue
            if set(texts) - {""} != set(value):
                yield Edit("set", path, [text for text in texts if text])
        elif (text := texts[-1].replace("\r\n", "\n")) != shown(declaration, value):
            try:
                yield Edit("set", path, _read(declaration, text))
            except NotANumberError as error:
                form.faults[path] = f"must be {declaration.expects}{f' ({error})' if str(error) else ''}"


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
