"""What an action asks for. Each is declared once, in pydantic; its form and its messages are drawn from that."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, TypeVar, get_args

from annotated_types import Ge, Le
from pydantic import BeforeValidator, Field, Strict

from rules.fields import Count, Flag, Labels, Model, Modifier, Name, Quantity, Text
from rules.rulebook import Rulebook
from rules.schema.declarations import Declaration, members_of
from rules.schema.validation import MalformedError, validate
from rules.typed_numbers import read_bare_integer

MAX_POINTS = 1_000_000

# Where a page puts a field: in view, among the options, or under "real dice".
Fold = Literal["", "more", "dice"]
Points = Annotated[int, Strict(), Ge(0), Le(MAX_POINTS)]
# Text with spaces between its parts, which a program may also give as a list.
Words = Annotated[Text, BeforeValidator(lambda words: " ".join(map(str, words)) if isinstance(words, list) else words)]


class RefusedError(Exception):
    """An action that cannot be taken. `message` is a whole sentence, and `field` names the field at fault, if any."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.message, self.field = message, field


class AnsweredError(Exception):
    """Raised to drop a tap for something already done, such as ending a round that has ended. It is no fault."""


class Form(Model):
    # The fields that take real dice, and the optional ones that are worth showing at once.
    real_dice: ClassVar[tuple[str, ...]] = ("faces",)
    up_front: ClassVar[tuple[str, ...]] = ()


FormT = TypeVar("FormT", bound=Form)


class Rolling(Form):
    faces: Words = Field(
        "", title="Real dice", description="Each face in the order rolled, such as 14 3 5. Any left out are rolled here"
    )


class CheckForm(Rolling):
    modifier: Modifier = Field(0, title="Other modifier")


class Hit(Form):
    amount: Points = Field(title="Damage", description="Before soak, armor or shields")


class Repair(Form):
    amount: Points = Field(title="Damage repaired")


class NamedCheck(CheckForm):
    what: Name
    dc: Count | None = Field(None, title="DC")


class Overrule(Form):
    """What any deed takes beside its own fields."""

    anyway: Flag = Field(False, title="Even though it cannot act")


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
    fold: Fold
    options: tuple[tuple[Any, str], ...] = ()
    suggestions: tuple[str, ...] = ()


def form_fields(form: type[Form], book: Rulebook) -> tuple[FormField, ...]:
    """Return a form's fields in the order that a page shows them."""
    fields = []
    for name, member in members_of(form).items():
        info = form.model_fields[name]
        required = info.is_required()
        default = None if required else info.default
        fold: Fold = "dice" if name in form.real_dice else "" if required or name in form.up_front else "more"
        options = tuple((value, label) for value, label, _ in member.options(book))
        fields.append(
            FormField(
                name, member.label, member.help, member.kind, required, default, member.low, member.high, fold, options
            )
        )
    return tuple(sorted(fields, key=lambda field: get_args(Fold).index(field.fold)))


def validate_form(form: type[FormT], data: Mapping[str, Any], book: Rulebook) -> FormT:
    """Return the data as this form, or raise RefusedError for its first fault."""
    try:
        return validate(form, dict(data), book, stored=True)
    except MalformedError as error:
        name, fault = next(iter(error.faults.items()))
        member = members_of(form).get(name)
        raise RefusedError(f"{member.label if member else f'“{name}”'} {fault}.", name) from None


def read_posted_form(form: type[Form], texts: Mapping[str, Any]) -> dict[str, Any]:
    """Convert a form's posted texts to its fields' types, leaving out blank ones. It validates nothing."""
    typed = {name: str(texts.get(name, "")).strip() for name in members_of(form)}
    return {name: _value(members_of(form)[name], text) for name, text in typed.items() if text}


def _value(member: Declaration, text: str) -> object:
    """Return a posted text as a flag or a whole number where the field is one, and otherwise unchanged."""
    if member.kind == "flag":
        return text.lower() not in ("false", "off", "0")
    number = read_bare_integer(text) if member.kind == "whole" else None
    return text if number is None else number
