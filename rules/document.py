"""What every game's Document shares."""

from decimal import Decimal
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, ValidationInfo, field_validator

from rules.appearance import PLAIN, Appearance
from rules.fields import (
    MAX_NAME,
    NOT_A_FLAG,
    Amount,
    Defines,
    HomebrewSlug,
    Model,
    Name,
    Notes,
    Quantity,
    Rows,
    Text,
    Weight,
)

FORMAT = 1


def required_unless_picked(name: str, info: ValidationInfo, thing: str) -> str:
    """Validates the name of a row that may take it from its `item` instead."""
    # A malformed `item` is absent from `info.data`, and has a fault of its own.
    if not name and info.data.get("item", "") is None:
        raise ValueError(f"is required unless {thing} is picked, and must be text of 1 to {MAX_NAME} characters")
    return name


class Weapon(Model):
    """Each game narrows `item` to `Annotated[str, From("<its weapon table>")] | None`."""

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


class CustomItem(Model):
    name: Name
    cost: Amount = Field(title="Price")
    kg: Weight = Field(Decimal(0), title="Weight (kg)")
    quantity: Quantity = 1

    @property
    def price(self) -> int:
        return self.quantity * self.cost


class HomebrewRow(Model):
    """Each table narrows `slug` to `Annotated[HomebrewSlug, Defines("<table>")]`."""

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
    """`homebrew` comes first, so that its slugs are known by the time that anything names them."""

    homebrew: Model = Model()


class Design(Model):
    weapons: Rows[Weapon] = Field((), description="Each adds to the bill, the load and the stat block.")


class Document(Model):
    format: Annotated[Literal[1], NOT_A_FLAG] = 1
    system: str
    name: Text = ""
    notes: Notes = ""
    budget: Amount | None = None
    house_rules: HouseRules = HouseRules()
    design: Design = Design()
    appearance: Appearance = Field(PLAIN, description="How the droid is drawn. It changes no figure.")

    @property
    def title(self) -> str:
        return droid_title(self.name)

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def droid_title(name: str) -> str:
    return name.strip() or "Unnamed droid"


def field_path(field: str) -> str:
    """A line's or problem's `field`, which counts from the design, as a path in the Document."""
    head = field.partition(".")[0]
    return field if not field or head in Document.model_fields else f"design.{field}"
