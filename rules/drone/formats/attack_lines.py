"""Reads the attacks after "Melee" and "Ranged", such as "rifle +5 (3d8) or rifle +3 (4d8) with Rapid Shot"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.dice.codes import DiceCode, dice_in
from rules.drone.formats.phrases import HIDDEN, has_words, hide_brackets
from rules.drone.formats.printed import MOST_ITEMS, Printed
from rules.reading.words import one_line

# Of two bonuses in a row, as in "Vibroblade +1 +6", the first is part of the name.
_ROLL = re.compile(
    r"(?:\+\s?|(?<!\S)-\s?)(?P<bonus>\d{1,3})(?![\dd]|\s[+-]\d)(?P<again>(?:/[+-]\d{1,3}){0,5})"
    rf"(?:\s?(?P<brackets>{HIDDEN}+(?: {HIDDEN}+)?)|"
    rf",?\s(?:(?:damage|dmg):?\s)?(?P<bare>\d{{1,2}}d\d{{1,3}}(?:\s?[+-]\s?\d{{1,3}})?))?",
    re.IGNORECASE,
)
_JOINER = re.compile(r"[,;]|\b(?:or|and)\b", re.IGNORECASE)
_LEADING_JOINERS = re.compile(r"(?:[\s,;.]|\b(?:or|and)\b){0,20}", re.IGNORECASE)
_WITH = re.compile(r"(?:^|\s)with\s", re.IGNORECASE)
_DICE = re.compile(r"\s?\d{1,2}d\d")
_COUNT = re.compile(r"(\d{1,2}) ")


@dataclass(frozen=True)
class AttackLine:
    text: str
    name: str
    ranged: bool
    bonus: int
    # All that its bracket holds.
    damage: str
    # The words after its damage, such as "Rapid Shot".
    manner: str = ""
    # Whether it is one of several attacks that are made together.
    is_joined: bool = False

    @property
    def dice(self) -> DiceCode | None:
        return dice_in(re.split(r"[,;/(\[]", self.damage, maxsplit=1)[0].rstrip())

    @property
    def is_plain(self) -> bool:
        return not (self.manner or self.is_joined)


def read_attack_lines(printed: Printed) -> list[AttackLine]:
    lines = []
    for key in ("melee", "ranged"):
        for text in printed.lists[key]:
            for line in _lines(text, printed, ranged=key == "ranged"):
                if has_words(line.name) and line.name.lower() != "by weapon":
                    lines.append(line)
                else:
                    printed.notes.append(f"{key.capitalize()} {line.text}")
    printed.unread += (line.text for line in lines[MOST_ITEMS:])
    return lines[:MOST_ITEMS]


def _lines(text: str, printed: Printed, *, ranged: bool) -> Iterator[AttackLine]:
    """Yield each attack in one Melee or Ranged text. A text with no attack bonus goes to `printed.unread`."""
    hidden = hide_brackets(text)
    rolls = list(_ROLL.finditer(hidden))
    if not rolls:
        printed.unread += [one_line(text)] if has_words(text) else []
        return
    name, is_joined = text[: rolls[0].start()], False
    for roll, following in zip(rolls, [*rolls[1:], None], strict=True):
        gap = slice(roll.end(), following.start() if following else len(text))
        tail, joiner, next_name = _parted(text[gap], hidden[gap], is_last=following is None)
        joins_next = bool(following) and "and" in joiner.lower()
        whole = one_line(f"{name} {text[roll.start() : roll.end()]} {tail}")
        name, manner = _name_and_manner(one_line(f"{name} {tail}" if _WITH.match(tail) else name))
        brackets = [
            text[roll.start() + each.start() + 1 : roll.start() + each.end() - 1]
            for each in re.finditer(f"{HIDDEN}+", roll[0])
        ]
        damage = max(brackets, key=lambda each: bool(_DICE.match(each)), default=roll["bare"] or "")
        bonus = int(roll["bonus"]) * (-1 if roll[0].startswith("-") else 1)
        line = AttackLine(
            whole,
            name,
            ranged,
            bonus,
            one_line(damage),
            manner or (one_line(tail) if has_words(tail) else ""),
            is_joined or joins_next,
        )
        if count := _COUNT.match(name):
            line = replace(line, name=name[count.end() :], is_joined=True)
        if len(brackets) > 1:
            printed.notes.append(whole)
        yield replace(line, is_joined=True) if roll["again"] else line
        name, is_joined = next_name, joins_next


def _parted(gap: str, hidden: str, *, is_last: bool) -> tuple[str, str, str]:
    """Cut the text between two rolls into the end of one attack, the word that joins them, and the next one's name."""
    if is_last:
        return re.sub(r"(?i)\b(?:or|and)$", "", gap.strip(" \n,;.")).strip(" \n,;"), "", ""
    start = 0
    if _WITH.match(gap) or hidden.lstrip().startswith(HIDDEN):
        joiners = [found.start() for found in _JOINER.finditer(hidden)]
        start = joiners[-1] if joiners else max(gap.rstrip().rfind("\n"), 0)
    joiner = _LEADING_JOINERS.match(gap, start)
    end = joiner.end() if joiner else start
    return gap[:start].strip(" \n,;"), gap[start:end], gap[end:]


def _name_and_manner(words: str) -> tuple[str, str]:
    name, *manner = _WITH.split(words, maxsplit=1)
    return name.strip(" :,"), "".join(manner)
