"""Folding a log again after an undo, and wording its standing lines afresh."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rules.play.events import Event, undone_ids
from rules.play.state import Effect, State


class Retelling(NamedTuple):
    """What an undo changes in the log: which lines are now undone, and the new words of the others."""

    undone: set[str]
    # By id, for each standing line: its new words, or None where they are still as first written.
    words: dict[str, list[str] | None]


def retell(events: Sequence[Event], state: State[Any]) -> Retelling:
    """Apply the events that are not undone to the state, oldest first, and return what each says now."""
    retelling = Retelling(undone_ids(events), {})
    for event in events:
        if event.id not in retelling.undone:
            words = _fold_for_words(state, event, event.effects) if event.effects else event.words
            retelling.words[event.id] = None if words == event.words else list(words)
    return retelling


def with_sentences(event: Event, met: State[Any]) -> Event:
    """Put an event's own sentences among its effects, where release 1.1.0 did not. `met` is the state that it met."""
    own, effects = list(event.words), list[Effect]()
    for effect in event.effects:
        for sentence in _fold_for_words(met, event, [effect]):
            if sentence in own:
                place = own.index(sentence)
                effects += map(_tell_effect, own[:place])
                del own[: place + 1]
        effects.append(effect)
    return replace(event, effects=(*effects, *map(_tell_effect, own)), words_in_effects=True)


def _fold_for_words(state: State[Any], event: Event, effects: Iterable[Effect]) -> tuple[str, ...]:
    """Apply effects to the state under the event's own figures, and return the sentences that they produce."""
    state.figures, state.words = event.figures, []
    state.redo(effects)
    return tuple(state.words)


def _tell_effect(sentence: str) -> Effect:
    return "tell", [sentence], {}
