"""Sets the printed figures beside ours, and keeps each difference as an adjustment."""

from collections.abc import Mapping

from rules.d20.design import ADJUSTABLE, ClassBonuses
from rules.d20.engine.adjustments import split_damage
from rules.d20.engine.attacks import Attack, attacks, unarmed_attack
from rules.d20.engine.combat import combat_terms, repair_modifier
from rules.d20.engine.training.skills import all_skills, usable_skills
from rules.d20.formats.draft import Draft
from rules.d20.formats.printed import PrintedAttack
from rules.d20.rulebook import UNARMED
from rules.fields import MAX_NAME, MAX_NUMBER
from rules.reading.reader import AS_PRINTED, Difference
from rules.sums import add_up

# Every whole stat block prints these, so the preview says which were worked out instead.
_USUAL = ("initiative", "defense", "vitality", "wounds", "fortitude", "reflex", "will", "reputation")


def match_figures(draft: Draft, placed: Mapping[str, PrintedAttack], *, has_unknown_class: bool) -> None:
    """Adjust figures such as Defense to equal the printed ones. An unknown class's share goes to class bonuses."""
    printed, ours = draft.printed.figures, _our_figures(draft)
    if has_unknown_class and "base_attack" not in printed and (gap := _attack_gap(draft, placed, ours)):
        draft.values["class_bonuses"] = {"attack": _in_range(gap)}
        draft.assume(ADJUSTABLE["base_attack"], ours["base_attack"] + gap)
        ours = _our_figures(draft)
    if "melee" not in printed and UNARMED.name in placed and len(gaps := _gaps(draft, placed, "melee")) == 1:
        # What its bare blow shares with every other melee attack belongs to melee itself.
        printed["melee"] = ours["melee"] + gaps.pop()
    # Base attack comes before melee and ranged, which follow it.
    for figure in [figure for figure in ADJUSTABLE if figure in ours]:
        if figure not in printed:
            if figure in _USUAL:
                draft.assume(ADJUSTABLE[figure], ours[figure])
        elif gap := printed[figure] - ours[figure]:
            draft.differences.append(Difference(ADJUSTABLE[figure], printed[figure], ours[figure]))
            if has_unknown_class and (bonus := figure.removeprefix("base_")) in ClassBonuses.model_fields:
                draft.values.setdefault("class_bonuses", {})[bonus] = _in_range(gap)
            else:
                _adjust(draft, figure, gap)
            if figure == "base_attack":
                ours = _our_figures(draft)


def match_attacks(draft: Draft, placed: Mapping[str, PrintedAttack]) -> None:
    """Adjust each attack's bonus, damage and threat range to equal the printed ones."""
    ours = _our_attacks(draft)
    for name, printed in placed.items():
        attack = ours[name]
        if printed.bonuses and attack.bonuses:
            gap = printed.bonuses[0] - attack.bonuses[0]
            # Extra attacks come of base attack alone, so a run such as Rapid Shot's cannot be matched.
            is_odd = printed.bonuses[1:] and printed.bonuses != tuple(bonus + gap for bonus in attack.bonuses)
            if gap or is_odd:
                runs = ("/".join(f"{bonus:+}" for bonus in run) for run in (printed.bonuses, attack.bonuses))
                draft.differences.append(Difference(f"{name}: attack", *runs))
            if gap:
                _adjust(draft, "attack", gap, of=name)
            if is_odd:
                draft.unread.append(f"Attacks: {printed}")
        (dice, bonus), (our_dice, our_bonus) = split_damage(printed.damage), split_damage(attack.damage)
        if dice and (dice, bonus) != (our_dice, our_bonus):
            draft.differences.append(Difference(f"{name}: damage", printed.damage, attack.damage))
            _adjust(draft, "damage", bonus - our_bonus, of=name, dice="" if dice == our_dice else dice[:MAX_NAME])
        if printed.threat and attack.threat and printed.threat != attack.threat:
            draft.differences.append(Difference(f"{name}: threatens from", printed.threat, attack.threat))
            _adjust(draft, "threat", attack.threat - printed.threat, of=name)


def match_skills(draft: Draft, bonuses: Mapping[str, int]) -> None:
    """Adjust each skill's bonus to equal the printed one."""
    if not bonuses:
        return
    droid = draft.droid()
    for row in usable_skills(droid, all_skills(droid)):
        if gap := bonuses.get(row.of.title, row.bonus) - row.bonus:
            draft.differences.append(Difference(row.of.title, bonuses[row.of.title], row.bonus))
            _adjust(draft, "skill", gap, of=row.of.title)


def _our_figures(draft: Draft) -> dict[str, int]:
    droid = draft.droid()
    figures = {name: add_up(terms) for name, terms in combat_terms(droid).items()}
    return figures | {"repair_modifier": repair_modifier(droid)}


def _our_attacks(draft: Draft) -> dict[str, Attack]:
    droid = draft.droid()
    return {attack.name: attack for attack in (*attacks(droid), unarmed_attack(droid))}


def _attack_gap(draft: Draft, placed: Mapping[str, PrintedAttack], figures: Mapping[str, int]) -> int:
    """Return the least by which a printed attack passes ours: the base attack that an unknown class gives."""
    printed = draft.printed.figures
    gaps = [printed[use] - figures[use] for use in ("melee", "ranged") if use in printed]
    return max(min([*gaps, *_gaps(draft, placed, "melee", "ranged")], default=0), 0)


def _gaps(draft: Draft, placed: Mapping[str, PrintedAttack], *uses: str) -> set[int]:
    """Return by how much the printed attacks of these uses pass ours."""
    ours = _our_attacks(draft)
    return {attack.bonuses[0] - ours[name].bonuses[0] for name, attack in placed.items() if attack.use in uses}


def _adjust(draft: Draft, figure: str, amount: int, **keys: str) -> None:
    if amount != _in_range(amount):
        draft.unread.append(
            f"{ADJUSTABLE[figure]} is {amount:+,} from ours, and an adjustment stops at {MAX_NUMBER:,}."
        )
    draft.rows["adjustments"].append({"figure": figure, "amount": _in_range(amount), "reason": AS_PRINTED, **keys})


def _in_range(amount: int) -> int:
    return min(max(amount, -MAX_NUMBER), MAX_NUMBER)
