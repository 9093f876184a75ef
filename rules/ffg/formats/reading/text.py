"""Reads a stat block as books, web pages and forums print it."""

import re
from dataclasses import dataclass, field

from rules.ffg.formats.reading.figures import Token, figures_of, has_remark, is_number, tokens_of
from rules.ffg.formats.reading.printed import DEFENSES, TYPES, Entry, Printed, PrintedWeapon, entries, take_price

_MOST_WORDS_IN_A_NAME = 8
_TYPE = "|".join(TYPES)
_LABEL = (
    r"(?:group )?skills?(?: ?\(group(?: only)?\))?|talents?|(?:special )?abilit(?:y|ies)"
    r"|equipment|gear|weapons?|armou?r|cybernetics"
)
_SECTION = re.compile(rf"({_LABEL})(?: ?:| -|$|(?<=[st)])(?= (?-i:[A-Z])))", re.IGNORECASE)
_PRICE_LINE = re.compile(r"(?:cost|price)\b", re.IGNORECASE)
_FIELD = re.compile(r"(name|type) ?: ?(.*)", re.IGNORECASE)
_TITLES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.{{0,150}}?) ?[(\[](?:droid )?(?P<type>{_TYPE})s?(?: droid| npc| group)?[)\]]:?",
        rf"[(\[]?(?P<type>{_TYPE})(?:[)\]:]| -) (?P<name>.{{1,150}})",
        rf"(?:(?P<name>[^.]{{1,100}}?)(?:,|:| -)? )?(?P<type>{_TYPE})",
    )
]
_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # A word that a line's end broke keeps its hyphen only if it always has one.
        (r"(?i:\b(built|auto|slow|vibro|multi|long|short|self|anti)-\n(?=[a-z]))", r"\1-"),
        (r"(?<=[a-z])-\n(?=[a-z])|(?<=[A-Z]{3})-\n(?=[A-Z]{2})", ""),
        (r"(?<=\w-)\n(?=\w)", ""),
        (r"(?i)\n(?=thresh|value\b)", " "),
        (r"(?i)\b(skills|group)\n(?=\(group|only\))", r"\1 "),
        (r"(?i)\[(engaged|short|medium|long|extreme|light|heavy)(?:\]|\)(?= ?;)|(?= ?[;)]))", r"[\1]"),
        # Lines that ran together.
        (rf"(?i)([(\[](?:{_TYPE})[)\]]):? ?(?=(?:br|characteristics|stats)|b?:? ?\d)", "\\1\n"),
        (rf"(?<![(\[\n])(?<!Special )(?<!Group )(?<![a-z] )(?=[A-Z])(?=(?i:{_LABEL}|cost|price) ?:)", "\n"),
        (r"(?<=[a-z] )(?<!Special )(?<!Group )(?=(?:Skills|Talents|Abilities|Equipment)(?: \(group only\))?:)", "\n"),
    )
]
_STARTS_AN_ENTRY = re.compile(r"[^().:]{1,50}[(:]")
_WEAPON_FIGURES = {
    "damage": r"(?<!stun )\b(?:damage|dam|dmg)\.?:? ?((?:br(?:awn)? ?)?\+? ?\d{1,3}(?: ?\+ ?br(?:awn)?\b)?|-|n/a)",
    "critical": r"\bcrit(?:ical)?(?: rating)?\.?:? ?(\d{1,3}|-{1,2}|n/a|none)",
    "range": r"(?:\brange:? ?|(?:^|(?<=[;,] )))[(\[]?(engaged|short|medium|long|extreme|close)\b[)\]]?(?: range\b)?",
    "skill": r"(?:\bskill:? )?\b(ranged\W{0,3}(?:light|heavy)[)\]]?|gunnery|melee|brawl|lightsaber)",
}
_WEAPON_PATTERNS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _WEAPON_FIGURES.items()}
_SKILL_FIRST = re.compile(r"(?!range\b|skill|engaged|short|medium|long)([a-z() \[\]]{3,30});(?= dam)", re.IGNORECASE)


@dataclass
class _Section:
    label: str
    # Whether the label had a line to itself, so that each line after it may be an entry.
    is_list: bool
    lines: list[str] = field(default_factory=list)
    open_brackets: int = 0

    def add(self, line: str) -> None:
        self.lines.append(line if not self.lines else ("\n" if self._starts_entry(line) else " ") + line)
        # A label that a line's end happened to follow leads running text all the same.
        if line.endswith(",") or (len(entries(line)) > 1 if not self.open_brackets else "), " in line):
            self.is_list = False
        opened = sum(map(line.count, "([")) - sum(map(line.count, ")]"))
        self.open_brackets = max(self.open_brackets + opened, 0)

    def goes_on(self, line: str, after_blank: bool) -> bool:
        """Return whether a line belongs to this section, and is not prose that follows it."""
        if not self.lines or self.open_brackets or self.lines[-1].endswith(","):
            return True
        if after_blank or self.lines[-1].endswith("."):
            is_short_entry = self.is_list and len(line.split()) <= _MOST_WORDS_IN_A_NAME and not line.endswith(".")
            return is_short_entry or bool(_STARTS_AN_ENTRY.match(line))
        return True

    def _starts_entry(self, line: str) -> bool:
        last = self.lines[-1]
        if self.open_brackets or last.endswith((",", ";")) or line[0].islower() or line[0] == "(" or line.isdigit():
            return False
        return self.is_list or last.endswith(".")


def split_blocks(text: str) -> list[list[str]]:
    """Return the lines of each stat block in clean text. A new one starts at a title, once the last has its soak."""
    for pattern, replacement in _REPAIRS:
        text = pattern.sub(replacement, text)
    blocks: list[list[str]] = [[]]
    has_title = has_soak = False
    for line in map(str.strip, text.splitlines()):
        is_title = bool(_TITLES[0].fullmatch(line))
        if is_title and has_title and has_soak:
            # A type on a line of its own follows the name.
            blocks.append([blocks[-1].pop()] if line[0] in "([" else [])
            has_soak = False
        has_title, has_soak = has_title or is_title, has_soak or "soak" in line.lower()
        blocks[-1].append(line)
    if not has_soak and len(blocks) > 1:
        last = blocks.pop()
        blocks[-1] += last
    return blocks


def read_block(lines: list[str]) -> Printed:
    printed, tokens = Printed(), list[Token]()
    sections: list[_Section] = []
    section = None
    for previous, line in zip(["", *lines], lines, strict=False):
        if not line:
            continue
        inside = section is not None and section.open_brackets > 0
        found = tokens_of(line)
        if (label := _SECTION.match(line)) and (not inside or label[0].endswith(":")) and _is_label(label, section):
            rest = line[label.end() :].strip()
            sections.append(section := _Section(label[1].lower(), is_list=not rest))
            if rest:
                section.add(rest)
        elif found and (section is None or (not inside and _ends_a_section(found))):
            section = None
            tokens += found
            printed.unread += [line] * has_remark(line)
        elif not inside and _read_heading(line, printed, loosely=section is None):
            section = None
        elif section and section.goes_on(line, after_blank=not previous):
            section.add(line)
        else:
            section = None
            printed.unread.append(line)
    printed.figures = figures_of(tokens)
    if not printed.name and printed.unread and len(printed.unread[0].split()) <= _MOST_WORDS_IN_A_NAME:
        printed.name = printed.unread.pop(0)
    for section in sections:
        _read_section(section, printed)
    return printed


def add_equipment(found: Entry, printed: Printed) -> None:
    """Add an entry to the weapons if it has a weapon's figures, and otherwise to the gear."""
    weapon = weapon_of(found)
    if weapon.damage and (weapon.critical or weapon.range or weapon.skill):
        printed.weapons.append(weapon)
    else:
        printed.gear.append(found)


def weapon_of(found: Entry) -> PrintedWeapon:
    """Read text such as "Melee; Damage 5; Critical 3; Range [Engaged]; Sunder". What is left over is its notes."""
    rest, figures = found.text, {}
    if first := _SKILL_FIRST.match(rest):
        figures["skill"], rest = first[1], rest[first.end() :]
    for name, pattern in _WEAPON_PATTERNS.items():
        if name not in figures and (figure := pattern.search(rest)):
            figures[name], rest = figure[1], f"{rest[: figure.start()]};{rest[figure.end() :]}"
    parts = (part.strip(" .,") for part in rest.split(";"))
    notes = ", ".join(re.sub(r"(?i)^(?:qualities|special):? ", "", part) for part in parts if part)
    return PrintedWeapon(found.name, notes=notes, **figures)


def _is_label(label: re.Match[str], section: _Section | None) -> bool:
    """Tell a label from the same word in a wrapped line, such as the end of "padded armor"."""
    is_main = label[1].lower().startswith(("skills", "talents", "abilities", "equipment"))
    return (
        section is None or label[0].endswith(":") or (label[0][0].isupper() and (is_main or label[0] == label.string))
    )


def _ends_a_section(tokens: list[Token]) -> bool:
    """Tell a line of figures from a wrapped scrap of a list, such as "Melee 1," or "2"."""
    labels = {token for token in tokens if not is_number(token)}
    return bool(labels - {*DEFENSES, "silhouette"}) if labels else len(tokens) > 2


def _read_heading(line: str, printed: Printed, loosely: bool) -> bool:
    """Take a price, a name or a type from the line, and return whether it had one."""
    if _PRICE_LINE.match(line) and printed.price is None:
        printed.price, rest = take_price(line)
        printed.unread += [rest] if rest else []
        return True
    if named := _FIELD.fullmatch(line):
        if named[1].lower() == "name" and not printed.name:
            title = _TITLES[0].fullmatch(named[2])
            printed.name, printed.type = (title["name"], title["type"].lower()) if title else (named[2], printed.type)
            return True
        line, loosely = named[2], True
    for pattern in () if printed.type else _TITLES if loosely else _TITLES[:2]:
        if title := pattern.fullmatch(line):
            printed.name, printed.type = printed.name or title["name"] or "", title["type"].lower()
            return True
    return False


def _read_section(section: _Section, printed: Printed) -> None:
    text = "".join(section.lines)
    if "skill" in section.label:
        printed.skills.append(" ".join(text.split()))
        return
    found = [each for line in text.splitlines() for each in entries(line)]
    if "talent" in section.label:
        printed.talents += found
    elif "abilit" in section.label:
        printed.abilities += found
    elif "weapon" in section.label:
        printed.weapons += map(weapon_of, found)
    else:
        for each in found:
            add_equipment(each, printed)
