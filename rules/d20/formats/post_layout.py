"""Cuts one of our own posts, in any of its kinds of markup, into its fields."""

import re
from collections import defaultdict
from itertools import pairwise

from rules.d20.design import ADJUSTABLE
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
from rules.fields import MAX_NUMBER
from rules.reading.reader import check_count
from rules.reading.words import PRICE, price_of

SUMMARY = re.compile(
    r"^(?:Star Wars d20: )?(?P<kind>(?P<size>[A-Z][a-z]{3,9}) (?:stationary|wheeled|tracked|walking) droid)"
    rf"(?P<classes>[^.\n]{{0,300}})\. (?P<price>{PRICE}) cr(?:, [a-zA-Z ]{{1,40}}){{0,2}}\.$",
    re.MULTILINE,
)
_FIGURES = {label: name for name, label in ADJUSTABLE.items() if name != "skill"}
_FIGURE = re.compile(
    rf"(?P<label>{'|'.join(_FIGURES)}|Str|Dex|Con|Int|Wis|Cha|Speed)(?: \((?P<mode>.{{1,100}})\))? "
    rf"(?P<value>[+-]?{NUMBER}(?:,[0-9]{{3}})?)(?: m| \({SIGNED}\)|(?:/{SIGNED}){{1,3}})?|Size [A-Za-z]{{4,10}}"
)
_READ = ("Weapons", "Equipment", "Character", "Droid life", "Notes")
# The engine works these out again.
_WORKED_OUT = ("Problems", "Cost", "Characteristic points", "Spent in play", "Limits", "To make it", "Free will")
# These cannot be rebuilt from their words.
_KEPT_AS_TEXT = ("House rules in force", "Service log")
_MARKS = re.compile(r"[*†‡§]")


def read_posts(text: str) -> list[Printed]:
    """Return the droid of each post in a cleaned text. Its title is the line above its summary."""
    starts = []
    for found in SUMMARY.finditer(text):
        above = text[max(found.start() - 300, 0) : found.start()]
        starts.append(found.start() - len(above) + above.rstrip().rfind("\n") + 1)
    check_count(len(starts))
    posts = [_read_post(text[start:end]) for start, end in pairwise([*sorted(set(starts)), len(text)])]
    posts[0].unread[:0] = filter(None, text[: starts[0]].splitlines())
    return posts


def _read_post(text: str) -> Printed:
    summary = SUMMARY.search(text)
    if not summary:
        return Printed()
    name = text[: summary.start()].strip()
    printed = Printed("" if name == "Unnamed droid" else name, summary["kind"], classes_in(summary["classes"]))
    printed.size, printed.price, printed.limbs = summary["size"], price_of(summary["price"]), {}
    printed.is_post = True
    sections = _sections(printed, text[summary.end() :])
    printed.attacks = [_attack(line) for line in sections["Weapons"]]
    for line in sections["Equipment"]:
        # Shortened for Discord, the names share a line.
        printed.equipment += [line.partition(": ")[0]] if ": " in line else split_list(line, ";")
    for line in sections["Character"]:
        _take_character(printed, *line.partition(": ")[::2])
    facts = {line.partition(":")[0] for line in sections["Droid life"]}
    printed.heuristic, printed.remote = "Heuristic processor" in facts, "Remote processor" in facts
    printed.notes = "\n".join(sections["Notes"])
    printed.unread += [*sections[""], *(f"{title}: {line}" for title in _KEPT_AS_TEXT for line in sections[title])]
    return printed


def _sections(printed: Printed, text: str) -> dict[str, list[str]]:
    """Take the lines of figures, skills and feats, and return the other lines by their headings."""
    sections: dict[str, list[str]] = defaultdict(list)
    section = ""
    for marked in filter(None, text.splitlines()):
        line = _MARKS.sub("", marked).strip()
        title, _, rest = line.partition(":")
        if line.startswith(("Marks. ", "Shortened to fit.")):
            continue
        if section == "Notes":
            sections[section].append(marked)
        elif title in ("Skills", "Feats") and not section:
            getattr(printed, title.lower()).extend(split_list(rest))
        elif title in (*_READ, *_WORKED_OUT, *_KEPT_AS_TEXT) and (not rest or title in ("Equipment", "Character")):
            section = title
            sections[section] += [rest.strip()] if rest else []
        elif section in ("", "Weapons") and _take_figures(printed, line):
            section = ""
        else:
            sections[section].append(line)
    return sections


def _take_figures(printed: Printed, line: str) -> bool:
    """Take a line's figures if it holds nothing else, and return whether it did."""
    figures = [_FIGURE.fullmatch(part) for part in split_list(line, ";")]
    if not figures or not all(figures):
        return False
    for found in filter(None, figures):
        if found["label"] == "Speed":
            speed = (found["mode"] or "", _count(found["value"]))
            printed.speeds += [speed] if speed not in printed.speeds[:5] and len(printed.speeds) < 5 else []
        elif found["label"] in _FIGURES:
            printed.figures[_FIGURES[found["label"]]] = whole(found["value"])
        elif found["label"]:
            printed.scores[found["label"].lower()] = _count(found["value"])
    return True


def _count(text: str) -> int:
    """Return the number in the text, without its sign and no higher than a design allows."""
    return min(abs(whole(text)), MAX_NUMBER)


def _attack(line: str) -> PrintedAttack:
    """Read a row such as "Blaster rifle × 2: +7/+2; damage 3d8; critical 19-20; range 30 m"."""
    label, _, rest = line.partition(": ")
    name, quantity = split_count(label) if " × " in label else (label, 1)
    cells, notes = {}, []
    for index, part in enumerate(split_list(rest, ";")):
        word, _, value = part.partition(" ")
        if index == 0 and re.fullmatch(rf"{BONUSES}(?: melee| ranged)?", part):
            cells["bonuses"] = part
        elif word in ("damage", "critical", "range") and word not in cells:
            cells[word] = value
        else:
            notes.append(part)
    critical = re.match(r"1[0-9]|20", cells.get("critical", ""))
    bonuses, threat = bonuses_in(cells.get("bonuses", "")), int(critical[0]) if critical else None
    damage, reach = cells.get("damage", ""), cells.get("range", "")
    return PrintedAttack(name, bonuses, "", damage, threat, "; ".join(notes), reach, quantity)


def _take_character(printed: Printed, label: str, value: str) -> None:
    """Store one line of a post's Character section in `printed`."""
    if label == "Unspent skill points" and re.fullmatch(NUMBER, value):
        printed.unspent_skill_points = int(value)
    elif label == "Appendages":
        printed.limbs = {name.lower(): int(count) for name, count in re.findall(rf"(Hands|Claws) × ({NUMBER})", value)}
    elif label == "Programming":
        printed.programming = split_list(value, ";")
    elif label == "Classes":
        printed.other_classes = split_list(value, ";")
    elif value and label != "Picked class skills" and (label, value) != ("Languages", "Basic; Binary"):
        printed.traits[label] = value
