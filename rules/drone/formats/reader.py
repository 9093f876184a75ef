"""Reads Saga Edition stat blocks: `blocks` and `fields` cut the text, a design is picked, and then it is adjusted."""

from collections.abc import Sequence

from rules.drone.design import Design, Document, Homebrew, HouseRules
from rules.drone.formats.adjustments import match_abilities, match_reductions, match_speeds, match_statistics
from rules.drone.formats.attack_adjustments import match_attacks
from rules.drone.formats.bare_drones import is_bare_drone, read_bare_drones
from rules.drone.formats.blocks import cut, has_kind, plain_text
from rules.drone.formats.character import read_classes, read_picks
from rules.drone.formats.draft import Draft
from rules.drone.formats.equipment import read_equipment
from rules.drone.formats.fields import labels_in
from rules.drone.formats.locomotion import locomotion_keys, read_speeds
from rules.drone.formats.printed import ABILITIES, Printed, read_printed
from rules.drone.formats.skills import read_skills
from rules.drone.formats.vocabulary import Vocabulary
from rules.drone.formats.weapons import read_weapons
from rules.drone.rulebook import Book
from rules.drone.saga.design import FeatRow, Saga, TalentRow
from rules.fields import MAX_NAME, MAX_NOTES
from rules.reading.reader import MissingError, ReadDroid, Reader, check_count, or_missing

_KIND = "Medium droid (2nd-degree) nonheroic 3"
_SCORES = "Abilities Str 10, Dex 10, Con -, Int 10, Wis 10, Cha 10"
# The labels that no other game's stat block has.
_OWN_LABELS = {"base_attack", "grapple", "systems", "hit_points", "immune"}
# Enough of a text to tell its game by.
_SAMPLE = 50_000


def recognise(text: str) -> int:
    """Return how surely the text is a Saga Edition stat block, from 0 to 100."""
    text = plain_text(text[:_SAMPLE])
    if is_bare_drone(text):
        return 100
    own = len(labels_in(text) & _OWN_LABELS) + ("flat-footed" in text.lower())
    return min(60 * has_kind(text) + (15 * own if own > 1 else 0), 100)


def read(text: str, book: Book) -> Sequence[ReadDroid | MissingError]:
    """Return each droid in the text, or an error that says what its block lacks."""
    text, words = plain_text(text), Vocabulary(book)
    if is_bare_drone(text) and not has_kind(text):
        return read_bare_drones(text, words, book)
    blocks = cut(text)
    check_count(len(blocks))
    every = [read_printed(*block) for block in blocks]
    return [
        or_missing(_droid, printed, words, book, (printed.heading.name or f"Droid {place}") if len(every) > 1 else "")
        for place, printed in enumerate(every, 1)
    ]


def _check_whole(printed: Printed, droid: str, book: Book) -> None:
    """Raise MissingError unless the block has what no rule can work out."""
    names, lines = [], []
    if not printed.heading.classes:
        names += ["a class and level"] if printed.heading.size else ["a size", "a degree", "a class and level"]
        lines.append(_KIND)
    if absent := [book.abilities[slug].name for slug in ABILITIES if slug not in printed.abilities]:
        names.append(f"ability scores ({', '.join(absent)})")
        lines.append(_SCORES)
    if names:
        raise MissingError(names, droid[:MAX_NAME], "\n".join(lines))


def _droid(printed: Printed, words: Vocabulary, book: Book, which: str) -> ReadDroid:
    _check_whole(printed, which, book)
    draft = _character(printed, words, book)
    equipment = read_equipment(printed, words, book)
    speeds = read_speeds(printed, equipment, words, book)
    draft.set_design(
        parts=equipment.part_rows(), **locomotion_keys(draft.document.design.size, speeds, equipment, printed, book)
    )
    match_abilities(draft, printed)
    skills, trained = read_skills(printed, words, draft.figures)
    armaments = read_weapons(printed, equipment, words, draft.figures)
    draft.set_saga(trained_skills=tuple(trained))
    draft.set_design(custom_items=equipment.custom_items())
    match_reductions(draft, printed, words)
    match_statistics(draft, skills, printed)
    match_attacks(draft, armaments, printed, words)
    match_speeds(draft, speeds, printed)

    name, document = printed.heading.name, draft.document.as_json()
    if not name:
        printed.assume("Name", "none")
    stock = {
        "model": name[:MAX_NAME],
        "price": printed.figures.get("cost"),
        "design": draft.document.design.model_dump(mode="json"),
    }
    notes = "\n".join(dict.fromkeys(printed.notes))
    if len(notes) > MAX_NOTES // 2:
        notes, printed.unread = "", [*printed.notes, *printed.unread]
    return ReadDroid(document | {"name": name, "notes": notes, "stock": stock}, printed.differences, printed.unread)


def _character(printed: Printed, words: Vocabulary, book: Book) -> Draft:
    """Return a draft with the printed size, degree, classes, feats and talents."""
    heading = printed.heading
    classes, homebrew = read_classes(printed, words, book)
    feats, other_feats = read_picks("feats", book.feats, words.feats, printed, words)
    talents, other_talents = read_picks("talents", book.talents, words.talents, printed, words)
    saga = Saga(
        classes=tuple(classes),
        feats=tuple(FeatRow(feat=slug, choice=choice) for slug, choice in feats),
        other_feats=tuple(other_feats),
        picked_talents=tuple(TalentRow(talent=slug, choice=choice) for slug, choice in talents),
        talents=tuple(other_talents),
    )
    if heading.degree:
        saga = saga.model_copy(update={"degree": heading.degree})
    else:
        printed.assume("Degree", saga.degree)
    # Saga Edition charges a biped no extra.
    house = HouseRules(biped_factor=1, homebrew=Homebrew(classes=tuple(homebrew)))
    return Draft(Document(system="drone", house_rules=house, design=Design(size=heading.size)), saga, book)


READER = Reader(recognise, read, example=f"Service droid\n{_KIND}\nSpeed 6 squares (walking)\n{_SCORES}")
