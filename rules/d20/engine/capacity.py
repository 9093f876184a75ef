"""How much gear a droid can carry, and how much it does."""

from collections.abc import Iterator
from decimal import Decimal

from rules.d20.design import STATIONARY
from rules.d20.engine.droid import Droid
from rules.result import Problem, fix
from rules.schema.edits import Edit
from rules.wording import counted, number


def max_gear_kg(droid: Droid) -> tuple[Decimal, str]:
    """Return the most that its gear may weigh, with the formula."""
    design, figures = droid.design, droid.book.constants
    base = droid.size.gear_kg
    kg, formula = Decimal(base + design.extra_capacity * figures.capacity_kg), f"{base} kg base"
    if design.extra_capacity:
        formula += f" + {design.extra_capacity} × {figures.capacity_kg}"
    if droid.movement == STATIONARY:
        kg += Decimal(base * figures.immobile_percent) / 100
        formula += f" + {figures.immobile_percent}% of the base for having no locomotion"
    return kg, formula


def capacity_problems(droid: Droid) -> Iterator[Problem]:
    design, step = droid.design, droid.book.constants.capacity_kg
    limit = droid.size.gear_kg * droid.document.house_rules.capacity_limit
    most_steps = (limit - droid.size.gear_kg) // step
    if design.extra_capacity > most_steps:
        message = f"A {droid.size.name} droid's capacity may reach {limit:,} kg: at most {counted(most_steps, 'step')}."
        mend = fix(f"Lower to {most_steps}", Edit("set", "design.extra_capacity", most_steps))
        yield Problem("capacity:extra", "error", "extra_capacity", message, "capacity", mend)
    carried, (room, _) = droid.gear_kg, max_gear_kg(droid)
    if carried > room:
        whole, part = divmod(carried - room, step)
        steps = design.extra_capacity + int(whole) + bool(part)
        more = fix(f"Raise extra capacity to {steps}", Edit("set", "design.extra_capacity", steps))
        advice = "Add capacity or remove gear" if steps <= most_steps else "Remove gear or choose a larger size"
        message = f"The gear weighs {number(carried)} kg, and this droid can carry {number(room)} kg. {advice}."
        yield Problem("capacity:over", "error", "equipment", message, "capacity", more if steps <= most_steps else None)
