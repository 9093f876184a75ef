"""Homebrew classes, feats and talents, as rows of the tables that they add to."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from rules.drone.design import Homebrew, HomebrewClass, HomebrewPick
from rules.drone.rulebook import Book
from rules.drone.saga.rulebook import CharacterClass, Feat, Talent


def with_homebrew(book: Book, homebrew: Homebrew) -> Book:
    """Return the rulebook with these classes, feats and talents after its own."""
    if not (homebrew.classes or homebrew.feats or homebrew.talents):
        return book
    return replace(
        book,
        classes={**book.classes, **{row.slug: _class(row, book) for row in homebrew.classes}},
        feats={**book.feats, **{row.slug: Feat(**_pick(row), amount=0, base_attack=()) for row in homebrew.feats}},
        talents={**book.talents, **{row.slug: Talent(**_pick(row), tree="") for row in homebrew.talents}},
    )


def _pick(row: HomebrewPick) -> dict[str, Any]:
    return {
        "slug": row.slug,
        "name": row.name,
        "description": row.description,
        "needs": {},
        "gives": tuple(dict(effect) for effect in row.effects),
        "choice": "group" if row.takes_group else "",
        "most": None if row.repeats else 1,
    }


def _class(row: HomebrewClass, book: Book) -> CharacterClass:
    average = Decimal(row.die + 1) / 2
    return CharacterClass(
        slug=row.slug,
        name=row.name,
        description=row.description,
        needs={},
        gives=(),
        heroic=True,
        first_hit_points=average,
        hit_points=average,
        die=f"d{row.die}",
        base_attack=Decimal(1 if row.full_attack else "0.75"),
        reflex=row.reflex,
        fortitude=row.fortitude,
        will=row.will,
        trained_skills=0,
        weapon_groups=(),
        armor_classes=(),
        feats=(),
        picked_feats=0,
        prestige=True,
        levels_per_talent=2,
        trees=tuple(slug for slug, tree in book.trees.items() if tree.degree is None),
    )
