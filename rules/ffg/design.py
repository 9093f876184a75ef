"""The FFG Document: the droid's design, its crafting attempts and its house rules."""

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
    ListRow,
    Map,
    Model,
    Modifier,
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


class Spend(ListRow):
    choice_keys = ("option", "choice")

    option: Annotated[str, From("options")]
    choice: Text | None = None


class Attempt(ListRow):
    subject_keys = ("roll", "roll_id", "faces")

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


class Equipment(ListRow):
    item: Annotated[str, From("equipment", homebrew="equipment")]
    quantity: Quantity = 1


class CustomItem(document.CustomItem):
    soak: Count = 0
    defense: Count = 0


class Cybernetic(ListRow):
    item: Annotated[str, From("cybernetics", homebrew="cybernetics")]
    by: Annotated[Literal["shop", "crafter", "itself"], Labels("A shop", "The crafter", "The droid itself")] = Field(
        "shop", title="Fitted by"
    )


class EarlierWork(ListRow):
    name: Name
    cost: Amount = Field(0, title="Credits")
    hours: Amount = 0


class Characteristics(Model):
    brawn: Count = 1
    agility: Count = 1
    intellect: Count = 1
    cunning: Count = 1
    willpower: Count = 1
    presence: Count = 1


class Ability(ListRow):
    name: Name
    description: Notes = ""


class Adjustment(ListRow):
    figure: Annotated[
        Literal["soak", "melee_defense", "ranged_defense"], Labels("Soak", "Melee defense", "Ranged defense")
    ] = "soak"
    amount: Modifier = 0
    reason: Text = ""


class Profile(Model):
    """A ready-made droid's own figures, before its cybernetics, armor and weapons."""

    type: Literal["minion", "rival", "nemesis"] = "rival"
    characteristics: Characteristics = Characteristics()
    soak: Count = 1
    wounds: Quantity = Field(10, title="Wound threshold")
    strain: Count | None = Field(None, title="Strain threshold", description="If empty, it equals the wounds")
    melee_defense: Count = 0
    ranged_defense: Count = 0
    silhouette: Count = 1
    skills: Map[SkillSlug, Quantity] = Field({}, description="A minion's are group skills, whatever their ranks.")
    talents: Map[Annotated[str, From("talents", homebrew="talents")], Quantity] = {}
    abilities: Rows[Ability] = ()
    adjustments: Rows[Adjustment] = Field((), description="For a printed figure that its gear does not add up to.")


class Design(document.Design):
    weapons: Rows[Weapon] = ()
    profile: Profile | None = Field(None, title="Ready-made profile", exclude_if=lambda profile: profile is None)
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
    cybernetics: Rows[Cybernetic] = ()
    earlier_work: Rows[EarlierWork] = ()
    # For a copy: a digest of the chassis and construction that it must keep.
    original: Text | None = Field(None, title="Mark of the original")

    @property
    def unused_keys(self) -> tuple[str, ...]:
        return ("chassis", "directive", "skills", *STEPS, "is_copy") if self.profile else ()

    def attempts(self, step: str) -> tuple[Attempt, ...]:
        return self.construction if step == CONSTRUCTION else self.programming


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
    applies: Annotated[
        Literal["always", "while-on", "once"], Labels("Always", "While switched on", "Once, when switched on")
    ] = "always"
    skills: Rows[SkillSlug] = Field((), title="Only with these skills")
    ranges: Rows[Annotated[str, From("ranges")]] = Field((), title="Only at these ranges")
    removes_setback: Flag = Field(False, title="One Setback die fewer a rank")
    boost: Count = Field(0, title="Boost dice a rank")
    damage: Count = Field(0, title="Damage a rank, on one hit")
    defense_ignored: Count = Field(0, title="Defense ignored a rank", description="At 1 strain a point")
    critical_dealt: Count = Field(0, title="Added to its criticals, a rank")
    critical_taken: Count = Field(0, title="Taken off criticals against it, a rank")


class HomebrewCybernetic(document.HomebrewRow):
    slug: Annotated[HomebrewSlug, Defines("cybernetics"), Defines("priced")]
    cost: Amount = Field(title="Price")
    rarity: Count = 0
    restricted: Flag = False
    characteristics: Map[Annotated[str, From("characteristics")], Quantity] = {}
    soak: Count = 0
    skills: Map[SkillSlug, Quantity] = {}
    weapon: Annotated[str, From("weapons")] | None = Field(None, title="Built-in weapon")
    advantage_on: Rows[SkillSlug] = Field((), title="1 advantage on these skills")
    eases: Rows[SkillSlug] = Field((), title="Makes these skills one step easier")
    strain: Count = Field(0, title="Strain for each easier check")


class Homebrew(Model):
    chassis: Rows[HomebrewChassis] = ()
    # Before the directives, which may name them.
    talents: Rows[HomebrewTalent] = ()
    directives: Rows[HomebrewDirective] = ()
    equipment: Rows[HomebrewEquipment] = ()
    cybernetics: Rows[HomebrewCybernetic] = ()

    @property
    def priced(self) -> tuple[HomebrewChassis | HomebrewEquipment | HomebrewCybernetic, ...]:
        return (*self.chassis, *self.equipment, *self.cybernetics)


class HouseRules(document.HouseRules):
    homebrew: Homebrew = Homebrew()
    specialist_hours: Annotated[Literal[56, 72], NOT_A_FLAG, Labels("56 hours", "72 hours (three full days)")] = Field(
        56, title="A Specialist chassis takes"
    )
    brawn_raises_soak: Flag = Field(True, title="More Brawn raises soak")
    prices: Map[Annotated[str, From("priced", homebrew="priced")], Amount] = {}


class Document(document.Document):
    system: Literal["ffg"]
    house_rules: HouseRules = HouseRules()
    design: Design = Design()
