"""Reads this site's own text, Markdown, BBCode and Discord exports."""

import re

from rules.ffg.formats.reading.figures import figures_of, tokens_of
from rules.ffg.formats.reading.printed import TYPES, Entry, Printed
from rules.ffg.formats.reading.text import weapon_of

SUMMARY = re.compile(
    rf"^(?:Star Wars FFG [^:\n]{{1,40}}: )?(?:[^:\n]{{1,40}}: |Ready-made )(?P<type>{'|'.join(TYPES)})\b"
    r"[^\n]{0,400}?\. (?P<price>\d[\d,]{0,10}) cr\b",
    re.MULTILINE,
)
_LISTS = ("Weapons", "Talents", "Abilities", "Traits", "Flaws", "Gear")
_RUNNING = ("Characteristics", "In play", "Skills", "Group skills")
# What these hold is worked out again, or tells how the droid was made.
_SKIPPED = (
    *("As the group falls", "Untrained checks", "Weapon qualities", "To make it", "Build log", "For the crafter"),
    *("Problems", "Cost", "Time", "Limits", "House rules in force", "Fitting cybernetics"),
)
_HEADING = re.compile(rf"({'|'.join([*_LISTS, *_RUNNING, *_SKIPPED, 'Notes'])})[*†‡§?]?(?::(?: (.*))?)?")
_MARK = re.compile(r"[*†‡§](?=:|;|$| \d)")
# Text exported by an earlier release has the second wording.
_GROUP = re.compile(r"(?:Group wounds \(|Wounds, group of )(\d{1,3})\b")
_FOOT = ("Marks. ", "Shortened to fit.")


def read_export(text: str) -> Printed:
    summary = SUMMARY.search(text)
    assert summary
    name = " ".join(text[: summary.start()].split())
    printed = Printed(name, summary["type"], price=int(summary["price"].replace(",", "")))
    # Only Discord's headings have colons, and only it leaves out the game.
    heading, seen, is_discord = "", set(), not summary[0].startswith("Star Wars")
    for line in text[summary.end() :].splitlines()[1:]:
        if not line or line.startswith(_FOOT):
            continue
        found = _HEADING.fullmatch(line)
        if heading == "Notes":
            printed.notes.append(line)
        elif found and found[1] not in seen and (is_discord or ":" not in line):
            heading = found[1]
            seen.add(heading)
            for part in found[2].split("; ") if found[2] else ():
                _read_line(heading, part, printed)
        else:
            for part in line.split(" · ") if heading in _RUNNING else [line]:
                _read_line(heading, part, printed)
    return printed


def _read_line(heading: str, line: str, printed: Printed) -> None:
    line = _MARK.sub("", line)
    name, _, text = line.partition(": ")
    match heading:
        case "In play" if group := _GROUP.match(line):
            printed.group_size = max(int(group[1]), 1)
        case "Characteristics" | "In play":
            printed.figures |= figures_of(tokens_of(line) or [])
        case "Skills" | "Group skills":
            printed.skills.append(name)
        case "Weapons":
            printed.weapons.append(weapon_of(Entry(name, re.sub(r"pool [^;]*(?:; |$)", "", text, count=1))))
        case "Talents":
            printed.talents.append(Entry(name, text))
        case "Abilities" | "Traits" | "Flaws":
            printed.abilities.append(Entry(name, text))
        case "Gear":
            printed.gear.append(Entry(name, text))
