"""The modes in which a weapon attacks: autofire, and the lines that feats and other effects give."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.drone.engine.saga.character import Character
from rules.drone.engine.saga.effects import Granted, Situation
from rules.drone.engine.weapons import Profile
from rules.drone.saga.rulebook import Mode
from rules.sums import Term, add_up

AUTOFIRE, RAPID_SHOT = "autofire", "rapid-shot"
# Each mode is a line for every weapon, so the modes that users name are held to a few.
MOST_OWN_MODES = 4


class Line(NamedTuple):
    """What attacking in one mode, such as Rapid Shot, does to a weapon's attack bonus and damage dice."""

    mode: Mode
    # The mode's own penalty, what cancels it, and the further penalty for a low score.
    penalty: Term
    cancelled: Term
    weak: Term
    dice: int

    @property
    def terms(self) -> tuple[Term, Term, Term]:
        return self.penalty, self.cancelled, self.weak

    @property
    def net_penalty(self) -> int:
        return add_up(self.terms)

    @property
    def left_to_cancel(self) -> int:
        return max(-self.penalty.value - self.cancelled.value, 0)


class Grip(NamedTuple):
    """A weapon as one droid holds it."""

    profile: Profile
    situation: Situation
    light: bool
    proficient: bool


def own_modes(droid: Character) -> dict[str, Mode]:
    """Return the modes that its effects name and the table lacks."""
    return {
        slug: Mode(slug, slug.replace("-", " ").title(), "", suits="", area=False, shots=None, excludes=())
        for slug in droid.effects.modes
        if slug not in droid.book.modes
    }


def modes(droid: Character) -> dict[str, Mode]:
    """Return the table's modes of attack, and the first few that the droid's own effects name."""
    return {**droid.book.modes, **dict([*own_modes(droid).items()][:MOST_OWN_MODES])}


def best_lines(droid: Character, grip: Grip, every_mode: dict[str, Mode]) -> dict[str, Line]:
    """Return a weapon's best line in each mode that it has."""
    lines = (line for mode in every_mode.values() if _suits(droid, mode, grip) for line in _lines(droid, grip, mode))
    return {line.mode.slug: line for line in sorted(lines, key=lambda line: (line.net_penalty, line.dice))}


def _suits(droid: Character, mode: Mode, grip: Grip) -> bool:
    profile = grip.profile
    if mode.suits == "guns":
        return profile.ranged and bool(profile.dice.handfuls) and droid.book.weapon_groups[profile.group].guns
    return profile.autofire if mode.suits == "autofire" else True


def _lines(droid: Character, grip: Grip, mode: Mode) -> Iterator[Line]:
    """Yield a Line for each rule, feat or effect that lets this weapon attack in this mode."""
    figures, during = droid.book.saga_constants, grip.situation | {mode.slug}
    if mode.slug == AUTOFIRE:
        yield _line(droid, mode, during, Term("autofire", figures.autofire_penalty))
    if not grip.proficient:
        return
    if mode.slug == RAPID_SHOT and droid.has(RAPID_SHOT):
        penalty = droid.feat_bonus(RAPID_SHOT)
        yield _line(droid, mode, during, penalty, 1, _weak(droid, "str", figures.weak_rapid_shot - penalty.value))
    for granted in droid.effects.holding("line", mode.slug, during):
        yield _granted_line(droid, grip, mode, granted)


def _granted_line(droid: Character, grip: Grip, mode: Mode, granted: Granted) -> Line:
    effect, weak = granted.effect, granted.effect.weak
    further = _weak(droid, weak.ability, weak.penalty) if weak and not (weak.unless_light and grip.light) else None
    dice = effect.dice if grip.profile.dice.handfuls else 0
    return _line(droid, mode, grip.situation | {mode.slug}, Term(granted.source, effect.penalty), dice, further)


def _line(
    droid: Character, mode: Mode, during: Situation, penalty: Term, dice: int = 0, weak: Term | None = None
) -> Line:
    relief = droid.effects.added("penalty", during)
    cancelled = Term(relief[0].name if len(relief) == 1 else "cancelled", max(min(add_up(relief), -penalty.value), 0))
    return Line(mode, penalty, cancelled, weak or Term("", 0), dice)


def _weak(droid: Character, ability: str, penalty: int) -> Term:
    """Return `penalty` as a term if the ability's score is too low, and otherwise a term of 0."""
    needed = droid.book.saga_constants.rapid_shot_strength
    is_weak = droid.abilities[ability].value < needed
    return Term(f"{droid.book.abilities[ability].name} below {needed}", penalty if is_weak else 0)
