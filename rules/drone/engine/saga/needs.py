"""What a class, a feat or a talent needs and a droid lacks, in words that follow "It needs"."""

from collections.abc import Iterator
from itertools import takewhile

from rules.drone.engine.saga.character import Character, FeatKey, feat_name, talent_name
from rules.drone.engine.saga.skills import is_class_skill
from rules.drone.saga.rulebook import CharacterClass, Feature
from rules.wording import counted, listed, signed

NUMERALS = ("I", "II", "III")


def class_needs(droid: Character, wanted: CharacterClass) -> list[str]:
    """Return what it lacks for a class. The levels and base attack must come from its other classes."""
    others = [(each, levels) for each, levels in droid.classes if each.slug != wanted.slug]
    level, lacking = sum(levels for _, levels in others), []
    if level < (needed := wanted.needs.get("other_levels", int(wanted.prestige and not droid.classes))):
        lacking.append(f"{counted(needed, 'level')} in other classes")
    if (needed := wanted.needs.get("base_attack")) and droid.base_attack_of(others).value < needed:
        lacking.append(f"a base attack of {signed(needed)} from other classes")
    return [*lacking, *_shared_needs(droid, wanted, None)]


def talent_needs(droid: Character, key: FeatKey) -> list[str]:
    return [*_shared_needs(droid, droid.book.talents[key[0]], key[1])]


def feat_needs(droid: Character, key: FeatKey, time_taken: int) -> list[str]:
    """Return what it lacks to take a feat for the first time, the second, and so on."""
    (slug, choice), book, has = key, droid.book, droid.base_attack.value
    lacking = [
        f"a base attack of {signed(needed)} (this droid has {signed(has)})"
        for needed in book.feats[slug].base_attack[time_taken - 1 : time_taken]
        if has < needed
    ]
    if choice and slug == "skill-training" and not is_class_skill(droid, book.skills[choice]):
        lacking.append("a skill of one of this droid’s classes")
    if slug == "skill-focus" and choice not in droid.trained:
        lacking.append("training in that skill")
    return [*lacking, *_shared_needs(droid, book.feats[slug], choice)]


def missing_feats(droid: Character, feature: Feature, choice: str | None) -> list[FeatKey]:
    """Return the feats that must come first and that it lacks. One that takes a choice must be for the same."""
    book, needs = droid.book, feature.needs
    wanted: list[FeatKey] = [(slug, choice if book.feats[slug].choice else None) for slug in needs.get("feats", ())]
    for kind in ("weapon", "armor"):
        if proficiency := needs.get(f"{kind}_proficiency"):
            wanted.append((f"{kind}-proficiency", proficiency))
    if feature.slug == "weapon-focus":
        wanted.append(("weapon-proficiency", choice))
    elif feature.slug == "armor-proficiency":
        wanted += [(feature.slug, lighter) for lighter in takewhile(lambda each: each != choice, book.armor_classes)]
    # A typed name changes no figure, so it cannot stand in for a proficiency.
    typed = {key for key in wanted if "proficiency" not in key[0] and droid.has_typed(feat_name(key, book))}
    return [key for key in wanted if not droid.has(*key) and key not in typed]


def _shared_needs(droid: Character, feature: Feature, choice: str | None) -> Iterator[str]:
    """Yield the unmet needs of the kinds that classes, feats and talents all have, such as scores and training."""
    book, needs = droid.book, feature.needs
    for ability, score in feature.scores_needed.items():
        if droid.abilities[ability].value < score:
            yield f"{book.abilities[ability].name} {score}"
    if untrained := [book.skills[slug].name for slug in needs.get("trained", ()) if slug not in droid.trained]:
        yield f"training in {listed(untrained)}"
    yield from (feat_name(key, book) for key in missing_feats(droid, feature, choice))
    if droid.has("martial-arts") < (times := needs.get("martial_arts", 0)):
        yield f"{book.feats['martial-arts'].name} {NUMERALS[times - 1]}"
    if "typed_feat" in needs and not (droid.saga.other_feats or any(slug.startswith("x-") for slug, _ in droid.feats)):
        yield needs["typed_feat"]
    yield from _talent_needs(droid, feature, choice)
    yield from _body_needs(droid, feature)


def _talent_needs(droid: Character, feature: Feature, choice: str | None) -> Iterator[str]:
    book = droid.book
    for slug in feature.needs.get("talents", ()):
        key = slug, choice if book.talents[slug].choice else None
        if not droid.talents[key] and not droid.has_typed(talent_name(key, book)):
            yield talent_name(key, book)
    for need, count, words in (("a_talent_of", 1, "a talent"), ("two_talents_of", 2, "two other talents")):
        if trees := feature.needs.get(need):
            held = (each for each in droid.talents_held if each.tree in trees and each.slug != feature.slug)
            if len([*held]) < count:
                is_own_tree = getattr(feature, "tree", "") in trees
                names = listed((book.trees[slug].name for slug in trees), "or")
                yield f"{words if is_own_tree else words.replace('other ', '')} from {names}"


def _body_needs(droid: Character, feature: Feature) -> Iterator[str]:
    book, needs = droid.book, feature.needs
    if (part := needs.get("part")) and part not in droid.fitted:
        yield f"a {book.parts[part].name.lower()}"
    if (size := needs.get("smallest_size")) and book.size_rank[droid.design.size] < book.size_rank[size]:
        yield f"a size of {book.sizes[size].name} or larger"
    if (worn := needs.get("wears")) and not (droid.armor and droid.armor.armor_class in worn):
        yield f"{listed(worn, 'or')} armor"
