"""Hit points, defenses and the other single figures of the stat block."""

from decimal import Decimal

from rules.drone.engine.parts import hardening_of
from rules.drone.engine.saga.character import Character
from rules.drone.engine.saga.reductions import damage_reduction
from rules.sums import Sum, Term, add_up
from rules.wording import number

# A helpless droid has a Dex of 0.
HELPLESS_DEX = -5


def statistics(droid: Character) -> dict[str, Sum]:
    """Return every statistic, by its key in the Result's totals."""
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
        "damage_reduction": damage_reduction(droid),
        "second_winds": second_winds(droid),
        "helpless_reflex": helpless_reflex(droid),
    }


def hit_points(droid: Character) -> Sum:
    rolled = droid.saga.hit_points
    toughness = droid.feat_bonus("toughness")
    return Sum(
        average_hit_points(droid) if rolled is None else Term("rolled", rolled),
        _size_bonus(droid, droid.size.hit_points),
        Term(toughness.name, toughness.value * droid.level),
        *droid.bonuses("hit_points"),
    )


def average_hit_points(droid: Character) -> Term:
    if not droid.classes:
        return Term("no levels", 0)
    (first, first_levels), *later = droid.classes
    others = [(levels, each.hit_points) for each, levels in ((first, first_levels - 1), *later) if levels]
    exact = first.first_hit_points + sum(levels * average for levels, average in others)
    parts = [number(first.first_hit_points), *(f"{levels:,} × {number(average)}" for levels, average in others)]
    return Term(f"levels: {' + '.join(parts)}{', rounded down' if exact % 1 else ''}", int(exact))


def reflex(droid: Character) -> Sum:
    return Sum(
        *_reflex_at_rest(droid), _capped_dex(droid), *_more_dex(droid, "reflex", 1), droid.feat_bonus("martial-arts")
    )


def flat_footed(droid: Character) -> Sum:
    dex = _capped_dex(droid)
    return Sum(
        *_reflex_at_rest(droid),
        Term(dex.name, min(dex.value, 0)),
        *_more_dex(droid, "flat_footed", 0),
        *droid.bonuses("flat_footed", without="dex"),
    )


def helpless_reflex(droid: Character) -> Sum:
    return Sum(*_reflex_at_rest(droid), Term("helpless", HELPLESS_DEX), *droid.bonuses("flat_footed", without="dex"))


def fortitude(droid: Character) -> Sum:
    return Sum(
        *_defense(droid, "fortitude", _heroic_level(droid)),
        *droid.bonuses("fortitude", {"str": 1}),
        droid.modifier("str"),
    )


def will(droid: Character) -> Sum:
    return Sum(
        *_defense(droid, "will", _heroic_level(droid)), *droid.bonuses("will", {"wis": 1}), droid.modifier("wis")
    )


def threshold(droid: Character) -> Sum:
    return Sum(
        Term("Fortitude", fortitude(droid).value),
        _size_bonus(droid, droid.size.threshold),
        droid.feat_bonus("improved-damage-threshold"),
        *droid.bonuses("threshold", {"str": 1}),
    )


def grapple(droid: Character) -> Sum:
    return Sum(
        Term("base attack", droid.base_attack.value),
        droid.modifier(droid.better_of_str_and_dex),
        Term("size", droid.book.frames[droid.design.size].grapple),
        *droid.bonuses("grapple", {droid.better_of_str_and_dex: 1}),
    )


def challenge_level(droid: Character) -> Sum:
    nonheroic, divisor = droid.level - droid.heroic_level, droid.book.saga_constants.nonheroic_levels_per_challenge
    by_nonheroic = Term(f"nonheroic {nonheroic:,} ÷ {divisor}", nonheroic // divisor)
    return Sum(by_nonheroic, _heroic_level(droid), *droid.bonuses("challenge_level"))


def force_points(droid: Character) -> Sum:
    if not droid.heroic_level:
        return Sum(Term("no heroic level", 0), *droid.bonuses("force_points"))
    figures, (last, _) = droid.book.saga_constants, droid.classes[-1]
    base = figures.prestige_force_points if last.prestige else figures.base_force_points
    return Sum(Term("", base), Term("half level", droid.level // 2), *droid.bonuses("force_points"))


def second_winds(droid: Character) -> Sum:
    if not droid.heroic_level:
        return Sum(Term("no heroic level", 0))
    total = Sum(Term("", droid.book.saga_constants.second_winds), *droid.bonuses("second_winds"))
    return Sum(*total.terms, Term("never below 0", max(-total.value, 0)))


def loads(droid: Character) -> dict[str, tuple[Decimal, str]]:
    """Return the kg at which a load is heavy, is straining and is too much, each with its formula."""
    strength, factor = droid.abilities["str"].value, droid.book.frames[droid.design.size].carrying
    factors = f" × {number(factor)} (size)"
    if any(row.extra_legs for row in droid.design.locomotion):
        for_legs = Decimal(droid.book.saga_constants.extra_legs_load_percent) / 100
        factor, factors = factor * for_legs, f"{factors} × {number(for_legs)} (extra legs)"
    if more := droid.bonuses("load_percent"):
        share = Decimal(max(100 + add_up(more), 0)) / 100
        factor, factors = factor * share, f"{factors} × {number(share)} ({', '.join(term.name for term in more)})"
    limit = strength**2 * factor
    return {
        "heavy": (limit / 4, f"({strength:,} ÷ 2)²{factors}"),
        "straining": (limit / 2, f"{strength:,}² ÷ 2{factors}"),
        "limit": (limit, f"{strength:,}²{factors}"),
    }


def _heroic_level(droid: Character) -> Term:
    return Term("heroic level", droid.heroic_level)


def _defense(droid: Character, name: str, level_or_armor: Term) -> list[Term]:
    """Return the terms that Reflex, Fortitude and Will all start from."""
    return [
        Term("", droid.book.saga_constants.base_defense),
        level_or_armor,
        Term("class", max((getattr(each, name) for each, _ in droid.classes), default=0)),
        droid.feat_bonus("improved-defenses"),
    ]


def _reflex_at_rest(droid: Character) -> list[Term]:
    """Return the terms of Reflex that count even when it is flat-footed."""
    defense = _defense(droid, "reflex", _level_or_armor(droid))
    return [*defense, *droid.bonuses("reflex", without="dex"), Term("size", droid.size.reflex)]


def _level_or_armor(droid: Character) -> Term:
    if droid.armor is None:
        return _heroic_level(droid)
    more = droid.bonuses("armor")
    armor = Term(" and ".join(["armor", *(term.name for term in more)]), droid.armor.reflex + add_up(more))
    choices = [armor]
    for each in droid.effects.holding("armor"):
        percent = each.effect.percent
        name = f"heroic level{f' and {percent:,}% of armor' if percent else ''}, by {each.source}"
        choices.append(Term(name, droid.heroic_level + armor.value * percent // 100))
    return max(choices, key=lambda term: term.value)


def _capped_dex(droid: Character) -> Term:
    dex = droid.modifier("dex")
    if droid.armor and dex.value > (most := max(droid.armor.max_dex + add_up(droid.bonuses("max_dex")), 0)):
        return Term(f"{dex.name}, capped by armor", most)
    return dex


def _more_dex(droid: Character, target: str, counted: int) -> list[Term]:
    """Return the Dex bonus that an effect counts in a defense beyond the usual. Armor caps it too."""
    granted = droid.effects.counts(target).get("dex")
    if granted is None:
        return []
    dex = _capped_dex(droid)
    return [Term(f"{dex.name}, by {granted.source}", max(dex.value, 0) * max(granted.effect.times - counted, 0))]


def _size_bonus(droid: Character, for_size: int) -> Term:
    hardening = hardening_of(droid.design, droid.book)
    if hardening is None:
        return Term("size", for_size)
    return Term(f"size {for_size} × {hardening.multiplier}, hardened", for_size * hardening.multiplier)
