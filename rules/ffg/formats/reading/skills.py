"""Finds skills and their ranks in text, with or without commas."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from rules.ffg.formats.reading.printed import is_nothing, letters
from rules.ffg.rulebook import Book

_LONGEST_NAME = 3
_MOST_WORDS = 300
_FAMILY = re.compile(r"\b(knowledge|piloting|pilot|ranged) ?[(\[]([^()\[\]]{1,100})[)\]]:? ?(\d{0,3})", re.IGNORECASE)
# Dice in letters, as in "(YYG)", and a characteristic's abbreviation.
_NO_NEWS = re.compile(r"[(\[](?:group(?: only)?|[ygpa]{1,8}|br|ag|int|cun|will|pr)[)\]]|\branks?\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+|[0-9]{1,3}|[,;]")


class PrintedSkill(NamedTuple):
    words: str
    # None if it is like no listed skill.
    slug: str | None
    rank: int | None
    is_guess: bool = False


class SkillNames:
    """The ways in which people write each skill's name."""

    def __init__(self, book: Book) -> None:
        self.knowledge = [row.name for row in book.skills.values() if row.kind == "knowledge"]
        self.slugs: dict[str, str] = {}
        for slug, row in book.skills.items():
            family, _, kind = slug.partition("-")
            names = [slug, f"knowledge{slug}", f"know{slug}"] if row.kind == "knowledge" else [slug, kind + family]
            self.slugs |= dict.fromkeys(map(letters, [*names, slug.replace("piloting", "pilot")]), slug)

    def slug_of(self, words: str) -> str | None:
        return self.slugs.get(letters(words))

    def skills_in(self, text: str) -> Iterator[PrintedSkill]:
        words = _WORD.findall(_FAMILY.sub(self._spelled_out, _NO_NEWS.sub(" ", text).replace(" and ", ", ")))
        words, beyond = words[:_MOST_WORDS], words[_MOST_WORDS:]
        start = 0
        while start < len(words):
            end = start + (self._length_of_name(words, start) or 1)
            slug = self.slug_of("".join(words[start:end]))
            while not slug and words[start].isalpha() and self._is_unknown_word(words, end):
                end += 1
            name, rank = (
                " ".join(words[start:end]),
                next(filter(re.compile(r"[0-9]+").fullmatch, words[end : end + 1]), ""),
            )
            start = end + bool(rank)
            if not is_nothing(name):
                like = [] if slug else get_close_matches(letters(name)[:30], self.slugs, 1, 0.85)
                slug = self.slugs[like[0]] if like else slug
                yield PrintedSkill(f"{name} {rank}".strip(), slug, int(rank) if rank else None, bool(like))
        if beyond:
            yield PrintedSkill(" ".join(beyond), None, None)

    def _length_of_name(self, words: list[str], start: int) -> int:
        """Return how many words from here make a skill's name, or 0 if none do."""
        runs = (words[start : start + length] for length in range(_LONGEST_NAME, 0, -1))
        return next((len(run) for run in runs if (joined := "".join(run)).isalpha() and self.slug_of(joined)), 0)

    def _is_unknown_word(self, words: list[str], index: int) -> bool:
        return index < len(words) and words[index].isalpha() and not self._length_of_name(words, index)

    def _spelled_out(self, found: re.Match[str]) -> str:
        """Turn "Knowledge (Lore, Warfare) 2" or "Knowledge (all) 2" into one skill after another."""
        family, kinds, rank = found.groups()
        is_all = (family.lower(), kinds.lower()) == ("knowledge", "all")
        return "".join(f"{family} {kind} {rank}, " for kind in (self.knowledge if is_all else re.split("[,/&]", kinds)))
