"""What every game's Document shares."""

from decimal import Decimal
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from rules.fields import NOT_A_FLAG, Amount, Defines, HomebrewSlug, Model, Name, Notes, Quantity, Rows, Text, Weight

FORMAT = 1


class Weapon(Model):
    name: Name
    attack: Text = Field("", description="A skill or a bonus")
    damage: Text = ""
    range: Text = ""
    critical: Text = ""
    notes: Notes = ""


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
    weapons: Rows[Weapon] = Field((), description="For the stat block. Enter what they cost as gear.")


class Document(Model):
    format: Annotated[Literal[1], NOT_A_FLAG] = 1
    system: str
    name: Text = ""
    notes: Notes = ""
    budget: Amount | None = None
    house_rules: HouseRules = HouseRules()
    design: Design = Design()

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
