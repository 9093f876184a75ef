"""Template tags that show a garage's crafter."""

from django import template

from droidforge.garages.crafting.crafters import homebrew_of
from droidforge.garages.models import Garage

register = template.Library()


@register.simple_tag
def crafter_lines(garage: Garage) -> list[tuple[str, str]]:
    """Return the garage's crafter as labels and values, or nothing in a game that has none."""
    crafting = garage.system.crafting
    return crafting.describe(garage.crafter, homebrew_of(garage)) if crafting else []
