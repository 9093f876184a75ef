"""Makes a draft's scores, statistics, skills and speeds equal the printed ones, and tells each difference."""

import re
from collections.abc import Mapping

from rules.drone.engine.saga.reductions import as_effect, reductions
from rules.drone.engine.speeds import quickened, speeds
from rules.drone.formats.draft import Draft, within_limits
from rules.drone.formats.printed import Printed
from rules.drone.formats.vocabulary import Vocabulary
from rules.drone.saga.design import Abilities, Bonus, TypedEffect
from rules.reading.reader import AS_PRINTED, Difference
from rules.sums import Sum, add_up
from rules.wording import counted

# These are worked out from other statistics, so they are matched after them.
_DERIVED = ("flat_footed", "threshold", "grapple")
# Every stat block gives these, so the player is told of one that is absent.
_USUAL = ("hit_points", "reflex", "fortitude", "will", "threshold", "base_attack")
# High enough that no modifier takes a score down to its floor of 1.
_PROBE = 100
_MOST_REDUCTIONS = 10


def match_abilities(draft: Draft, printed: Printed) -> None:
    """Work the typed scores back from the printed ones, which include degree, size and processor."""
    draft.set_saga(abilities=Abilities(**dict.fromkeys(printed.abilities, _PROBE)))
    ours = draft.figures.droid.abilities
    typed = {slug: score - (ours[slug].value - _PROBE) for slug, score in printed.abilities.items()}
    draft.set_saga(abilities=Abilities(**{slug: within_limits(score, 0) for slug, score in typed.items()}))
    if min(typed.values()) < 0:
        names = {slug: row.name for slug, row in draft.book.abilities.items()}
        draft.add("bonuses", _bonuses(printed.abilities, draft.figures.droid.abilities, names, printed))


def match_statistics(draft: Draft, skills: Mapping[str, int], printed: Printed) -> None:
    """Add a bonus to each statistic and skill that differs from the printed one."""
    names = {slug: row.name for slug, row in draft.book.bonus_targets.items()}
    figures = {key: value for key, value in printed.figures.items() if key in draft.figures.statistics}
    first = {key: value for key, value in figures.items() if key not in _DERIVED}
    ours = draft.figures.statistics | draft.figures.skills
    draft.add("bonuses", _bonuses({**first, **skills}, ours, names, printed))
    derived = {key: value for key, value in figures.items() if key in _DERIVED}
    draft.add("bonuses", _bonuses(derived, draft.figures.statistics, names, printed))
    for key in _USUAL:
        if key not in figures:
            printed.assume(names[key], draft.figures.statistics[key].value)


def match_reductions(draft: Draft, printed: Printed, words: Vocabulary) -> None:
    """Give the draft each damage reduction that it lacks: "DR 5", "DR 10 ion", or "DR 5/energy" for all but energy."""
    printed.unread += (each.line for each in printed.reductions[_MOST_REDUCTIONS:])
    for each in printed.reductions[:_MOST_REDUCTIONS]:
        amount, types = each.figure or 0, tuple(dict.fromkeys(words.damage_types.within(each.text)))
        if each.text:
            printed.notes.append(each.line)
        if not types:
            printed.figures.setdefault("damage_reduction", amount)
            continue
        key = "except" if re.search(r"^/|except", each.text) else "only"
        ours = map(as_effect, reductions(draft.figures.droid))
        if not any(row["amount"] == amount and {*row.get(key, ())} == {*types} for row in ours):
            effect = {"kind": "reduce", "amount": amount, key: types, "reason": AS_PRINTED}
            draft.add("effects", [TypedEffect.model_validate(effect)])
            printed.differences.append(Difference(f"Damage reduction, {key} {', '.join(types)}", amount, 0))


def match_speeds(draft: Draft, squares: Mapping[str, int], printed: Printed) -> None:
    """Take off each system's speed what talents add to it, and allow a speed that is above the table's."""
    book, size, bonuses = draft.book, draft.figures.droid.size, draft.figures.droid.bonuses("speed")
    rows, is_too_fast = [], False
    for row in draft.document.design.locomotion:
        usual = book.locomotion[row.type].table_speed(size)
        speed = max(squares[row.type] - add_up(bonuses), 1) if row.type in squares else usual
        rows.append(row.model_copy(update={"speed": None if speed == usual else speed}))
        if speed > usual:
            is_too_fast = True
            printed.differences.append(Difference(f"Speed, {row.type}", squares[row.type], usual + add_up(bonuses)))
    draft.set_design(locomotion=tuple(rows))
    house = draft.document.house_rules.model_copy(update={"allow_overspeed": is_too_fast})
    draft.document = draft.document.model_copy(update={"house_rules": house})
    ours = {each.kind: each.squares for each in quickened(speeds(draft.document.design, size, book), bonuses)}
    for kind, speed in squares.items():
        if ours.get(kind) != speed:
            # Climbing, burrowing and swimming follow from another speed, and have none of their own.
            printed.differences.append(Difference(f"Speed, {kind}", speed, ours.get(kind)))
            printed.unread.append(f"Speed {counted(speed, 'square')} ({kind})")


def _bonuses(
    figures: Mapping[str, int], ours: Mapping[str, Sum], names: Mapping[str, str], printed: Printed
) -> list[Bonus]:
    """Return a bonus that closes each gap between the printed `figures` and ours, and record the difference."""
    unlike = {key: value for key, value in figures.items() if value != ours[key].value}
    printed.differences += (Difference(names[key], value, ours[key].value) for key, value in unlike.items())
    return [
        Bonus(to=key, amount=within_limits(value - ours[key].value), reason=AS_PRINTED) for key, value in unlike.items()
    ]
