"""What may be wrong with a Saga character. Published droids break most of these rules, so most are warnings."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from rules.drone.saga.attacks import Attack
from rules.drone.saga.character import Character, FeatKey, feat_key, feat_name
from rules.drone.saga.design import ClassRow, FeatRow
from rules.drone.saga.skills import is_class_skill
from rules.drone.saga.slots import slots, starting_feat_edits
from rules.edits import Edit
from rules.fields import MAX_ROWS
from rules.result import Fix, Problem, fix
from rules.wording import counted, listed, signed

_CHOICES = {"skill": "a skill", "armor": "a class of armor", "group": "a weapon group"}


def character_problems(droid: Character, attacks: list[Attack]) -> Iterator[Problem]:
    yield from _classes(droid)
    yield from _feats(droid)
    yield from _class_skills(droid)
    yield from _weapons(droid, attacks)
    if droid.classes:
        yield from _slots(droid)
        yield from _starting_feats(droid)


def _classes(droid: Character) -> Iterator[Problem]:
    rows, most = droid.saga.classes, droid.book.saga_constants.most_levels
    if not rows:
        first = next(iter(droid.book.classes.values()))
        mend = fix(f"Add {first.name} 1", Edit("append", "design.saga.classes", ClassRow.of(first.slug)))
        yield Problem("no-class", "error", "saga.classes", "A droid needs at least one class.", "classes", mend)
    if droid.level > most:
        message = f"A droid has at most {most} levels, and this has {droid.level:,}. Take off {droid.level - most:,}."
        yield Problem("level", "error", "saga.classes", message, "classes")
    seen = set()
    for index, row in enumerate(rows):
        name, field = droid.book.classes[row.slug].name, f"saga.classes.{index}"
        if row.slug in seen:
            message = f"{name} is here twice. Put all of its levels on one row."
            mend = fix("Remove this row", Edit("remove", f"design.{field}"))
            yield Problem(f"class-twice:{row.slug}", "error", field, message, "classes", mend)
        if not row.levels:
            message = f"{name} needs at least 1 level. Give it one, or remove it."
            mend = fix("Make it 1", Edit("set", f"design.{field}.levels", 1))
            yield Problem(f"no-levels:{row.slug}", "error", f"{field}.levels", message, "classes", mend)
        seen.add(row.slug)


def _feats(droid: Character) -> Iterator[Problem]:
    taken: Counter[FeatKey] = Counter()
    for index, row in enumerate(droid.saga.feats):
        feat, key, field = droid.book.feats[row.feat], feat_key(row, droid.book), f"saga.feats.{index}"
        if key is None:
            message = f"{feat.name} does nothing until {_CHOICES[feat.choice]} is chosen for it."
            yield Problem(f"feat-choice:{row.feat}", "warning", f"{field}.choice", message, "feats")
            continue
        taken[key] += 1
        name, identity = feat_name(key, droid.book), ":".join(filter(None, key))
        if feat.most and taken[key] > feat.most:
            message = f"{name} can be taken {'only once' if feat.most == 1 else f'at most {feat.most} times'}."
            mend = fix("Remove this one", Edit("remove", f"design.{field}"))
            yield Problem(f"feat-again:{identity}", "error", field, message, "feats", mend)
        elif unmet := _unmet_need(droid, key, taken[key]):
            yield Problem(f"feat-needs:{identity}", "warning", field, f"{name} needs {unmet[0]}.", "feats", unmet[1])


def _unmet_need(droid: Character, key: FeatKey, time_taken: int) -> tuple[str, Fix | None] | None:
    (slug, choice), book = key, droid.book
    needed = book.feats[slug].base_attack[time_taken - 1 : time_taken]
    if needed and droid.base_attack.value < needed[0]:
        return f"a base attack of {signed(needed[0])}, and this droid has {signed(droid.base_attack.value)}", None
    if choice is None:
        return None
    if slug == "skill-training" and not is_class_skill(droid, book.skills[choice]):
        return "a skill of one of this droid’s classes", None
    if slug == "skill-focus" and choice not in droid.trained:
        train = Edit("append", "design.saga.trained_skills", choice)
        return "training in that skill", fix(f"Train {book.skills[choice].name}", train)
    earlier: list[FeatKey] = []
    if slug == "weapon-focus":
        earlier = [("weapon-proficiency", choice)]
    elif slug == "armor-proficiency":
        earlier = [(slug, lighter) for lighter in takewhile(lambda each: each != choice, book.armor_classes)]
    if missing := [each for each in earlier if not droid.has(*each)]:
        return listed(feat_name(each, book) for each in missing), _taking(droid, missing)
    return None


def _taking(droid: Character, feats: list[FeatKey]) -> Fix | None:
    if len(droid.saga.feats) + len(feats) > MAX_ROWS:
        return None
    edits = (Edit("append", "design.saga.feats", FeatRow(feat=slug, choice=choice)) for slug, choice in feats)
    return fix(f"Take {listed(feat_name(each, droid.book) for each in feats)}", *edits)


def _class_skills(droid: Character) -> Iterator[Problem]:
    for slug in droid.saga.trained_skills if droid.classes else ():
        skill = droid.book.skills[slug]
        if not is_class_skill(droid, skill):
            message = f"{skill.name} is trained, but is not a skill of any of this droid’s classes."
            others = tuple(each for each in droid.saga.trained_skills if each != slug)
            mend = fix(f"Untrain {skill.name}", Edit("set", "design.saga.trained_skills", others))
            yield Problem(f"class-skill:{slug}", "warning", "saga.trained_skills", message, "skills", mend)


def _weapons(droid: Character, attacks: list[Attack]) -> Iterator[Problem]:
    for attack in attacks:
        if attack.roll and not attack.usable:
            feat = ("weapon-proficiency", attack.roll.profile.group)
            message = f"{attack.name}: it takes {feat_name(feat, droid.book)} or a heuristic processor to use this."
            field, mend = f"weapons.{attack.row}", _taking(droid, [feat])
            yield Problem(f"unusable:{attack.name}", "warning", field, message, "processors", mend)


def _slots(droid: Character) -> Iterator[Problem]:
    unfilled = []
    for each in slots(droid):
        spare = each.allowed.value - each.used
        if spare < 0:
            allowed = counted(each.allowed.value, each.noun)
            message = f"This droid may have {allowed}, and has {each.used:,}. Remove {-spare:,}."
            yield Problem(f"slots:{each.key}", "warning", f"saga.{each.key}", message, each.rule)
        elif spare:
            unfilled.append((each, counted(spare, each.noun)))
    if unfilled:
        first, message = unfilled[0][0], f"Still to choose: {listed(text for _, text in unfilled)}."
        yield Problem("unfilled", "note", f"saga.{first.key}", message, first.rule)


def _starting_feats(droid: Character) -> Iterator[Problem]:
    first, _ = droid.classes[0]
    if edits := starting_feat_edits(droid, first):
        message = f"This droid lacks {len(edits)} of the feats that a {first.name.lower()} starts with."
        yield Problem("starting-feats", "note", "saga.feats", message, "feats", fix("Add its starting feats", *edits))
