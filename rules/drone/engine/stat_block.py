"""The stat block of a drone that has no Saga character, and the blocks that one with a character shares."""

from collections.abc import Iterator

from rules.drone.design import Design, Document, HomebrewPart
from rules.drone.engine.drives import working_drives
from rules.drone.engine.locomotion import BIPED, add_ons_of
from rules.drone.engine.parts import (
    armor_of,
    compartment_kg,
    hardening_of,
    is_telescopic,
    parts_table,
    shield_rating,
    slugs_fitted,
)
from rules.drone.engine.self_destruct import SELF_DESTRUCT, blast
from rules.drone.engine.speeds import Speed, distance
from rules.drone.engine.weapons import profile_of, range_note, weapon_note, weapons_table
from rules.drone.engine.weight import part_weight
from rules.drone.rulebook import Armor, Book, Part, Shield, Size
from rules.result import Block, Figure, Meter, blocks
from rules.weapons import typed_profile, weapon_name, weapon_origin
from rules.wording import listed, number, signed, times


def stat_block(document: Document, size: Size, book: Book, speeds: list[Speed], weight: Figure) -> tuple[Block, ...]:
    design = document.design
    moves = [Figure(each.kind.capitalize(), distance(each.squares, book), each.formula, each.rule) for each in speeds]
    frame = (weight, *_size(design, size, book), *_protection(design, book), *built_in_attacks(design, size, book))
    return blocks(
        Block("Speed", "rows", tuple(moves), essential=True),
        Block("Frame", "rows", frame, essential=True),
        Block("Weapons", "notes", tuple(_weapons(document, book)), essential=True),
        in_play_block(design, size, book),
        parts_block(document, size, book),
    )


def in_play_block(design: Design, size: Size, book: Book, *, aside: bool = False) -> Block:
    notes = tuple(dict.fromkeys(_in_play(design, size, book)))
    return Block("In play", "notes", notes, essential=not aside, card="whole", aside=aside)


def parts_block(document: Document, size: Size, book: Book, *, aside: bool = False) -> Block:
    notes = tuple(_parts(document, size, book))
    return Block("Parts", "notes", notes, card="nothing" if aside else "names", aside=aside)


def built_in_attacks(design: Design, size: Size, book: Book) -> Iterator[Figure]:
    if size.burrower_damage and any(drive.flag == "burrower_drive" for drive, _ in working_drives(design, size, book)):
        formula = f"A melee attack with a {size.name} drone's burrower drive"
        yield Figure("Drill damage", size.burrower_damage, formula, "drives", "borrowed")
    if SELF_DESTRUCT in slugs_fitted(design):
        text = "harms nobody else"
        if explosion := blast(size, book):
            text = f"{signed(explosion.bonus)} ({explosion.damage}, {explosion.burst_squares}-square burst)"
        yield Figure("Self-destruct", text, f"From the size table, for {size.name}", SELF_DESTRUCT, "unconfirmed")


def headline(speeds: list[Speed], weight: Figure, book: Book) -> tuple[Figure, ...]:
    fastest = max((speed.squares for speed in speeds), default=0)
    top_speed = Figure("Speed", distance(fastest, book), rule="speed")
    return top_speed, Figure("Weight", weight.value, weight.formula, "weight")


def summary(design: Design, size: Size) -> str:
    """Return the drone in one line, such as "Medium walking drone"."""
    return f"{size.name} {listed(dict.fromkeys(row.type for row in design.locomotion)) or 'stationary'} drone"


def part_note(part: Part | HomebrewPart, book: Book) -> str:
    if isinstance(part, Armor):
        return f"{part.armor_class.capitalize()}: Reflex +{part.reflex}, max Dex +{part.max_dex}."
    if isinstance(part, Shield):
        return f"For {book.sizes[part.smallest].name} drones and up."
    return part.description


def _size(design: Design, size: Size, book: Book) -> Iterator[Figure]:
    source = f"From the size table, for {size.name}"
    yield Figure("Cost factor", f"× {size.cost_factor}", source, "sizes", "borrowed", on_card=False)
    yield Figure("Size to Reflex", signed(size.reflex), source, "sizes", "borrowed")
    yield Figure("Size to Stealth", signed(size.stealth), source, "sizes", "borrowed")
    multiplier = 1
    if hardening := hardening_of(design, book):
        multiplier, source = hardening.multiplier, f"{source}, × {hardening.multiplier} for hardening"
    for label, bonus in {"Extra hit points": size.hit_points, "Threshold bonus": size.threshold}.items():
        if bonus:
            yield Figure(label, signed(bonus * multiplier), source, "sizes", "borrowed")


def _protection(design: Design, book: Book) -> Iterator[Figure]:
    if armor := armor_of(design, book):
        figures = {"Armor to Reflex": armor.reflex, "Max Dex": armor.max_dex, "Check penalty": armor.check_penalty}
        for label, value in figures.items():
            yield Figure(label, signed(value), f"{armor.name}, {armor.armor_class} armor", "parts", "borrowed")
    if rating := shield_rating(design, book):
        yield Figure("Shield rating", number(rating), "From the shield table", "parts", "borrowed")


def _weapons(document: Document, book: Book) -> Iterator[Figure]:
    table = weapons_table(document.house_rules, book)
    for weapon in document.design.weapons:
        details = []
        if weapon.item:
            details.append(weapon_note(table[weapon.item]))
            if (profile := profile_of(table[weapon.item], book)) and profile.range:
                details.append(f"range {range_note(profile.range, book)}")
        bonuses = {"attack": weapon.attack_bonus, "damage": weapon.damage_bonus}
        details += [typed_profile(weapon), *(f"{signed(by)} to {name}" for name, by in bonuses.items() if by)]
        label = times(weapon_name(weapon, table), weapon.quantity)
        origin = "typed" if any(bonuses.values()) else weapon_origin(weapon, "unconfirmed")
        yield Figure(label, "; ".join(filter(None, details)), rule="weapons", origin=origin)


def _in_play(design: Design, size: Size, book: Book) -> Iterator[Figure]:
    """Yield a reminder of how each system, add-on, restriction and drive works at the table."""
    if not design.locomotion:
        yield Figure("Stationary", "It stays where it is put.", rule="locomotion")
    for row in design.locomotion:
        kind = book.locomotion[row.type]
        # A card has no room for saying that a walker moves as anyone does.
        yield Figure(kind.name, kind.in_play, rule="locomotion", on_card=kind.slug != "walking")
        for add_on in add_ons_of(row, book):
            is_biped = add_on.slug == BIPED
            rule = BIPED if is_biped else "add-ons"
            yield Figure(f"{add_on.name} ({row.type})", add_on.in_play, rule=rule, on_card=not is_biped)
        for restriction in book.restrictions.values():
            if getattr(row, restriction.flag):
                yield Figure(f"{restriction.name} ({row.type})", restriction.in_play, rule="restricted")
    yield from (Figure(drive.name, drive.in_play, rule="drives") for drive, _ in working_drives(design, size, book))


def _parts(document: Document, size: Size, book: Book) -> Iterator[Figure]:
    parts = parts_table(document.house_rules, book)
    for row in document.design.parts:
        part = parts[row.item]
        weighing = part_weight(row, part, size, document.house_rules, book)
        reach = "Twice the reach. " if is_telescopic(row, book) else ""
        note = f"{number(weighing.kg)} kg. {reach}{part_note(part, book)}".strip()
        yield Figure(times(weighing.name, row.quantity), note, rule="parts", key=weighing.name)
    for item in document.design.custom_items:
        note = f"{number(item.quantity * item.kg)} kg."
        yield Figure(times(item.name, item.quantity), note, rule="custom-items", origin="typed", key=item.name)


def meters(design: Design, size: Size, book: Book) -> Iterator[Meter]:
    """Yield a meter of the compartments' capacity against its limit, if the drone has any."""
    if held := compartment_kg(design):
        most = book.frames[size.slug].compartment_kg
        yield Meter("Compartments", held, most, f"{held:,} of {most:,} kg", f"The limit at {size.name}", "parts")
