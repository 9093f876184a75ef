"""What an action asks for. Each is declared once, in pydantic; its form and its messages are drawn from that."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from annotated_types import Ge, Le
from pydantic import BeforeValidator, Field, Strict

from rules.declarations import Declaration, members_of
from rules.fields import Count, Flag, Labels, Model, Modifier, Name, Quantity, Text
from rules.rulebook import Rulebook
from rules.validation import MalformedError, validate

MAX_POINTS = 1_000_000

Points = Annotated[int, Strict(), Ge(0), Le(MAX_POINTS)]
Faces = Annotated[Text, BeforeValidator(lambda faces: " ".join(map(str, faces)) if isinstance(faces, list) else faces)]


class RefusedError(Exception):
    """An action that cannot be taken. `message` is a whole sentence, and `field` names the field at fault, if any."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.message, self.field = message, field


class Form(Model):
    # The fields that take real dice, and the optional ones that are worth showing at once.
    real_dice: ClassVar[tuple[str, ...]] = ("faces",)
    up_front: ClassVar[tuple[str, ...]] = ()


FormT = TypeVar("FormT", bound=Form)


class Rolling(Form):
    faces: Faces = Field(
        "", title="Real dice", description="Each face in the order rolled, such as 14 3 5. Any left out are rolled here"
    )


class Check(Rolling):
    modifier: Modifier = Field(0, title="Other modifier")


class Hit(Form):
    amount: Points = Field(title="Damage", description="Before soak, armor or shields")


class Repair(Form):
    amount: Points = Field(title="Damage repaired")


class NamedCheck(Check):
    what: Name
    dc: Count | None = Field(None, title="DC")


class Undo(Form):
    event: Name


class Named(Form):
    what: Name


class SetTracker(Named):
    value: Annotated[int, Strict(), Ge(-MAX_POINTS), Le(MAX_POINTS)]


class Switch(Named):
    on: Flag


class SetStatus(Form):
    status: Annotated[
        Literal["rules", "active", "disabled", "destroyed"],
        Labels("As the rules say", "Active", "Disabled", "Destroyed"),
    ]


class AddCondition(Form):
    up_front = ("rounds",)

    name: Name = Field(title="Condition")
    rounds: Quantity | None = Field(None, description="Leave it blank for one that lasts until it is cleared")


class Hours(Form):
    up_front = ("hours",)

    hours: Count = 1


@dataclass(frozen=True)
class FormField:
    name: str
    label: str
    help: str
    kind: str
    required: bool
    default: Any
    low: int
    high: int
    # Where a page puts it: in view, among the options, or under "real dice".
    fold: Literal["", "more", "dice"]
    options: tuple[tuple[Any, str], ...] = ()
    suggestions: tuple[str, ...] = ()


def form_fields(form: type[Form], book: Rulebook) -> tuple[FormField, ...]:
    fields = []
    for name, member in members_of(form).items():
        info = form.model_fields[name]
        required = info.is_required()
        fields.append(
            FormField(
                name,
                member.label,
                member.help,
                member.kind,
                required,
                None if required else info.default,
                member.low,
                member.high,
                "dice" if name in form.real_dice else "" if required or name in form.up_front else "more",
                tuple((value, label) for value, label, _ in member.options(book)),
            )
        )
    return tuple(sorted(fields, key=lambda field: ("", "more", "dice").index(field.fold)))


def checked(form: type[FormT], data: Mapping[str, Any], book: Rulebook) -> FormT:
    try:
        return validate(form, dict(data), book, stored=True)
    except MalformedError as error:
        name, fault = next(iter(error.faults.items()))
        member = members_of(form).get(name)
        raise RefusedError(f"{member.label if member else f'“{name}”'} {fault}.", name) from None


def posted(form: type[Form], texts: Mapping[str, Any]) -> dict[str, Any]:
    """A posted form's texts as the form's values. A blank is left out, and other keys are ignored."""
    typed = {name: str(texts.get(name, "")).strip() for name in members_of(form)}
    return {name: _value(members_of(form)[name], text) for name, text in typed.items() if text}


def _value(member: Declaration, text: str) -> object:
    if member.kind == "flag":
        return text.lower() not in ("false", "off", "0")
    digits = text.replace("−", "-").replace(" ", "")
    if member.kind == "whole" and re.fullmatch(r"[+-]?(\d{1,12}|\d{1,3}(,\d{3}){1,3})", digits):
        return int(digits.replace(",", ""))
    return text
