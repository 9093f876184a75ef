"""What one stat block prints, sorted by what each field is for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rules.drone.formats.blocks import SIZE, Block, read_heading
from rules.drone.formats.fields import STATISTICS, Field, fields_of
from rules.drone.formats.phrases import Item, has_words, items_of
from rules.fields import MAX_ROWS
from rules.reading.reader import Difference

ABILITIES = ("str", "dex", "int", "wis", "cha")

_FLAT_FOOTED = re.compile(
    r"\(?\s?\b(?:flat[\s-]{0,2}footed|FF)\s?:?\s?(-?\d{1,3})\s?\)?|\((\d{1,3})\sflat[\s-]{0,2}footed\)", re.IGNORECASE
)
# Words that say nothing of this droid in particular.
_NOTHING_NEW = re.compile(r"(?:credits?|cr|droid\straits|(?:non)?playable|)\.?", re.IGNORECASE)
_ANOTHER_KIND = re.compile(rf"{SIZE} .{{0,60}}\d", re.IGNORECASE)
_EXPLAINED = re.compile(r"([A-Z][\w' -]{2,40}?(?: \([\w ,]{1,40}\))?)(?::| -) \S{1,40} \S")
_MAY_REPEAT = ("melee", "ranged", "possessions")
# Many times a real list. What is past it goes to the notes, so that a Document keeps within its limits.
MOST_ITEMS = MAX_ROWS // 2


@dataclass
class Printed:
    """A block's figures and lists, with what the reader has to tell the player about them."""

    heading: Block
    figures: dict[str, int] = field(default_factory=dict)
    abilities: dict[str, int] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    reductions: list[Field] = field(default_factory=list)
    # Understood, but a design has no place for it.
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)

    def items(self, key: str) -> list[Item]:
        """Return the entries of one list. Those with no name go to the notes, and any past the limit are unread."""
        every = items_of(", ".join(self.lists[key]))
        items = [item for item in every if item.name]
        self.notes += (item.text for item in every if not item.name)
        self.unread += (item.text for item in items[MOST_ITEMS:])
        return items[:MOST_ITEMS]

    def assume(self, figure: str, value: int | str) -> None:
        """Record a value that the block did not print and the reader chose, to tell the player."""
        self.differences.append(Difference(figure, None, value))


def read_printed(text: str, beside: str) -> Printed:
    """Read a droid's block. `beside` is text that came with it and holds no droid."""
    printed = Printed(read_heading(text))
    if printed.heading.challenge_level is not None:
        printed.figures["challenge_level"] = printed.heading.challenge_level
    every = list(fields_of(printed.heading.body))
    end = _end_of_block(every)
    fields = list(_without_explanations(every[:end], printed))
    _read_abilities(fields, printed)
    for each in fields:
        if each.key in ("note", "immune"):
            if not _NOTHING_NEW.fullmatch(each.text):
                printed.notes.append(each.line)
        elif each.key == "damage_reduction":
            printed.reductions.append(each)
        elif each.key in (*ABILITIES, "con", "heading", "ranges"):
            continue
        elif each.figure is not None:
            _read_figure(each, each.figure, printed)
        elif each.key and (each.key in _MAY_REPEAT or not printed.lists[each.key]):
            printed.lists[each.key].append(each.text)
        elif not _NOTHING_NEW.fullmatch(each.line):
            printed.unread.append(each.line)
    printed.unread += [*(each.line for each in every[end:]), *filter(has_words, beside.split("\n"))]
    return printed


def _end_of_block(fields: list[Field]) -> int:
    """Return where another creature's block starts: after this one's statistics, at a size or a second Init."""
    seen: set[str] = set()
    for place, each in enumerate(fields):
        is_again = each.key in seen & {"initiative", "reflex"} or (not each.key and _ANOTHER_KIND.match(each.text))
        if is_again and seen >= STATISTICS:
            return place
        seen.add(each.key)
    return len(fields)


def _without_explanations(fields: list[Field], printed: Printed) -> Iterator[Field]:
    """Yield the fields. Feats or talents that are written as "Name: what it does", one a line, become a list."""
    place = 0
    while place < len(fields):
        each, place = fields[place], place + 1
        if each.key in ("feats", "talents") and _EXPLAINED.match(each.text):
            lines = each.text.split("\n")
            while place < len(fields) and not fields[place].key:
                lines.append(fields[place].text)
                place += 1
            printed.notes += lines
            each = each._replace(text=", ".join(found[1] for line in lines if (found := _EXPLAINED.match(line))))
        yield each


def _read_figure(each: Field, figure: int, printed: Printed) -> None:
    """Keep a figure, unless the block has already given another for its label."""
    if printed.figures.setdefault(each.key, figure) != figure:
        printed.unread.append(each.line)
        return
    rest = each.text
    if flat_footed := _FLAT_FOOTED.search(rest):
        printed.figures.setdefault("flat_footed", int(flat_footed[1] or flat_footed[2]))
        rest = rest.replace(flat_footed[0], "")
    rest = rest.strip(" \n,;.")
    if each.key == "perception" and has_words(rest):
        printed.lists["more senses"].append(rest)
    elif not _NOTHING_NEW.fullmatch(rest):
        printed.notes.append(each.line)


def _read_abilities(fields: Iterable[Field], printed: Printed) -> None:
    """Keep the scores. Of several sets, the droid's is the fullest, and is not a template's."""
    sets: list[dict[str, Field]] = []
    for each in fields:
        if each.key in (*ABILITIES, "con"):
            if not sets or each.key in sets[-1]:
                sets.append({})
            sets[-1][each.key] = each

    def likeness(scores: dict[str, Field]) -> tuple[int, bool, bool]:
        figures = [scores[slug].figure for slug in ABILITIES if slug in scores]
        return len(figures), len(set(figures)) > 1, "con" not in scores or not scores["con"].figure

    best = max(sets, key=likeness, default={})
    for scores in sets:
        if scores is not best:
            printed.unread.append(", ".join(each.line for each in scores.values()))
    for slug, each in best.items():
        if slug != "con" and each.figure is not None:
            printed.abilities[slug] = each.figure
        if has_words(each.text) or (slug == "con" and each.figure):
            printed.unread.append(each.line)
    if "con" not in best:
        printed.assume("Con", "none")
