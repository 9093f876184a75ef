"""The `saga` part of a drone's design."""

from typing import TYPE_CHECKING, Annotated, Literal, Self

from annotated_types import Ge, Le
from pydantic import Field, Strict, create_model

from rules.drone.saga.effects import Effect
from rules.fields import NOT_A_FLAG, Count, From, Labels, ListRow, Model, Modifier, Name, Rows, SetOf, Text

DEGREES = Labels("1st: medical", "2nd: technical", "3rd: protocol", "4th: combat", "5th: labor")


class Abilities(Model):
    str: Count = 10
    dex: Count = 10
    int: Count = 10
    wis: Count = 10
    cha: Count = 10


if TYPE_CHECKING:
    _OfClass = ListRow
else:
    # The key is a Python keyword, so a class body cannot declare it.
    _slug = Annotated[str, From("classes", homebrew="classes")]
    _OfClass = create_model("_OfClass", __base__=ListRow, **{"class": (_slug, ...)})


class ClassRow(_OfClass):
    choice_keys = ("class",)

    levels: Count

    @classmethod
    def of(cls, slug: str, levels: int = 1) -> Self:
        return cls.model_validate({"class": slug, "levels": levels})

    @property
    def slug(self) -> str:
        slug: str = getattr(self, "class")
        return slug


class FeatRow(ListRow):
    choice_keys = ("feat", "choice")

    feat: Annotated[str, From("feats", homebrew="feats")]
    choice: Annotated[str, From("feat_choices")] | None = Field(None, title="For")


class TalentRow(ListRow):
    choice_keys = ("talent", "choice")

    talent: Annotated[str, From("talents", homebrew="talents")]
    choice: Annotated[str, From("weapon_groups")] | None = Field(None, title="For")


class TypedEffect(ListRow, Effect):
    subject_keys = Effect.subject_keys

    reason: Text = ""

    def keys_in_use(self) -> tuple[str, ...]:
        return ("reason", *super().keys_in_use())


class Bonus(ListRow):
    to: Annotated[str, From("bonus_targets")]
    amount: Modifier
    reason: Text = ""

    @property
    def given_reason(self) -> str:
        """Return the reason, or "" if none was typed. Release 1.1.0 stored "Unnamed" for that."""
        return "" if self.reason == "Unnamed" else self.reason.strip()


class NewLevel(Model):
    """What the level that was last gained still asks for. It changes no figure."""

    subject_keys = ("level",)

    level: Count = 0
    hit_die: Annotated[int, Strict(), Ge(0), Le(12)] = Field(0, title="Hit die to roll")
    increases: Annotated[int, Strict(), Ge(0), Le(2)] = Field(0, title="Abilities to raise")


class Saga(Model):
    degree: Annotated[Literal[1, 2, 3, 4, 5], NOT_A_FLAG, DEGREES] = Field(
        2, description="Its line of work, which shifts its ability scores"
    )
    abilities: Abilities = Field(Abilities(), description="With level increases, before degree and size")
    classes: Rows[ClassRow] = Field((ClassRow.of("nonheroic"),), description="The first holds the first level")
    hit_points: Count | None = Field(
        None, title="Rolled hit points", description="Leave it empty for the average. Size and Toughness still add."
    )
    trained_skills: SetOf[Annotated[str, From("skills")]] = ()
    feats: Rows[FeatRow] = ()
    other_feats: Rows[Name] = Field((), description="Each fills a slot and changes no figure")
    picked_talents: Rows[TalentRow] = ()
    talents: Rows[Name] = Field((), description="Each fills a slot and changes no figure")
    bonuses: Rows[Bonus] = Field((), description="For what a typed feat or talent gives")
    effects: Rows[TypedEffect] = Field((), description="For what a plain bonus cannot say, such as damage reduction")
    new_level: NewLevel | None = Field(None, title="Unfinished level", exclude_if=lambda level: level is None)
