"""The d20 Document: a droid's design, its service log and its house rules."""

import builtins
from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationInfo, create_model, model_validator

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
    Known,
    Labels,
    ListRow,
    Map,
    Model,
    ModelT,
    Modifier,
    Name,
    Notes,
    Quantity,
    Rows,
    SetOf,
    Text,
)
from rules.wording import signed

STATIONARY = "stationary"
USUAL_PROGRAMMING = ("protect-organics", "self-preservation", "no-hassle", "obey-master", "truthful")

Score = Count
SkillSlug = Annotated[str, From("skills")]
ClassSlug = Annotated[str, From("classes")]
Ranks = Map[SkillSlug, Count]


def _with_class_key(annotation: Any, default: Any = ...) -> Callable[[type[ModelT]], type[ModelT]]:
    """Return a decorator that adds a field named "class", which as a keyword cannot be declared in a class body."""
    fields: dict[str, Any] = {"class": (annotation, default)}
    return lambda model: create_model(model.__name__, __base__=model, __module__=__name__, **fields)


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

    @property
    def in_words(self) -> list[str]:
        return [f"{name} {signed(bonus)}" for name, bonus in self if bonus]


@_with_class_key(ClassSlug)
class _OfClass(ListRow):
    @property
    def class_slug(self) -> str:
        return str(getattr(self, "class"))


class ClassLevels(_OfClass):
    choice_keys = ("class",)

    levels: Quantity

    @classmethod
    def of(cls, slug: str, levels: int) -> Self:
        return cls.model_validate({"class": slug, "levels": levels})


class GroupFeat(ListRow):
    choice_keys = ("feat", "choice")

    feat: Annotated[Literal["weapon-group-proficiency"], Labels("Weapon Group Proficiency")]
    choice: Annotated[str, From("weapon_groups")] | None = Field(None, title="Weapon group")


class ArmorFeat(ListRow):
    choice_keys = ("feat", "choice")

    feat: Annotated[Literal["armor-proficiency"], Labels("Armor Proficiency")]
    choice: Annotated[str, From("armor")] | None = Field(None, title="Armor")


class WeaponFeat(ListRow):
    choice_keys = ("feat", "choice")

    feat: Annotated[
        Literal["weapon-focus", "weapon-finesse", "improved-critical"],
        Labels("Weapon Focus", "Weapon Finesse", "Improved Critical"),
    ]
    choice: Annotated[str, From("weapon_choices")] | None = Field(None, title="Weapon")


class SkillFeat(ListRow):
    choice_keys = ("feat", "choice")

    feat: Annotated[Literal["skill-emphasis"], Labels("Skill Emphasis")]
    choice: Text | None = Field(None, title="Skill or speciality")


class PlainFeat(ListRow):
    choice_keys = ("feat", "choice")

    feat: Annotated[str, From("feats")]
    choice: Text | None = None


ChosenFeat = GroupFeat | ArmorFeat | WeaponFeat | SkillFeat | PlainFeat
FEAT_KINDS = KindBy("feat", (GroupFeat, ArmorFeat, WeaponFeat, SkillFeat, PlainFeat))
FeatRow = Annotated[ChosenFeat, FEAT_KINDS]


class Speciality(ListRow):
    choice_keys = ("skill", "name")

    skill: Annotated[str, From("speciality_skills")]
    name: Name
    ranks: Count


class Weapon(document.Weapon):
    item: Annotated[str, From("weapons")] | None = Field(None, title="Weapon")
    two_handed: Flag = Field(False, title="In two hands")
    use: Annotated[Literal["melee", "ranged"], Labels("Melee", "Ranged")] | None = Field(
        None, title="Attacks as", description="With no attack typed, it takes the droid’s own bonus"
    )


ADJUSTABLE = {
    "initiative": "Initiative",
    "defense": "Defense",
    "damage_reduction": "DR",
    "shield_dr": "Shield DR",
    "vitality": "Vitality",
    "wounds": "Wounds",
    "base_attack": "Base attack",
    "melee": "Melee",
    "ranged": "Ranged",
    "fortitude": "Fortitude",
    "reflex": "Reflex",
    "will": "Will",
    "reputation": "Reputation",
    "repair_modifier": "To repair",
    "skill": "Skill",
    "attack": "Weapon’s attack",
    "damage": "Weapon’s damage",
    "threat": "Weapon’s threat range",
}
AdjustableFigure = Literal[
    "initiative",
    "defense",
    "damage_reduction",
    "shield_dr",
    "vitality",
    "wounds",
    "base_attack",
    "melee",
    "ranged",
    "fortitude",
    "reflex",
    "will",
    "reputation",
    "repair_modifier",
    "skill",
    "attack",
    "damage",
    "threat",
]


class Adjustment(ListRow):
    subject_keys = ("figure", "of")

    figure: Annotated[AdjustableFigure, Labels(*ADJUSTABLE.values())]
    of: Text = Field("", title="Skill or weapon", description="Its name in the stat block")
    amount: Modifier = 0
    dice: Text = Field("", description="In place of the weapon’s own, such as 2d8")
    reason: Text = ""


class OtherSpeed(ListRow):
    name: Name = Field(description="Such as Wheel mode")
    speed: Count = Field(0, title="Speed (m)")


class Trait(ListRow):
    name: Name
    text: Notes = ""


class CustomProgram(ListRow):
    name: Name
    points: Modifier


class Sensors(ListRow):
    choice_keys = ("item",)

    item: Literal["olfactory-sensors", "tactile-sensors", "taste-sensors"]
    improved: Flag = False


class BackupBox(ListRow):
    item: Literal["backup-box"]
    xp: Amount = Field(title="XP it holds")
    carried: Flag = False


class HardWiredMemory(ListRow):
    item: Literal["hard-wired-memory"]
    xp: Amount = Field(title="XP hard-wired")


class Augmentation(ListRow):
    item: Literal["physical-augmentation"]
    ability: Literal["str", "dex", "con"]


class RestoredLocomotion(ListRow):
    item: Literal["restored-locomotion"]
    movement: Annotated[str, From("restorable")]
    speed: Count = Field(title="Speed (m)")


class PlainItem(ListRow):
    item: Annotated[str, From("equipment", homebrew="equipment")]
    quantity: Quantity = 1


Item = Sensors | BackupBox | HardWiredMemory | Augmentation | RestoredLocomotion | PlainItem
ITEM_KINDS = KindBy("item", (Sensors, BackupBox, HardWiredMemory, Augmentation, RestoredLocomotion, PlainItem))
ItemRow = Annotated[Item, ITEM_KINDS]


class Adventure(ListRow):
    event: Literal["adventure"]
    xp: Amount = Field(title="XP for a hero")
    share: Annotated[str, From("shares")] = "full"


class Purchase(ListRow):
    event: Literal["purchase"]
    equipment: ItemRow | None = None
    custom_item: CustomItem | None = None
    weapon: Weapon | None = None

    @model_validator(mode="after")
    def one_row(self) -> Self:
        if sum(row is not None for row in (self.equipment, self.custom_item, self.weapon)) != 1:
            raise ValueError("must have exactly one of equipment, custom_item and weapon")
        return self


@_with_class_key(ClassSlug | None, None)
class _LevelOfClass(ListRow):
    event: Literal["level"]
    kind: Literal["hero", "professional"] = "hero"

    @property
    def class_slug(self) -> str | None:
        slug: str | None = getattr(self, "class")
        return slug

    @model_validator(mode="before")
    @classmethod
    def default_kind_from_class(cls, data: Any, info: ValidationInfo) -> Any:
        if isinstance(data, dict) and isinstance(info.context, Known) and isinstance(data.get("class"), str):
            listed: Any = info.context.book.table("classes").get(data["class"])
            return {"kind": listed.kind, **data} if listed else data
        return data


class Level(_LevelOfClass):
    subject_keys = ("event", "class", "kind")

    ability: Literal["int", "wis", "cha"] | None = Field(None, title="Ability +1")
    vitality_roll: Quantity | None = Field(
        None, title="Vitality rolled", description="Before Con is added. Leave it empty for the average"
    )
    skills: Ranks = Field({}, title="Skill ranks gained")
    specialities: Rows[Speciality] = Field((), title="Speciality ranks gained")
    chosen_feats: Rows[FeatRow] = Field((), title="Feats gained")
    feats: Rows[Name] = Field((), title="Other feats gained")
    class_bonuses: ClassBonuses = Field(ClassBonuses(), title="Class bonuses gained")


class MemoryEvent(ListRow):
    event: Literal["backup", "restore"]


class Wipe(ListRow):
    event: Literal["wipe"]
    keep_feats: SetOf[Text] = Field((), title="Feats to keep first", description="As many as it still has slots for")
    keep_skills: SetOf[Text] = Field((), title="Skills to keep first", description="As many as it has skill points for")
    keep_bonuses: SetOf[Text] = Field((), title="Typed bonuses that stay", description="Those not from a Hero level")


Event = Adventure | Purchase | Level | Wipe | MemoryEvent


class Design(document.Design):
    size: Annotated[str, From("sizes")] = "medium"
    professional_levels: Count = Field(1, description="A working droid’s training: cheap, with skills but no vitality")
    hero_levels: Count = Field(0, description="A player character’s classes: dearer, with vitality to absorb hits")
    abilities: Abilities = Abilities()
    movement: Annotated[str, From("movements")] = "walking"
    speed: Count = Field(10, title="Speed (m)")
    hands: Count = Field(0, description="For tools, weapons and fine work. It starts with none")
    claws: Count = Field(0, description="Cheaper than hands, and clumsier")
    heuristic_processor: Flag = Field(False, description="Can try any skill that needs no training")
    remote_processor: Flag = Field(False, description="Run from afar; never gains free will")
    easy_maintenance: Count = Field(0, description="Each step makes it easier to repair")
    extra_capacity: Count = Field(0, description="Each step lets it hold more gear")
    unspent_skill_points: Count = Field(0, description="Skill points kept for reprogramming it later")
    programming: SetOf[Annotated[str, From("programs")]] = USUAL_PROGRAMMING
    custom_programming: Rows[CustomProgram] = ()
    equipment: Rows[ItemRow] = ()
    custom_items: Rows[CustomItem] = ()
    age: Age = Field(20, title="Age (years)")
    service_log: Rows[Annotated[Event, KindBy("event", (Adventure, Purchase, Level, Wipe, MemoryEvent))]] = ()
    class_levels: Rows[ClassLevels] = Field((), title="Classes", description="The first holds the first level")
    class_skills: SetOf[SkillSlug] = Field((), title="Picked class skills")
    chosen_feats: Rows[FeatRow] = Field((), title="Feats")
    classes: Rows[Name] = Field((), title="Other classes", description="Names alone: they change no number")
    feats: Rows[Name] = Field((), title="Other feats", description="Each fills a slot, and changes no number")
    skills: Ranks = Field({}, title="Skill ranks")
    specialities: Rows[Speciality] = ()
    skill_bonuses: Map[SkillSlug, Modifier] = Field({}, title="Other skill bonuses")
    class_bonuses: ClassBonuses = Field(ClassBonuses(), description="Typed, and added to those of its classes")
    weapons: Rows[Weapon] = Field((), description="Each adds to the bill, the load and the stat block.")
    other_speeds: Rows[OtherSpeed] = ()
    traits: Rows[Trait] = Field((), description="Languages, special qualities and the like. They change no number")
    adjustments: Rows[Adjustment] = Field((), description="Each is added to a figure, which still follows the design")

    @model_validator(mode="before")
    @classmethod
    def default_speed_if_stationary(cls, data: Any) -> Any:
        if isinstance(data, dict) and data.get("movement") == STATIONARY:
            return {"speed": 0, **data}
        return data

    @property
    def levels(self) -> dict[str, int]:
        return {"professional": self.professional_levels, "hero": self.hero_levels}

    @property
    def class_slugs(self) -> list[str]:
        return [row.class_slug for row in self.class_levels]

    @property
    def all_specialities(self) -> list[Speciality]:
        """Return the specialities that it was built with, then those of each logged level."""
        logged = (row for event in self.service_log if isinstance(event, Level) for row in event.specialities)
        return [*self.specialities, *logged]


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
