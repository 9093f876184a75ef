"""The choices of a drone's size, systems and parts, which the solver searches and budget advice draws on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from rules.drone.design import Document, Locomotion, PartRow
from rules.drone.engine.locomotion import add_ons_of, speed_of
from rules.drone.engine.part_problems import part_problems
from rules.drone.engine.parts import parts_table, unit_price
from rules.drone.engine.weapons import weapons_table
from rules.drone.rulebook import Book, Size
from rules.result import Problem
from rules.schema.edits import Edit
from rules.solver.space import AS_IT_IS, MOST_REMOVABLE, Brief, Choice, SearchOption, joined, together, with_options
from rules.weapons import weapon_cost, weapon_name

# By the speed that it gives, each drive's flag.
DRIVES = {"speeds.burrow": "burrower_drive", "speeds.swim": "underwater_drive"}
CLIMB, CARRYING = "speeds.climb", "loads_kg.limit"
CLAWS, EXTRA_LEGS = "climbing-claws", "extra-legs"
PLAYABLE_SPEED, PLAYABLE_HANDS = 4, 2
# How many steps from the user's design it is to add or drop a system.
SYSTEM_STEPS = 3
# Where a house rule lifts the table's speed, the search still needs an end.
OVERSPEED_FACTOR = 2
Systems = tuple[Locomotion, ...]


def restrictions(path: str, row: Locomotion, book: Book) -> Iterator[SearchOption]:
    """Yield the options that restrict a system. One that is restricted has none, since a second saves nothing."""
    for slug in () if row.restricted else book.restrictions:
        label = f"Make the {row.type} system {slug}"
        yield SearchOption((Edit("set", f"{path}.{slug}", True),), 1, (f"option:{slug}",), label=label)


def add_on_removals(path: str, row: Locomotion, book: Book) -> Iterator[tuple[str, SearchOption]]:
    for add_on in add_ons_of(row, book):
        label = f"Take off {add_on.name.lower()} ({row.type})"
        yield add_on.slug, SearchOption((Edit("set", f"{path}.{add_on.flag}", False),), 1, label=label)


def layouts(brief: Brief) -> Iterator[tuple[Systems, SearchOption]]:
    """Yield each set of systems to try (some of its own, and those asked for), with the option that sets it."""
    book, asked, own = brief.book, brief.wishes.asked, brief.document.design.locomotion
    most = book.constants.most_systems
    wanted = [slug for slug in book.locomotion if f"speeds.{slug}" in asked]
    wanted += book.add_ons[CLAWS].fits if CLIMB in asked else ()
    found: dict[Systems, int] = {}
    for count in range(min(len(own), most), -1, -1):
        for kept in combinations(own[: most + 1], count):
            held = {row.type for row in kept}
            rows = (*kept, *(Locomotion(type=slug) for slug in dict.fromkeys(wanted) if slug not in held))
            for systems in _layout_variants(brief, rows):
                if len(systems) <= most:
                    found.setdefault(systems, SYSTEM_STEPS * max(len(own) - count, len(systems) - count))
    for systems, steps in found.items():
        option = brief.setting("design.locomotion", systems, steps or 1)
        yield systems, option._replace(uses=tuple(f"locomotion:{row.type}" for row in systems))


def _layout_variants(brief: Brief, rows: Systems) -> Iterator[Systems]:
    """Yield these systems with any that they still need, in each order and with each kind of legs that matters."""
    book, asked, house = brief.book, brief.wishes.asked, brief.document.house_rules
    on_ground = [slug for slug, kind in book.locomotion.items() if kind.base_speed_rank]
    needs_ground = any(path in asked for path in DRIVES) and all(row.type not in on_ground for row in rows)
    if needs_ground or not rows:
        layouts = [(*rows, Locomotion(type=slug)) for slug in (on_ground if needs_ground else book.locomotion)]
        layouts += [] if needs_ground or brief.document.design.locomotion else [()]
    else:
        layouts = [rows]
    for systems in layouts:
        # A house rule may make the first system free.
        for first in range(len(systems) if house.free_locomotion and systems else 1):
            ordered = (*systems[first : first + 1], *systems[:first], *systems[first + 1 :])
            yield ordered
            if CARRYING in asked:
                # Extra legs multiply what Str gives, so they are settled before it.
                for legs in (True, False):
                    update = {"extra_legs": legs, **({"biped": False} if legs else {})}
                    fits = book.add_ons[EXTRA_LEGS].fits
                    yield tuple(row.model_copy(update=update) if row.type in fits else row for row in ordered)


def system_choices(brief: Brief, systems: Systems, size: Size) -> Iterator[Choice]:
    book, design, asked = brief.book, brief.document.design, brief.wishes.asked
    wanted = [flag for path, flag in DRIVES.items() if path in asked]
    flags = [drive.flag for drive in book.drives.values() if getattr(design, drive.flag) or drive.flag in wanted]
    # Systems of one type are joined, as the fastest counts. So are the drives and all that set their price.
    groups: dict[str, list[Choice]] = defaultdict(list)
    for index, row in enumerate(systems):
        group = "drives" if flags and book.locomotion[row.type].base_speed_rank else row.type
        groups[group].append(_system(brief, index, row, size))
    has_base_speed = "drives" in groups
    for flag in flags:
        on = [brief.setting(f"design.{flag}", True, 1, f"option:{flag}")] * has_base_speed
        groups["drives"].append(Choice((*on, *[brief.setting(f"design.{flag}", False)] * (flag not in wanted))))
    yield Choice((SearchOption(sort=" ".join(sorted(row.type for row in systems))),))
    yield from (together(*group) for group in groups.values())


def _system(brief: Brief, index: int, row: Locomotion, size: Size) -> Choice:
    """Return the choice of one system's speed, restriction and add-ons."""
    book, wishes, path = brief.book, brief.wishes, f"design.locomotion.{index}"
    now, table = speed_of(row, size, book), book.locomotion[row.type].table_speed(size)
    top = table * OVERSPEED_FACTOR if brief.document.house_rules.allow_overspeed else table
    slowest = max(min(now, table, PLAYABLE_SPEED), 1) if wishes.playable else 1
    speeds = [
        AS_IT_IS
        if speed == now
        else SearchOption((Edit("set", f"{path}.speed", None if speed == table else speed),), abs(speed - now))
        for speed in sorted({*range(slowest, top + 1), *([now] if now > top > table else [])})
    ]
    bans = tuple(f"option:{slug}" for slug in book.restrictions if getattr(row, slug))
    # Both restrictions save the same, so one that is free to take stands for the two.
    free = [each for each in restrictions(path, row, book) if brief.bans.isdisjoint(each.uses)]
    free = [each for each in free if not brief.is_locked(each.edits[0].path)]
    limits = [SearchOption(uses=bans), *(() if wishes.playable else free[-1:])]
    if not brief.bans.isdisjoint(bans):
        lifted = SearchOption(tuple(Edit("set", f"{path}.{slug}", False) for slug in book.restrictions), 1)
        others = restrictions(path, Locomotion(type=row.type), book)
        limits = [lifted, *(joined(lifted, each) for each in others)]
    options = (joined(*each) for each in product(speeds, limits, *_add_ons(brief, path, row)))
    return Choice(tuple(options), (f"locomotion.{index}.speed",))


def _add_ons(brief: Brief, path: str, row: Locomotion) -> Iterator[list[SearchOption]]:
    """Yield, for each add-on that a system has or needs, the options to try."""
    book, asked = brief.book, brief.wishes.asked
    climbs = CLIMB in asked and row.type in book.add_ons[CLAWS].fits
    if climbs and not row.climbing_claws:
        yield [SearchOption((Edit("set", f"{path}.climbing_claws", True),), 1, ("option:climbing_claws",))]
    for slug, off in add_on_removals(path, row, book):
        add_on = book.add_ons[slug]
        stays = SearchOption(uses=(f"option:{add_on.flag}",))
        if row.type not in add_on.fits or (add_on.flag == "biped" and row.extra_legs):
            yield [off]
        elif (slug == CLAWS and climbs) or (slug == EXTRA_LEGS and CARRYING in asked):
            yield [stays]
        else:
            yield [stays, off]


def add_part(slug: str, quantity: int = 1) -> SearchOption:
    return SearchOption((Edit("append", "design.parts", PartRow(item=slug, quantity=quantity)),), 1, (f"parts:{slug}",))


def rows_by_name(document: Document, book: Book) -> dict[str, list[str]]:
    """Return the fields of the rows of each part, weapon and custom item, by name and the costliest first."""
    design, house, size = document.design, document.house_rules, book.sizes[document.design.size]
    parts, weapons, priced = parts_table(house, book), weapons_table(house, book), []
    for at, row in enumerate(design.parts):
        priced.append((unit_price(parts[row.item], size, house, book) * row.quantity, row.item, f"parts.{at}"))
    for at, item in enumerate(design.custom_items):
        priced.append((item.price, f"item:{item.name}", f"custom_items.{at}"))
    for at, weapon in enumerate(design.weapons):
        price = weapon_cost(weapon, weapons, house.prices) * weapon.quantity
        priced.append((price, f"weapon:{weapon_name(weapon, weapons)}", f"weapons.{at}"))
    rows = defaultdict(list)
    for _, name, field in sorted(priced, key=lambda each: -each[0]):
        rows[name].append(field)
    return rows


class Fittings:
    """Makes the choices of a drone's parts and weapons at one size. Each row goes into one choice only."""

    def __init__(self, brief: Brief, document: Document) -> None:
        self.brief, self.document, self.rows = brief, document, rows_by_name(document, brief.book)
        self.faulty = {problem.field for problem in self._objections(document)}

    def _objections(self, document: Document) -> Iterator[Problem]:
        book = self.brief.book
        return self.brief.objections(part_problems(document.design, book.sizes[document.design.size], book))

    def one_of(self, names: Sequence[str], *, adds: bool) -> Choice:
        """Return the choice to keep or remove its parts of these names or, with `adds`, to fit one of them instead."""
        fields = [field for name in names for field in self.rows.pop(name, [])]
        new = [add_part(slug) for slug in names if adds]
        choice = self.brief.removal(fields, faulty=not self.faulty.isdisjoint(fields), instead=new)
        return Choice(tuple(option for option in choice.options if not option.uses or self._suits(option)))

    def _suits(self, option: SearchOption) -> bool:
        """Return whether the part that this option adds raises no problem."""
        changed = with_options(self.document, [option])
        last = f"parts.{len(changed.design.parts) - 1}"
        return all(problem.field != last for problem in self._objections(changed))

    def rest(self, staying: set[str]) -> dict[str, Choice]:
        """Return a choice to keep or remove each remaining row that is among the costliest, faulty or banned."""
        choices = {}
        for place, (name, fields) in enumerate(list(self.rows.items())):
            must_go = not self.faulty.isdisjoint(fields) or any(map(self.brief.is_banned, fields))
            if must_go or (place < MOST_REMOVABLE and name not in staying):
                choices[name] = self.one_of([name], adds=False)
        return choices
