"""Checks ability scores against the range of the droid's size, and notes what augmenting them costs."""

from collections.abc import Iterator

from rules.d20.engine.characteristics import modifier, points_price, total_points
from rules.d20.engine.droid import Droid, removal
from rules.result import Problem, fix
from rules.schema.edits import Edit


def score_problems(droid: Droid) -> Iterator[Problem]:
    design, size = droid.design, droid.size
    for slug, ability in droid.book.abilities.items():
        low, high = size.score_ranges[slug]
        score, augmented = design.abilities.score(slug), droid.augmented_score(slug)
        if low <= score and augmented <= high:
            continue
        allowed = f"a {size.name} droid's {ability.name} is from {low} to {high}"
        if not low <= score <= high:
            verb, legal = ("Raise", low) if score < low else ("Lower", high)
            mend = fix(f"{verb} {ability.name} to {legal}", Edit("set", f"design.abilities.{slug}", legal))
            message = f"{ability.name} is {score:,}, but {allowed}."
            yield Problem(f"score:{slug}", "error", f"abilities.{slug}", message, "abilities", mend)
        else:
            field = droid.augmentations[slug][-1]
            message = f"Augmentation takes {ability.name} to {augmented:,}, but {allowed}."
            mend = fix("Remove the augmentation", removal(field))
            yield Problem(f"score:{slug}:augmented", "error", field, message, "augmentation", mend)


def augmentation_notes(droid: Droid) -> Iterator[Problem]:
    """Yield a note of what each augmented score would cost if designed in, since augmentation is very dear."""
    if not droid.augmentations:
        return
    design, book = droid.design, droid.book
    points = total_points(design, book)
    for slug, fields in droid.augmentations.items():
        score = droid.augmented_score(slug)
        gained = modifier(score, book) - modifier(design.abilities.score(slug), book)
        dearer = points_price(points + gained * book.constants.ability_points, book)
        extra = dearer - points_price(points, book)
        paid = sum(gear.cost for field, _, gear in droid.gear if field in fields)
        message = f"Designing {book.abilities[slug].name} {score} in would cost {extra:,} cr; this costs {paid:,} cr."
        yield Problem(f"augmentation:{slug}", "note", fields[0], message, "augmentation")
