"""Finds what a game already lists under a pasted name, so that homebrew does not duplicate it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields
from functools import cache
from typing import NamedTuple

from droidforge.library.search import fold_text
from rules.rulebook import Row
from rules.schema.declarations import declared
from rules.system import AnySystem
from rules.terms.bans import bannable
from rules.terms.homebrew import name_key, priced_items


class ListedName(NamedTuple):
    name: str
    # Its row, if a house rule can set its price.
    priced: Row | None = None


def find_listed(name: str, system: AnySystem) -> ListedName | None:
    """Return what has this name, whatever its case, punctuation, plurals and order of words."""
    index = _name_index(system)
    found = [each for each in (index.get(name_key(fold_text(name))), index.get(_word_stems(name))) if each]
    return max(found, key=lambda each: bool(each.priced), default=None)


def similar_listed_name(name: str, system: AnySystem) -> str:
    """Return the longest listed name that this one only adds words to, as “Backup box, small” does."""
    words, head = _word_stems(name), _word_stems(re.split(r"[,(]", name)[0])
    found = [
        (len(key), bool(each.priced), each.name)
        for key, each in _name_index(system).items()
        if isinstance(key, frozenset) and key <= words and (len(key) > 1 or (each.priced and key == head))
    ]
    return max(found)[-1] if found else ""


def _word_stems(name: str) -> frozenset[str]:
    """Return the words of a name, without case, order or plural endings."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", fold_text(name)).replace("armour", "armor")
    words = re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+", text)
    return frozenset(re.sub(r"(?<=..)(?:ies|es|[esy])$", "", word) for word in words)


@cache
def _name_index(system: AnySystem) -> dict[str | frozenset[str], ListedName]:
    """Return all that the game lists, keyed both by name and by word stems."""
    index: dict[str | frozenset[str], ListedName] = {}
    for name, listed in _names(system):
        index.setdefault(name_key(fold_text(name)), listed)
        index.setdefault(_word_stems(name), listed)
    return index


def _names(system: AnySystem) -> Iterator[tuple[str, ListedName]]:
    """Yield every name of a row or an option, with those that can be repriced first."""
    priced = priced_items(system).values()
    yield from ((row.name, ListedName(row.name, row)) for row in priced)
    for table in (field.name for field in fields(system.book) if field.name != "rules"):
        rows = getattr(system.book, table)
        for row in rows.values() if isinstance(rows, Mapping) else ():
            if isinstance(row, Row):
                listed = ListedName(row.name, row if row in priced else None)
                # A chassis is listed as "Labor", and sold as "Labor chassis".
                yield from ((name, listed) for name in (row.name, f"{row.name} {table}"))
    labels = [name for group in bannable(system).values() for name in group.values()]
    for member in declared(system.document).members()["design"].members().values():
        if member.kind == "whole":
            labels.append(member.label.partition(" (")[0])
    yield from ((label, ListedName(label)) for label in labels)
