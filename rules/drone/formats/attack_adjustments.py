"""Makes a draft's attacks equal the printed ones."""

from collections.abc import Iterator

from rules.drone.design import Weapon
from rules.drone.engine.saga.attacks import Attack, AttackRoll
from rules.drone.formats.attack_lines import AttackLine
from rules.drone.formats.draft import Draft, within_limits
from rules.drone.formats.printed import Printed
from rules.drone.formats.vocabulary import Vocabulary
from rules.drone.formats.weapons import Armament
from rules.drone.saga.design import TypedEffect
from rules.fields import MAX_NAME
from rules.reading.reader import AS_PRINTED, Difference
from rules.reading.words import as_name

# The printed attacks of each row of weapons. None is the unarmed attack.
Lines = dict[int | None, list[AttackLine]]

UNARMED = "unarmed"
_TOGETHER = ("two-weapons", "double-attack")


def match_attacks(draft: Draft, armaments: list[Armament], printed: Printed, words: Vocabulary) -> None:
    """Give the draft its weapons, with the bonuses and effects that make their attacks equal the printed ones."""
    weapons = [each.weapon for each in armaments if each.weapon]
    places = iter(range(len(weapons)))
    lines = {next(places) if each.weapon else None: each.lines for each in armaments}
    _take_in_two_hands(draft, weapons, lines, words)

    effects: list[TypedEffect] = []
    for line, attack, roll in _pairs(draft, {row: each[:1] for row, each in lines.items()}, words, or_first=True):
        to_hit, to_damage = _shortfall(line, roll)
        if attack.row is None:
            effects += _effects(to_hit, to_damage, (UNARMED,))
        else:
            weapons[attack.row] = weapons[attack.row].model_copy(
                update={"attack_bonus": to_hit, "damage_bonus": to_damage}
            )
        if to_damage:
            printed.differences.append(Difference(f"{attack.name}, damage", str(line.dice), str(roll.damage)))
        if to_hit:
            printed.differences.append(Difference(f"{attack.name}, attack", line.bonus, roll.bonus.value))
    draft.set_design(weapons=tuple(weapons))
    draft.add("effects", effects)

    _match_modes(draft, lines, printed, words)
    _add_other_lines(draft, lines, printed, words)


def _add_other_lines(draft: Draft, lines: Lines, printed: Printed, words: Vocabulary) -> None:
    """Add a typed row for each printed line that the rules do not give, such as one with two feats at once."""
    rolls = ((attack.row, attack.roll) for attack in draft.figures.attacks)
    on_sheet = {(row, roll.bonus.value, roll.damage) for row, roll in rolls if roll}
    typed = []
    for row, each in lines.items():
        for place, line in enumerate(each):
            if place and (row, line.bonus, line.dice) not in on_sheet:
                manner = f" with {line.manner}" if line.manner else ""
                name = as_name(f"{line.name}{manner}{' (full attack)' if line.is_joined else ''}")
                typed.append(Weapon(name=name, attack=f"{line.bonus:+}", damage=line.damage[:MAX_NAME]))
            elif line.manner and not words.modes.exact(line.manner):
                printed.notes.append(line.text)
    if typed:
        draft.set_design(weapons=(*draft.document.design.weapons, *dict.fromkeys(typed)))


def _take_in_two_hands(draft: Draft, weapons: list[Weapon], lines: Lines, words: Vocabulary) -> None:
    """Give the draft its weapons, each in two hands if only that gives its printed damage."""
    melee: Lines = {row: each[:1] for row, each in lines.items() if row is not None and each and not each[0].ranged}

    def rows_as_printed(*, two_handed: bool) -> set[int]:
        draft.set_design(weapons=tuple(each.model_copy(update={"two_handed": two_handed}) for each in weapons))
        pairs = _pairs(draft, melee, words, or_first=True) if melee else ()
        return {attack.row for line, attack, roll in pairs if attack.row is not None and line.dice == roll.damage}

    if len(in_one_hand := rows_as_printed(two_handed=False)) < len(melee):
        for row in rows_as_printed(two_handed=True) - in_one_hand:
            weapons[row] = weapons[row].model_copy(update={"two_handed": True})
        draft.set_design(weapons=tuple(weapons))


def _match_modes(draft: Draft, lines: Lines, printed: Printed, words: Vocabulary) -> None:
    """Add an effect for a mode, such as Rapid Shot, where every printed line that it would move is off by as much."""
    pairs = list(_pairs(draft, lines, words, or_first=False))
    done: set[tuple[str, ...]] = set()
    effects: list[TypedEffect] = []
    for line, attack, roll in pairs:
        if attack.mode not in draft.book.modes or not any(shortfall := _shortfall(line, roll)):
            continue
        printed.differences.append(
            Difference(attack.name, _brief(line.bonus, line.dice), _brief(roll.bonus.value, roll.damage))
        )
        when = _circumstances(attack, roll)
        moved = (
            _shortfall(other, its_roll) for other, its, its_roll in pairs if {*when} <= {*_circumstances(its, its_roll)}
        )
        if when not in done and all(each == shortfall for each in moved):
            effects += _effects(*shortfall, when)
        done.add(when)
    draft.add("effects", effects)


def _circumstances(attack: Attack, roll: AttackRoll) -> tuple[str, ...]:
    """Return the conditions that limit an effect to attacks like this one."""
    reach = "ranged" if roll.profile.ranged else "melee"
    return (attack.mode or "", roll.profile.group, reach, *([UNARMED] if attack.row is None else []))


def _pairs(
    draft: Draft, lines: Lines, words: Vocabulary, *, or_first: bool
) -> Iterator[tuple[AttackLine, Attack, AttackRoll]]:
    """Yield each printed line with our attack in the same mode. With `or_first`, its weapon's first attack will do."""
    ours: dict[int | None, list[tuple[Attack, AttackRoll]]] = {}
    for attack in draft.figures.attacks:
        if attack.roll:
            ours.setdefault(attack.row, []).append((attack, attack.roll))
    for row, each in lines.items():
        left = list(ours.get(row, ()))
        for line in each:
            modes = _modes(line, words, is_only=or_first)
            same = [
                pair
                for pair in left
                if pair[0].mode in modes and line.dice and pair[1].damage.handfuls == line.dice.handfuls
            ]
            for pair in (same or (left if or_first or line.is_plain else []))[:1]:
                left.remove(pair)
                yield line, *pair


def _modes(line: AttackLine, words: Vocabulary, *, is_only: bool) -> tuple[str | None, ...]:
    """Return the modes that a line may be in. It is empty for a line that combines several."""
    if not line.manner:
        return _TOGETHER if line.is_joined else (None,)
    mode = words.modes.exact(line.manner)
    return (mode,) if mode and (is_only or mode in _TOGETHER or not line.is_joined) else ()


def _shortfall(line: AttackLine, roll: AttackRoll) -> tuple[int, int]:
    """Return what our attack bonus and our damage lack of the printed ones."""
    to_hit = within_limits(line.bonus - roll.bonus.value)
    if line.dice is None or line.dice == roll.damage:
        return to_hit, 0
    return to_hit, within_limits(line.dice.plus - roll.profile.dice.plus - roll.added_damage.value)


def _effects(to_hit: int, to_damage: int, when: tuple[str, ...]) -> list[TypedEffect]:
    amounts = {"attack": to_hit, "damage": to_damage}
    return [TypedEffect(kind="add", to=to, amount=by, when=when, reason=AS_PRINTED) for to, by in amounts.items() if by]


def _brief(bonus: int, damage: object) -> str:
    return f"{bonus:+} ({damage})"
