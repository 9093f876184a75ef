"""What each option would do for this droid, or why it cannot be had."""

from typing import NamedTuple

from rules.ffg import effects
from rules.ffg.checks import Check
from rules.ffg.droid import STATS, Droid, own
from rules.ffg.payment import left_after, price_words
from rules.ffg.rulebook import Option
from rules.wording import number


class Ware(NamedTuple):
    option: Option
    effect: str
    refusal: str


def ware(option: Option, check: Check, droid: Droid) -> Ware:
    return Ware(option, _effect(option, check, droid), refusal(option, check, droid))


def refusal(option: Option, check: Check, droid: Droid) -> str:
    """Empty if it can be had."""
    if not check.allows(option):
        return "Needs a pass."
    if effects.repeat_fault(droid, option):
        return "Already taken, and only once is allowed."
    if first_choice(option, droid) is None:
        return _blocked(option, droid)
    if not check.planned:
        purse, bought = check.purse(option.spender), check.bought(option.spender)
        if left_after(purse, [*bought, option]) is None:
            return "Too little is left." if bought else f"Needs {price_words(option)}."
    return ""


def first_choice(option: Option, droid: Droid) -> str | None:
    """The first that breaks no rule: empty for an option that lists none, and None if every one would."""
    choices = effects.choices(option, droid.book) or [""]
    return next((choice for choice in choices if not effects.obstacle(droid, option, choice)), None)


def choice_labels(option: Option, chosen: str, droid: Droid) -> dict[str, str]:
    """For a spend already made: its own choice, and every other that would break no rule."""
    book, labels = droid.book, {}
    for slug, name in effects.choices(option, book).items():
        # The droid already has this spend's effect, which going the other way in size would undo.
        if slug == chosen or option.effect == "size" or not effects.obstacle(droid, option, slug):
            labels[slug] = f"{name}: {book.implants[slug].description}" if option.effect == "implant" else name
    return labels


def _blocked(option: Option, droid: Droid) -> str:
    if option.effect == "talent-rank":
        return "The droid has no talent to improve."
    if option.effect == "skill-rank":
        return "Not for a minion." if droid.is_minion else "The droid has no skill that can go higher."
    if option.effect == "new-skill":
        return "The droid has every skill of that kind."
    return "Already at its limit."


def _effect(option: Option, check: Check, droid: Droid) -> str:
    """What this attempt's spends on it have done; or, with none, what the first would do."""
    held = [spend for _, bought, spend in check.spends if bought is option]
    if option.effect == "new-skill" and droid.is_minion:
        return f"A new {option.target.capitalize()} group skill."
    if not held and (effects.repeat_fault(droid, option) or first_choice(option, droid) is None):
        return option.description
    if option.effect == "stat":
        # Armor may give a better defense, but never adds to the droid's own.
        now = own(droid.stats[option.target]) if option.target.endswith("defense") else droid.stat(option.target)
        before, after = (now - len(held) * option.amount, now) if held else (now, now + option.amount)
        return f"{STATS[option.target]} {number(before)} → {number(after)}."
    if option.effect == "size":
        now = droid.stat("silhouette")
        if held:
            return f"Silhouette {number(droid.chassis.silhouette)} → {number(now)}."
        ways = [way for slug, way in effects.SIZES.items() if not effects.obstacle(droid, option, slug)]
        return f"Silhouette {number(now)} → {' or '.join(number(now + way * option.amount) for way in ways)}."
    return option.description
