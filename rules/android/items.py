"""What an android mounts and carries: the price, the load and the mounts."""

from collections.abc import Iterator
from decimal import Decimal

from rules.android.design import Design, Document, Item
from rules.android.homebrew import homebrew_item
from rules.edits import Edit
from rules.result import Line, Origin, Problem, fix
from rules.wording import counted, number

# Each is turned on by a flag, and paid for as an item of this name.
FITTED = {"independent_brain": "Independent brain", "communicator": "Communicator", "remote_link": "Remote link"}


def unpriced_notes(design: Design) -> Iterator[Problem]:
    names = " ".join(item.name for item in design.items).lower()
    for flag, name in FITTED.items():
        if getattr(design, flag) and name.split()[-1].lower() not in names:
            message = f"The {name.lower()} has no price or weight yet. Add it as an item, with the chart's figures."
            mend = fix(f"Price the {name.lower()}", Edit("append", "design.items", Item(name=name, location="head")))
            yield Problem(f"unpriced:{flag}", "note", flag, message, "items", mend)


def item_origin(item: Item, document: Document) -> Origin:
    return "house" if homebrew_item(item, document) else "typed"


def item_lines(document: Document) -> Iterator[Line]:
    for index, item in enumerate(document.design.items):
        origin, section = item_origin(item, document), "Weapons" if item.weapon else "Gear"
        formula = "Homebrew price" if origin == "house" else "As typed"
        yield Line(
            f"item:{item.name}", section, item.name, formula, item.cost, f"items.{index}", "items", origin=origin
        )


def items_weight(design: Design) -> Decimal:
    return sum((item.weight for item in design.items), Decimal(0))


def total_weight(design: Design) -> Decimal:
    return design.body.weight + items_weight(design)


def mounts_used(design: Design) -> int:
    return sum(item.weapon and not item.carried for item in design.items)


def load_problems(design: Design) -> Iterator[Problem]:
    weight, payload = total_weight(design), design.body.payload
    if weight > payload:
        message = (
            f"It weighs {number(weight)}, body included, and its payload is {number(payload)}. "
            f"Shed {number(weight - payload)}, or choose a larger body."
        )
        yield Problem("payload", "error", "items", message, "payload")
    if (used := mounts_used(design)) > design.body.mounts:
        message = (
            f"It has {counted(used, 'mounted weapon')} and {counted(design.body.mounts, 'mount')}. "
            f"Remove or carry {used - design.body.mounts:,}."
        )
        yield Problem("mounts", "error", "items", message, "items")


def carrying_problems(design: Design) -> Iterator[Problem]:
    program = fix("Program it", Edit("set", "design.uses_human_equipment", True))
    for index, item in enumerate(design.items):
        field = f"items.{index}"
        if item.carried and not design.hands:
            message = f"With no hands it cannot carry {item.name}. Give it a hand, or mount this."
            mend = fix("Give it a hand", Edit("set", "design.hands", 1))
            yield Problem(f"hands:{item.name}", "error", field, message, "carrying", mend)
        if item.carried and item.weapon and not design.uses_human_equipment:
            message = (
                f"It cannot use {item.name} by hand unless programmed for human equipment. Do that, or mount this."
            )
            yield Problem(f"human:{item.name}", "error", field, message, "carrying", program)
        elif item.carried and design.hands and not design.uses_human_equipment:
            message = f"It can haul {item.name}, but not use it: it is not programmed for human equipment."
            yield Problem(f"haul:{item.name}", "note", field, message, "carrying", program)
