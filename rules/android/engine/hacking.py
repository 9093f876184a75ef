"""Head-Hunt programs, which defend against hackers, and a hacker's odds."""

from collections.abc import Iterator
from fractions import Fraction

from rules.android.design import Design, Document
from rules.android.rulebook import Book, HackBand
from rules.result import Figure, Line, Origin, Problem, fix
from rules.schema.edits import Edit
from rules.wording import listed, signed

HEAD_HUNT = "head-hunt"


def head_hunt_price(document: Document, book: Book) -> int:
    return document.design.head_hunt * _price_of_one(document, book)


def head_hunt_lines(document: Document, book: Book) -> Iterator[Line]:
    if count := document.design.head_hunt:
        each = _price_of_one(document, book)
        origin: Origin = "house" if HEAD_HUNT in document.house_rules.prices else "rules"
        label, formula = f"Head-Hunt × {count:,}", f"{count:,} × {each:,}"
        yield Line(HEAD_HUNT, "Programs", label, formula, count * each, "head_hunt", HEAD_HUNT, origin=origin)


def head_hunt_problems(design: Design, book: Book) -> Iterator[Problem]:
    most = book.programs[HEAD_HUNT].most
    if design.head_hunt > most:
        message = f"An android runs at most {most} Head-Hunt programs, not {design.head_hunt:,}."
        mend = fix(f"Lower to {most}", Edit("set", "design.head_hunt", most))
        yield Problem(HEAD_HUNT, "error", "head_hunt", message, HEAD_HUNT, mend)


def is_hackable(design: Design) -> bool:
    return design.communicator or design.remote_link


def hack_modifier(design: Design) -> int:
    """Return what the design's hacker adds to the die."""
    return design.hacker.skill + design.hacker.hack_attack - design.head_hunt


def faces_by_band(design: Design, book: Book) -> dict[str, list[int]]:
    """Return the faces of the die that give each result of a hack, by the result's slug."""
    faces: dict[str, list[int]] = {slug: [] for slug in book.hack_bands}
    for face in range(1, book.constants.die_sides + 1):
        faces[hack_band(face + hack_modifier(design), book).slug].append(face)
    return faces


def hack_odds(design: Design, book: Book) -> dict[str, Fraction]:
    return {slug: Fraction(len(faces), book.constants.die_sides) for slug, faces in faces_by_band(design, book).items()}


def odds_figures(design: Design, book: Book) -> Iterator[Figure]:
    """Yield the hacker's roll and the chance of each result, for the stat block."""
    if not is_hackable(design):
        return
    sides, hacker = book.constants.die_sides, design.hacker
    roll = f"d{sides} + skill {hacker.skill:,} + Hack-Attack {hacker.hack_attack:,} − Head-Hunt {design.head_hunt:,}"
    yield Figure("Hacker’s roll", f"d{sides} {signed(hack_modifier(design))}", roll, "hacking")
    for (slug, faces), totals in zip(faces_by_band(design, book).items(), _band_ranges(book), strict=True):
        shown = f"the die shows {listed(map(str, faces), 'or')}" if faces else "no face of the die"
        formula = f"A total of {totals}: {shown}"
        yield Figure(book.hack_bands[slug].name, f"{len(faces) / sides:.0%}", formula, "hacking")


def hacker_gains(design: Design, book: Book) -> Iterator[Figure]:
    """Yield what each result lets a hacker do, through each link that the android has."""
    if not is_hackable(design):
        yield Figure("Safe", "With no communicator or remote link, it cannot be hacked.", rule="hacking")
    for band, totals in zip(book.hack_bands.values(), _band_ranges(book), strict=True):
        if design.communicator and band.by_communicator:
            yield Figure(f"{totals}, by communicator", band.by_communicator, rule="hacking")
        if design.remote_link and band.by_remote_link:
            yield Figure(f"{totals}, by remote link", band.by_remote_link, rule="hacking")


def _price_of_one(document: Document, book: Book) -> int:
    return document.house_rules.prices.get(HEAD_HUNT, book.programs[HEAD_HUNT].cost)


def hack_band(roll: int, book: Book) -> HackBand:
    """Return the result that a hacker's total gives."""
    return next(band for band in book.hack_bands.values() if band.up_to is None or roll <= band.up_to)


def _band_ranges(book: Book) -> Iterator[str]:
    """Yield the totals that give each result, as text such as "3 or less"."""
    low = None
    for band in book.hack_bands.values():
        if low is None:
            yield f"{band.up_to} or less"
        else:
            yield f"{low} or more" if band.up_to is None else f"{low}–{band.up_to}"
        low = (band.up_to or 0) + 1
