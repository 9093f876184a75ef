"""A whole droid, in the order in which Saga Edition's books print one."""

from collections.abc import Iterator, Mapping

from rules.drone.design import Document
from rules.drone.fitted import shield_rating
from rules.drone.saga.attacks import Attack, Roll
from rules.drone.saga.character import Character, choice_name
from rules.drone.saga.skills import can_use
from rules.drone.saga.slots import slots
from rules.drone.saga.statistics import loads
from rules.drone.saga.sums import Sum
from rules.drone.saga.totals import Figures
from rules.drone.speeds import Speed
from rules.drone.stat_block import built_in_attacks, in_play_block, parts_block
from rules.drone.weapons import AnyWeapon, qualities, range_note, weapons_table
from rules.result import Block, Figure, Meter, Origin, Track, blocks
from rules.weapons import typed_profile, weapon_name, weapon_origin
from rules.wording import counted, number, signed, times

# Said once, since a mark on every figure would bury the figures.
_SOURCE = Figure(
    "Every figure", "is from fan transcriptions of Saga Edition", rule="transcriptions", origin="unconfirmed"
)
_NUMERALS = ("I", "II", "III")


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


def tracks(figures: Figures) -> tuple[Track, ...]:
    return (Track("Hit points", max(figures.statistics["hit_points"].value, 0)),)


def stat_block(document: Document, figures: Figures, speeds: list[Speed], weight: Figure) -> tuple[Block, ...]:
    droid, book = figures.droid, figures.droid.book
    weapons = weapons_table(document.house_rules, book)
    talents = (Figure(name, "", rule="feats", origin="typed") for name in droid.saga.talents)
    base = "Base stats"
    return blocks(
        Block("Senses", "line", tuple(_senses(figures)), essential=True),
        Block("Defenses", "line", tuple(_defenses(figures)), essential=True, section="Defenses"),
        Block("Hit points", "line", tuple(_toughness(figures)), essential=True, section="Defenses"),
        Block("Movement", "line", tuple(_speeds(speeds)), essential=True, section="Offense"),
        Block("Melee", "list", tuple(_attacks(figures, weapons, ranged=False)), essential=True, section="Offense"),
        Block("Ranged", "list", tuple(_attacks(figures, weapons, ranged=True)), essential=True, section="Offense"),
        Block("Other attacks", "list", tuple(_other_attacks(figures, weapons)), essential=True, section="Offense"),
        Block("Base attack", "line", tuple(_base_attack(figures)), card="whole", section="Offense"),
        Block("Ranges", "list", tuple(_ranges(figures)), section="Offense"),
        Block("Abilities", "list", tuple(_abilities(droid)), card="whole", section=base),
        Block("Talents", "list", tuple(talents), card="names", section=base),
        Block("Feats", "list", tuple(_feats(droid)), card="names", section=base),
        Block("Skills", "list", tuple(_skills(figures, trained=True)), card="whole", section=base),
        Block("Untrained", "list", tuple(_skills(figures, trained=False)), section=base),
        Block("Systems", "list", tuple(_systems(document, droid)), card="names", section=base),
        Block("Loads", "list", (*_loads(droid), weight), section=base),
        Block("Typed bonuses", "list", tuple(_bonuses(droid)), section=base),
        Block("Source", "line", (_SOURCE,), card="whole", section=base),
        in_play_block(droid.design, droid.size, book, aside=True),
        parts_block(document, droid.size, book, aside=True),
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


def _defenses(figures: Figures) -> Iterator[Figure]:
    for key, label in {"reflex": "Ref", "flat_footed": "Flat-footed", "fortitude": "Fort", "will": "Will"}.items():
        yield _statistic(figures, key, label, "defenses")


def _toughness(figures: Figures) -> Iterator[Figure]:
    yield _statistic(figures, "hit_points", "hp", "hit-points")
    if rating := shield_rating(figures.droid.design, figures.droid.book):
        yield Figure("SR", number(rating), "The shield’s rating", "parts")
    yield _statistic(figures, "threshold", "Threshold", "defenses")
    yield Figure("Immune", "droid traits", rule="droid-traits")


def _speeds(speeds: list[Speed]) -> Iterator[Figure]:
    text = ", ".join(f"{counted(each.squares, 'square')} ({each.kind})" for each in speeds)
    formula = ". ".join(f"{each.kind.capitalize()}: {each.formula}" for each in speeds)
    yield Figure("Speed", text or "stationary", formula, "speed" if speeds else "locomotion")


def _base_attack(figures: Figures) -> Iterator[Figure]:
    yield _statistic(figures, "base_attack", "Base Atk", "classes", is_bonus=True)
    yield _statistic(figures, "grapple", "Grp", "attacks", is_bonus=True)


def _attacks(figures: Figures, weapons: Mapping[str, AnyWeapon], *, ranged: bool) -> Iterator[Figure]:
    for attack in sorted(figures.attacks, key=lambda attack: -1 if attack.row is None else attack.row):
        if attack.roll and attack.roll.profile.ranged == ranged:
            yield _attack(attack, attack.roll, figures.droid, weapons)


def _attack(attack: Attack, roll: Roll, droid: Character, weapons: Mapping[str, AnyWeapon]) -> Figure:
    details = [f"{roll.damage} {roll.profile.damage_type}".replace("-", "−", roll.damage.plus < 0).strip()]
    added = f", adding {roll.added_damage.formula}" if roll.added_damage.value else ""
    formula = f"Attack: {roll.bonus.formula}. Damage: {roll.profile.dice}{added}"
    rule = "unarmed" if attack.row is None else "attacks"
    origin: Origin = "rules"
    if attack.row is not None:
        weapon = droid.design.weapons[attack.row]
        origin = "typed" if weapon.attack_bonus or weapon.damage_bonus else weapon_origin(weapon)
        if not attack.rapid:
            details += qualities(weapons[weapon.item]) if weapon.item else ()
            details += filter(None, [typed_profile(weapon.model_copy(update={"damage": ""}))])
            details += [f"{weapon.quantity:,} carried"] if weapon.quantity > 1 else []
        if not attack.usable:
            details.append("its processor cannot use this")
    return Figure(attack.name, f"{signed(roll.bonus.value)} ({', '.join(details)})", formula, rule, origin)


def _other_attacks(figures: Figures, weapons: Mapping[str, AnyWeapon]) -> Iterator[Figure]:
    """Weapons that are only text, the drill and the self-destruct."""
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
        modifier, name = droid.modifier(slug)
        yield Figure(name, number(score.value), f"{score.formula}. Modifier {signed(modifier)}", "abilities")
        if slug == "dex":
            yield Figure("Con", "—", "A droid has no Constitution", "abilities", on_card=False)


def _feats(droid: Character) -> list[Figure]:
    figures = [Figure(name, "", rule="feats", origin="typed") for name in droid.saga.other_feats]
    for feat in droid.book.feats.values():
        choices = [choice_name(choice, droid.book) for slug, choice in droid.feats if slug == feat.slug and choice]
        if choices:
            label = f"{feat.name} ({', '.join(sorted(choices))})"
        elif count := droid.has(feat.slug):
            label = f"{feat.name} {_NUMERALS[count - 1]}" if feat.slug == "martial-arts" else times(feat.name, count)
        else:
            continue
        figures.append(Figure(label, "", feat.description, "feats"))
    return sorted(figures, key=lambda figure: figure.label.casefold())


def _skills(figures: Figures, *, trained: bool) -> Iterator[Figure]:
    droid = figures.droid
    for slug, skill in droid.book.skills.items():
        if (slug in droid.trained) == trained and can_use(droid, skill):
            yield _skill(skill.name, figures.skills[slug])


def _systems(document: Document, droid: Character) -> Iterator[Figure]:
    for processor in droid.processors:
        if not processor.part:
            yield Figure(processor.name, "", rule="processors")
    for part in parts_block(document, droid.size, droid.book).figures:
        # A typed item is marked once, among the parts.
        yield Figure(part.label, "", part.value, part.rule, key=part.key)


def _loads(droid: Character) -> Iterator[Figure]:
    for name, (kg, formula) in loads(droid).items():
        yield Figure(name.capitalize(), f"{number(kg)} kg", formula, "loads")


def _bonuses(droid: Character) -> Iterator[Figure]:
    for bonus in droid.saga.bonuses:
        reason = f" ({bonus.reason.strip()})" if bonus.reason.strip() else ""
        label = droid.book.bonus_targets[bonus.to].name
        yield Figure(label, f"{signed(bonus.amount)}{reason}", rule="bonuses", origin="typed")
