"""The kinds of value that a Document holds, each with its limits."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Any, ClassVar, TypeVar

from annotated_types import Ge, Le, MaxLen, MinLen
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    PlainSerializer,
    Strict,
    StringConstraints,
    ValidationInfo,
    WithJsonSchema,
)
from pydantic_core import CoreSchema, core_schema

from rules.rulebook import Rulebook
from rules.wording import plain_number

MAX_BYTES = 1024 * 1024
# Written out as it is exported. The rest of MAX_BYTES leaves room for Windows line ends and an upload's wrapping.
MAX_DOCUMENT_BYTES = 1_000_000
MAX_ROWS = 200
MAX_ROWS_IN_ALL = 1_000
MAX_NAME = 100
MAX_NOTES = 10_000
MAX_AMOUNT = 1_000_000_000
MAX_AGE = 100_000
MAX_NUMBER = 1_000
MAX_ID = 12

T = TypeVar("T")
K = TypeVar("K")


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    # The keys that say what this is. A merge never carries other keys' changes across a change to one of them.
    subject_keys: ClassVar[tuple[str, ...]] = ()
    # For a row that is chosen, not counted, such as a class. Two tabs that add rows alike in these keys have added one.
    choice_keys: ClassVar[tuple[str, ...]] = ()

    def keys_in_use(self) -> tuple[str, ...] | None:
        """Return the keys that a form shows, where only some apply to this value. None is all of them."""
        return None

    def refusals(self, book: Any) -> Mapping[str, str]:
        """Return a message, by field, for each broken limit that spans fields. Only the outermost model is asked."""
        return {}

    def all_refusals(self, book: Any) -> Mapping[str, str]:
        """Return its `refusals`, and those of any other whole that it holds."""
        return self.refusals(book)


ModelT = TypeVar("ModelT", bound=Model)


class ListRow(Model):
    """A row of a Document's list. Its `id` stays with it in every revision, and plays no part in comparing rows."""

    id: Annotated[str, StringConstraints(strict=True, pattern=r"^[A-Za-z0-9]*$", max_length=MAX_ID)] = Field(
        "", repr=False, exclude_if=lambda id: not id, description="Tells this row from the others in its list."
    )

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) | {"id": ""} == vars(other) | {"id": ""}

    def __hash__(self) -> int:
        return hash(tuple((vars(self) | {"id": ""}).values()))


@dataclass
class Known:
    """The slugs that a Document may name: the rulebook's, and its own homebrew as that is read."""

    book: Rulebook
    homebrew: dict[str, set[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class _SlugCheck:
    table: str

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_after_validator_function(self._validate, handler(source))

    def _validate(self, slug: str, info: ValidationInfo) -> str:
        # Rows that the engine builds for previews and fixes come with no context: their slugs are the rulebook's.
        if isinstance(info.context, Known):
            self.check(slug, info.context)
        return slug

    def check(self, slug: str, known: Known) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class From(_SlugCheck):
    """Marks a string as a slug of the rulebook's `table`, or of the homebrew table named `homebrew`."""

    homebrew: str = ""

    def check(self, slug: str, known: Known) -> None:
        rows = known.book.table(self.table)
        extra = known.homebrew.get(self.homebrew, set())
        if slug not in rows and slug not in extra:
            raise ValueError(f"must be one of {', '.join([*rows, *sorted(extra)])}; not {slug[:MAX_NAME]!r}")

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {**handler(schema), "x-table": self.table, "x-homebrew": self.homebrew}


@dataclass(frozen=True)
class Defines(_SlugCheck):
    """Marks a string as the slug of a new row in the homebrew `table`."""

    def check(self, slug: str, known: Known) -> None:
        slugs = known.homebrew.setdefault(self.table, set())
        if slug in slugs:
            raise ValueError(f"must differ from every other homebrew slug; {slug!r} is used twice")
        slugs.add(slug)


class Labels:
    """Names a Literal's values for people, in their order."""

    def __init__(self, *names: str) -> None:
        self.names = names


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("must not contain a NUL character")
    return text


def _exact_weight(value: object) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal) or not 0 <= value <= MAX_AMOUNT:
        raise ValueError(f"must be a number from 0 to {MAX_AMOUNT:,}")
    # Through the JSON number that will be stored, so that a weight reads back as it was priced.
    return Decimal(str(plain_number(Decimal(str(value)))))


def _not_a_flag(value: object) -> object:
    """Turn a bool into text, so that it is refused where a number is expected."""
    return str(value) if isinstance(value, bool) else value


NO_NUL = AfterValidator(_without_nul)
# For a Literal of numbers, which would otherwise take `true` for 1.
NOT_A_FLAG = BeforeValidator(_not_a_flag)
NO_REPEATS = AfterValidator(lambda slugs: tuple(dict.fromkeys(slugs)))

Flag = Annotated[bool, Strict()]
Count = Annotated[int, Strict(), Ge(0), Le(MAX_NUMBER)]
Quantity = Annotated[int, Strict(), Ge(1), Le(MAX_NUMBER)]
Modifier = Annotated[int, Strict(), Ge(-MAX_NUMBER), Le(MAX_NUMBER)]
Amount = Annotated[int, Strict(), Ge(0), Le(MAX_AMOUNT)]
Age = Annotated[int, Strict(), Ge(0), Le(MAX_AGE)]
Weight = Annotated[
    Decimal,
    BeforeValidator(_exact_weight),
    PlainSerializer(plain_number),
    WithJsonSchema({"type": "number", "minimum": 0, "maximum": MAX_AMOUNT}),
]
Text = Annotated[str, Strict(), MaxLen(MAX_NAME), NO_NUL]
Name = Annotated[str, Strict(), MinLen(1), MaxLen(MAX_NAME), NO_NUL]
Notes = Annotated[str, Strict(), MaxLen(MAX_NOTES), NO_NUL]
HomebrewSlug = Annotated[str, StringConstraints(strict=True, pattern=r"^x-[A-Za-z0-9_-]+$", max_length=MAX_NAME)]
Rows = Annotated[tuple[T, ...], MaxLen(MAX_ROWS)]
SetOf = Annotated[tuple[T, ...], MaxLen(MAX_ROWS), NO_REPEATS]
Map = Annotated[dict[K, T], MaxLen(MAX_ROWS)]


@dataclass(frozen=True)
class KindBy:
    """Marks a row that may be one of several models, chosen by its `key`. The last model takes any other value."""

    key: str
    models: tuple[type[Model], ...]

    def model_for(self, value: object) -> type[Model]:
        for model in self.models:
            if value in getattr(model.model_fields[self.key].annotation, "__args__", ()):
                return model
        return self.models[-1]

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def tag(row: object) -> str:
            value = row.get(self.key) if isinstance(row, dict) else getattr(row, self.key, None)
            return f"<{self.model_for(value).__name__}>"

        choices = {f"<{model.__name__}>": handler.generate_schema(model) for model in self.models}
        return core_schema.tagged_union_schema(choices, tag)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"anyOf": handler(schema)["oneOf"]}
