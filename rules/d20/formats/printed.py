"""What a stat block says, in whichever layout, and the small pieces of text that the layouts share."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.reading.words import NUMBER_WORDS

# No droid has more of one thing. The rest go to the notes, which keeps a Document within its limit on rows.
MOST_ENTRIES, MOST_ATTACKS = 60, 25
NUMBER = r"[0-9]{1,3}(?![0-9])"
SIGNED = rf"[+-] ?{NUMBER}"
BONUSES = rf"{SIGNED}(?: ?/ ?{SIGNED}){{0,9}}"

_COUNTS = NUMBER_WORDS | {"twin": 2, "pair of": 2}
_LEADING_COUNT = re.compile(rf"(?ai)([1-9][0-9]?)(?: ?[x×])? (?!degree)|(?:an? )?({'|'.join(_COUNTS)}) ")
_TRAILING_COUNT = re.compile(r"(?i) ?\((?:[x×] ?)?([1-9][0-9]{0,2})\)| [x×] ?([1-9][0-9]{0,2})$")


class PrintedAttack(NamedTuple):
    name: str
    bonuses: tuple[int, ...]
    # "melee", "ranged", or "" if the block does not say.
    use: str = ""
    damage: str = ""
    threat: int | None = None
    notes: str = ""
    range: str = ""
    quantity: int = 1

    def __str__(self) -> str:
        bonuses = "/".join(f"{bonus:+}" for bonus in self.bonuses)
        return " ".join(filter(None, [self.name, bonuses, self.use, self.damage, self.notes]))


@dataclass
class Printed:
    """One droid as it was printed. What the block leaves out is empty."""

    name: str = ""
    # Such as "Small wheeled survey droid".
    kind: str = ""
    classes: list[tuple[str, int]] = field(default_factory=list)
    # Classes that are named apart from its levels.
    other_classes: list[str] = field(default_factory=list)
    # A size's name, or its first letter.
    size: str = ""
    scores: dict[str, int] = field(default_factory=dict)
    # By the key of the total that each stands for.
    figures: dict[str, int] = field(default_factory=dict)
    # Each with the name of its mode, if it has one.
    speeds: list[tuple[str, int]] = field(default_factory=list)
    attacks: list[PrintedAttack] = field(default_factory=list)
    equipment: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    feats: list[str] = field(default_factory=list)
    unspent_skill_points: int = 0
    # Hands and claws, if the block counts them.
    limbs: dict[str, int] | None = None
    programming: list[str] = field(default_factory=list)
    heuristic: bool = False
    remote: bool = False
    traits: dict[str, str] = field(default_factory=dict)
    price: int | None = None
    notes: str = ""
    unread: list[str] = field(default_factory=list)
    # Whether it is one of our own posts, whose names are exact and whose notes on weapons are the engine's.
    is_post: bool = False


def whole(text: str) -> int:
    """Return the number in text that NUMBER or SIGNED matched."""
    return int(re.sub(r"[\s,.]", "", text))


def bonuses_in(text: str) -> tuple[int, ...]:
    return tuple(map(whole, re.findall(SIGNED, text)))


def classes_in(text: str) -> list[tuple[str, int]]:
    """Return each class and level of text such as "Scout 3/Soldier 2"."""
    found = re.findall(r"([A-Za-z][A-Za-z' -]{0,40}?) ?([1-9][0-9]{0,2})(?![0-9])", text)
    return [(name.strip(), int(level)) for name, level in found[:MOST_ATTACKS]]


def split_list(text: str, separator: str = "[,;]") -> list[str]:
    """Split text at each separator that is outside brackets."""
    entries, depth, start = [], 0, 0
    for found in re.finditer(rf"[(\[]|[)\]]|{separator}", text, re.IGNORECASE):
        if found[0] in "([":
            depth += 1
        elif found[0] in ")]":
            depth = max(depth - 1, 0)
        elif not depth:
            entries.append(text[start : found.start()])
            start = found.end()
    return [entry for each in (*entries, text[start:]) if (entry := each.strip(" ."))]


def split_bracket(entry: str) -> tuple[str, str]:
    """Return what stands before an entry's first bracket, and all that follows it."""
    head, _, rest = entry.replace("[", "(").replace("]", ")").partition("(")
    return head.strip(), rest.strip().removesuffix(")").strip()


def split_count(entry: str) -> tuple[str, int]:
    """Return an entry without its count, and the count: "two blasters", "tool mounts (x3)", "Toughness × 2"."""
    if found := _TRAILING_COUNT.search(entry):
        return (entry[: found.start()] + entry[found.end() :]).strip(), int(found[1] or found[2])
    if found := _LEADING_COUNT.match(entry):
        return entry[found.end() :].strip(), int(found[1]) if found[1] else _COUNTS[found[2].casefold()]
    return entry, 1
