"""The choices of a drone's size, systems and parts, which the solver searches and budget advice draws on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from rules.drone.design import Design, Document, Locomotion, PartRow
from rules.drone.locomotion import add_ons_of, speed_of
from rules.drone.part_problems import part_problems
from rules.drone.parts import unit_price
from rules.drone.rulebook import Book, Size
from rules.drone.weapons import weapons_table
from rules.edits import Edit
from rules.result import Problem
from rules.solver.space import AS_IT_IS, MOST_REMOVABLE, Brief, Choice, Option, joined, together, with_options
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


def size_options(design: Design, book: Book) -> Iterator[tuple[Size, Option]]:
    for slug, size in book.sizes.items():
        steps = abs(book.size_rank[slug] - book.size_rank[design.size])
        edits = (Edit("set", "design.size", slug),) if steps else ()
        yield size, Option(edits, steps, sort=slug, label=f"Make it {size.name}")


def restrictions(path: str, row: Locomotion, book: Book) -> Iterator[Option]:
    """The options that restrict a system. One that is restricted has none, since a second saves nothing."""
    for slug in () if row.restricted else book.restrictions:
        label = f"Make the {row.type} system {slug}"
        yield Option((Edit("set", f"{path}.{slug}", True),), 1, (f"option:{slug}",), label=label)


def add_ons_off(path: str, row: Locomotion, book: Book) -> Iterator[tuple[str, Option]]:
    for add_on in add_ons_of(row, book):
        label = f"Take off {add_on.name.lower()} ({row.type})"
        yield add_on.slug, Option((Edit("set", f"{path}.{add_on.flag}", False),), 1, label=label)


def top_speed(row: Locomotion, size: Size, document: Document, book: Book) -> int:
    table = book.locomotion[row.type].table_speed(size)
    return table * OVERSPEED_FACTOR if document.house_rules.allow_overspeed else table


def layouts(brief: Brief) -> Iterator[tuple[Systems, Option]]:
    """Some of its own systems, with those that were asked for. If they do not serve, any one more."""
    book, asked, own = brief.book, brief.wishes.asked, brief.document.design.locomotion
    most = book.constants.most_systems
    wanted = [slug for slug in book.locomotion if f"speeds.{slug}" in asked]
    wanted += book.add_ons[CLAWS].fits if CLIMB in asked else ()
    found: dict[Systems, int] = {}
    for count in range(min(len(own), most), -1, -1):
        for kept in combinations(own[: most + 1], count):
            held = {row.type for row in kept}
            rows = (*kept, *(Locomotion(type=slug) for slug in dict.fromkeys(wanted) if slug not in held))
            for systems in _completions(brief, rows):
                if len(systems) <= most:
                    found.setdefault(systems, SYSTEM_STEPS * max(len(own) - count, len(systems) - count))
    for systems, steps in found.items():
        option = brief.setting("design.locomotion", systems, steps or 1)
        yield systems, option._replace(uses=tuple(f"locomotion:{row.type}" for row in systems))


def _completions(brief: Brief, rows: Systems) -> Iterator[Systems]:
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
    """Systems of one type are joined, as the fastest counts. So are the drives and all that set their price."""
    book, design, asked = brief.book, brief.document.design, brief.wishes.asked
    wanted = [flag for path, flag in DRIVES.items() if path in asked]
    flags = [drive.flag for drive in book.drives.values() if getattr(design, drive.flag) or drive.flag in wanted]
    groups: dict[str, list[Choice]] = defaultdict(list)
    for index, row in enumerate(systems):
        group = "drives" if flags and book.locomotion[row.type].base_speed_rank else row.type
        groups[group].append(_system(brief, index, row, size))
    has_base_speed = "drives" in groups
    for flag in flags:
        on = [brief.setting(f"design.{flag}", True, 1, f"option:{flag}")] * has_base_speed
        groups["drives"].append(Choice((*on, *[brief.setting(f"design.{flag}", False)] * (flag not in wanted))))
    yield Choice((Option(sort=" ".join(sorted(row.type for row in systems))),))
    yield from (together(*group) for group in groups.values())


def _system(brief: Brief, index: int, row: Locomotion, size: Size) -> Choice:
    book, wishes, path = brief.book, brief.wishes, f"design.locomotion.{index}"
    now, table = speed_of(row, size, book), book.locomotion[row.type].table_speed(size)
    top = top_speed(row, size, brief.document, book)
    slowest = max(min(now, table, PLAYABLE_SPEED), 1) if wishes.playable else 1
    speeds = [
        AS_IT_IS
        if speed == now
        else Option((Edit("set", f"{path}.speed", None if speed == table else speed),), abs(speed - now))
        for speed in sorted({*range(slowest, top + 1), *([now] if now > top > table else [])})
    ]
    bans = tuple(f"option:{slug}" for slug in book.restrictions if getattr(row, slug))
    # Both restrictions save the same, so one that is free to take stands for the two.
    free = [each for each in restrictions(path, row, book) if brief.bans.isdisjoint(each.uses)]
    free = [each for each in free if not brief.is_locked(each.edits[0].path)]
    limits = [Option(uses=bans), *(() if wishes.playable else free[-1:])]
    if not brief.bans.isdisjoint(bans):
        lifted = Option(tuple(Edit("set", f"{path}.{slug}", False) for slug in book.restrictions), 1)
        others = restrictions(path, Locomotion(type=row.type), book)
        limits = [lifted, *(joined(lifted, each) for each in others)]
    options = (joined(*each) for each in product(speeds, limits, *_add_ons(brief, path, row)))
    return Choice(tuple(options), (f"locomotion.{index}.speed",))


def _add_ons(brief: Brief, path: str, row: Locomotion) -> Iterator[list[Option]]:
    book, asked = brief.book, brief.wishes.asked
    climbs = CLIMB in asked and row.type in book.add_ons[CLAWS].fits
    if climbs and not row.climbing_claws:
        yield [Option((Edit("set", f"{path}.climbing_claws", True),), 1, ("option:climbing_claws",))]
    for slug, off in add_ons_off(path, row, book):
        add_on = book.add_ons[slug]
        stays = Option(uses=(f"option:{add_on.flag}",))
        if row.type not in add_on.fits or (add_on.flag == "biped" and row.extra_legs):
            yield [off]
        elif (slug == CLAWS and climbs) or (slug == EXTRA_LEGS and CARRYING in asked):
            yield [stays]
        else:
            yield [stays, off]


def fitting(slug: str, quantity: int = 1) -> Option:
    return Option((Edit("append", "design.parts", PartRow(item=slug, quantity=quantity)),), 1, (f"parts:{slug}",))


def rows_by_name(document: Document, book: Book) -> dict[str, list[str]]:
    """The fields of each part, weapon and custom item, the dearest first. Only one row of a part counts."""
    design, house, size = document.design, document.house_rules, book.sizes[document.design.size]
    weapons = weapons_table(house, book)
    priced = [
        *(
            (unit_price(row.item, size, house, book) * row.quantity, row.item, f"parts.{at}")
            for at, row in enumerate(design.parts)
        ),
        *((row.price, f"item:{row.name}", f"custom_items.{at}") for at, row in enumerate(design.custom_items)),
        *(
            (
                weapon_cost(row, weapons, house.prices) * row.quantity,
                f"weapon:{weapon_name(row, weapons)}",
                f"weapons.{at}",
            )
            for at, row in enumerate(design.weapons)
        ),
    ]
    rows = defaultdict(list)
    for _, name, field in sorted(priced, key=lambda each: -each[0]):
        rows[name].append(field)
    return rows


class Fittings:
    """A drone's rows at one size. Each is handed out once, as part of a choice."""

    def __init__(self, brief: Brief, document: Document) -> None:
        self.brief, self.document, self.rows = brief, document, rows_by_name(document, brief.book)
        self.faulty = {problem.field for problem in self._objections(document)}

    def _objections(self, document: Document) -> Iterator[Problem]:
        book = self.brief.book
        return self.brief.objections(part_problems(document.design, book.sizes[document.design.size], book))

    def one_of(self, names: Sequence[str], *, adds: bool) -> Choice:
        """What it has of these, or none; and with `adds`, any one of them in its place."""
        fields = [field for name in names for field in self.rows.pop(name, [])]
        is_faulty = not self.faulty.isdisjoint(fields)
        own = tuple(self.brief.removal(fields, faulty=is_faulty).options) if fields else (AS_IT_IS,)
        new = [joined(own[-1], fitting(slug)) for slug in names if adds]
        return Choice((*own, *(option for option in new if self._suits(option))))

    def _suits(self, option: Option) -> bool:
        changed = with_options(self.document, [option])
        last = f"parts.{len(changed.design.parts) - 1}"
        return all(problem.field != last for problem in self._objections(changed))

    def rest(self, staying: set[str]) -> dict[str, Choice]:
        """A choice to keep or remove each remaining row that is among the dearest, faulty or banned."""
        choices = {}
        for place, (name, fields) in enumerate(list(self.rows.items())):
            must_go = not self.faulty.isdisjoint(fields) or any(map(self.brief.is_banned, fields))
            if must_go or (place < MOST_REMOVABLE and name not in staying):
                choices[name] = self.one_of([name], adds=False)
        return choices
