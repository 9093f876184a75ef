"""Reads the pydantic declarations back, so that forms, messages and diffs need no second description of a field."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

from annotated_types import Ge, Le, MaxLen, MinLen

from rules.fields import MAX_AMOUNT, MAX_NAME, NO_REPEATS, From, KindBy, Labels, ListRow, Model
from rules.rulebook import Row, Rulebook
from rules.wording import listed, number

Kind = Literal["flag", "whole", "weight", "text", "notes", "choice", "set", "rows", "map", "group"]


@dataclass(frozen=True, eq=False)
class Declaration:
    """A description of one field: its kind, label, limits and parts."""

    kind: Kind
    label: str = ""
    help: str = ""
    nullable: bool = False
    low: int = 0
    high: int = 0
    source: From | None = None
    literals: Mapping[Any, str] = field(default_factory=dict)
    key: "Declaration | None" = None
    item: "Declaration | None" = None
    model: type[Model] | None = None
    kinds: KindBy | None = None

    @property
    def expects(self) -> str:
        """Return the end of the sentence "It must be ..."."""
        match self.kind:
            case "whole" | "weight":
                noun = "a whole number" if self.kind == "whole" else "a number"
                return f"{noun} from {number(self.low)} to {number(self.high)}"
            case "text" | "notes":
                return f"text of {f'{self.low} to' if self.low else 'at most'} {self.high:,} characters"
            case "choice":
                return f"one of {listed(map(str, self.literals), 'or')}" if self.literals else "a slug, as text"
            case "flag":
                return "true or false"
            case "set" | "rows":
                return f"a list of at most {self.high:,} rows"
            case "map":
                return f"an object of at most {self.high:,} entries"
        return "an object"

    def members(self, value: object = None) -> Mapping[str, "Declaration"]:
        """Return a group's fields. `value` settles them where rows come in several kinds."""
        if self.kinds:
            tag = value.get(self.kinds.key) if isinstance(value, dict) else getattr(value, self.kinds.key, None)
            return members_of(self.kinds.model_for(tag))
        return members_of(self.model) if self.model else {}

    def child(self, name: str | int, value: object = None) -> "Declaration | None":
        """Return the declaration of a group's named field, or of any entry of a list or map."""
        return self.members(value).get(str(name)) if self.kind == "group" else self.item

    def options(self, book: Rulebook, homebrew: Model | None = None) -> list[tuple[Any, str, str]]:
        """Return the value, label and description of each choice on offer."""
        if self.source is None:
            return [(value, name, "") for value, name in self.literals.items()]
        rows: list[Row] = [*book.table(self.source.table).values(), *getattr(homebrew, self.source.homebrew, ())]
        return [(row.slug, row.name, row.description) for row in rows]

    def option_name(self, value: Any, book: Rulebook, homebrew: Model | None = None) -> str:
        return next((name for option, name, _ in self.options(book, homebrew) if option == value), str(value))


def declared(model: type[Model]) -> Declaration:
    """Return the declaration of a whole model."""
    return Declaration("group", model=model)


# Every step of every path asks for these, and reading one model takes about 0.3 ms.
@cache
def members_of(model: type[Model]) -> Mapping[str, Declaration]:
    """Return a model's fields, less a row's id, which is no choice of the user's."""
    return {
        name: replace(
            _declare(info.annotation, info.metadata),
            label=info.title or name.replace("_", " ").capitalize(),
            help=info.description or "",
        )
        for name, info in model.model_fields.items()
        if not (name == "id" and issubclass(model, ListRow))
    }


def children(declaration: Declaration, value: Any) -> Iterator[tuple[str, Declaration, Any]]:
    """Yield the parts of a parsed value, each with its name and declaration."""
    if value is None:
        return
    if declaration.kind == "group":
        yield from ((name, member, getattr(value, name)) for name, member in declaration.members(value).items())
    elif declaration.item:
        parts = value.items() if declaration.kind == "map" else enumerate(value)
        yield from ((str(name), declaration.item, part) for name, part in parts)


def walk(declaration: Declaration, value: Any, path: str = "") -> Iterator[tuple[str, Declaration, Any]]:
    """Yield every part of a parsed value at any depth, parents first, with its dotted path."""
    for name, member, part in children(declaration, value):
        yield path + name, member, part
        if member.item or member.kind == "group":
            yield from walk(member, part, f"{path}{name}.")


def _declare(annotation: Any, marks: list[Any]) -> Declaration:
    """Build a field's Declaration from its type annotation and its `Annotated` metadata."""
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _declare(args[0], [*args[1:], *marks])
    if origin is not Literal and type(None) in args:
        return replace(_declare(args[0], marks), nullable=True)

    def mark(kind: type) -> Any:
        return next((found for found in marks if isinstance(found, kind)), None)

    longest = mark(MaxLen).max_length if mark(MaxLen) else MAX_NAME
    if mark(KindBy):
        return Declaration("group", kinds=mark(KindBy))
    if origin is Literal:
        names = mark(Labels).names if mark(Labels) else [str(value).replace("-", " ").capitalize() for value in args]
        return Declaration("choice", literals=dict(zip(args, names, strict=True)))
    if origin is tuple:
        return Declaration("set" if NO_REPEATS in marks else "rows", high=longest, item=_declare(args[0], []))
    if origin is dict:
        return Declaration("map", high=longest, key=_declare(args[0], []), item=_declare(args[1], []))
    if annotation is bool:
        return Declaration("flag")
    if annotation is int:
        return Declaration("whole", low=mark(Ge).ge, high=mark(Le).le)
    if annotation is Decimal:
        return Declaration("weight", high=MAX_AMOUNT)
    if mark(From):
        return Declaration("choice", source=mark(From))
    if annotation is str:
        shortest = mark(MinLen).min_length if mark(MinLen) else 0
        return Declaration("notes" if longest > MAX_NAME else "text", low=shortest, high=longest)
    return Declaration("group", model=annotation)
