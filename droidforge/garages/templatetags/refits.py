"""The parts of a sheet that come from its droid's garage. A droid in none costs no query."""

from dataclasses import replace
from typing import Any

from django import template

from droidforge.accounts.models import Owner
from droidforge.garages import payments
from droidforge.garages.models import Garage
from droidforge.garages.refits.history import Step, steps_of
from droidforge.sheets.models import Revision
from rules.result import Result
from rules.system import AnySystem
from rules.terms.approval import describe_log
from rules.wording import amount

register = template.Library()


@register.simple_tag
def refit_steps(revision: Revision, version: str) -> list[Step]:
    """Return the droid as built, and each dated change up to this revision. Anyone may read them."""
    return steps_of(revision, version) if _garage(revision) else []


@register.filter
def list_whole_log(steps: list[Step]) -> bool:
    """Say whether these steps have every entry of the droid's service log."""
    return bool(steps) and not steps[0].has_gap_after


@register.filter
def without_log(result: Result, system: AnySystem) -> Result:
    """Return the Result without the block that lists its service log."""
    log = describe_log(result, system.slug)
    others = (block for block in result.stat_block if [f"{each.label}: {each.value}" for each in block.figures] != log)
    return replace(result, stat_block=tuple(others))


@register.inclusion_tag("garages/refits/unpaid.html")
def unpaid_changes(revision: Revision, visitor: Owner) -> dict[str, Any]:
    """Draw, for the garage's owner alone, the way to it and what is not yet paid for."""
    garage = _garage(revision)
    if garage is None or garage.owner_id != visitor.pk:
        return {}
    unpaid = payments.unpaid(revision)
    price = unpaid and amount(unpaid.cost, garage.system.currency)
    return {"garage": garage, "droid": revision.droid, "unpaid": unpaid, "price": price}


def _garage(revision: Revision) -> Garage | None:
    link = getattr(revision.droid, "garage_droid", None)
    return link.garage if link and not link.garage.deleted else None
