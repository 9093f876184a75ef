"""A droid as a stat block prints it, whatever the layout, and how the block's lists come apart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.reading.words import PRICE, price_of

CHARACTERISTICS = ("brawn", "agility", "intellect", "cunning", "willpower", "presence")
DEFENSES = ("melee_defense", "ranged_defense")
TYPES = ("minion", "rival", "nemesis")

_PRICE = re.compile(
    # In the middle of a sentence, as in "repairs cost 50", the word is no label.
    r"\b(?:(?<![a-z] )|(?=(?-i:[CP])|\w{4,5}:))(?:cost|price)(?:/rarity)?\W{0,4}(?:\(R\) ?)?"
    rf"({PRICE})(?: ?(?:credits|cr)\b)?",
    re.IGNORECASE,
)
_BRACKETS_AND_COMMAS = re.compile(r"[()\[\];]|,(?!\d{3})|\.(?= [A-Z]|$)(?<=[a-z)]{4}\.)")
_DESCRIBED = re.compile(r"([^()\[\]:]{1,100}?)(?::| -) (.+)")
_LEADING = re.compile(r"^(?:and|or|plus) ", re.IGNORECASE)
_NOTHING = ("", "none", "na", "nil")


class Entry(NamedTuple):
    """A talent, an ability or a piece of equipment, with what is said about it."""

    name: str
    text: str = ""

    @property
    def words(self) -> str:
        return f"{self.name} ({self.text})" if self.text else self.name


class PrintedWeapon(NamedTuple):
    name: str
    skill: str = ""
    # Its whole damage, or "+2" for what it adds to Brawn.
    damage: str = ""
    critical: str = ""
    range: str = ""
    notes: str = ""


@dataclass
class Printed:
    """What one stat block prints, with the text that could not be read."""

    name: str = ""
    type: str = ""
    # Characteristics, soak, thresholds, defenses and silhouette, by their keys in a profile.
    figures: dict[str, int] = field(default_factory=dict)
    # Each text holds one skill or several.
    skills: list[str] = field(default_factory=list)
    talents: list[Entry] = field(default_factory=list)
    abilities: list[Entry] = field(default_factory=list)
    weapons: list[PrintedWeapon] = field(default_factory=list)
    gear: list[Entry] = field(default_factory=list)
    price: int | None = None
    group_size: int = 1
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def letters(text: str) -> str:
    """Return only the letters and digits of the text, in lower case."""
    return re.sub(r"[\W_]", "", text.casefold())


def is_nothing(text: str) -> bool:
    """Return whether the text is empty, or says "None" or the like."""
    return letters(text) in _NOTHING


def take_price(text: str) -> tuple[int | None, str]:
    """Return the price in text such as "Cost 7,750 credits, Rarity 4", and the rest of the text."""
    found = _PRICE.search(text)
    if not found:
        return None, text
    return price_of(found[1]), (text[: found.start()] + text[found.end() :]).strip(" .,;/")


def entries(line: str) -> list[Entry]:
    """Return the entries of "Name (text), name", or the one entry of "Name: text"."""
    described = _DESCRIBED.fullmatch(line)
    if described and "," not in described[1]:
        return [Entry(described[1], described[2])]
    return [each for part in _parts(line) if not is_nothing((each := entry(part)).name)]


def entry(text: str) -> Entry:
    """Split "Name (text)" at the bracket that the last one closes, or else at one that is never closed."""
    text = _LEADING.sub("", text.strip(" .,;"))
    depth = start = 0
    for bracket in re.finditer(r"[()\[\]]", text):
        if bracket[0] in "([":
            start = start if depth else bracket.start()
            depth += 1
        else:
            depth = max(depth - 1, 0)
    if start and (depth or text[-1] in ")]"):
        return Entry(text[:start].strip(), text[start + 1 : None if depth else -1].strip())
    return Entry(text)


def _parts(line: str) -> Iterator[str]:
    """Yield what lies between the commas outside brackets. A closing bracket also ends a part, as commas get lost."""
    depth = start = 0
    for mark in _BRACKETS_AND_COMMAS.finditer(line):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(depth - 1, 0)
            if not depth and re.match(r" [^\W\d_]{2}", line[mark.end() : mark.end() + 3]):
                yield line[start : mark.end()]
                start = mark.end()
        elif not depth:
            yield line[start : mark.start()]
            start = mark.end()
    yield line[start:]
