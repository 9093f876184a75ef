"""An effect: what a talent, a feat or a class does to a droid's figures, as data."""

import re
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field, create_model

from rules.fields import Count, Flag, From, Labels, Model, Modifier, SetOf, Text

KINDS = Labels(
    "Add to a figure",
    "Count an ability",
    "Add level to armor",
    "Damage reduction",
    "Another way to attack",
    "Special rule",
)
FLAGS = Labels("Evasion", "Any Knowledge untrained", "No penalty to work on itself")
KEYS_BY_KIND = {
    "add": ("to", "amount"),
    "ability": ("ability", "times", "to"),
    "armor": ("percent",),
    "reduce": ("amount", "only", "except"),
    "line": ("mode", "penalty", "dice", "weak"),
    "flag": ("name",),
}
# A mode's slug is part of the key of its switch in play, and a key is a Name.
LONGEST_MODE = 60
AbilitySlug = Annotated[str, From("abilities")]
DamageTypes = SetOf[Annotated[str, From("damage_types")]]


class Weak(Model):
    ability: AbilitySlug = "str"
    penalty: Modifier = Field(0, title="Further penalty", description="Below 13 in that ability, such as −5")
    unless_light: Flag = Field(False, title="Not with a light weapon")


class _Keys(Model):
    subject_keys = ("kind",)

    kind: Annotated[Literal["add", "ability", "armor", "reduce", "line", "flag"], KINDS]
    to: Annotated[str, From("effect_targets")] | None = Field(None, title="Figure")
    amount: Modifier = 0
    when: SetOf[Annotated[str, From("effect_conditions")]] = Field((), title="Only when", description="All must hold")
    ability: AbilitySlug | None = Field(None)
    times: Count = Field(1, description="How often that ability’s bonus counts in all")
    percent: Count = Field(0, description="Reflex may take heroic level + this much of its armor")
    mode: Text = Field("", description="Such as rapid-strike, or a name of your own")
    penalty: Modifier = Field(0, description="To attack, such as −2")
    dice: Count = Field(0, title="More dice", description="Of damage")
    weak: Weak | None = Field(None, title="Penalty for a low score")
    name: Annotated[Literal["evasion", "educated", "self-service"], FLAGS] | None = Field(None, title="Rule")
    only: DamageTypes = Field((), title="Only against")


if TYPE_CHECKING:
    _AllKeys = _Keys
else:
    # The key is a Python keyword, so a class body cannot declare it.
    _except = (DamageTypes, Field((), title="Except against"))
    _AllKeys = create_model("_AllKeys", __base__=_Keys, **{"except": _except})


class Effect(_AllKeys):
    """Each kind reads only its own keys, and `when`."""

    def keys_in_use(self) -> tuple[str, ...]:
        return ("kind", *KEYS_BY_KIND[self.kind], "when")

    @property
    def excepted(self) -> tuple[str, ...]:
        types: tuple[str, ...] = getattr(self, "except")
        return types

    @property
    def subject(self) -> str | None:
        """Return the figure that it changes or, for a line, its mode as a slug: "Rapid Strike" is `rapid-strike`."""
        if self.kind == "line":
            return re.sub(r"[\s_-]+", "-", self.mode.strip().casefold())[:LONGEST_MODE].strip("-")
        return self.to if self.kind in ("add", "ability") else None

    @property
    def missing_key(self) -> str:
        """Return a key that its kind cannot work without and that it lacks, or "" if there is none."""
        needed = {"add": ("to",), "ability": ("ability", "to"), "line": ("mode",), "flag": ("name",)}
        return next((key for key in needed.get(self.kind, ()) if not (getattr(self, key) or "").strip()), "")
