"""The burrower and underwater drives and the stabilizers, all priced by the base speed."""

from collections.abc import Iterator

from rules.drone.design import Design
from rules.drone.engine.locomotion import speed_of
from rules.drone.rulebook import Book, Drive, Size
from rules.result import Line, Problem, fix
from rules.schema.edits import Edit
from rules.wording import listed


def base_speed(design: Design, size: Size, book: Book) -> int | None:
    """Return the speed of the system that the table ranks first for it, or None if no system gives one."""
    ranked = [
        (-rank, speed_of(row, size, book))
        for row in design.locomotion
        if (rank := book.locomotion[row.type].base_speed_rank)
    ]
    return max(ranked)[1] if ranked else None


def working_drives(design: Design, size: Size, book: Book) -> list[tuple[Drive, int]]:
    """Return each chosen drive with the base speed. Without one, a drive has no price and does nothing."""
    chosen = chosen_drives(design, book)
    speed = base_speed(design, size, book) if chosen else None
    return [] if speed is None else [(drive, speed) for drive in chosen]


def drive_price(drive: Drive, size: Size, speed: int) -> int:
    return drive.cost * size.cost_factor * speed**2


def drive_lines(design: Design, size: Size, book: Book) -> Iterator[Line]:
    for drive, speed in working_drives(design, size, book):
        formula, price = f"{drive.cost} × {size.cost_factor} × {speed}²", drive_price(drive, size, speed)
        yield Line(f"drive:{drive.slug}", "Drives", drive.name, formula, price, drive.flag, "drives", origin="borrowed")


def drive_problems(design: Design, size: Size, book: Book) -> Iterator[Problem]:
    if base_speed(design, size, book) is None:
        types = listed((slug for slug, row in book.locomotion.items() if row.base_speed_rank), "or")
        for drive in chosen_drives(design, book):
            message = f"{drive.name}: this drone has no base speed. Add a {types} system, or take this off."
            mend = fix("Take it off", Edit("set", f"design.{drive.flag}", False))
            yield Problem(f"drive:{drive.slug}", "error", drive.flag, message, "drives", mend)


def chosen_drives(design: Design, book: Book) -> list[Drive]:
    return [drive for drive in book.drives.values() if getattr(design, drive.flag)]
