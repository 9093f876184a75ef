from rules.d20.capacity import capacity_problems, gear_kg, max_gear_kg
from rules.d20.cautions import cautions
from rules.d20.character import Character
from rules.d20.characteristics import point_lines, points_price, points_price_line, total_points
from rules.d20.classes import class_problems
from rules.d20.combat import repair_modifier
from rules.d20.design import Document, Weapon
from rules.d20.difficulty import work
from rules.d20.equipment import built_in, gear_line, gear_of, gear_price, homebrew_of
from rules.d20.gear_problems import gear_notes, gear_problems
from rules.d20.levels import free_will_threshold, level_lines, level_problems, levels_price
from rules.d20.locomotion import locomotion_problems
from rules.d20.rulebook import Book
from rules.d20.scores import augmentation_notes, score_problems
from rules.d20.service import Droid, droid_now
from rules.d20.sketch import sketch
from rules.d20.stat_block import stat_block, summary
from rules.result import Account, Line, Meter, Problem, Result, Track, keyed, total
from rules.wording import number, plain_number

ACCOUNTS = (
    Account("cost", "Cost", "cr"),
    Account("points", "Characteristic points", "pts"),
    Account("spent_in_play", "Spent in play", "cr"),
)


def as_built(document: Document, book: Book) -> list[Line]:
    design, homebrew = document.design, homebrew_of(document)
    # A typed weapon with no price has no line.
    billed = [(field, row) for field, row in built_in(document) if not isinstance(row, Weapon) or row.item or row.cost]
    size = book.sizes[design.size]
    return [
        *level_lines(design, book),
        Line("size", "Size", f"{size.name} chassis", "From the size table", size.cost, "size", "sizes"),
        points_price_line(total_points(design, book), book),
        *[gear_line(field, row, gear_of(row, document, book, homebrew)) for field, row in billed],
        *point_lines(design, book),
    ]


def cost(document: Document, book: Book) -> int:
    design = document.design
    return (
        sum([levels_price(slug, count, book) for slug, count in design.levels.items()])
        + book.sizes[design.size].cost
        + points_price(total_points(design, book), book)
        + gear_price(document, book)
    )


def problems(droid: Droid) -> list[Problem]:
    return [
        *level_problems(droid.document.design, droid.book),
        *class_problems(droid.document.design, droid.book),
        *score_problems(droid),
        *locomotion_problems(droid),
        *capacity_problems(droid),
        *gear_problems(droid),
        *droid.problems,
    ]


def evaluate(document: Document, book: Book) -> Result:
    design, droid, making = document.design, droid_now(document, book), work(document, book)
    purchases = [gear_line(*fitted, "spent_in_play") for fitted in droid.gear if fitted[0].startswith("service_log")]
    ledger = keyed([*as_built(document, book), *purchases])
    carried, (room, room_formula) = gear_kg(droid), max_gear_kg(droid)
    load = Meter(
        "Load", float(carried), float(room), f"{number(carried)} of {number(room)} kg", room_formula, "capacity"
    )
    character = Character(droid)
    in_play = character.totals()
    return Result(
        totals={
            **{account.total: total(ledger, account.total) for account in ACCOUNTS},
            **making.totals,
            "abilities": {slug: droid.score(slug) for slug in book.abilities},
            **in_play,
            "speed": droid.speed,
            "gear_kg": plain_number(carried),
            "max_gear_kg": plain_number(room),
            "repair_modifier": repair_modifier(droid).value,
            "unarmed_damage": book.sizes[design.size].unarmed_damage,
            "free_will_xp": free_will_threshold(design, book)[0],
            "earned_xp": droid.mind.earned_xp,
            "free_willed": droid.free_willed,
            "hero_levels": droid.mind.levels["hero"],
            "professional_levels": droid.mind.levels["professional"],
        },
        ledger=ledger,
        problems=keyed(
            [*problems(droid), *cautions(droid), *character.problems(), *augmentation_notes(droid), *gear_notes(droid)]
        ),
        accounts=ACCOUNTS,
        summary=summary(droid),
        headline=tuple(character.figures[name] for name in ("defense", "wounds", "speed")),
        stat_block=stat_block(droid, making.figures, character),
        sketch=sketch(droid),
        meters=(load, *character.meters()),
        wound_boxes=in_play["wounds"],
        details={"service_log": [f"{entry.label}: {entry.value}" for entry in droid.history]},
        tracks=tuple(Track(name.capitalize(), in_play[name]) for name in ("vitality", "wounds") if in_play[name] > 0),
        edition=2,
    )
