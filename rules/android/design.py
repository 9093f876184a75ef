"""The android Document."""

import json
from decimal import Decimal
from importlib import resources
from typing import Annotated, Literal

from pydantic import Field

from rules import document
from rules.fields import (
    Amount,
    Count,
    Defines,
    Flag,
    From,
    HomebrewSlug,
    Map,
    Model,
    Modifier,
    Name,
    Rows,
    Weight,
)

Location = Literal["torso", "head", "left-arm", "right-arm", "shoulder", "legs", "carried"]

# Defaults are declared before there is a database, so the body's come straight from its row of the fixture.
_FIXTURE = json.loads(resources.files("rules").joinpath("fixtures/android.json").read_bytes())
_PRESET = next(row["fields"] for row in _FIXTURE if row["pk"] == "very-large")


class Body(Model):
    name: Name = Field(_PRESET["name"], title="Body name")
    cost: Amount = Field(_PRESET["cost"], title="Price ($)")
    weight: Weight = Decimal(_PRESET["weight"])
    payload: Weight = Field(Decimal(_PRESET["payload"]), description="Includes its own weight")
    damage: Count = _PRESET["damage"]
    mounts: Count = _PRESET["mounts"]


class Item(Model):
    name: Name = Field(title="Item")
    cost: Amount = Field(0, title="Price ($)")
    weight: Weight = Decimal(0)
    location: Location = "torso"
    weapon: Flag = False
    facing: Literal["front", "rear"] = "front"

    @property
    def carried(self) -> bool:
        return self.location == "carried"


class Hacker(Model):
    skill: Count = Field(0, title="Hacker’s skill")
    hack_attack: Count = Field(0, title="Hack-Attack programs")


class Design(document.Design):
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
    head_hunt: Count = Field(0, title="Head-Hunt programs")
    items: Rows[Item] = ()
    hacker: Hacker = Hacker()


class HomebrewBody(document.HomebrewRow):
    slug: Annotated[HomebrewSlug, Defines("bodies")]
    cost: Amount = Field(title="Price ($)")
    weight: Weight
    payload: Weight
    damage: Count
    mounts: Count


class Homebrew(Model):
    bodies: Rows[HomebrewBody] = ()
    equipment: Rows[document.HomebrewEquipment] = ()


class HouseRules(document.HouseRules):
    homebrew: Homebrew = Homebrew()
    prices: Map[Annotated[str, From("programs")], Amount] = {}


class Document(document.Document):
    system: Literal["android"]
    house_rules: HouseRules = HouseRules()
    design: Design = Design()
