"""The android Document."""

import json
from decimal import Decimal
from importlib import resources
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationInfo, field_validator, model_validator

from rules import document
from rules.fields import (
    NOT_A_FLAG,
    Amount,
    Count,
    Defines,
    Flag,
    From,
    HomebrewSlug,
    Labels,
    ListRow,
    Map,
    Model,
    Modifier,
    Name,
    Rows,
    Text,
    Weight,
)

Location = Literal["torso", "head", "left-arm", "right-arm", "shoulder", "legs", "carried"]
Provision = Literal["independent-brain", "communicator", "remote-link"]
DamageType = Annotated[Literal["ordinary", "high-explosive"], Labels("Ordinary", "HE")]
Face = Annotated[Literal[1, 2, 3, 4, 5, 6], NOT_A_FLAG]

# Defaults are declared before there is a database, so the body's come straight from its row of the fixture.
_FIXTURE = json.loads(resources.files("rules").joinpath("fixtures/android.json").read_bytes())
_PRESET = next(row["fields"] for row in _FIXTURE if row["pk"] == "very-large")


class Body(Model):
    subject_keys = ("name",)

    name: Name = Field(_PRESET["name"], title="Body name")
    cost: Amount = Field(_PRESET["cost"], title="Price ($)")
    weight: Weight = Decimal(_PRESET["weight"])
    payload: Weight = Field(Decimal(_PRESET["payload"]), description="Includes its own weight")
    damage: Count = Field(_PRESET["damage"], description="How much it can take")
    mounts: Count = Field(_PRESET["mounts"], description="How many weapons can be fixed to it")


class Item(ListRow):
    """Either `item` names a listed weapon or homebrew equipment, or the name, price and weight are typed."""

    item: Annotated[str, From("weapons", homebrew="equipment")] | None = Field(None, title="Listed item")
    name: Text = Field("", title="Item", validate_default=True)
    cost: Amount = Field(0, title="Price ($)")
    weight: Weight = Decimal(0)
    location: Location = "torso"
    weapon: Flag = False
    facing: Literal["front", "rear"] = "front"
    range: Count | None = Field(None, title="Range (spaces)")
    accuracy: Modifier | None = None
    damage: Modifier | None = None
    damage_type: DamageType | None = None
    shots: Count | None = None
    provides: Provision | None = None

    @field_validator("name")
    @classmethod
    def _require_name_unless_listed(cls, name: str, info: ValidationInfo) -> str:
        return document.required_unless_picked(name, info, "an item")

    @model_validator(mode="before")
    @classmethod
    def _flag_listed_weapons(cls, data: Any) -> Any:
        """Set `weapon` on a row that names a listed weapon, since a ban on weapons reads that flag."""
        slug = data.get("item") if isinstance(data, dict) else None
        return data | {"weapon": True} if isinstance(slug, str) and not slug.startswith("x-") else data

    @property
    def carried(self) -> bool:
        return self.location == "carried"


class Weapon(document.Weapon):
    item: Annotated[str, From("weapons")] | None = Field(None, title="Weapon")
    kg: Weight = Field(Decimal(0), title="Weight")


class Hacker(Model):
    skill: Count = Field(0, title="Hacker’s skill")
    hack_attack: Count = Field(0, title="Hack-Attack programs")


class Design(document.Design):
    weapons: Rows[Weapon] = Field(
        (), title="Other weapons", description="Words only. Add new ones under Weapons and gear."
    )
    body: Body = Body()
    speed: Count = Field(8, title="Speed (cm)")
    damage_bonus: Modifier = 0
    armour: Count = 0
    independent_brain: Flag = Field(False, description="A second action, for combat")
    skill: Count = 2
    brain_damage: Count = Field(0, description="Skill penalties taken, added up")
    hands: Count = 2
    uses_human_equipment: Flag = Field(False, description="Programmed for human tools and guns")
    communicator: Flag = Field(False, description="Takes orders from afar")
    remote_link: Flag = Field(False, description="Can be driven from afar")
    head_hunt: Count = Field(0, title="Head-Hunt programs", description="They defend it against hackers")
    items: Rows[Item] = ()
    hacker: Hacker = Hacker()
    typed_at_weight: Weight | None = Field(None, title="Weight when speed and damage bonus were typed")


class HomebrewBody(document.HomebrewRow):
    slug: Annotated[HomebrewSlug, Defines("bodies")]
    cost: Amount = Field(title="Price ($)")
    weight: Weight
    payload: Weight
    damage: Count
    mounts: Count


class HomebrewGear(document.HomebrewEquipment):
    kg: Weight = Field(Decimal(0), title="Weight")
    provides: Provision | None = None
    weapon: Flag = False
    range: Count | None = Field(None, title="Range (spaces)")
    accuracy: Modifier | None = None
    damage: Modifier | None = None
    damage_type: DamageType | None = None
    shots: Count | None = None


class PerformanceRow(document.HomebrewRow):
    slug: Annotated[HomebrewSlug, Defines("performance")]
    up_to: Weight = Field(title="Up to a weight of")
    speed: Count = Field(title="Speed (cm)")
    damage_bonus: Modifier = 0


class HomebrewCritical(document.HomebrewRow):
    slug: Annotated[HomebrewSlug, Defines("criticals")]
    location: Literal["engine", "brain"] = "engine"
    second_from: Face = Field(1, title="Second d6, from")
    second_to: Face = Field(6, title="Second d6, to")


class Homebrew(Model):
    bodies: Rows[HomebrewBody] = ()
    equipment: Rows[HomebrewGear] = ()
    performance: Rows[PerformanceRow] = Field((), title="Performance chart", description="One row for each weight band")
    criticals: Rows[HomebrewCritical] = Field((), title="Engine and brain criticals")


class HouseRules(document.HouseRules):
    homebrew: Homebrew = Homebrew()
    prices: Map[Annotated[str, From("repriceable", homebrew="equipment")], Amount] = {}


class Document(document.Document):
    system: Literal["android"]
    house_rules: HouseRules = HouseRules()
    design: Design = Design()
