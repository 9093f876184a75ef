"""Hit points, defenses and the other single figures of the stat block."""

from decimal import Decimal

from rules.drone.fitted import hardening_of
from rules.drone.saga.character import Character
from rules.drone.saga.sums import Sum, Term, summed
from rules.wording import number


def statistics(droid: Character) -> dict[str, Sum]:
    """Each by its key in `totals`."""
    return {
        "hit_points": hit_points(droid),
        "base_attack": droid.base_attack,
        "reflex": reflex(droid),
        "flat_footed": flat_footed(droid),
        "fortitude": fortitude(droid),
        "will": will(droid),
        "threshold": threshold(droid),
        "grapple": grapple(droid),
        "challenge_level": challenge_level(droid),
        "force_points": force_points(droid),
    }


def hit_points(droid: Character) -> Sum:
    rolled = droid.saga.hit_points
    each_level, toughness = droid.feat_bonus("toughness")
    return summed(
        average_hit_points(droid) if rolled is None else (rolled, "rolled"),
        _hardened(droid, droid.size.hit_points),
        (each_level * droid.level, toughness),
        *droid.bonuses("hit_points"),
    )


def average_hit_points(droid: Character) -> Term:
    if not droid.classes:
        return 0, "no levels"
    (first, first_levels), *later = droid.classes
    others = [(levels, each.hit_points) for each, levels in ((first, first_levels - 1), *later) if levels]
    exact = first.first_hit_points + sum(levels * average for levels, average in others)
    parts = [number(first.first_hit_points), *(f"{levels:,} × {number(average)}" for levels, average in others)]
    return int(exact), f"levels: {' + '.join(parts)}{', rounded down' if exact % 1 else ''}"


def reflex(droid: Character) -> Sum:
    return summed(*_reflex_at_rest(droid), _capped_dex(droid), droid.feat_bonus("martial-arts"))


def flat_footed(droid: Character) -> Sum:
    dex, name = _capped_dex(droid)
    return summed(*_reflex_at_rest(droid), (min(dex, 0), name), *droid.bonuses("flat_footed"))


def fortitude(droid: Character) -> Sum:
    return summed(*_defense(droid, "fortitude", _heroic_level(droid)), droid.modifier("str"))


def will(droid: Character) -> Sum:
    return summed(*_defense(droid, "will", _heroic_level(droid)), droid.modifier("wis"))


def threshold(droid: Character) -> Sum:
    return summed(
        (fortitude(droid).value, "Fortitude"),
        _hardened(droid, droid.size.threshold),
        droid.feat_bonus("improved-damage-threshold"),
        *droid.bonuses("threshold"),
    )


def grapple(droid: Character) -> Sum:
    return summed(
        (droid.base_attack.value, "base attack"),
        max(droid.modifier("str"), droid.modifier("dex")),
        (droid.book.frames[droid.design.size].grapple, "size"),
        *droid.bonuses("grapple"),
    )


def challenge_level(droid: Character) -> Sum:
    nonheroic, divisor = droid.level - droid.heroic_level, droid.book.saga_constants.nonheroic_levels_per_challenge
    by_nonheroic = (nonheroic // divisor, f"nonheroic {nonheroic:,} ÷ {divisor}")
    return summed(by_nonheroic, _heroic_level(droid), *droid.bonuses("challenge_level"))


def force_points(droid: Character) -> Sum:
    if not droid.heroic_level:
        return summed((0, "no heroic level"), *droid.bonuses("force_points"))
    base = droid.book.saga_constants.base_force_points
    return summed((base, ""), (droid.level // 2, "half level"), *droid.bonuses("force_points"))


def loads(droid: Character) -> dict[str, tuple[Decimal, str]]:
    """The kg at which a load is heavy, is straining and is too much, each with its formula."""
    strength, factor = droid.abilities["str"].value, droid.book.frames[droid.design.size].carrying
    factors = f" × {number(factor)} (size)"
    if any(row.extra_legs for row in droid.design.locomotion):
        for_legs = Decimal(droid.book.saga_constants.extra_legs_load_percent) / 100
        factor, factors = factor * for_legs, f"{factors} × {number(for_legs)} (extra legs)"
    limit = strength**2 * factor
    return {
        "heavy": (limit / 4, f"({strength:,} ÷ 2)²{factors}"),
        "straining": (limit / 2, f"{strength:,}² ÷ 2{factors}"),
        "limit": (limit, f"{strength:,}²{factors}"),
    }


def _heroic_level(droid: Character) -> Term:
    return droid.heroic_level, "heroic level"


def _defense(droid: Character, name: str, level_or_armor: Term) -> list[Term]:
    return [
        (droid.book.saga_constants.base_defense, ""),
        level_or_armor,
        (max((getattr(each, name) for each, _ in droid.classes), default=0), "class"),
        droid.feat_bonus("improved-defenses"),
        *droid.bonuses(name),
    ]


def _reflex_at_rest(droid: Character) -> list[Term]:
    level_or_armor = (droid.armor.reflex, "armor") if droid.armor else _heroic_level(droid)
    return [*_defense(droid, "reflex", level_or_armor), (droid.size.reflex, "size")]


def _capped_dex(droid: Character) -> Term:
    dex, name = droid.modifier("dex")
    if droid.armor and dex > droid.armor.max_dex:
        return droid.armor.max_dex, f"{name}, capped by armor"
    return dex, name


def _hardened(droid: Character, for_size: int) -> Term:
    hardening = hardening_of(droid.design, droid.book)
    if hardening is None:
        return for_size, "size"
    return for_size * hardening.multiplier, f"size {for_size} × {hardening.multiplier}, hardened"
