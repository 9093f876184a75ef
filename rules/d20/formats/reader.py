"""Makes a Document of each d20 stat block in a text."""

import re
from copy import deepcopy

from rules.d20 import engine
from rules.d20.design import STATIONARY, Design
from rules.d20.engine.equipment import FLIGHT_ENGINE, REPULSORLIFT
from rules.d20.formats import book_layout, gear, matching, post_layout, training
from rules.d20.formats.draft import Draft
from rules.d20.formats.printed import Printed
from rules.d20.rulebook import Book
from rules.fields import MAX_NAME, MAX_NOTES, MAX_NUMBER
from rules.reading.markup import clean
from rules.reading.reader import Difference, MissingError, ReadDroid, Reader, or_missing
from rules.reading.words import as_name, key_of, words_of

EXAMPLE = (
    "Name: Walking labor droid, Expert 1; Init +0; Defense 10; Spd 10 m; VP/WP 0/10; SZ M;\n"
    "Str 10, Dex 10, Con 10, Int 10, Wis 10, Cha 10."
)
# Marks that no other game's stat block has.
_SIGNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\bVP\s?/\s?WP\b|\bvitality\b",
        r"\bSV:?\sFort",
        r"\bSZ:?\s[A-Z]\b",
        r"\bSpd\b|\bSpeed:?\s[0-9]{1,3}\s?m\b",
        r"\bAtk:?\s[+-][0-9/+-]{1,15}\s(?:melee|ranged)",
        r"\bChallenge\sCode\b",
        r"\bUnspent\sSkill\sPoints\b",
        r"\bRep(?:utation)?:?\s[+-]?[0-9]",
        r"\b(?:Expert|Thug|Diplomat|Fringer|Tech\sSpecialist)\s[0-9]",
    )
]
_FLOATING = ("hovering", "hover", "floating", "flying", "fly")


def recognise(text: str) -> int:
    """Return how sure it is, from 0 to 100, that the text is a d20 stat block."""
    text = clean(text)
    if post_layout.SUMMARY.search(text) and "Vitality" in text:
        return 100
    return min(sum(20 for sign in _SIGNS if sign.search(text)), 95)


def read(text: str, book: Book) -> list[ReadDroid | MissingError]:
    """Return each droid in the text or, for one that lacks a class or scores, the error that says so."""
    text, catalogue = clean(text), gear.Catalogue(book)
    blocks = post_layout.read_posts(text) if post_layout.SUMMARY.search(text) else book_layout.read_blocks(text)
    return [
        or_missing(_read_droid, printed, catalogue, f"Droid {number}" if len(blocks) > 1 else "")
        for number, printed in enumerate(blocks, 1)
    ]


def _check_whole(printed: Printed, book: Book, place: str) -> None:
    """Raise MissingError unless the block has classes and scores, from which all else can be worked out."""
    scores = [row.name for slug, row in book.abilities.items() if slug not in printed.scores and slug != "con"]
    names = [] if printed.classes else ["a class and level"]
    lines = [] if printed.classes else ["Class: Expert 1"]
    if scores:
        lines.append(", ".join(f"{name} 10" for name in scores))
    if lines:
        raise MissingError([*names, *scores], printed.name[:MAX_NAME] or place, "\n".join(lines))


def _read_droid(printed: Printed, catalogue: gear.Catalogue, place: str) -> ReadDroid:
    _check_whole(printed, catalogue.book, place)
    draft = Draft(printed, catalogue.book)
    if not printed.name:
        draft.assume("Name", "Unnamed droid")
    draft.values |= {"heuristic_processor": printed.heuristic, "unspent_skill_points": printed.unspent_skill_points}
    _take_size_and_scores(draft)
    has_unknown_class = training.take_classes(draft)
    gear.fit_equipment(draft, catalogue)
    _take_movement(draft)
    placed = gear.fit_attacks(draft, catalogue)
    bonuses = training.take_skills(draft)
    training.take_feats(draft, catalogue)
    _take_character(draft)
    training.work_out_ranks(draft, bonuses)
    training.pick_class_skills(draft)
    matching.match_figures(draft, placed, has_unknown_class=has_unknown_class)
    matching.match_attacks(draft, placed)
    matching.match_skills(draft, bonuses)
    if printed.price is None:
        draft.assume("Cost", engine.cost(draft.droid().document, draft.book))
    name = printed.name[:MAX_NAME]
    stock = {"model": name, "price": printed.price, "design": deepcopy(draft.design)}
    document = {"system": "d20", "name": name, "notes": printed.notes[:MAX_NOTES], "design": draft.design}
    return ReadDroid(document | {"stock": stock}, draft.differences, draft.unread)


def _take_size_and_scores(draft: Draft) -> None:
    printed, sizes = draft.printed, draft.book.sizes
    by_letter = [slug for slug in sizes if printed.size and slug[0] == printed.size[0].lower()]
    named = by_letter or [word for word in words_of(printed.kind) if word in sizes]
    size = sizes[named[0] if named else Design.model_fields["size"].default]
    if not named:
        draft.assume("Size", size.name)
    draft.values |= {"size": size.slug, "abilities": dict(printed.scores)}
    if "con" not in printed.scores:
        wounds = printed.figures.get("wounds", 0)
        con = min(wounds // size.wound_factor, MAX_NUMBER) if wounds > 0 else draft.book.constants.average_score
        draft.values["abilities"]["con"] = con
        draft.assume("Con", con)


def _take_movement(draft: Draft) -> None:
    """Set how it moves. Of two ways, as in "Wheeled/walking", the first speed is for the one that has no mode."""
    printed, movements = draft.printed, draft.book.movements
    mode, speed = printed.speeds[0] if printed.speeds else ("", None)
    others = printed.speeds[1:]
    words = words_of(f"{printed.kind} {mode}")
    ways = [word for word in words if word in movements]
    ways = [way for way in ways if not any(key_of(name)[:4] == way[:4] for name, _ in others)] or ways
    floats = next((word for word in words if word in _FLOATING), "")
    fitted = {row["item"] for row in draft.rows["equipment"]}
    if floats and not fitted & {REPULSORLIFT, FLIGHT_ENGINE}:
        draft.rows["equipment"].append({"item": REPULSORLIFT})
    # The rules put a repulsorlift on top of a way of moving on the ground.
    movement = ways[0] if ways else STATIONARY if speed == 0 else "wheeled" if floats else "walking"
    if not ways:
        ours = movements[movement].name + (", with a repulsorlift" if floats else "")
        draft.differences.append(Difference("Movement", floats.capitalize() or None, ours))
    if speed is None:
        speed = 0 if movement == STATIONARY else Design.model_fields["speed"].default
        draft.assume("Speed", speed)
    draft.values |= {"movement": movement, "speed": speed}
    draft.rows["other_speeds"] += [{"name": as_name(name) or "Other", "speed": each} for name, each in others]


def _take_character(draft: Draft) -> None:
    """Set its processor, programming and traits. The books print no programming, so their droids get none."""
    printed, book = draft.printed, draft.book
    if printed.remote and all(row["item"] not in book.remote_processors for row in draft.rows["equipment"]):
        draft.values["remote_processor"] = True
    programs = {key_of(row.name): slug for slug, row in book.programs.items()}
    draft.rows["programming"] = []
    for name in draft.first_of("Programming", printed.programming, 20):
        if slug := programs.get(key_of(name)):
            draft.rows["programming"].append(slug)
        else:
            draft.rows["custom_programming"].append({"name": draft.name_for("Programming", name), "points": 0})
    said = {"droid", *book.sizes, *book.movements}
    traits = ({"Kind": printed.kind} if not said.issuperset(printed.kind.casefold().split()) else {}) | printed.traits
    for name, text in draft.first_of("Traits", list(traits.items()), 20):
        draft.rows["traits"].append({"name": as_name(name) or "Other", "text": text[:MAX_NOTES]})


READER = Reader(recognise, read, EXAMPLE)
