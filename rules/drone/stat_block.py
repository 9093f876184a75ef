from collections.abc import Iterator

from rules.drone.design import Design, Document, HomebrewPart
from rules.drone.drives import working_drives
from rules.drone.locomotion import add_ons_of
from rules.drone.parts import part_kg, part_of
from rules.drone.rulebook import Armor, Book, Part, Shield, Size
from rules.drone.speeds import Speed, distance
from rules.result import Block, Figure, blocks
from rules.weapons import weapons_block
from rules.wording import listed, number, signed, times


def stat_block(document: Document, size: Size, book: Book, speeds: list[Speed], weight: Figure) -> tuple[Block, ...]:
    design = document.design
    moves = [Figure(each.kind.capitalize(), distance(each.squares, book), each.formula, each.rule) for each in speeds]
    return blocks(
        Block("Speed", "rows", tuple(moves), essential=True),
        Block("Frame", "rows", (weight, *_size(size), *_protection(design, size, book)), essential=True),
        weapons_block(design),
        Block("In play", "notes", tuple(dict.fromkeys(_in_play(design, size, book))), essential=True),
        Block("Parts", "notes", tuple(_parts(document, size, book))),
    )


def summary(design: Design, size: Size) -> str:
    return f"{size.name} {listed(dict.fromkeys(row.type for row in design.locomotion)) or 'stationary'} drone"


def part_note(part: Part | HomebrewPart, book: Book) -> str:
    if isinstance(part, Armor):
        return f"{part.armor_class.capitalize()}: Reflex +{part.reflex}, max Dex +{part.max_dex}."
    if isinstance(part, Shield):
        return f"For {book.sizes[part.smallest].name} drones and up."
    return part.description


def _size(size: Size) -> Iterator[Figure]:
    for label, value in {
        "Cost factor": f"× {size.cost_factor}",
        "Size to Reflex": signed(size.reflex),
        "Size to Stealth": signed(size.stealth),
        **({"Extra hit points": signed(size.hit_points)} if size.hit_points else {}),
        **({"Threshold bonus": signed(size.threshold)} if size.threshold else {}),
    }.items():
        yield Figure(label, value, f"From the size table, for {size.name}", "sizes", "borrowed")


def _protection(design: Design, size: Size, book: Book) -> Iterator[Figure]:
    """With too many armors or shields, the best one counts."""
    if worn := [book.armor[row.item] for row in design.parts if row.item in book.armor]:
        armor = max(worn, key=lambda each: each.reflex)
        figures = {"Armor to Reflex": armor.reflex, "Max Dex": armor.max_dex, "Check penalty": armor.check_penalty}
        for label, value in figures.items():
            yield Figure(label, signed(value), f"{armor.name}, {armor.armor_class} armor", "parts", "borrowed")
    if ratings := [book.shields[row.item].rating for row in design.parts if row.item in book.shields]:
        yield Figure("Shield rating", number(max(ratings)), "From the shield table", "parts", "borrowed")
    if size.burrower_damage and any(drive.flag == "burrower_drive" for drive, _ in working_drives(design, size, book)):
        formula = f"A melee attack with a {size.name} drone's burrower drive"
        yield Figure("Drill damage", size.burrower_damage, formula, "drives", "borrowed")


def _in_play(design: Design, size: Size, book: Book) -> Iterator[Figure]:
    if not design.locomotion:
        yield Figure("Stationary", "It stays where it is put.")
    for row in design.locomotion:
        kind = book.locomotion[row.type]
        yield Figure(kind.name, kind.in_play)
        restrictions = [each for each in book.restrictions.values() if getattr(row, each.flag)]
        for option in (*add_ons_of(row, book), *restrictions):
            yield Figure(f"{option.name} ({row.type})", option.in_play)
    yield from (Figure(drive.name, drive.in_play) for drive, _ in working_drives(design, size, book))


def _parts(document: Document, size: Size, book: Book) -> Iterator[Figure]:
    for row in document.design.parts:
        part = part_of(row.item, document.house_rules, book)
        kg = part_kg(part, row.quantity, size)
        yield Figure(times(part.name, row.quantity), f"{number(kg)} kg. {part_note(part, book)}".strip())
    for item in document.design.custom_items:
        yield Figure(times(item.name, item.quantity), f"{number(item.quantity * item.kg)} kg.", origin="typed")
