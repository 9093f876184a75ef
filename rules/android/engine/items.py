"""What an android mounts and carries: the price, the load and the mounts.

Listed items count once `catalogue.with_listed_figures` has filled them in.
"""

from collections.abc import Iterator
from decimal import Decimal

from rules.android.design import Design, Document, Item
from rules.android.homebrew import copied_items
from rules.android.rulebook import Book
from rules.fields import MAX_ROWS
from rules.result import Fix, Line, Origin, Problem, fix
from rules.schema.edits import Edit
from rules.wording import counted, number

# Each is turned on by the design's flag, and paid for by an item that `provides` it.
_NAMES = {"independent_brain": "Independent brain", "communicator": "Communicator", "remote_link": "Remote link"}
_FLAGS = {"independent-brain": "independent_brain", "communicator": "communicator", "remote-link": "remote_link"}
_SOURCES: dict[Origin, str] = {
    "rules": "From the weapon table",
    "unconfirmed": "From the weapon table",
    "house": "Homebrew price",
    "typed": "As typed",
}


def item_notes(design: Design) -> Iterator[Problem]:
    """Yield notes on weapons with no mount, and on a brain or link that is only ticked or only paid for."""
    yield from _mount_notes(design)
    provided = {item.provides for item in design.items}
    for provision, flag in _FLAGS.items():
        if getattr(design, flag) and provision not in provided:
            message = (
                f"The {_NAMES[flag].lower()} has no price or weight, since no item provides it. "
                "Add one with the chart’s figures, or say which item it is."
            )
            mend = _provision_fix(provision, design)
            yield Problem(f"unpriced:{flag}", "note", flag, message, "brain-and-links", mend)
    for index, item in enumerate(design.items):
        if item.provides and not getattr(design, flag := _FLAGS[item.provides]):
            name = _NAMES[flag].lower()
            message = f"{item.name} is paid for, but the {name} is not ticked. Tick it, or remove this item."
            mend = fix(f"Tick the {name}", Edit("set", f"design.{flag}", True))
            yield Problem(f"unticked:{flag}", "note", f"items.{index}", message, "brain-and-links", mend)


def _provision_fix(provision: str, design: Design) -> Fix | None:
    """Return a fix that makes an item provide this brain or link: one of that name if any, so as not to pay twice."""
    name = _NAMES[_FLAGS[provision]]
    for index, item in enumerate(design.items):
        if item.provides is None and item.name.strip().casefold() == name.casefold():
            return fix(f"It is the item “{item.name}”", Edit("set", f"design.items.{index}.provides", provision))
    if len(design.items) >= MAX_ROWS:
        return None
    row = Item.model_validate({"name": name, "location": "head", "provides": provision})
    return fix(f"Price the {name.lower()}", Edit("append", "design.items", row))


def item_origins(document: Document, book: Book) -> Iterator[Origin]:
    """Yield where each item's price comes from: the rules, a house rule, or what was typed."""
    copied = copied_items(document)
    for index, item in enumerate(document.design.items):
        if item.item is None:
            yield "house" if index in copied else "typed"
        elif item.item.startswith("x-") or item.item in document.house_rules.prices:
            yield "house"
        else:
            yield "unconfirmed" if "price" in book.weapons[item.item].unconfirmed else "rules"


def item_lines(document: Document, book: Book) -> Iterator[Line]:
    for index, (item, origin) in enumerate(zip(document.design.items, item_origins(document, book), strict=True)):
        listed = item.item is not None and not item.item.startswith("x-")
        yield Line(
            key=f"item:{item.item or item.name}",
            section="Weapons" if item.weapon else "Gear",
            label=item.name,
            formula="House price" if item.item in document.house_rules.prices else _SOURCES[origin],
            amount=item.cost,
            field=f"items.{index}",
            rule="weapons" if listed else "items",
            origin=origin,
        )


def items_weight(design: Design) -> Decimal:
    weapons = sum((weapon.quantity * weapon.kg for weapon in design.weapons), Decimal(0))
    return sum((item.weight for item in design.items), weapons)


def total_weight(design: Design) -> Decimal:
    return design.body.weight + items_weight(design)


def fitted_weight(design: Design) -> Decimal:
    """Return the weight without carried items."""
    return total_weight(design) - sum(item.weight for item in design.items if item.carried)


def mounts_used(design: Design) -> int:
    # A row of the shared `weapons` has no location. Only a car's weapon is sure to need a mount.
    shared = sum(weapon.quantity for weapon in design.weapons if weapon.item)
    return shared + sum(item.weapon and not item.carried for item in design.items)


def _mount_notes(design: Design) -> Iterator[Problem]:
    """Yield a note for each weapon on the legs, or on an arm whose one mount is taken."""
    taken = set()
    for index, item in enumerate(design.items):
        if not item.weapon:
            continue
        if item.location == "legs":
            reason = "Legs have no mounts"
        elif item.location in ("left-arm", "right-arm") and item.location in taken:
            reason = f"The {item.location.replace('-', ' ')} has one mount, and it is taken"
        else:
            taken.add(item.location)
            continue
        message = f"{reason}. {item.name} belongs on a shoulder, the head or the torso."
        mend = fix("Move it to a shoulder", Edit("set", f"design.items.{index}.location", "shoulder"))
        yield Problem(f"no-mount:{item.name}", "note", f"items.{index}", message, "items", mend)


def load_problems(design: Design) -> Iterator[Problem]:
    """Yield an error for too much weight, and one for too many mounted weapons."""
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
    """Yield a problem for each carried item that it has no hands or no programming to use."""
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
