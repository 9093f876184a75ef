"""The parts of a sheet that come from its droid's garage. A droid in none costs no query."""

from typing import Any

from django import template

from droidforge.accounts.models import Owner
from droidforge.garages import payments
from droidforge.garages.models import Garage
from droidforge.garages.refits.history import steps_of
from droidforge.sheets.models import Revision
from rules.wording import amount

register = template.Library()


@register.inclusion_tag("garages/refits/history.html")
def refit_history(revision: Revision, version: str) -> dict[str, Any]:
    """Draw the droid as built, and each dated change up to this revision. Anyone may read it."""
    return {"steps": steps_of(revision, version) if _garage(revision) else [], "droid": revision.droid}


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
