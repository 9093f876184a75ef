"""Makes a printed droid's locomotion from its speeds and its systems."""

import re

from rules.drone.design import Locomotion
from rules.drone.formats.equipment import Equipment
from rules.drone.formats.phrases import has_words, hide_brackets
from rules.drone.formats.printed import Printed
from rules.drone.formats.vocabulary import Vocabulary
from rules.drone.rulebook import Book
from rules.reading.words import one_line
from rules.wording import counted

_SQUARES = re.compile(r"(?<![\d.])(\d{1,3})(?![\d.]?\d| ?km)")
_BETWEEN = re.compile(r"[,;/]| or | and |(?<=\0) (?=\w)")
_USUAL_WORDS = re.compile(r"\b(?:squares?|sq|sqrs?|locomotion|speed|exclusive|limited)\b", re.IGNORECASE)
_DRIVES = {"burrow": "burrower-drive", "swim": "underwater-drive"}


def read_speeds(printed: Printed, equipment: Equipment, words: Vocabulary, book: Book) -> dict[str, int]:
    """Return each printed speed in squares, by its kind. One of no kind is that of a system that lacks a speed."""
    text = one_line(" ".join(printed.lists["speed"]))
    ends = [found.span() for found in _BETWEEN.finditer(hide_brackets(text))]
    speeds: dict[str, int] = {}
    unnamed, start = [], 0
    for end, after in [*ends, (len(text), len(text))]:
        entry, start = text[start:end].strip(), after
        squares, runs = _SQUARES.search(entry), words.speeds.runs(entry)
        kinds = [run.slug for run in runs if run.slug]
        if squares and int(squares[1]):
            # In "fly 6 squares (hovering)", the system is the last word.
            if not kinds:
                unnamed.append(int(squares[1]))
            elif speeds.setdefault(kinds[-1], int(squares[1])) != int(squares[1]):
                printed.unread.append(f"Speed {entry}")
            elif kinds[-1] in book.locomotion:
                equipment.locomotion[kinds[-1]] = f"{equipment.locomotion.get(kinds[-1], '')} {entry.lower()}"
        if entry.lower() != "stationary" and any(has_words(_USUAL_WORDS.sub("", r.text)) for r in runs if not r.slug):
            printed.notes.append(f"Speed {entry}")
    for speed in unnamed:
        if kind := next((each for each in [*equipment.locomotion, "walking"] if each not in speeds), None):
            speeds[kind] = speed
            printed.assume("Kind of speed", kind)
        else:
            printed.unread.append(f"Speed {counted(speed, 'square')}")
    if not printed.lists["speed"] and not equipment.locomotion:
        equipment.locomotion["walking"] = ""
    return speeds


def locomotion_keys(
    size: str, speeds: dict[str, int], equipment: Equipment, printed: Printed, book: Book
) -> dict[str, object]:
    """Return the design's systems, at the table's speeds, and its drives. An add-on that fits none is a custom item."""
    options = [*equipment.options, *(_DRIVES[kind] for kind in speeds if kind in _DRIVES)]
    if "climb" in speeds:
        options.append("climbing-claws")
    if any("magnetic" in about for about in equipment.locomotion.values()):
        options.append("magnetic-feet")
    add_ons = [book.add_ons[slug] for slug in dict.fromkeys(options) if slug in book.add_ons]
    rows = []
    for kind in dict.fromkeys(each for each in (*speeds, *equipment.locomotion) if each in book.locomotion):
        if kind not in speeds:
            printed.assume(f"Speed, {kind}", book.locomotion[kind].table_speed(book.sizes[size]))
        flags = {each.flag: each.slug in equipment.locomotion.get(kind, "") for each in book.restrictions.values()}
        flags |= {each.flag: True for each in add_ons if kind in each.fits}
        add_ons = [each for each in add_ons if kind not in each.fits]
        rows.append(Locomotion(type=kind, **flags))
    equipment.others.update(each.name for each in add_ons)
    drives = {drive.flag: slug in options for slug, drive in book.drives.items()}
    return {"locomotion": tuple(rows), **drives}
