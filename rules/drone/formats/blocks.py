"""Cuts a text into one block for each droid, and reads the heading of each: its name, size, degree and classes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise, takewhile

from rules.drone.formats.fields import STATISTICS, labels_in, starts_with_label
from rules.drone.formats.phrases import has_words, is_sentence
from rules.fields import MAX_NAME
from rules.reading.markup import clean
from rules.reading.words import one_line

_DEGREES = ("first", "second", "third", "fourth", "fifth")
SIZE = r"(?P<size>(?a:fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal))(?:-sized?)?"
_ORDINAL = rf"[1-5]\s?(?:st|nd|rd|th)|{'|'.join(_DEGREES)}"
_DEGREE = rf"\(?\s?(?:(?:{_ORDINAL})(?:[\s-]{{0,3}}degree|(?=\)))|degree:?\s[1-5])\s?\)?"
_DROID = r"(?:[\w-]{2,15} ){0,3}?droid\b"
_GAP = r"[\s,]{0,3}"
_KIND = re.compile(
    rf"(?<![\w-])(?:{_DEGREE}{_GAP})?\b{SIZE}{_GAP}"
    rf"(?:{_DEGREE}(?:{_GAP}{_DROID})?|{_DROID}(?:{_GAP}{_DEGREE})?)",
    re.IGNORECASE,
)
_CLASS = re.compile(
    r"(?P<gap>[\s,;:/]{0,4})(?P<name>[a-z][a-z'-]{1,20}(?:\s[a-z][a-z'-]{1,20}){0,3}?)\s?\(?(?P<levels>\d{1,3})\b\)?",
    re.IGNORECASE,
)
_BASE_CLASS = re.compile(r"heroic|noble|scoundrel|scout|soldier|jedi", re.IGNORECASE)
_CHALLENGE = re.compile(r"\(?\b(?:CL|Challenge\sLevel):?\s?(\d{1,3})\b\)?(?:\sEdit\b)?")
_SIZE_NEXT = re.compile(rf"\s{{0,3}}{SIZE} ", re.IGNORECASE)
_NOT_THE_NAME = re.compile(
    r"^Name: ?| (?:or|a\.?k\.?a\.?:?) \".*|(?: Statistics| Stats)?(?: Edit)?[ ,:;-]*$", re.IGNORECASE
)
# Footnote marks, a forum's fold, and page references such as "[Core p.83]".
_MARKS = re.compile(r"(?<=\S)[*†‡§]|(?m:^Spoiler:?$)|\s?[\[(][\w\s,]{0,30}\b(?:pp?|pg|page)\.?\s?\d{1,3}[\])]")
_OUR_GAME = re.compile(r"^Star Wars Saga Edition: ", re.MULTILINE)
_OUR_PRICE = re.compile(r"\. ([\d,]{1,20}) cr(?:, legal|, breaks the rules)?\.$", re.MULTILINE)
_OUR_WORKINGS = re.compile(r"^Loads: Heavy ", re.MULTILINE)
_LINES_OF_A_TITLE = 3


@dataclass
class Block:
    """One droid's text. `body` is what is left once the heading is taken out."""

    body: str
    name: str = ""
    size: str = ""
    degree: int | None = None
    classes: list[tuple[str, int]] = field(default_factory=list)
    challenge_level: int | None = None


def plain_text(text: str) -> str:
    """Return a text without its markup and marks, and with the price of our own exports as a labelled line."""
    return _OUR_PRICE.sub(r"\nCost \1", _OUR_GAME.sub("", _MARKS.sub("", clean(text))))


def notes_of(export: str) -> str:
    """Return the notes at the end of one of our own exports."""
    return export.partition("\nNotes\n")[2].partition("\nMarks. ")[0].strip()


def has_kind(text: str) -> bool:
    """Return whether a plain text gives a droid's size and degree as Saga Edition does."""
    return any(_degree(kind[0]) for kind in _KIND.finditer(text))


def cut(text: str) -> list[tuple[str, str]]:
    """Return each droid's part of a plain text, with the text beside it that holds no droid."""
    starts, floor = [0], 0
    for kind in _kinds(text):
        # A heading with no class may only repeat the one above it.
        if not floor or _classes(text, kind.end())[0] or labels_in(text[floor : kind.start()]) & STATISTICS:
            starts.append(_title_start(text, floor, kind.start()))
        floor = kind.end()
    before, *parts = (text[start:end] for start, end in pairwise([*starts, len(text)]))
    # Above the first droid is another creature's block, or else some of its own lines.
    is_another = parts and labels_in(before) >= STATISTICS and labels_in(parts[0]) >= STATISTICS
    if not is_another:
        parts = [before + "".join(parts[:1]), *parts[1:]]
    droids: list[list[str]] = [[before] if is_another else []]
    is_whole = False
    for part in parts:
        if labels_in(part) & STATISTICS:
            if is_whole:
                droids.append([])
            is_whole = True
            droids[-1].insert(0, _without_workings(part))
        else:
            droids[-1].append(part)
    return [(own, "\n".join(others)) for own, *others in droids]


def read_heading(text: str) -> Block:
    kind = next(_kinds(text), None)
    if kind is None:
        return Block(text)
    classes, end = _classes(text, kind.end())
    before, after = text[: kind.start()], text[end:]
    block = Block("", size=kind["size"].lower(), degree=_degree(kind[0]), classes=classes)
    # A mark that no cleaned text holds keeps the heading's place.
    text = f"{before}\0{after}"
    name_ends = len(before)
    challenge = _CHALLENGE.search(text)
    if challenge and challenge.start() > name_ends and _SIZE_NEXT.match(text, challenge.end()):
        # It heads another creature's block.
        challenge = None
    if challenge:
        block.challenge_level = int(challenge[1])
        line = text[text.rfind("\n", 0, challenge.start()) + 1 : challenge.start()]
        if challenge.start() < name_ends or (has_words(line) and "\0" not in line and not starts_with_label(line)):
            name_ends = challenge.start()
        text = f"{text[: challenge.start()]}\n\n{text[challenge.end() :]}"
    lines = text[:name_ends].rstrip().split("\n")
    place = _title_line(lines, is_certain=bool(challenge) and name_ends != len(before))
    if any(map(starts_with_label, lines)) and _is_title(lines[0]) and not challenge:
        # The heading is among the other lines, and the name still comes first.
        place = 0
    if place is not None:
        block.name = _NOT_THE_NAME.sub("", lines[place].replace("\0", "")).strip()
        lines[place] = ""
    block.body = "\n".join([*lines, text[name_ends:]]).replace("\0", "\n\n")
    return block


def _kinds(text: str) -> Iterator[re.Match[str]]:
    """Yield each heading, such as "Medium 4th-degree droid", that has a class, or a degree and a line to itself."""
    for kind in _KIND.finditer(text):
        classes = _classes(text, kind.end())[0]
        around = text[kind.start() - 1 : kind.start()] + text[kind.end() : kind.end() + 1]
        if (classes or not around.strip("\n")) if _degree(kind[0]) else any(_BASE_CLASS.search(n) for n, _ in classes):
            yield kind


def _degree(kind: str) -> int | None:
    found = re.search(
        rf"\b[1-5](?=\s?(?:st|nd|rd|th))|(?<=degree )[1-5]|{'|'.join(_DEGREES)}", kind.lower().replace(":", "")
    )
    if found is None:
        return None
    return int(found[0]) if found[0].isdigit() else _DEGREES.index(found[0]) + 1


def _classes(text: str, start: int) -> tuple[list[tuple[str, int]], int]:
    """Return the classes and levels that begin at `start`, and where they end."""
    classes: list[tuple[str, int]] = []
    while found := _CLASS.match(text, start):
        name = one_line(found["name"])
        is_new_line = classes and found["gap"].isspace() and "\n" in found["gap"]
        rest = text[found.start("name") : found.end() + 20]
        if is_new_line or is_sentence(name) or starts_with_label(rest) or _CHALLENGE.match(rest):
            break
        classes.append((re.sub(r"(?i) (?:level|lvl)$", "", name), int(found["levels"])))
        start = found.end()
    return classes, start


def _title_start(text: str, floor: int, kind: int) -> int:
    """Return where the title above a droid's heading starts. `floor` is the end of the heading before."""
    lines = text[floor:kind].rstrip().split("\n")
    near = _lines_above(lines)
    place = next((place for place in near if _CHALLENGE.search(lines[place])), None)
    if place is None:
        place = _title_line(lines, is_certain=False)
    return kind if place is None else floor + sum(len(each) + 1 for each in lines[:place])


def _lines_above(lines: list[str]) -> list[int]:
    """Return the places of the last few lines, from the last up to a labelled one."""
    filled = (place for place in reversed(range(len(lines))) if lines[place])
    return list(takewhile(lambda place: not starts_with_label(lines[place]), islice(filled, _LINES_OF_A_TITLE)))


def _title_line(lines: list[str], *, is_certain: bool) -> int | None:
    """Return which of the lines above a heading holds the name. With `is_certain`, the last led up to a CL."""
    near = [place for place in _lines_above(lines) if len(lines[place]) <= 2 * MAX_NAME]
    named = [place for place in near if _NOT_THE_NAME.sub("", lines[place])]
    if is_certain and len(lines[-1]) <= 2 * MAX_NAME and _NOT_THE_NAME.sub("", lines[-1]):
        return len(lines) - 1
    # A droid's own name stands above its model's.
    titles = [place for place in named if _is_title(lines[place])][:2]
    return titles[-1] if titles else next((place for place in named[:1] if not is_sentence(lines[place])), None)


def _is_title(line: str) -> bool:
    words = line.split()
    in_capitals = 2 * sum(not word[0].islower() for word in words) > len(words)
    return (
        in_capitals
        and len(line) <= MAX_NAME
        and line[-1] not in ".,:"
        and "cost" not in labels_in(line)
        and not starts_with_label(line)
    )


def _without_workings(text: str) -> str:
    """Return one of our own exports without its bill and reminders, which the engine works out again."""
    workings = _OUR_WORKINGS.search(text)
    if workings is None:
        return text
    return f"{text[: workings.start()]}\n\n{notes_of(text[workings.end() :])}"
