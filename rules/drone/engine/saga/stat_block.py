"""The stat block of a drone with a character, in the order in which Saga Edition's books print one."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.drone.design import Document
from rules.drone.engine.parts import shield_rating
from rules.drone.engine.saga.attacks import Attack, AttackRoll
from rules.drone.engine.saga.character import Character, choice_name, talent_name
from rules.drone.engine.saga.effect_words import conditions_in_words, describe_effect, reduction_in_words
from rules.drone.engine.saga.modifying import hired_prices, own_work_penalty, reprogramming_dc
from rules.drone.engine.saga.needs import NUMERALS
from rules.drone.engine.saga.reductions import hit_conditions, reductions
from rules.drone.engine.saga.skills import can_use
from rules.drone.engine.saga.slots import slots
from rules.drone.engine.saga.statistics import loads
from rules.drone.engine.saga.totals import Figures
from rules.drone.engine.speeds import Speed
from rules.drone.engine.stat_block import built_in_attacks, in_play_block, parts_block
from rules.drone.engine.weapons import AnyWeapon, qualities, range_note, weapons_table
from rules.drone.saga.rulebook import Pick
from rules.result import Block, Figure, Meter, Origin, blocks
from rules.sums import Sum
from rules.weapons import typed_profile, weapon_name, weapon_origin
from rules.wording import amount, counted, number, signed, times

# Said once, since a mark on every figure would bury the figures.
_SOURCE = Figure(
    "Every figure", "is from fan transcriptions of Saga Edition", rule="transcriptions", origin="unconfirmed"
)
_DEFENSES = {"reflex": "Ref", "flat_footed": "Flat-footed", "fortitude": "Fort", "will": "Will"}


def summary(figures: Figures) -> str:
    droid = figures.droid
    classes = "/".join(f"{each.name.lower()} {levels:,}" for each, levels in droid.classes)
    return f"{droid.size.name} {droid.degree.name.replace(' ', '-')} droid{f', {classes}' if classes else ''}"


def headline(figures: Figures) -> tuple[Figure, ...]:
    return (
        _statistic(figures, "challenge_level", "CL", "classes"),
        _statistic(figures, "hit_points", "Hit points", "hit-points"),
        _statistic(figures, "reflex", "Reflex", "defenses"),
    )


def meters(droid: Character) -> Iterator[Meter]:
    for each in slots(droid):
        if each.used or each.allowed.value:
            label, text = f"{each.noun.capitalize()}s", f"{each.used:,} of {each.allowed.value:,}"
            yield Meter(label, each.used, each.allowed.value, text, each.allowed.formula, each.rule)


def stat_block(document: Document, figures: Figures, speeds: list[Speed], weight: Figure) -> tuple[Block, ...]:
    droid, book = figures.droid, figures.droid.book
    weapons = weapons_table(document.house_rules, book)
    defenses = (_statistic(figures, key, label, "defenses") for key, label in _DEFENSES.items())
    base_attack = _statistic(figures, "base_attack", "Base Atk", "classes", is_bonus=True)
    grapple = _statistic(figures, "grapple", "Grp", "attacks", is_bonus=True)
    carried = (Figure(name.capitalize(), f"{number(kg)} kg", why, "loads") for name, (kg, why) in loads(droid).items())
    base = "Base stats"
    return blocks(
        Block("Senses", "line", tuple(_senses(figures)), essential=True),
        Block("Defenses", "line", tuple(defenses), essential=True, section="Defenses"),
        Block("Hit points", "line", tuple(_toughness(figures)), essential=True, section="Defenses"),
        Block("Movement", "line", (_speed(speeds),), essential=True, section="Offense"),
        Block("Melee", "list", tuple(_attacks(figures, weapons, ranged=False)), essential=True, section="Offense"),
        Block("Ranged", "list", tuple(_attacks(figures, weapons, ranged=True)), essential=True, section="Offense"),
        Block("Other attacks", "list", tuple(_other_attacks(figures, weapons)), essential=True, section="Offense"),
        Block("Base attack", "line", (base_attack, grapple), card="whole", section="Offense"),
        Block("Ranges", "list", tuple(_ranges(figures)), card="whole", section="Offense"),
        Block("Abilities", "list", tuple(_abilities(droid)), card="whole", section=base),
        Block("Talents", "list", tuple(_talents(droid)), card="names", section=base),
        Block("Feats", "list", tuple(_feats(droid)), card="names", section=base),
        Block("Skills", "list", tuple(_skills(figures, trained=True)), card="whole", section=base),
        Block("Untrained", "list", tuple(_skills(figures, trained=False)), section=base),
        Block("Systems", "list", tuple(_systems(document, droid)), card="names", section=base),
        Block("Loads", "list", tuple(replace(each, fold="Loads") for each in (*carried, weight)), section=base),
        Block("Typed bonuses", "list", tuple(_bonuses(droid)), section=base),
        Block("Typed effects", "list", tuple(_effects(droid)), section=base),
        Block("Source", "line", (_SOURCE,), card="whole", section=base),
        in_play_block(droid.design, droid.size, book, aside=True),
        Block("Class features", "notes", tuple(_class_features(droid)), card="whole", aside=True),
        parts_block(document, droid.size, book, aside=True),
        Block("Modifying", "notes", tuple(_modifying(droid)), in_play=False, aside=True),
    )


def _statistic(figures: Figures, key: str, label: str, rule: str, *, is_bonus: bool = False) -> Figure:
    figure, saga = figures.statistics[key], figures.droid.saga
    origin: Origin = "typed" if key == "hit_points" and saga.hit_points is not None else "rules"
    return Figure(label, (signed if is_bonus else number)(figure.value), figure.formula, rule, origin)


def _skill(label: str, bonus: Sum) -> Figure:
    return Figure(label, signed(bonus.value), bonus.formula, "skills")


def _senses(figures: Figures) -> Iterator[Figure]:
    droid = figures.droid
    yield _skill("Init", figures.skills["initiative"])
    if senses := [part for slug, part in droid.book.accessories.items() if part.sense and slug in droid.fitted]:
        sources = ", ".join(part.name for part in senses)
        yield Figure("Senses", ", ".join(part.sense for part in senses), sources, "parts")
    yield _skill("Perception", figures.skills["perception"])
    if figures.statistics["force_points"].value:
        yield _statistic(figures, "force_points", "Force Points", "classes")
    if "vocabulator" not in droid.fitted:
        yield Figure("Speaks", "Binary only", rule="droid-traits", on_card=False)


def _toughness(figures: Figures) -> Iterator[Figure]:
    """Yield the figures of the hit points line: shield, damage reduction, threshold and the like."""
    yield _statistic(figures, "hit_points", "hp", "hit-points")
    if rating := shield_rating(figures.droid.design, figures.droid.book):
        yield Figure("SR", number(rating), "The shield’s rating", "parts")
    if figures.statistics["damage_reduction"].value:
        yield _statistic(figures, "damage_reduction", "DR", "damage-reduction")
    for each in reductions(figures.droid):
        when = conditions_in_words(hit_conditions(each), figures.droid.book)
        text = reduction_in_words(each.amount, each.effect) + when
        yield Figure("DR", text, each.source, "damage-reduction", key=f"DR from {each.source}")
    if figures.statistics["second_winds"].value > figures.droid.book.saga_constants.second_winds:
        yield _statistic(figures, "second_winds", "Second winds", "damage-reduction")
    yield _statistic(figures, "threshold", "Threshold", "defenses")
    yield Figure("Immune", "droid traits", rule="droid-traits")


def _speed(speeds: list[Speed]) -> Figure:
    text = ", ".join(f"{counted(each.squares, 'square')} ({each.kind})" for each in speeds)
    formula = ". ".join(f"{each.kind.capitalize()}: {each.formula}" for each in speeds)
    return Figure("Speed", text or "stationary", formula, "speed" if speeds else "locomotion")


def _attacks(figures: Figures, weapons: Mapping[str, AnyWeapon], *, ranged: bool) -> Iterator[Figure]:
    for attack in sorted(figures.attacks, key=lambda attack: -1 if attack.row is None else attack.row):
        if attack.roll and attack.roll.profile.ranged == ranged:
            yield _attack(attack, attack.roll, figures.droid, weapons)


def _attack(attack: Attack, roll: AttackRoll, droid: Character, weapons: Mapping[str, AnyWeapon]) -> Figure:
    details = [f"{roll.damage} {roll.profile.damage_type}".replace("-", "−", roll.damage.plus < 0).strip()]
    added = f", adding {roll.added_damage.formula}" if roll.added_damage.value else ""
    formula = f"Attack: {roll.bonus.formula}. Damage: {roll.profile.dice}{added}"
    rule = "unarmed" if attack.row is None else "attack-modes" if attack.line else "attacks"
    if attack.plain:
        beaten = {"threshold": roll.beats_threshold, "DR": roll.beats_reduction}
        details += [f"ignores {points:,} of {figure}" for figure, points in beaten.items() if points]
    origin: Origin = "rules"
    if attack.row is not None:
        weapon = droid.design.weapons[attack.row]
        origin = "typed" if weapon.attack_bonus or weapon.damage_bonus else weapon_origin(weapon)
        if attack.plain:
            details += qualities(weapons[weapon.item]) if weapon.item else ()
            details += filter(None, [typed_profile(weapon.model_copy(update={"damage": ""}))])
            details += [f"{weapon.quantity:,} carried"] if weapon.quantity > 1 else []
        if not attack.usable:
            details.append("its processor cannot use this")
    return Figure(attack.name, f"{signed(roll.bonus.value)} ({', '.join(details)})", formula, rule, origin)


def _other_attacks(figures: Figures, weapons: Mapping[str, AnyWeapon]) -> Iterator[Figure]:
    """Yield the weapons that are only text, the drill and the self-destruct."""
    droid = figures.droid
    for attack in figures.attacks:
        if attack.roll is None and attack.row is not None:
            weapon = droid.design.weapons[attack.row]
            text = "; ".join(filter(None, [weapons[weapon.item].damage if weapon.item else "", typed_profile(weapon)]))
            label = times(weapon_name(weapon, weapons), weapon.quantity)
            yield Figure(label, text, rule="weapons", origin=weapon_origin(weapon), key=attack.name)
    yield from built_in_attacks(droid.design, droid.size, droid.book)


def _ranges(figures: Figures) -> Iterator[Figure]:
    for reach in dict.fromkeys(attack.roll.profile.range for attack in figures.attacks if attack.roll):
        if reach:
            yield Figure(reach.name, f"({range_note(reach, figures.droid.book)})", rule="weapons")


def _abilities(droid: Character) -> Iterator[Figure]:
    for slug, score in droid.abilities.items():
        modifier = droid.modifier(slug)
        formula = f"{score.formula}. Modifier {signed(modifier.value)}"
        yield Figure(modifier.name, number(score.value), formula, "abilities")
        if slug == "dex":
            yield Figure("Con", "—", "A droid has no Constitution", "abilities", on_card=False)


def _pick(label: str, pick: Pick, rule: str, droid: Character) -> Figure:
    """Return the figure for a feat or talent. A homebrew one also spells out its effects."""
    if not pick.slug.startswith("x-"):
        return Figure(label, "", pick.description, rule)
    said = [pick.description.rstrip("."), *(describe_effect(effect, droid.book) for effect in pick.effects)]
    return Figure(label, "", ". ".join(filter(None, said)), rule, "house")


def _talents(droid: Character) -> Iterator[Figure]:
    for key, count in droid.talents.items():
        yield _pick(times(talent_name(key, droid.book), count), droid.book.talents[key[0]], "talents", droid)
    yield from (Figure(name, "", rule="feats", origin="typed") for name in droid.saga.talents)


def _class_features(droid: Character) -> Iterator[Figure]:
    for each, _ in droid.classes:
        if each.prestige and each.description:
            origin: Origin = "house" if each.slug.startswith("x-") else "rules"
            yield Figure(each.name, each.description, rule="prestige-classes", origin=origin)


def _modifying(droid: Character) -> Iterator[Figure]:
    """Yield what it takes to reprogram the droid, and its penalty to work on itself."""
    dc, changes = reprogramming_dc(droid), droid.book.reprogramming
    hired = (f"{amount(price, 'cr')} for {changes[slug].name.lower()}" for slug, price in hired_prices(droid).items())
    text = f"Use Computer DC {number(dc.value)}. A hired programmer asks {' or '.join(hired)}."
    yield Figure("Reprogramming", text, dc.formula, "reprogramming")
    penalty = own_work_penalty(droid)
    yield Figure("Work on itself", f"At {signed(penalty)}." if penalty else "At no penalty.", rule="modifying")


def _effects(droid: Character) -> Iterator[Figure]:
    for effect in droid.saga.effects:
        reason = f"({effect.reason.strip()})" if effect.reason.strip() else ""
        yield Figure(describe_effect(effect, droid.book), reason, rule="effects", origin="typed")


def _feats(droid: Character) -> list[Figure]:
    figures = [Figure(name, "", rule="feats", origin="typed") for name in droid.saga.other_feats]
    for feat in droid.book.feats.values():
        choices = [
            times(choice_name(choice, droid.book), count)
            for (slug, choice), count in droid.feats.items()
            if slug == feat.slug and choice
        ]
        if choices:
            label = f"{feat.name} ({', '.join(sorted(choices))})"
        elif count := droid.has(feat.slug):
            label = f"{feat.name} {NUMERALS[count - 1]}" if feat.slug == "martial-arts" else times(feat.name, count)
        else:
            continue
        figures.append(_pick(label, feat, "feats", droid))
    return sorted(figures, key=lambda figure: figure.label.casefold())


def _skills(figures: Figures, *, trained: bool) -> Iterator[Figure]:
    droid = figures.droid
    for slug, skill in droid.book.skills.items():
        if (slug in droid.trained) == trained and can_use(droid, skill):
            figure = _skill(skill.name, figures.skills[slug])
            yield figure if trained else replace(figure, fold="Untrained skills")


def _systems(document: Document, droid: Character) -> Iterator[Figure]:
    """Yield the Systems line: any basic processor, and the name of each part."""
    for processor in droid.processors:
        if not processor.part:
            yield Figure(processor.name, "", rule="processors")
    for part in parts_block(document, droid.size, droid.book).figures:
        # A typed item is marked once, among the parts.
        yield Figure(part.label, "", part.value, part.rule, key=part.key)


def _bonuses(droid: Character) -> Iterator[Figure]:
    for bonus in droid.saga.bonuses:
        reason = f" ({bonus.given_reason})" if bonus.given_reason else ""
        label = droid.book.bonus_targets[bonus.to].name
        if bonus.amount or reason:
            yield Figure(label, f"{signed(bonus.amount)}{reason}", rule="bonuses", origin="typed")
