"""What may be wrong with how a droid moves."""

from collections.abc import Iterator

from rules.d20.design import STATIONARY, Design, PlainItem, RestoredLocomotion
from rules.d20.equipment import FLIGHT_ENGINE, REPULSORLIFT
from rules.d20.rulebook import Book
from rules.d20.service import Droid, removal
from rules.edits import Edit
from rules.result import Problem, fix


def locomotion_problems(droid: Droid) -> Iterator[Problem]:
    design = droid.document.design
    yield from _speed("speed", "speed", design.movement, design.speed, droid.book)
    for field, row, gear in droid.gear:
        if isinstance(row, RestoredLocomotion):
            yield from _speed("speed:restored", f"{field}.speed", row.movement, row.speed, droid.book)
        elif isinstance(row, PlainItem) and row.item in (REPULSORLIFT, FLIGHT_ENGINE) and droid.movement == STATIONARY:
            message = f"A droid with no locomotion cannot have a {gear.name.lower()}. Give it some, or remove this."
            yield Problem(f"lift:{row.item}", "error", field, message, "refits", fix("Remove it", removal(field)))


def _speed(key: str, field: str, movement: str, speed: int, book: Book) -> Iterator[Problem]:
    step, top = book.constants.speed_step, book.constants.top_speed
    if movement == STATIONARY:
        legal, message = 0, f"A stationary droid has speed 0, not {speed:,} m."
    elif speed == 0:
        legal, message = Design.model_fields["speed"].default, f"A moving droid needs a speed from {step} to {top} m."
    elif speed > top:
        legal, message = top, f"{speed:,} m is too fast: the top speed is {top} m."
    else:
        legal = speed + -speed % step
        message = f"Speed comes in steps of {step} m, so {speed} m is priced as {legal} m."
    if speed != legal:
        mend = fix(f"Set speed to {legal} m", Edit("set", f"design.{field}", legal))
        yield Problem(key, "error", field, message, "speed", mend)
