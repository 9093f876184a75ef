"""A character's talents and feats, as its play page lists them."""

from collections.abc import Iterator

from rules.drone.design import Document
from rules.drone.engine.saga.character import PROFICIENCIES, Character, feat_name, talent_name
from rules.drone.rulebook import Book
from rules.result import Figure
from rules.wording import listed, times


def talents_and_feats(document: Document, book: Book) -> Iterator[Figure]:
    if document.design.saga is None:
        return
    droid = Character.of(document, book)
    book = droid.book
    for key, count in droid.talents.items():
        yield Figure(times(talent_name(key, book), count), book.talents[key[0]].description)
    yield from (Figure(name, "") for name in droid.saga.talents)
    for key, count in droid.feats.items():
        if key[0] not in PROFICIENCIES:
            yield Figure(times(feat_name(key, book), count), book.feats[key[0]].description)
    yield from (Figure(name, "") for name in droid.saga.other_feats)
    for slug in PROFICIENCIES:
        if names := [book.feat_choices[choice].name for feat, choice in droid.feats if feat == slug and choice]:
            yield Figure(book.feats[slug].name, listed(names).capitalize())
