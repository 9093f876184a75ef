"""Picks a printed droid's classes, feats and talents from the tables. What they lack is homebrew, or typed."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from rules.drone.design import HomebrewClass
from rules.drone.formats.names import Names, Run
from rules.drone.formats.phrases import Item, items_of
from rules.drone.formats.printed import MOST_ITEMS, Printed
from rules.drone.formats.vocabulary import Vocabulary
from rules.drone.rulebook import Book
from rules.drone.saga.design import ClassRow
from rules.drone.saga.rulebook import Pick
from rules.reading.words import as_name, key_of

# A feat's or a talent's slug, and its choice.
Picked = tuple[str, str | None]

_NUMERALS = ("i", "ii", "iii")
_RANK = re.compile(r" (?:(?P<numeral>I{1,3})|[x×]? ?(?P<count>\d{1,2}))$", re.IGNORECASE)
_TIMES = re.compile(r"[x×]? ?(\d{1,2})|\+?(\d{1,2})d6")
_MOST_CLASSES = 20


def read_classes(printed: Printed, words: Vocabulary, book: Book) -> tuple[list[ClassRow], list[HomebrewClass]]:
    levels: Counter[str] = Counter()
    homebrew: dict[str, HomebrewClass] = {}
    printed.unread += (f"{name} {count}" for name, count in printed.heading.classes[_MOST_CLASSES:])
    for name, count in printed.heading.classes[:_MOST_CLASSES]:
        slug = words.classes.exact(name) or _misspelt(name, words.classes, printed)
        # Other words may stand before a class, as in "unique soldier 3".
        if slug is None and (found := words.classes.runs(name)[-1].slug) and not book.classes[found].prestige:
            slug = found
            printed.assume(f"Class, for “{name}”", book.classes[slug].name)
        if slug is None:
            slug = f"x-{re.sub('[^a-z]+', '-', name.lower())}"
            homebrew[slug] = HomebrewClass(slug=slug, name=name.title())
            printed.assume(f"Class {name.title()}", f"homebrew, with a d{homebrew[slug].die}")
        levels[slug] = max(levels[slug], count)
    # Some blocks list classes by the alphabet, but the first level is never in a prestige class.
    order = sorted(levels, key=lambda slug: slug in homebrew or book.classes[slug].prestige)
    return [ClassRow.of(slug, levels[slug]) for slug in order], list(homebrew.values())


def read_picks(
    key: str, table: Mapping[str, Pick], names: Names, printed: Printed, words: Vocabulary
) -> tuple[list[Picked], list[str]]:
    """Return the feats or talents that the table has, once for each time taken, and the names of the others."""
    picked: Counter[Picked] = Counter()
    typed: list[str] = []
    for item in (each for entry in printed.items(key) for each in _apart(entry, names)):
        name, rank = _name_and_rank(item, names)
        slug = names.exact(name) or names.exact(f"{name} I") or _misspelt(name, names, printed)
        if slug is None:
            typed.append(item.text)
        elif table[slug].choice:
            choices, unknown = _choices(item.remark, table[slug], words)
            picked.update({(slug, choice): rank for choice in choices})
            typed += [f"{name} ({each})" for each in unknown] if choices or unknown else [item.text]
        elif slug.endswith("-i"):
            ranks = (slug.removesuffix("i") + numeral for numeral in _NUMERALS[:rank])
            picked.update((each, None) for each in ranks if each in table)
        else:
            # "Martial Arts I, Martial Arts II" is the feat twice, and so is "Martial Arts II" alone.
            picked[slug, None] = max(picked[slug, None] + 1, rank)
            if item.remark and rank == 1:
                printed.notes.append(item.text)
    rows = [(slug, choice) for (slug, choice), count in picked.items() for _ in range(_most(table[slug], count))]
    printed.unread += [*(table[slug].name for slug, _ in rows[MOST_ITEMS:]), *typed[MOST_ITEMS:]]
    printed.notes += (text for text in typed[:MOST_ITEMS] if len(as_name(text)) < len(text))
    return rows[:MOST_ITEMS], [as_name(text) for text in typed[:MOST_ITEMS]]


def _most(pick: Pick, count: int) -> int:
    return min(count, pick.most or count)


def _misspelt(name: str, names: Names, printed: Printed) -> str | None:
    slug = names.misspelt(name)
    if slug:
        printed.assume(f"“{name}”", names.name_of(slug))
    return slug


def _apart(item: Item, names: Names) -> Iterator[Item]:
    """Split an item that has lost its commas into its feats or talents. With under two known names, it stays whole."""
    runs = names.runs(item.name)
    if sum(bool(run.slug) for run in runs) < 2:
        yield item
        return
    joined: list[Run] = []
    for run in runs:
        if joined and _RANK.fullmatch(f" {run.text}"):
            run = Run(f"{joined.pop().text} {run.text}", None)
        joined.append(run)
    yield from (Item(run.text, run.text, "") for run in joined[:-1])
    last = joined[-1].text
    yield Item(f"{last} ({item.remark})" if item.remark else last, last, item.remark)


def _name_and_rank(item: Item, names: Names) -> tuple[str, int]:
    """Return a name without its rank, and the rank: "Martial Arts II", "Knack (2)" or "Sneak Attack (+2d6)"."""
    if not names.exact(item.name) and (rank := _RANK.search(item.name)):
        return item.name[: rank.start()], len(rank["numeral"]) if rank["numeral"] else int(rank["count"])
    if times := _TIMES.fullmatch(item.remark):
        return item.name, int(times[1] or times[2])
    numerals = (key_of(word) for word in item.remark.split())
    return item.name, max((len(each) for each in numerals if each in _NUMERALS), default=1)


def _choices(remark: str, pick: Pick, words: Vocabulary) -> tuple[list[str], list[str]]:
    """Return the choices in a bracket that suit a feat or talent, and the entries that name none."""
    choices, unknown = [], []
    for item in items_of(remark):
        if found := words.choices[pick.choice].within(item.text):
            choices += found
        elif not _TIMES.fullmatch(item.text):
            unknown.append(item.text)
    return choices, unknown
