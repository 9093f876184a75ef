"""The d20 Document."""

import builtins
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules import document
from rules.document import CustomItem
from rules.fields import (
    NOT_A_FLAG,
    Age,
    Amount,
    Count,
    Flag,
    From,
    KindBy,
    Labels,
    Map,
    Model,
    Modifier,
    Name,
    Rows,
    SetOf,
)

STATIONARY = "stationary"
USUAL_PROGRAMMING = ("protect-organics", "self-preservation", "no-hassle", "obey-master", "truthful")

Score = Count
Ranks = Map[Annotated[str, From("skills")], Count]


class Abilities(Model):
    str: Score = 10
    dex: Score = 10
    con: Score = 10
    int: Score = 10
    wis: Score = 10
    cha: Score = 10

    def score(self, ability: builtins.str) -> builtins.int:
        score: builtins.int = getattr(self, ability)
        return score


class ClassBonuses(Model):
    vitality: Modifier = 0
    attack: Modifier = 0
    defense: Modifier = 0
    fortitude: Modifier = 0
    reflex: Modifier = 0
    will: Modifier = 0


class CustomProgram(Model):
    name: Name
    points: Modifier


class Sensors(Model):
    item: Literal["olfactory-sensors", "tactile-sensors", "taste-sensors"]
    improved: Flag = False


class BackupBox(Model):
    item: Literal["backup-box"]
    xp: Amount = Field(title="XP it holds")
    carried: Flag = False


class HardWiredMemory(Model):
    item: Literal["hard-wired-memory"]
    xp: Amount = Field(title="XP hard-wired")


class Augmentation(Model):
    item: Literal["physical-augmentation"]
    ability: Literal["str", "dex", "con"]


class RestoredLocomotion(Model):
    item: Literal["restored-locomotion"]
    movement: Annotated[str, From("restorable")]
    speed: Count = Field(title="Speed (m)")


class PlainItem(Model):
    item: Annotated[str, From("equipment", homebrew="equipment")]


Item = Sensors | BackupBox | HardWiredMemory | Augmentation | RestoredLocomotion | PlainItem
ITEM_KINDS = KindBy("item", (Sensors, BackupBox, HardWiredMemory, Augmentation, RestoredLocomotion, PlainItem))
ItemRow = Annotated[Item, ITEM_KINDS]


class Adventure(Model):
    event: Literal["adventure"]
    xp: Amount = Field(title="XP for a hero")
    share: Annotated[str, From("shares")] = "full"


class Purchase(Model):
    event: Literal["purchase"]
    equipment: ItemRow | None = None
    custom_item: CustomItem | None = None

    @model_validator(mode="after")
    def one_row(self) -> Self:
        if (self.equipment is None) == (self.custom_item is None):
            raise ValueError("must have exactly one of equipment and custom_item")
        return self


class Level(Model):
    event: Literal["level"]
    kind: Literal["hero", "professional"] = "hero"
    ability: Literal["int", "wis", "cha"] | None = Field(None, title="Ability +1")
    skills: Ranks = Field({}, title="Skill ranks gained")
    feats: Rows[Name] = Field((), title="Feats gained")
    class_bonuses: ClassBonuses = Field(ClassBonuses(), title="Class bonuses gained")


class MemoryEvent(Model):
    event: Literal["backup", "wipe", "restore"]


Event = Adventure | Purchase | Level | MemoryEvent


class Design(document.Design):
    size: Annotated[str, From("sizes")] = "medium"
    professional_levels: Count = 1
    hero_levels: Count = 0
    abilities: Abilities = Abilities()
    movement: Annotated[str, From("movements")] = "walking"
    speed: Count = Field(10, title="Speed (m)")
    hands: Count = 0
    claws: Count = 0
    heuristic_processor: Flag = Field(False, description="Can try any skill that needs no training")
    remote_processor: Flag = Field(False, description="Run from afar; never gains free will")
    easy_maintenance: Count = Field(0, description="Steps of Repair bonus")
    extra_capacity: Count = Field(0, description="Steps of room for gear")
    unspent_skill_points: Count = Field(0, description="Can be reprogrammed later")
    programming: SetOf[Annotated[str, From("programs")]] = USUAL_PROGRAMMING
    custom_programming: Rows[CustomProgram] = ()
    equipment: Rows[ItemRow] = ()
    custom_items: Rows[CustomItem] = ()
    age: Age = Field(20, title="Age (years)")
    service_log: Rows[Annotated[Event, KindBy("event", (Adventure, Purchase, Level, MemoryEvent))]] = ()
    classes: Rows[Name] = ()
    feats: Rows[Name] = ()
    skills: Ranks = Field({}, title="Skill ranks")
    class_bonuses: ClassBonuses = Field(ClassBonuses(), description="From your own rulebook")

    @model_validator(mode="before")
    @classmethod
    def standing_still(cls, data: Any) -> Any:
        if isinstance(data, dict) and data.get("movement") == STATIONARY:
            return {"speed": 0, **data}
        return data

    @property
    def levels(self) -> dict[str, int]:
        return {"professional": self.professional_levels, "hero": self.hero_levels}


class Homebrew(Model):
    equipment: Rows[document.HomebrewEquipment] = ()


class HouseRules(document.HouseRules):
    homebrew: Homebrew = Homebrew()
    mixed_level_dc: Annotated[Literal["sum", "higher"], Labels("Add both terms", "Use the higher term")] = Field(
        "sum", title="DC with both kinds of level"
    )
    hours_from: Annotated[Literal["construction", "design"], Labels("The construction DC", "The design DC")] = Field(
        "construction", title="Construction hours follow"
    )
    capacity_limit: Annotated[Literal[2, 3], NOT_A_FLAG, Labels("Twice the base", "Three times the base")] = Field(
        2, title="Gear capacity may reach"
    )
    prices: Map[Annotated[str, From("repriceable", homebrew="equipment")], Amount] = {}


class Document(document.Document):
    system: Literal["d20"]
    house_rules: HouseRules = HouseRules()
    design: Design = Design()
