"""The `saga` part of a drone's design."""

from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, create_model

from rules.fields import NOT_A_FLAG, Count, From, Labels, Model, Modifier, Name, Rows, SetOf, Text

DEGREES = Labels("1st: medical", "2nd: technical", "3rd: protocol", "4th: combat", "5th: labor")


class Abilities(Model):
    str: Count = 10
    dex: Count = 10
    int: Count = 10
    wis: Count = 10
    cha: Count = 10


if TYPE_CHECKING:
    _OfClass = Model
else:
    # The key is a Python keyword, so a class body cannot declare it.
    _OfClass = create_model("_OfClass", __base__=Model, **{"class": (Annotated[str, From("classes")], ...)})


class ClassRow(_OfClass):
    levels: Count

    @classmethod
    def of(cls, slug: str, levels: int = 1) -> Self:
        return cls.model_validate({"class": slug, "levels": levels})

    @property
    def slug(self) -> str:
        slug: str = getattr(self, "class")
        return slug


class FeatRow(Model):
    feat: Annotated[str, From("feats")]
    choice: Annotated[str, From("feat_choices")] | None = Field(None, title="For")


class Bonus(Model):
    to: Annotated[str, From("bonus_targets")]
    amount: Modifier
    reason: Text


class Saga(Model):
    degree: Annotated[Literal[1, 2, 3, 4, 5], NOT_A_FLAG, DEGREES] = Field(
        2, description="Its line of work, which shifts its ability scores"
    )
    abilities: Abilities = Field(Abilities(), description="With level increases, before degree and size")
    classes: Rows[ClassRow] = Field((ClassRow.of("nonheroic"),), description="The first holds the first level")
    hit_points: Count | None = Field(
        None, title="Rolled hit points", description="Empty is the average. Size and Toughness still add."
    )
    trained_skills: SetOf[Annotated[str, From("skills")]] = ()
    feats: Rows[FeatRow] = ()
    other_feats: Rows[Name] = Field((), description="Each fills a slot and changes no figure")
    talents: Rows[Name] = Field((), description="Each fills a slot and changes no figure")
    bonuses: Rows[Bonus] = Field((), description="For what a typed feat or talent gives")
