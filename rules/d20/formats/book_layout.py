"""Cuts a stat block in the books' layout into its fields. Only labels matter, so lines may wrap or change places."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rules.d20.formats.printed import (
    BONUSES,
    NUMBER,
    SIGNED,
    Printed,
    PrintedAttack,
    bonuses_in,
    classes_in,
    split_count,
    split_list,
    whole,
)
from rules.reading.reader import check_count
from rules.reading.words import PRICE, one_line, price_of

SCORES = {
    "str": "str(?:ength)?",
    "dex": "dex(?:terity)?",
    "con": "con(?:stitution)?",
    "int": "[il]nt(?:elligence)?",
    "wis": "wis(?:dom)?",
    "cha": "cha(?:risma)?",
}
TRAITS = {
    "qualities": "Special qualities",
    "special_attacks": "Special attacks",
    "languages": "Languages",
    "reach": "Face/Reach",
    "challenge": "Challenge code",
}
# A scan may have O for 0, and l for 1.
_DIGITS = r"(?-i:[0-9Ol]{1,3})(?![0-9]|[a-z]{2})"
_FIGURE = rf"(?:[+-]\s?)?{_DIGITS}"
_POOL = rf"(?:{_DIGITS}|-{{1,2}}|n/a)"
_WORKINGS = r"(?:\s?\([^();]{0,200}\))?"
_SAVE = r"(?:(?:SV|saves?|saving\sthrows):?\s{1,2})?"
_SIZE = r"(?:fine|diminutive|tiny|small|medium(?:-sized?)?|large|huge|gargantuan|colossal|(?-i:[FDTSMLHGC]))\b"
# By field: its label, and its value.
_FIGURES = {
    "initiative": ("[il]nit(?:iative)?", _FIGURE),
    "defense": ("def(?:en[sc]e)?", _DIGITS),
    "damage_reduction": (r"DR|damage\sreduction", _DIGITS),
    "points": (r"VP\s?/\s?WP|vitality\s?/\s?wounds?(?:\spoints)?", rf"{_POOL}\s?/\s?{_DIGITS}"),
    "vitality": (r"VP|vitality(?:\spoints)?", _POOL),
    "wounds": (r"WP|wounds?(?:\spoints)?", _DIGITS),
    "base_attack": (r"BAB|base\sattack(?:\sbonus)?", rf"{_FIGURE}(?:/{SIGNED}){{0,3}}"),
    "fortitude": (f"{_SAVE}fort(?:itude)?", _FIGURE),
    "reflex": (f"{_SAVE}ref(?:lex)?", _FIGURE),
    "will": (f"{_SAVE}will", _FIGURE),
    "size": ("SZ|size", _SIZE),
    "reputation": ("rep(?:utation)?", _FIGURE),
    "force": (r"FP|DSP|force\spoints|dark\sside\spoints", r"(?:0|-)(?![0-9])"),
    "challenge": (r"challenge\scode", r"[A-I]\b"),
    "unspent": (r"unspent\sskill\spoints", _DIGITS),
    **{slug: (rf"(?:(?:abilities|ability\sscores):?\s)?{label}", _POOL) for slug, label in SCORES.items()},
}
# By field: its label, and how its text starts. These run on to a semicolon.
_CLAUSES = {
    "speed": ("spd|speed", r"[0-9]|(?:fly|hover|walk)[a-z]{0,3}\s[0-9]"),
    "attacks": ("atk|attacks?(?=:|\\s[+-])", r"\S"),
    "qualities": (r"(?-i:SQ)|special\squalities(?=:)", r"\S"),
    "special_attacks": (r"(?-i:SA)|special\sattacks(?=:)", r"\S"),
    "reach": (r"face\s?/\s?reach", "[0-9]"),
}
# These run on to a full stop.
_LISTS = {
    "equipment": "equipment|possessions|gear",
    "skills": "skills",
    "feats": "feats",
    "languages": "languages",
    "cost": "cost|price",
}
_BETWEEN = r"(?![a-z])[.:]?\s{0,2}"
_LABEL = re.compile(
    r"(?<![\w/])(?:"
    + "|".join(
        [
            *(rf"(?:{label}){_BETWEEN}(?P<{name}>{value}){_WORKINGS}" for name, (label, value) in _FIGURES.items()),
            *(rf"(?P<{name}>{label}){_BETWEEN}(?={start})" for name, (label, start) in _CLAUSES.items()),
            *(
                rf"(?P<{name}>(?:{label})(?:\s?:|$)|^(?:{label})(?=\s(?-i:[A-Z0-9])))\s{{0,2}}"
                for name, label in _LISTS.items()
            ),
        ]
    )
    + ")",
    re.IGNORECASE | re.MULTILINE,
)
# Labels that prose does not use, and so are labels wherever they stand.
_UNMISTAKABLE = re.compile(r"(?i)(?:init|spd|vp|atk|sv|sz|sq|face|challenge|unspent)\b|\w{1,12} ?:")
_INITIATIVE = re.compile(rf"(?i)(?:^|[;,.0-9] ?)init(?:iative)?{_BETWEEN}{_FIGURE}", re.MULTILINE)
_CLASS = r"[A-Za-z][A-Za-z'-]{1,20}(?:\s[A-Za-z'-]{1,20}){0,3}\s?[1-9][0-9]?(?![0-9A-Za-z])"
_COMMON_CLASS = r"(?:diplomat|expert|thug|fringer|noble|scoundrel|scout|soldier|tech\sspecialist)\s?[1-9][0-9]?"
_CLASSES = re.compile(
    rf"(?i)(?:\b(?P<droid>droid(?:\s\([^()]{{1,40}}\))?),?\s{{1,2}}(?={_CLASS})"
    rf"|\bclass(?:es)?: ?|\b(?={_COMMON_CLASS}))"
    rf"(?P<classes>{_CLASS}(?:\s?[/,]\s?(?!init|def|level){_CLASS}){{0,7}})(?=\s?[;.,]|$|\sinit)",
    re.MULTILINE,
)
_PROSE_HEADING = re.compile(r"[A-Z][\w' -]{0,60}:")
_STOP = re.compile(r"[(\[)\];]|\.(?=\s|$)|\n\n?|(?<=[ ,])(?=[A-Z])")
_ATTACK = re.compile(
    rf"(?i)(?P<before>[^()]{{0,60}}?) ?(?<![0-9])(?P<bonuses>{BONUSES})\*? ?(?P<use>melee|ranged)? ?(?P<touch>touch)?"
    r"(?: attack)?(?P<after>[^()]{0,60}?) ?(?:\((?P<inside>.{0,400}?)\)?)?"
)
_DAMAGE = re.compile(rf"(?i)(?<![\w-])(?:[0-9]{{1,2}}d[0-9]{{1,3}}(?: ?{SIGNED})?|^{NUMBER}(?:{SIGNED})?$)")
_THREAT = re.compile(r"(?i)(?:/ ?|\bcrit(?:ical)?:? |^)(1[0-9](?= ?- ?20)|20)(?: ?- ?20)?(?![0-9])")
_SPEED = re.compile(rf"(?i)([a-z -]{{0,40}}?) ?({NUMBER}) ?(?:m|meters?|metres?)?\b\.? ?\(?([a-z -]{{0,40}})\)?")


class _Header(NamedTuple):
    start: int
    end: int
    name: str
    kind: str
    classes: str


class _Field(NamedTuple):
    name: str
    value: str
    start: int
    end: int


def read_blocks(text: str) -> list[Printed]:
    """Return each droid of a cleaned text. One with no stat block gives a droid with nothing printed."""
    text = text.replace("{", "(").replace("}", ")")
    marks = [found.start() for found in _INITIATIVE.finditer(text)]
    starts = [0]
    for before, at in pairwise(marks):
        start = max(before + 1, at - 400)
        if header := _header(text[start : at + 1]):
            starts.append(start + header.start)
    check_count(len(starts))
    return [_read_block(text[start:end]) for start, end in pairwise([*starts, len(text)])]


def _header(text: str) -> _Header | None:
    """Return the name, kind and classes that stand last before the initiative or, failing that, first after it."""
    initiative = _INITIATIVE.search(text)
    every = list(_CLASSES.finditer(text))
    before = [found for found in every if initiative and found.start() <= initiative.start()]
    if not every:
        return None
    found = before[-1] if before else every[0]
    end = found.end("droid") if found["droid"] else found.start()
    lead = text[max(end - 250, 0) : end]
    lead = re.split(r"(?<=[a-z)]{2})\.\s|(?<=[ (][A-I0-9])\.\s|[0-9]\.\n|;|\n\n(?=[^\n]*:)", lead)[-1]
    name, colon, kind = lead.rpartition(":")
    if not colon or kind.strip().count("\n") > 2:
        # The name has a line of its own, or is not there.
        name, _, kind = lead.rstrip().rpartition("\n")
        if not found["droid"] and "droid" not in kind.casefold():
            name, kind = f"{name}\n{kind}", ""
    line = name.rstrip().rpartition("\n")[2]
    if len(line) > 100 or _LABEL.match(line):
        line = ""
    start = end - len(lead) + (name.rfind(line) if line else lead.rfind(kind))
    return _Header(
        start, found.end(), re.sub(r"(?i)^name: ", "", line.strip()), _unwrapped(kind).strip(" ,"), found["classes"]
    )


def _read_block(text: str) -> Printed:
    printed, header = Printed(), _header(text)
    # What follows the header comes first, so that its figures win over any in the prose above it.
    parts = [text[header.end :], text[: header.start]] if header else [text]
    if header:
        printed.name, printed.kind, printed.classes = header.name, header.kind, classes_in(_unwrapped(header.classes))
    seen: set[str] = set()
    for part in parts:
        at, unread = 0, []
        for found in _fields(part):
            if found.name == "force" or (
                found.name not in seen and _take(printed, found, part[found.start : found.end])
            ):
                unread += _paragraphs(part[at : found.start])
                seen.add(found.name)
                at = found.end
        printed.unread[:0] = [*unread, *_paragraphs(part[at:])]
    return printed


def _fields(text: str) -> Iterator[_Field]:
    """Yield each labelled field in the text, with its value and where it stands."""
    at = last_end = 0
    while found := _LABEL.search(text, at):
        name, at = str(found.lastgroup), found.end()
        gap = text[max(last_end, found.start() - 3) : found.start()].rstrip(" ")
        if gap and gap[-1] not in ";,.|\n" and not _UNMISTAKABLE.match(found[0]):
            continue
        if name in _FIGURES:
            value = found[name]
        else:
            at = _end_of_text(text, at, is_clause=name in _CLAUSES)
            value = text[found.end() : at]
        last_end = at
        yield _Field(name, value, found.start(), at)


def _end_of_text(text: str, start: int, *, is_clause: bool) -> int:
    """Return where a clause or a list ends: at its stop, or at the next label if the stop was lost."""
    depth = 0
    for stop in _STOP.finditer(text, start):
        mark, at, after = stop[0], stop.start(), stop.end()
        if mark in ("(", "[", ")", "]"):
            depth = depth + 1 if mark in "([" else max(depth - 1, 0)
        elif mark == ".":
            next_word = text[after : after + 3].strip()[:1]
            if not next_word.islower() and (not depth or text[after : after + 1] == "\n"):
                return at
        elif (
            mark == ";" and is_clause and not depth and not re.match(r"\s?(?:or\s)?[+-][0-9]", text[after : after + 6])
        ):
            return at
        elif label := _LABEL.match(text, after + (text[after : after + 1] == " ")):
            is_plain = is_clause or (mark.startswith("\n") and label.lastgroup != "damage_reduction")
            if _UNMISTAKABLE.match(label[0]) or (is_plain and not depth):
                return at
        elif mark.startswith("\n") and not depth:
            goes_on = text[at - 1] == "," or not text[after : after + 1].isupper()
            if _PROSE_HEADING.match(text, after) or (mark == "\n\n" and not goes_on and not _is_cut(text, after)):
                return at
    return len(text)


def _is_cut(text: str, at: int) -> bool:
    """Return whether a paragraph reads as the rest of a list of skills or feats, and not as prose."""
    return bool(re.match(r"(?:[A-Z][\w/-]{1,20} ?){1,3}(?:[,(]|\+?[0-9]{1,2}(?: ranks?|[,.]))", text[at : at + 90]))


def _take(printed: Printed, found: _Field, whole_text: str) -> bool:
    """Put a field's value where it belongs, and return whether it was understood."""
    name, value = found.name, _unwrapped(found.value).strip(" ,;.|")
    if name in TRAITS:
        printed.traits[TRAITS[name]] = value
    elif name in SCORES:
        if value[-1] not in "-aA":
            printed.scores[name] = _number(value)
    elif name == "points":
        vitality, _, wounds = value.rpartition("/")
        printed.figures |= {"vitality": _number(vitality), "wounds": _number(wounds)}
    elif name == "size":
        printed.size = value
    elif name == "unspent":
        printed.unspent_skill_points = _number(value)
    elif name in _FIGURES:
        printed.figures[name] = _number(value.partition("/")[0])
        printed.remote |= name == "initiative" and "remote" in whole_text.casefold()
    elif name == "speed":
        return _take_speeds(printed, value)
    elif name == "attacks":
        return _take_attacks(printed, value)
    elif name == "cost":
        price = re.match(rf"(?i)({PRICE}) ?(credits?|cr\b|$|(?=\())?", value)
        printed.price = price_of(price[1]) if price and price[2] is not None else None
        return price is not None and price.end() == len(value)
    else:
        entries = [re.sub(r"(?i)^and ", "", entry) for entry in split_list(_commas_restored(name, found.value))]
        getattr(printed, name).extend(entry for entry in entries if entry.casefold() not in ("none", "-"))
    return True


def _commas_restored(name: str, text: str) -> str:
    """Return a list on one line, with the commas that a list of lines, or of skills, may go without."""
    if "," not in text and all(line[:1].isupper() for line in text.splitlines() if line):
        text = text.replace("\n", ", ")
    text = _unwrapped(text)
    return re.sub(r"((?i:ranks?)|[+-][0-9]{1,2})\.? (?=[A-Z])", r"\1, ", text) if name == "skills" else text


def _take_speeds(printed: Printed, text: str) -> bool:
    entries = split_list(text, r"[,/]| or (?=[a-z ]{0,20}[0-9])")
    # A second speed may stand in brackets.
    entries = [part for entry in entries for part in re.split(r" ?\((?=[^()]{0,40}[0-9])", entry)]
    speeds = [_SPEED.fullmatch(entry) for entry in entries]
    printed.speeds = [((found[1] or found[3]).strip(), int(found[2])) for found in speeds[:5] if found]
    if not printed.speeds and (first := re.match(NUMBER, text)):
        printed.speeds = [("", int(first[0]))]
    return all(speeds) and len(speeds) == len(printed.speeds)


def _take_attacks(printed: Printed, text: str) -> bool:
    attacks = [_attack(entry) for entry in split_list(text, r"[,;]| or | and (?=[+-])|(?<=\)) (?=[+-])")]
    printed.attacks = [attack for attack in attacks if attack]
    return all(attacks) or text.casefold() in ("none", "-")


def _attack(entry: str) -> PrintedAttack | None:
    """Read an attack such as "+6/+1 ranged (3d8/19-20, blaster carbine)"."""
    found = _ATTACK.fullmatch(re.sub(r"(?i)^or ", "", entry))
    if not found:
        return None
    damage, threat, rest = "", None, []
    parts = split_list(found["inside"] or "")
    name = (found["before"] or found["after"]).strip(" :")
    if not name and parts and not _DAMAGE.search(parts[-1]) and not _THREAT.search(parts[-1]):
        name = parts.pop()
    elif not name and parts[1:] and not re.search("[0-9]", parts[0]):
        name = parts.pop(0)
    for part in parts:
        left = part
        if not damage and (dice := _DAMAGE.search(part)):
            damage, left = dice[0].replace(" ", "").lower(), left.replace(dice[0], "", 1)
        if critical := _THREAT.search(left):
            threat, left = int(critical[1]), left.replace(critical[0], "", 1)
        rest.append(left.strip(" /"))
    rest = [part for part in rest if part]
    name, quantity = split_count(name or (rest.pop() if rest else ""))
    if not damage and rest:
        damage = rest.pop(0)
    notes = ", ".join(["touch attack"] * bool(found["touch"]) + rest)
    use = (found["use"] or "").lower()
    return PrintedAttack(name, bonuses_in(found["bonuses"]), use, damage, threat, notes, quantity=quantity)


def _number(text: str) -> int:
    """Return the number in scanned text, reading O as 0 and l as 1. With no digit it is 0."""
    digits = text.replace("O", "0").replace("l", "1")
    return whole(digits) if re.search("[0-9]", digits) else 0


def _unwrapped(text: str) -> str:
    """Join wrapped lines, and with them a word that was broken after a hyphen."""
    return one_line(re.sub(r"(?<=\w-)\n(?=\w)", "", text))


def _paragraphs(text: str) -> list[str]:
    lines = (_unwrapped(each).lstrip(";,.| ").rstrip(";,| ") for each in text.split("\n\n"))
    return [line for line in lines if re.search(r"\w", line)]
