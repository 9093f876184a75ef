"""What may be wrong with a drone's locomotion systems."""

from collections.abc import Iterator

from rules.drone.design import Document, Locomotion
from rules.drone.engine.locomotion import add_ons_of, speed_of
from rules.drone.rulebook import Book, Size
from rules.result import Problem, fix
from rules.schema.edits import Edit
from rules.wording import counted, listed


def locomotion_problems(document: Document, size: Size, book: Book) -> Iterator[Problem]:
    rows, most = document.design.locomotion, book.constants.most_systems
    if len(rows) > most:
        message = f"A drone has at most {most} locomotion systems, and this has {len(rows)}. Remove {len(rows) - most}."
        mend = fix("Remove the last", Edit("remove", f"design.locomotion.{len(rows) - 1}"))
        yield Problem("systems", "error", "locomotion", message, "surcharges", mend)
    types = set()
    for index, row in enumerate(rows):
        field = f"locomotion.{index}"
        yield from _speed_problems(row, field, size, document.house_rules.allow_overspeed, book)
        yield from _add_on_problems(row, field, book)
        if row.type in types:
            message = f"This drone already has a {row.type} system. A second pays a surcharge and seldom adds anything."
            mend = fix("Remove it", Edit("remove", f"design.{field}"))
            yield Problem(f"twice:{row.type}", "warning", field, message, "surcharges", mend)
        types.add(row.type)


def _speed_problems(row: Locomotion, field: str, size: Size, may_exceed: bool, book: Book) -> Iterator[Problem]:
    speed, top = speed_of(row, size, book), book.locomotion[row.type].table_speed(size)
    if speed == 0:
        message = f"A {row.type} system needs a speed of at least 1. For a stationary drone, remove it."
    elif speed > top and not may_exceed:
        message = f"A {size.name} {row.type} drone moves at most {counted(top, 'square')}, not {speed:,}."
    else:
        return
    mend = fix(f"Use the table’s {top}", Edit("set", f"design.{field}.speed", None))
    yield Problem(f"speed:{row.type}", "error", f"{field}.speed", message, "speed", mend)


def _add_on_problems(row: Locomotion, field: str, book: Book) -> Iterator[Problem]:
    for add_on in add_ons_of(row, book):
        if row.type not in add_on.fits:
            path = f"{field}.{add_on.flag}"
            message = f"{add_on.name}: only for a {listed(add_on.fits, 'or')} system, and this one is {row.type}."
            mend = fix(f"Take off {add_on.name.lower()}", Edit("set", f"design.{path}", False))
            yield Problem(f"misfit:{add_on.slug}:{row.type}", "error", path, message, "add-ons", mend)
    if row.biped and row.extra_legs:
        message = "A biped has two legs, so it cannot have extra ones. Choose one or the other."
        mend = fix("Take off extra legs", Edit("set", f"design.{field}.extra_legs", False))
        yield Problem(f"legs:{row.type}", "error", f"{field}.extra_legs", message, "add-ons", mend)
