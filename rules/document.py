"""What every game's Document shares."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated, Any, Generic, Literal, NamedTuple, Self, TypeVar

from pydantic import Field, ValidationInfo, field_validator

from rules.appearance import PLAIN, Appearance
from rules.fields import (
    MAX_NAME,
    NOT_A_FLAG,
    Amount,
    Defines,
    HomebrewSlug,
    ListRow,
    Model,
    Name,
    Notes,
    Quantity,
    Rows,
    Text,
    Weight,
)
from rules.schema.declarations import declared, walk
from rules.schema.edits import Edit, edited

FORMAT = 1


def required_unless_picked(name: str, info: ValidationInfo, thing: str) -> str:
    """Refuse an empty name, unless the row has an `item` to take its name from."""
    # A malformed `item` is absent from `info.data`, and has a fault of its own.
    if not name and info.data.get("item", "") is None:
        raise ValueError(f"is required unless {thing} is picked, and must be text of 1 to {MAX_NAME} characters")
    return name


class Weapon(ListRow):
    """A design's weapon, picked or typed. Each game narrows `item` to a slug `From` its own weapon table."""

    item: Text | None = Field(None, title="Weapon", description="It gives the name, price, weight and figures.")
    name: Text = Field("", validate_default=True)
    attack: Text = Field("", description="A skill or a bonus")
    damage: Text = ""
    range: Text = ""
    critical: Text = ""
    notes: Notes = ""
    cost: Amount = Field(0, title="Price", description="For a weapon that is not in the list")
    kg: Weight = Field(Decimal(0), title="Weight (kg)", description="For a weapon that is not in the list")
    quantity: Quantity = 1

    @field_validator("name")
    @classmethod
    def _named_or_picked(cls, name: str, info: ValidationInfo) -> str:
        return required_unless_picked(name, info, "a weapon")


class CustomItem(ListRow):
    name: Name
    cost: Amount = Field(title="Price")
    kg: Weight = Field(Decimal(0), title="Weight (kg)")
    quantity: Quantity = 1

    @property
    def price(self) -> int:
        return self.quantity * self.cost


class HomebrewRow(Model):
    """A row that a group adds to a table. Each table narrows `slug` with `Defines("<table>")`."""

    slug: str
    name: Name
    description: Notes = ""


class HomebrewItem(HomebrewRow):
    cost: Amount = Field(title="Price")
    kg: Weight = Field(Decimal(0), title="Weight (kg)")


class HomebrewEquipment(HomebrewItem):
    slug: Annotated[HomebrewSlug, Defines("equipment")]


class HomebrewCopy(NamedTuple):
    """A part of a design that holds a homebrew row's figures, where others would name its slug."""

    table: str
    slug: str
    field: str
    # Each of the part's keys, with the row's key that it follows.
    keys: dict[str, str]


class HouseRules(Model):
    """A group's changes to the game. `homebrew` comes first, so that its slugs are known before any is named."""

    homebrew: Model = Model()


class Design(Model):
    weapons: Rows[Weapon] = Field((), description="Each adds to the bill, the load and the stat block.")

    @property
    def unused_keys(self) -> tuple[str, ...]:
        """Return the keys that another key has taken the place of, so that no ban applies to them."""
        return ()


DesignT = TypeVar("DesignT", bound=Design)


class Stock(Model, Generic[DesignT]):
    """A droid as it was bought ready-made."""

    subject_keys = ("design",)

    model: Text = Field("", description="What the seller calls it")
    price: Amount | None = Field(None, title="Stock price", description="With none, it costs its parts.")
    design: DesignT = Field(title="Design as bought")


class Document(Model):
    format: Annotated[Literal[1], NOT_A_FLAG] = 1
    system: str
    name: Text = ""
    notes: Notes = ""
    budget: Amount | None = None
    house_rules: HouseRules = HouseRules()
    design: Design = Design()
    appearance: Appearance = Field(PLAIN, description="How the droid is drawn. It changes no figure.")
    stock: Stock[Any] | None = Field(None, title="Bought ready-made", exclude_if=lambda stock: stock is None)

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        """Declare the design as bought to be the game's own design, so that no game has to."""
        design: Any = cls.model_fields["design"].annotation
        cls.model_fields["stock"].annotation = Stock[design] | None
        cls.model_rebuild(force=True)

    @field_validator("stock")
    @classmethod
    def _without_removed_notes(cls, stock: Stock[Any] | None, info: ValidationInfo) -> Stock[Any] | None:
        """Drop the notes that the design no longer has, which its public JSON would otherwise go on showing."""
        if stock is None or "design" not in info.data or not (notes := dict(_notes_in(stock.design))):
            return stock
        held = {text for _, text in _notes_in(info.data["design"])}
        return edited(stock, [Edit("set", f"design.{path}", "") for path, text in notes.items() if text not in held])

    def as_bought(self) -> Self:
        """Return the Document with the design that it was bought with, and no `stock`."""
        return self.model_copy(update={"design": self.stock.design, "stock": None}) if self.stock else self

    def all_refusals(self, book: Any) -> Mapping[str, str]:
        """Return the design's `refusals` or, if it has none, those of the design as bought."""
        bought = self.as_bought().refusals(book) if self.stock else {}
        return self.refusals(book) or {f"stock.{field}".rstrip("."): fault for field, fault in bought.items()}

    @property
    def title(self) -> str:
        return droid_title(self.name)

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


DocumentT = TypeVar("DocumentT", bound=Document)


def _notes_in(design: Design) -> Iterator[tuple[str, str]]:
    """Yield the path and text of each notes field in the design that is not empty."""
    return ((path, text) for path, part, text in walk(declared(type(design)), design) if part.kind == "notes" and text)


def droid_title(name: str) -> str:
    return name.strip() or "Unnamed droid"


def field_path(field: str) -> str:
    """Return the Document path of a line's or problem's `field`, which counts from the design."""
    head = field.partition(".")[0]
    return field if not field or head in Document.model_fields else f"design.{field}"
