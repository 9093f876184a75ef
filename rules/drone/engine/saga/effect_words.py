"""Effects in words, for the stat block and a review."""

from collections.abc import Iterable

from rules.drone.rulebook import Book
from rules.drone.saga.effects import Effect
from rules.wording import listed, number, signed


def describe_effect(effect: Effect, book: Book) -> str:
    if key := effect.missing_key:
        return f"nothing, until it has “{key}”"
    return _what_it_does(effect, book) + conditions_in_words(effect.when, book)


def conditions_in_words(when: Iterable[str], book: Book) -> str:
    names = [book.effect_conditions[slug].name.lower() for slug in when]
    return f" when {listed(names)}" if names else ""


def reduction_in_words(amount: int, effect: Effect) -> str:
    """Return a reduction as the books print it, such as "5/energy" or "10 against ion"."""
    excepted = f"/{listed(effect.excepted, 'or')}" if effect.excepted else ""
    return f"{number(amount)}{excepted}{f' against {listed(effect.only)}' if effect.only else ''}"


def _what_it_does(effect: Effect, book: Book) -> str:
    target = book.effect_targets[effect.to].name if effect.to else ""
    match effect.kind:
        case "add":
            return f"{target} {signed(effect.amount)}"
        case "ability":
            return f"{book.abilities[effect.ability or ''].name} bonus × {effect.times:,} in {target}"
        case "armor":
            return f"Reflex from heroic level + {effect.percent:,}% of armor"
        case "reduce":
            return f"DR {reduction_in_words(effect.amount, effect)}"
        case "line":
            dice = f", {signed(effect.dice)} {'die' if effect.dice == 1 else 'dice'}" if effect.dice else ""
            weak = effect.weak
            further = f", {signed(weak.penalty)} with a low {book.abilities[weak.ability].name}" if weak else ""
            spared = " unless the weapon is light" if weak and weak.unless_light else ""
            return f"Line for {effect.mode.strip()} at {signed(effect.penalty)}{dice}{further}{spared}"
    return (effect.name or "").capitalize()
