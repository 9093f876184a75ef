"""Brackets, lists and sentences, as stat blocks write them."""

import re
from typing import NamedTuple

from rules.fields import MAX_NUMBER
from rules.reading.words import one_line

# A bracket that stays open for longer than this was never closed.
LONGEST_BRACKET = 400
HIDDEN = "\0"

_BRACKET = re.compile(r"[()\[\]]")
_SENTENCE = re.compile(
    r"\b(?:is|are|was|were|can|cannot|has|have|be|that|they|their|its|you|your|my|if|when)\b"
    r"|^(?:\*|(?:The|This|These|If|It|Includes?|Notes?)\b)"
)
_ITEM_END = re.compile(rf"[;,](?!\d{{3}}\b)|\.(?!\d)|(?<={HIDDEN})(?=\s*(?![xX]\s?\d)[A-Za-z\d])")


class Item(NamedTuple):
    """One entry of a list: the whole of it, the part outside its brackets, and the part inside."""

    text: str
    name: str
    remark: str


def as_quantity(count: int) -> int:
    return min(max(count, 1), MAX_NUMBER)


def has_words(text: str) -> bool:
    return any(character.isalpha() for character in text)


def is_sentence(line: str) -> bool:
    """Return whether a line, with its brackets hidden, is prose and not part of a list."""
    return bool(_SENTENCE.search(line))


def hide_brackets(text: str) -> str:
    """Return text of the same length, with each pair of brackets and what it holds replaced by HIDDEN."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened and bracket.end() - (start := opened.pop()) <= LONGEST_BRACKET:
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, bracket.end()))
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], HIDDEN * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])


def items_of(text: str) -> list[Item]:
    """Return a list's entries. One ends at a comma, a semicolon, a full stop or a closing bracket."""
    text = one_line(text)
    hidden = hide_brackets(text)
    ends = [found.span() for found in _ITEM_END.finditer(hidden)]
    items, start = [], 0
    for end, after in [*ends, (len(text), len(text))]:
        whole, outside = text[start:end], hidden[start:end]
        brackets = (whole[found.start() + 1 : found.end() - 1] for found in re.finditer(f"{HIDDEN}+", outside))
        name = one_line(outside.replace(HIDDEN, " ")).removeprefix("and ")
        if has_words(whole) and name.lower() != "none":
            items.append(Item(whole.strip().removeprefix("and "), name, ", ".join(brackets)))
        start = after
    return items
