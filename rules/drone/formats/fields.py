"""Cuts a stat block into labelled fields, wherever its lines happen to break."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.drone.formats.phrases import has_words, hide_brackets, is_sentence
from rules.reading.words import PRICE, one_line, price_of

_COLON = r"\s?:?\s{0,2}"
_NUMBER = r"-?\d{1,3}(?!\d|d\d)"
_BONUS = r"[+-]\s?\d{1,3}(?!\d|d\d)|0\b"
# Without its bold type, a label may run into the next word.
_LABEL_END = r"(?:\b|(?-i:(?<=[a-z])(?=[A-Z])))"
_DEFENSE = r"(?:\sDefen[sc]e|\sDef)?"

# Labels that one figure follows. Each is a label only with its figure.
_FIGURES = {
    "initiative": (r"Init(?:iative)?\.?", _BONUS),
    "perception": (r"Perception", _BONUS),
    "reflex": (rf"(?:Ref(?:lex)?|Rflx){_DEFENSE}", _NUMBER),
    "flat_footed": (r"Flat[\s-]{0,2}footed|FF", _NUMBER),
    "fortitude": (rf"Fort(?:itude)?{_DEFENSE}|For(?=:?\s\d\d?,?\sWil)", _NUMBER),
    "will": (rf"Wil(?:l|lpower)?{_DEFENSE}", _NUMBER),
    "hit_points": (r"HPs?|Hit\s?Points", r"-?\d(?:,?\d){0,3}\b"),
    "threshold": (r"(?:(?:Damage|Dmg)\s)?Thresh(?:h?old)?|DT", _NUMBER),
    "damage_reduction": (r"DR|Damage\sReduction", _NUMBER),
    "shield_rating": (r"SR|Shield\sRating", _NUMBER),
    "base_attack": (r"Base\s(?:Atk|Att|Attack)\.?(?:\sBonus)?|BAB", rf"{_BONUS}|{_NUMBER}"),
    "grapple": (r"Grp|Grapple|Grab", rf"{_BONUS}|{_NUMBER}"),
    "force_points": (r"Force(?:\sPoints?)?|FP", _NUMBER),
    "cost": (r"Cost|Price", PRICE),
    "str": (r"Str(?:ength)?", _NUMBER),
    "dex": (r"Dex(?:terity)?", _NUMBER),
    "con": (r"Con(?:stitution)?", r"\d{1,3}|-{1,3}|n/?a\b|none\b|(?=[,;])"),
    "int": (r"Int(?:elligence)?", _NUMBER),
    "wis": (r"Wis(?:dom)?", _NUMBER),
    "cha": (r"Cha(?:risma)?", _NUMBER),
}
_AN_ATTACK = r"(?=\s?:|(?!\s(?:Smash|Defense|Assault|Duelist))[^,;]{0,80}[+-]\s?\d)"
# Labels that a list or some words follow.
_LISTS = {
    "heading": (
        r"(?:^Defen[sc]es?(?=:?$)|Defen[sc]es?(?=:?\s{0,2}(?:Ref|Edit))|Offen[sc]e|Base\sStats|"
        r"(?:Abilities|Ability\sScores|Attributes)(?=:?\s{0,2}Str))(?:\sEdit)?"
    ),
    "senses": r"(?<!Acute\s)Senses",
    "speed": r"(?:Speed|Spd|Movement)(?=[\sa-z:]{0,14}(?:\d|stationary))",
    "melee": rf"Melee{_AN_ATTACK}",
    "ranged": rf"Ranged{_AN_ATTACK}",
    "talents": r"Talents|Talent(?=:)",
    "feats": r"(?:Bonus\s)?Feats|Feat(?=:)",
    "untrained": r"(?:Secondary|Untrained|Other)\sSkills|Untrained(?=:)",
    "skills": r"(?:(?:Primary|Trained)\s)?Skills|Skill(?=:)",
    "systems": r"(?:Droid\s)?Systems",
    "possessions": r"Poss?ess?ions|(?:Add(?:ed|itional)\s)?Equipment(?=\s?:)|^Equipment|(?:Gear|Accessories)(?=:)",
    "immune": r"Immune|Immunities",
    "other_attacks": r"Other\sattacks",
    "ranges": r"Ranges(?=:)",
    # A design has no place for these, so they go to its notes.
    "note": (
        r"Languages?|Speaks|Availability|(?:Atk|Attack)\sOptions|Special\s(?:Actions?|Qualit[a-z]{1,3}|Abilities)|"
        r"Species\sTraits|Fighting\sSpace|(?:Reach|DP|Second\swinds|Dark\sSide(?:\sScore)?)(?=:?\s\d)|"
        r"Destiny(?:\sPoints?)?|Reference\sBook|Cost(?=:|\s(?:not|unknown|varies|n/a|-))"
    ),
}
_LABEL = re.compile(
    r"(?<![\w'-])(?=[a-z]{2})(?:"
    + "|".join(
        [
            *(rf"(?P<{key}>(?:{label}){_COLON}(?P<{key}_is>{figure}))" for key, (label, figure) in _FIGURES.items()),
            *(rf"(?P<{key}>(?:{label}){_LABEL_END}(?:\s?:)?)" for key, label in _LISTS.items()),
        ]
    )
    + ")",
    re.IGNORECASE | re.MULTILINE,
)
# After one of these, a label's word is the end of a name: "Improved Defenses", "hardened systems".
_JOINED = re.compile(r"\b(?:improved|armored|hardened|melee|advanced|upgrades?|use\sthe|with)\s\Z", re.IGNORECASE)
_UNKNOWN_LABEL = re.compile(r"[A-Z\d][\w ]{1,40}: ")
_SENSES_NEXT = re.compile(r"[\s;,]{0,3}Senses", re.IGNORECASE)
_LONGEST_LINE = 300
# Every stat block has both of these, and prose seldom has either.
STATISTICS = frozenset(("reflex", "dex"))


class Field(NamedTuple):
    """A label and what follows it. `key` is empty for text that has no label."""

    key: str
    # The label as it was written, with its figure.
    label: str
    figure: int | None
    text: str

    @property
    def line(self) -> str:
        return one_line(f"{self.label} {self.text}").strip(" ,;")


def starts_with_label(line: str) -> bool:
    return bool(_LABEL.match(hide_brackets(line[:_LONGEST_LINE])))


def labels_in(text: str) -> set[str]:
    return {found.lastgroup or "" for found in _LABEL.finditer(text)}


def fields_of(text: str) -> Iterator[Field]:
    """Yield every field in order, and each line that belongs to none."""
    hidden = hide_brackets(text)
    labels = list(_labels(hidden))
    starts = [*(label.start() for label in labels), len(text)]
    yield from _loose(text[: starts[0]])
    for label, end in zip(labels, starts[1:], strict=True):
        key = label.lastgroup or ""
        stop = label.end() + _length(hidden[label.end() : end], key)
        figure = (price_of if key == "cost" else _figure)(label[f"{key}_is"]) if key in _FIGURES else None
        yield Field(key, one_line(label[0]), figure, text[label.end() : stop].strip(" \n,;"))
        yield from _loose(text[stop:end])


def _labels(hidden: str) -> Iterator[re.Match[str]]:
    last = None
    for found in _LABEL.finditer(hidden):
        if _is_label(found, last, hidden):
            yield (last := found)


def _is_label(found: re.Match[str], last: re.Match[str] | None, hidden: str) -> bool:
    key, start = found.lastgroup, found.start()
    before = hidden[max(start - _LONGEST_LINE, 0) : start]
    if key in ("initiative", "perception") and last and last.lastgroup in ("skills", "untrained"):
        is_short = key == "initiative" and not found[0].lower().startswith("initiative")
        return is_short or bool(_SENSES_NEXT.match(hidden, found.end()))
    if found[0].endswith(":"):
        return True
    if _JOINED.search(before[-12:]) or (key in _LISTS and hidden.startswith((",", "."), found.end())):
        return False
    line = before.rpartition("\n")[2]
    if not line:
        return True
    is_labelled = last and last.start() >= start - len(line)
    if not is_labelled and is_sentence(line + hidden[start : start + _LONGEST_LINE].partition("\n")[0]):
        return False
    return key in _FIGURES or found[0][0].isupper() or before.endswith("; ")


def _length(hidden: str, key: str) -> int:
    """Return how much of the text after a label belongs to it. A list runs on to a blank line or prose."""
    if key == "heading":
        return 0
    first, *lines = hidden.split("\n")
    length, last = len(first), first.strip()
    for line in lines:
        if key in _FIGURES:
            # Only a bracket is wrapped onto the next line.
            is_over = not line.startswith("\0")
        else:
            has_own_label = key != "skills" and bool(_UNKNOWN_LABEL.match(line))
            is_over = has_own_label or is_sentence(line) or bool(not line and last and not last.endswith(","))
        if is_over:
            break
        length, last = length + 1 + len(line), line or last
    return length


def _figure(text: str) -> int | None:
    digits = re.sub(r"\D", "", text)
    return (-int(digits) if text.startswith("-") else int(digits)) if digits else None


def _loose(text: str) -> Iterator[Field]:
    """Yield each line of text as a field with no label."""
    return (Field("", "", None, line) for line in text.split("\n") if has_words(line))
