"""The parts of an FFG Document."""

from typing import Annotated, Literal

from annotated_types import Ge, Le
from pydantic import Field, Strict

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
    Map,
    Model,
    Name,
    Notes,
    Quantity,
    Rows,
    Text,
)

CONSTRUCTION, PROGRAMMING = STEPS = ("construction", "programming")
CRAFTER, GM = "crafter", "gm"
MINION, NEMESIS = "minion", "nemesis"

ChassisSlug = Annotated[str, From("chassis", homebrew="chassis")]
DirectiveSlug = Annotated[str, From("directives", homebrew="directives")]
SkillSlug = Annotated[str, From("skills")]
DifficultyDice = Annotated[int, Strict(), Ge(0), Le(5)]


class Crafter(Model):
    intellect: Count = 3
    mechanics: Count = 2
    computers: Count = 2
    talents: Map[Annotated[str, From("crafter_talents")], Quantity] = {}
    schematics: Map[ChassisSlug, Quantity] = Field({}, title="Chassis Schematics")
    patterns: Map[DirectiveSlug, Quantity] = Field({}, title="Program Patterns")


class CarriedOver(Model):
    lessons: Count = Field(0, title="Lessons Learned")
    practice: Count = Field(0, title="Practice Makes Perfect")


class Roll(Model):
    """The symbols as they lie on the table, before any cancel."""

    success: Count = 0
    failure: Count = 0
    advantage: Count = 0
    threat: Count = 0
    triumph: Count = 0
    despair: Count = 0


class Spend(Model):
    option: Annotated[str, From("options")]
    choice: Text | None = None


class Attempt(Model):
    roll: Roll | None = None
    roll_id: Text | None = None
    # Where the site rolled: by kind of die, the number of the face that each showed, counting from 1.
    faces: Map[Annotated[str, From("dice")], Rows[Quantity]] = {}
    spends: Rows[Spend] = ()
    traded: Count = Field(0, title="Successes traded for advantage")
    boost: Count = Field(0, title="Extra Boost dice")
    setback: Count = Field(0, title="Setback dice")
    upgrades: Count = Field(0, title="Upgrades of the difficulty")
    crafter: Crafter | None = None
    # While a pass is being tapped in: all that the plan hoped for. `spends` holds those that the symbols pay for.
    wishes: Rows[Spend] = Field((), title="Hoped for")
    # How many of the Lessons Learned bought here went to programming that was cleared, or to a copy's original.
    lessons_used: Count = Field(0, title="Lessons Learned already used")
    # Set when the generator rolled the dice, which it does until they pass.
    origin: Literal["generated"] | None = Field(None, title="Origin of the dice")


class Weapon(document.Weapon):
    item: Annotated[str, From("weapons")] | None = Field(None, title="Weapon")
    attack: Text = Field("", title="Skill", description="Such as Ranged (Light)")
    damage: Text = Field("", description="+2 adds 2 to Brawn")
    notes: Notes = Field("", title="Qualities and notes")


class Equipment(Model):
    item: Annotated[str, From("equipment", homebrew="equipment")]
    quantity: Quantity = 1


class CustomItem(document.CustomItem):
    soak: Count = 0
    defense: Count = 0


class EarlierWork(Model):
    name: Name
    cost: Amount = Field(0, title="Credits")
    hours: Amount = 0


class Design(document.Design):
    weapons: Rows[Weapon] = ()
    chassis: ChassisSlug = "monotask"
    directive: DirectiveSlug | None = None
    skills: Rows[SkillSlug] = Field((), title="Skill picks")
    crafter: Crafter = Crafter()
    carried_over: CarriedOver = Field(CarriedOver(), title="Left from the last build")
    is_copy: Flag = Field(False, title="A Doppelganger's copy", description="Its construction costs nothing")
    gear: Rows[Text] = ()
    construction: Rows[Attempt] = ()
    programming: Rows[Attempt] = ()
    group_size: Quantity = Field(1, description="For dice pools and wounds. It changes no price.")
    equipment: Rows[Equipment] = ()
    custom_items: Rows[CustomItem] = Field((), title="Other gear and armor")
    earlier_work: Rows[EarlierWork] = ()
    # For a copy: a digest of the chassis and construction that it must keep.
    original: Text | None = Field(None, title="Mark of the original")

    def attempts(self, step: str) -> tuple[Attempt, ...]:
        return self.construction if step == CONSTRUCTION else self.programming


class Characteristics(Model):
    brawn: Count = 1
    agility: Count = 1
    intellect: Count = 1
    cunning: Count = 1
    willpower: Count = 1
    presence: Count = 1


class HomebrewChassis(document.HomebrewRow):
    slug: Annotated[HomebrewSlug, Defines("chassis"), Defines("priced")]
    cost: Amount = Field(title="Price")
    rarity: Count = 0
    restricted: Flag = False
    difficulty: DifficultyDice = Field(2, description="Dice: 1 is Easy, 3 Hard, 5 Formidable")
    hours: Quantity = 24
    type: Literal["minion", "rival", "nemesis"] = "minion"
    characteristics: Characteristics = Characteristics()
    soak: Count = 1
    wounds: Quantity = 1
    strain: Count | None = Field(None, description="If empty, a nemesis's equals its wounds")
    melee_defense: Count = 0
    ranged_defense: Count = 0
    silhouette: Count = 1


class HomebrewDirective(document.HomebrewRow):
    slug: Annotated[HomebrewSlug, Defines("directives")]
    difficulty: DifficultyDice = Field(2, description="Dice: 1 is Easy, 3 Hard, 5 Formidable")
    hours: Quantity = 24
    picks: Count = Field(0, title="Skills to pick")
    pick_kind: Literal["general", "combat", "knowledge"] = Field("general", title="Kind to pick")
    pick_rank: Quantity = Field(1, title="Ranks in each pick")
    skills: Map[SkillSlug, Quantity] = {}
    talents: Map[Annotated[str, From("talents", homebrew="talents")], Quantity] = {}
    makes_nemesis: Flag = Field(False, title="Makes a nemesis")


class HomebrewEquipment(document.HomebrewItem):
    slug: Annotated[HomebrewSlug, Defines("equipment"), Defines("priced")]
    soak: Count = 0
    defense: Count = 0


class HomebrewTalent(document.HomebrewRow):
    slug: Annotated[HomebrewSlug, Defines("talents")]
    ranked: Flag = True


class Homebrew(Model):
    chassis: Rows[HomebrewChassis] = ()
    # Before the directives, which may name them.
    talents: Rows[HomebrewTalent] = ()
    directives: Rows[HomebrewDirective] = ()
    equipment: Rows[HomebrewEquipment] = ()

    @property
    def priced(self) -> tuple[HomebrewChassis | HomebrewEquipment, ...]:
        return (*self.chassis, *self.equipment)


class HouseRules(document.HouseRules):
    homebrew: Homebrew = Homebrew()
    specialist_hours: Annotated[Literal[56, 72], NOT_A_FLAG, Labels("56 hours", "72 hours (three full days)")] = Field(
        56, title="A Specialist chassis takes"
    )
    brawn_raises_soak: Flag = Field(True, title="More Brawn raises soak")
    prices: Map[Annotated[str, From("priced", homebrew="priced")], Amount] = {}


class Choices(document.Document):
    """A Document, short of the limit on its pools: only the engine can size those, and it reads this."""

    system: Literal["ffg"]
    house_rules: HouseRules = HouseRules()
    design: Design = Design()
