"""What may be wrong with a Saga character. Published droids break most of these rules, so most are warnings."""

from collections import Counter
from collections.abc import Iterator

from rules.drone.engine.saga.attacks import Attack
from rules.drone.engine.saga.character import Character, FeatKey, feat_key, feat_name, talent_key, talent_name
from rules.drone.engine.saga.lines import MOST_OWN_MODES, own_modes
from rules.drone.engine.saga.needs import class_needs, feat_needs, missing_feats, talent_needs
from rules.drone.engine.saga.options import slot_needed
from rules.drone.engine.saga.skills import is_class_skill
from rules.drone.engine.saga.slots import slots, starting_feat_edits
from rules.drone.engine.saga.talent_slots import Seating, is_offered
from rules.drone.saga.design import ClassRow, FeatRow
from rules.drone.saga.effects import Effect
from rules.drone.saga.rulebook import Pick
from rules.fields import MAX_ROWS
from rules.result import Fix, Problem, fix
from rules.schema.declarations import members_of
from rules.schema.edits import Edit
from rules.wording import counted, listed

_CHOICES = {"skill": "a skill", "armor": "a class of armor", "group": "a weapon group"}


def character_problems(droid: Character, attacks: list[Attack]) -> Iterator[Problem]:
    yield from _class_problems(droid)
    yield from _prestige_problems(droid)
    yield from _feat_problems(droid)
    yield from _talent_problems(droid)
    yield from _effect_problems(droid)
    yield from _class_skill_problems(droid)
    yield from _weapon_problems(droid, attacks)
    if droid.classes:
        yield from _slot_problems(droid)
        first, _ = droid.classes[0]
        if edits := starting_feat_edits(droid, first):
            message = f"This droid lacks {len(edits)} of the feats that a {first.name.lower()} starts with."
            mend = fix("Add its starting feats", *edits)
            yield Problem("starting-feats", "note", "saga.feats", message, "feats", mend)


def _class_problems(droid: Character) -> Iterator[Problem]:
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


def _prestige_problems(droid: Character) -> Iterator[Problem]:
    most = droid.book.saga_constants.most_prestige_levels
    places = {row.slug: index for index, row in reversed([*enumerate(droid.saga.classes)])}
    for place, (each, levels) in enumerate(droid.classes):
        if not each.prestige:
            continue
        field, rule = f"saga.classes.{places[each.slug]}", "prestige-classes"
        if place == 0:
            message = f"{each.name} is a prestige class, so it cannot come first. Start with another class."
            yield Problem("prestige-first", "error", field, message, rule)
        if levels > most:
            message = f"{each.name} has at most {most} levels, not {levels:,}."
            mend = fix(f"Make it {most}", Edit("set", f"design.{field}.levels", most))
            yield Problem(f"prestige-levels:{each.slug}", "error", f"{field}.levels", message, rule, mend)
        if unmet := class_needs(droid, each):
            yield Problem(f"class-needs:{each.slug}", "warning", field, f"{each.name} needs {listed(unmet)}.", rule)


def _feat_problems(droid: Character) -> Iterator[Problem]:
    taken: Counter[FeatKey] = Counter()
    for index, row in enumerate(droid.saga.feats):
        feat, key, field = droid.book.feats[row.feat], feat_key(row, droid.book), f"saga.feats.{index}"
        if key is None:
            yield _unchosen("feat", feat, field)
            continue
        taken[key] += 1
        if feat.most and taken[key] > feat.most:
            yield _repeated("feat", feat, key, feat_name(key, droid.book), field)
        elif unmet := feat_needs(droid, key, taken[key]):
            message = f"{feat_name(key, droid.book)} needs {listed(unmet)}."
            yield Problem(f"feat-needs:{_identity(key)}", "warning", field, message, "feats", _feat_fix(droid, key))


def _talent_problems(droid: Character) -> Iterator[Problem]:
    if not droid.saga.picked_talents:
        return
    seating, taken = Seating(droid), Counter[FeatKey]()
    # With too many talents some must be left out, and the count of slots says so already.
    has_too_many = len(droid.saga.picked_talents) + len(droid.saga.talents) > sum(seating.room.values())
    for index, row in enumerate(droid.saga.picked_talents):
        talent, key = droid.book.talents[row.talent], talent_key(row, droid.book)
        field = f"saga.picked_talents.{index}"
        if key is None:
            yield _unchosen("talent", talent, field)
            continue
        taken[key] += 1
        name = talent_name(key, droid.book)
        if talent.most and taken[key] > talent.most:
            yield _repeated("talent", talent, key, name, field)
            continue
        if index in seating.left_out and not (has_too_many and is_offered(droid, talent)):
            message = f"{name} needs {slot_needed(droid, talent)}."
            mend = fix("Remove it", Edit("remove", f"design.{field}"))
            yield Problem(f"talent-tree:{_identity(key)}", "warning", field, message, "talents", mend)
        if unmet := talent_needs(droid, key):
            yield Problem(
                f"talent-needs:{_identity(key)}", "warning", field, f"{name} needs {listed(unmet)}.", "talents"
            )


def _effect_problems(droid: Character) -> Iterator[Problem]:
    for index, effect in enumerate(droid.saga.effects):
        if key := effect.missing_key:
            message = f"This effect does nothing until “{members_of(Effect)[key].label}” is filled in."
            yield Problem(f"effect-needs:{key}", "warning", f"saga.effects.{index}.{key}", message, "effects")
    for table, taken, field in (
        (droid.book.feats, droid.feats, "feats"),
        (droid.book.talents, droid.talents, "picked_talents"),
    ):
        for slug in dict.fromkeys(slug for slug, _ in taken):
            if key := next((effect.missing_key for effect in table[slug].effects if effect.missing_key), ""):
                label = members_of(Effect)[key].label
                message = f"An effect of {table[slug].name} does nothing until “{label}” is filled in."
                yield Problem(f"effect-needs:{slug}", "warning", f"saga.{field}", message, "effects")
    if unused := [*own_modes(droid).values()][MOST_OWN_MODES:]:
        message = f"At most {MOST_OWN_MODES} modes of your own have lines, so {unused[0].name} and any later have none."
        yield Problem("own-modes", "warning", "saga.effects", message, "attack-modes")


def _identity(key: FeatKey) -> str:
    return ":".join(filter(None, key))


def _unchosen(noun: str, pick: Pick, field: str) -> Problem:
    message = f"{pick.name} does nothing until {_CHOICES[pick.choice]} is chosen for it."
    return Problem(f"{noun}-choice:{pick.slug}", "warning", f"{field}.choice", message, f"{noun}s")


def _repeated(noun: str, pick: Pick, key: FeatKey, name: str, field: str) -> Problem:
    message = f"{name} can be taken {'only once' if pick.most == 1 else f'at most {pick.most} times'}."
    mend = fix("Remove this one", Edit("remove", f"design.{field}"))
    return Problem(f"{noun}-again:{_identity(key)}", "error", field, message, f"{noun}s", mend)


def _feat_fix(droid: Character, key: FeatKey) -> Fix | None:
    """Return a fix that gives a feat all that it needs, if training or other feats would."""
    slug, choice = key
    if slug == "skill-focus" and choice:
        return fix(f"Train {droid.book.skills[choice].name}", Edit("append", "design.saga.trained_skills", choice))
    missing = missing_feats(droid, droid.book.feats[slug], choice)
    return _fix_taking_feats(droid, missing) if missing and len(missing) == len(feat_needs(droid, key, 1)) else None


def _fix_taking_feats(droid: Character, feats: list[FeatKey]) -> Fix | None:
    if len(droid.saga.feats) + len(feats) > MAX_ROWS:
        return None
    edits = (Edit("append", "design.saga.feats", FeatRow(feat=slug, choice=choice)) for slug, choice in feats)
    return fix(f"Take {listed(feat_name(each, droid.book) for each in feats)}", *edits)


def _class_skill_problems(droid: Character) -> Iterator[Problem]:
    for slug in droid.saga.trained_skills if droid.classes else ():
        skill = droid.book.skills[slug]
        if not is_class_skill(droid, skill):
            message = f"{skill.name} is trained, but is not a skill of any of this droid’s classes."
            others = tuple(each for each in droid.saga.trained_skills if each != slug)
            mend = fix(f"Untrain {skill.name}", Edit("set", "design.saga.trained_skills", others))
            yield Problem(f"class-skill:{slug}", "warning", "saga.trained_skills", message, "skills", mend)


def _weapon_problems(droid: Character, attacks: list[Attack]) -> Iterator[Problem]:
    for attack in attacks:
        if attack.roll and attack.plain and not attack.usable:
            feat = ("weapon-proficiency", attack.roll.profile.group)
            message = f"{attack.name}: it takes {feat_name(feat, droid.book)} or a heuristic processor to use this."
            field, mend = f"weapons.{attack.row}", _fix_taking_feats(droid, [feat])
            yield Problem(f"unusable:{attack.name}", "warning", field, message, "processors", mend)


def _slots_field(droid: Character, key: str) -> str:
    return "saga.picked_talents" if key == "talents" and not droid.saga.talents else f"saga.{key}"


def _slot_problems(droid: Character) -> Iterator[Problem]:
    unfilled = []
    for each in slots(droid):
        spare = each.allowed.value - each.used
        if spare < 0:
            allowed = counted(each.allowed.value, each.noun)
            message = f"This droid may have {allowed}, and has {each.used:,}. Remove {-spare:,}."
            yield Problem(f"slots:{each.key}", "warning", _slots_field(droid, each.key), message, each.rule)
        elif spare:
            unfilled.append((each, counted(spare, each.noun)))
    if unfilled:
        first, message = unfilled[0][0], f"Still to choose: {listed(text for _, text in unfilled)}."
        yield Problem("unfilled", "note", _slots_field(droid, first.key), message, first.rule)
