"""The drone Document: a drone's design and its house rules."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rules import document
from rules.document import CustomItem
from rules.drone.saga.design import Saga
from rules.drone.saga.effects import Effect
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
    Quantity,
    Rows,
    Text,
)

PartSlug = Annotated[str, From("parts", homebrew="parts")]
SizeSlug = Annotated[str, From("sizes")]
GroupSlug = Annotated[str, From("weapon_groups")]


class Locomotion(ListRow):
    choice_keys = ("type",)

    type: Annotated[str, From("locomotion")]
    speed: Count | None = Field(None, title="Speed (squares)", description="Leave it empty for the usual speed")
    biped: Flag = Field(False, description="Balances on two legs")
    climbing_claws: Flag = Field(False, description="Climbs at half speed")
    jump_servos: Flag = Field(False, description="Every jump has a run-up")
    magnetic_feet: Flag = Field(False, description="Clings to a hull")
    exclusive: Flag = Field(False, description="While this is on, the droid can do nothing but move")
    limited: Flag = Field(False, description="May give out after a round")
    extra_legs: Flag = Field(False, description="Carries more, and is hard to trip")

    @property
    def restricted(self) -> bool:
        return self.exclusive or self.limited


class PartRow(ListRow):
    item: PartSlug
    quantity: Quantity = 1
    telescopic: Flag = Field(False, description="An appendage with twice the reach")


class Weapon(document.Weapon):
    item: Annotated[str, From("weapons", homebrew="weapons")] | None = Field(None, title="Weapon")
    two_handed: Flag = Field(False, title="In two hands", description="Doubles a Str bonus to damage")
    attack_bonus: Modifier = 0
    damage_bonus: Modifier = 0
    group: GroupSlug | None = Field(None, description="With a size and dice for damage, the attack is worked out")
    size: SizeSlug | None = None
    ranged: Flag = False


class Design(document.Design):
    weapons: Rows[Weapon] = Field((), description="Each adds to the bill, the weight and the stat block.")
    size: SizeSlug = "medium"
    locomotion: Rows[Locomotion] = (Locomotion(type="walking"),)
    burrower_drive: Flag = Field(False, description="Tunnels at half the base speed")
    underwater_drive: Flag = Field(False, description="Swims at the base speed")
    stabilizers: Flag = Field(False, title="Gyroscopic stabilizers", description="Hard to knock prone")
    parts: Rows[PartRow] = ()
    custom_items: Rows[CustomItem] = ()
    saga: Saga | None = Field(None, title="Character")


class HomebrewPart(document.HomebrewItem):
    slug: Annotated[HomebrewSlug, Defines("parts")]
    by_size: Flag = Field(False, title="Price and weight × cost factor")


class HomebrewWeapon(document.HomebrewItem):
    slug: Annotated[HomebrewSlug, Defines("weapons")]
    group: GroupSlug = "simple"
    size: SizeSlug = "small"
    ranged: Flag = False
    damage: Text = Field("1d6", description="Dice, such as 3d6")
    damage_type: Text = ""


class HomebrewPick(document.HomebrewRow):
    """A homebrew feat or talent."""

    effects: Rows[Effect] = ()
    takes_group: Flag = Field(False, title="Taken for one weapon group")
    repeats: Flag = Field(False, title="May be taken again")


class HomebrewTalent(HomebrewPick):
    slug: Annotated[HomebrewSlug, Defines("talents")]


class HomebrewFeat(HomebrewPick):
    slug: Annotated[HomebrewSlug, Defines("feats")]


def _sides(die: object) -> object:
    """Read "d10" as 10."""
    return int(die[1:]) if die in ("d4", "d6", "d8", "d10", "d12") and isinstance(die, str) else die


class HomebrewClass(document.HomebrewRow):
    slug: Annotated[HomebrewSlug, Defines("classes")]
    die: Annotated[Literal[4, 6, 8, 10, 12], BeforeValidator(_sides), Labels("d4", "d6", "d8", "d10", "d12")] = Field(
        8, title="Hit die"
    )
    full_attack: Flag = Field(False, title="Base attack of 1 a level", description="Otherwise it is ¾")
    reflex: Count = 0
    fortitude: Count = 0
    will: Count = 0


class Homebrew(Model):
    parts: Rows[HomebrewPart] = ()
    weapons: Rows[HomebrewWeapon] = ()
    talents: Rows[HomebrewTalent] = ()
    feats: Rows[HomebrewFeat] = ()
    classes: Rows[HomebrewClass] = Field((), description="Each is a prestige class")


class HouseRules(document.HouseRules):
    homebrew: Homebrew = Homebrew()
    doublings: Annotated[Literal["multiply", "add"], Labels("Multiply", "Each adds the price once")] = Field(
        "multiply", title="Claws, servos and magnets together"
    )
    biped_factor: Annotated[Literal[4, 1], NOT_A_FLAG, Labels("Four times the price", "No extra")] = Field(
        4, title="A biped pays"
    )
    free_locomotion: Flag = Field(False, title="The first system is free")
    allow_overspeed: Flag = Field(False, title="Allow speeds above the table")
    free_parts: Map[PartSlug, Count] = {}
    prices: Map[Annotated[str, From("catalogue", homebrew="parts")], Amount] = Field(
        {}, description="Before the size’s cost factor is applied"
    )
    small_weights: Annotated[Literal["printed", "divided"], Labels("Times the cost factor", "Divided by it")] = Field(
        "printed", title="Weights below Medium"
    )
    fractional_attack: Flag = Field(False, title="Add the classes’ base attacks before rounding")


class Document(document.Document):
    system: Literal["drone"]
    house_rules: HouseRules = HouseRules()
    design: Design = Design()
