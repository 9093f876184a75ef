"""What each option would do for this droid, or why it cannot be had."""

from rules.ffg.crafting.attempts import Check
from rules.ffg.crafting.payment import left_after, price_words
from rules.ffg.engine import effects
from rules.ffg.engine.droid import STATS, Droid, own_total
from rules.ffg.rulebook import Option
from rules.wording import number


def refusal(option: Option, check: Check, droid: Droid) -> str:
    """Return why the option cannot be bought with this check, or "" if it can."""
    if not check.allows(option):
        return "Needs a pass."
    if effects.repeat_fault(droid, option):
        return "Already taken, and only once is allowed."
    if first_choice(option, droid) is None:
        return _no_choice_reason(option, droid)
    if not check.planned:
        symbols, bought = check.symbols_for(option.spender), check.bought(option.spender)
        if left_after(symbols, [*bought, option]) is None:
            return "Too little is left." if bought else f"Needs {price_words(option)}."
    return ""


def first_choice(option: Option, droid: Droid) -> str | None:
    """Return the option's first choice that breaks no rule: "" if it lists none, and None if every one would."""
    choices = effects.choices(option, droid.book) or [""]
    return next((choice for choice in choices if not effects.rule_fault(droid, option, choice)), None)


def choice_labels(option: Option, chosen: str, droid: Droid) -> dict[str, str]:
    """Return a label for each choice that a spend can have: its own, and every other that breaks no rule."""
    book, labels = droid.book, {}
    for slug, name in effects.choices(option, book).items():
        # The droid already has this spend's effect, which going the other way in size would undo.
        if slug == chosen or option.effect == "size" or not effects.rule_fault(droid, option, slug):
            labels[slug] = f"{name}: {book.implants[slug].description}" if option.effect == "implant" else name
    return labels


def _no_choice_reason(option: Option, droid: Droid) -> str:
    if option.effect == "talent-rank":
        return "The droid has no talent to improve."
    if option.effect == "skill-rank":
        return "Not for a minion." if droid.is_minion else "The droid has no skill that can go higher."
    if option.effect == "new-skill":
        return "The droid has every skill of that kind."
    return "Already at its limit."


def effect_words(option: Option, check: Check, droid: Droid) -> str:
    """Return, in words, what this attempt's spends on the option have done, or else what the first would do."""
    held = [spend for _, bought, spend in check.spends if bought is option]
    if option.effect == "new-skill" and droid.is_minion:
        return f"A new {option.target.capitalize()} group skill."
    if not held and (effects.repeat_fault(droid, option) or first_choice(option, droid) is None):
        return option.description
    if option.effect == "stat":
        # Armor may give a better defense, but never adds to the droid's own.
        now = own_total(droid.stats[option.target]) if option.target.endswith("defense") else droid.stat(option.target)
        before, after = (now - len(held) * option.amount, now) if held else (now, now + option.amount)
        return f"{STATS[option.target]} {number(before)} → {number(after)}."
    if option.effect == "size":
        now = droid.stat("silhouette")
        if held:
            return f"Silhouette {number(droid.chassis.silhouette)} → {number(now)}."
        ways = [way for slug, way in effects.SIZES.items() if not effects.rule_fault(droid, option, slug)]
        return f"Silhouette {number(now)} → {' or '.join(number(now + way * option.amount) for way in ways)}."
    return option.description
