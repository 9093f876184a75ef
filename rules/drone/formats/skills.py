"""Reads a printed droid's skills, and tells which of them are trained."""

import re
from collections.abc import Iterator

from rules.drone.engine.saga.skills import can_use
from rules.drone.engine.saga.totals import Figures
from rules.drone.formats.phrases import HIDDEN, has_words, hide_brackets
from rules.drone.formats.printed import Printed
from rules.drone.formats.vocabulary import Vocabulary
from rules.reading.words import one_line

_BONUS = re.compile(rf"(?:([+-]) ?| )(\d{{1,3}})(?!\d)(?: ?{HIDDEN}+)?")
_ALL_KNOWLEDGE = re.compile(r"knowledge \W?all\b", re.IGNORECASE)
# These have a place of their own at the head of a block, too.
_AT_THE_HEAD = ("initiative", "perception")


def read_skills(printed: Printed, words: Vocabulary, untrained: Figures) -> tuple[dict[str, int], list[str]]:
    """Return each printed bonus, and the trained skills. `untrained` is the droid before it has any.

    Books also list untrained skills that size or a part changes, so the bonus decides.
    """
    droid = untrained.droid
    skills, step = droid.book.skills, droid.book.saga_constants.trained_bonus
    bonuses = dict(entry for key in ("untrained", "skills") for entry in _entries(key, printed, words, untrained))
    for slug in _AT_THE_HEAD:
        if (bonus := printed.figures.get(slug)) is not None and bonuses.setdefault(slug, bonus) != bonus:
            # The block contradicts itself. The figure that the rules give wins, or else the one at its head.
            other = bonuses[slug]
            if other - untrained.skills[slug].value in (0, step):
                bonus, other = other, bonus
            bonuses[slug] = bonus
            printed.unread.append(f"{skills[slug].name} {other:+}, though it is also printed as {bonus:+}")
    trained = [
        slug
        for slug, skill in skills.items()
        if slug in droid.trained
        or droid.has("skill-focus", slug)
        or (
            slug in bonuses and (2 * (bonuses[slug] - untrained.skills[slug].value) > step or not can_use(droid, skill))
        )
    ]
    return bonuses, trained


def _entries(key: str, printed: Printed, words: Vocabulary, figures: Figures) -> Iterator[tuple[str, int]]:
    text, start = one_line(" ".join(printed.lists[key])), 0
    for found in _BONUS.finditer(hide_brackets(text)):
        name, entry = text[start : found.start()], text[start : found.end()].strip(" ,;.")
        start = found.end()
        # Whatever stands before the last comma has no bonus of its own.
        cut = max(hide_brackets(name).rfind(mark) for mark in ",;") + 1
        if has_words(name[:cut]):
            printed.unread.append(name[:cut].strip(" ,;."))
        slugs = words.skills.within(name := name[cut:])
        if _ALL_KNOWLEDGE.search(name):
            slugs = [slug for slug in figures.skills if slug.startswith("knowledge-")]
        elif not slugs and (slug := words.skills.misspelt(name)):
            slugs = [slug]
            printed.assume(f"“{name.strip()}”", words.skills.name_of(slug))
        if not slugs:
            printed.unread.append(entry)
        elif found[0].endswith(HIDDEN):
            printed.notes.append(entry)
        yield from ((slug, -int(found[2]) if found[1] == "-" else int(found[2])) for slug in slugs)
    if has_words(text[start:]) and text[start:].lower() != "none":
        printed.unread.append(text[start:].strip(" ,;."))
