"""The FFG Document: the parts that `choices` declares, under the one limit that spans them."""

from collections.abc import Mapping
from typing import Any

from rules.ffg.checks import oversized_pools
from rules.ffg.choices import (
    CONSTRUCTION,
    CRAFTER,
    GM,
    MINION,
    NEMESIS,
    PROGRAMMING,
    STEPS,
    Attempt,
    CarriedOver,
    Characteristics,
    ChassisSlug,
    Choices,
    Crafter,
    Design,
    DifficultyDice,
    DirectiveSlug,
    Homebrew,
    HomebrewChassis,
    HomebrewDirective,
    HouseRules,
    Roll,
    SkillSlug,
    Spend,
)

__all__ = [
    "CONSTRUCTION",
    "CRAFTER",
    "GM",
    "MINION",
    "NEMESIS",
    "PROGRAMMING",
    "STEPS",
    "Attempt",
    "CarriedOver",
    "Characteristics",
    "ChassisSlug",
    "Crafter",
    "Design",
    "DifficultyDice",
    "DirectiveSlug",
    "Document",
    "Homebrew",
    "HomebrewChassis",
    "HomebrewDirective",
    "HouseRules",
    "Roll",
    "SkillSlug",
    "Spend",
]


class Document(Choices):
    def refusals(self, book: Any) -> Mapping[str, str]:
        return oversized_pools(self, book)
