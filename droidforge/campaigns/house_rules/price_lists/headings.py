"""The words that head a price list's columns and its totals."""

import re

from droidforge.campaigns.house_rules.price_lists.values import is_figure

LONGEST_HEADING = 200
_HEADINGS = {
    "name": ("name", "item", "item name", "equipment", "gear", "part"),
    "cost": ("price", "cost", "credits", "cr", "value"),
    "kg": ("weight", "kg", "mass", "wt"),
    "description": ("description", "desc", "notes", "note", "details", "effect"),
    "defense": ("defence", "def"),
}
_FIELDS = {heading: name for name, headings in _HEADINGS.items() for heading in headings}
_QUALIFIER = re.compile(r"^(base|unit|list) | ((in )?(cr|credits|kgs?|kilos|kilograms)|each|per \w+|x? ?\w+ factor)$")
_OTHER_WEIGHTS = re.compile(r"(?<![a-z])(lbs?|pounds?|oz|g|grams?|t|tons?|tonnes?)\b", re.IGNORECASE)
_TOTAL = re.compile(
    r"sum|sub[- ]?totals?\b.*|(.* )?(sub-?)?totals?( (cost|price|weight|credits|(for|of|-) .*)| ?[:(–—].*)?",
    re.IGNORECASE,
)


def field_named_by(heading: str) -> str:
    """Return the field that a heading names, or else its own words: "Weight (kg)" and "weight_kg" are "kg"."""
    before_brackets = re.split(r"(?<=.)[(\[]", heading[:LONGEST_HEADING].casefold())[0]
    words = " ".join(re.findall(r"[^\W_]+", before_brackets))
    name = _FIELDS.get(_QUALIFIER.sub("", words), words)
    return heading.casefold() if name == "kg" and _OTHER_WEIGHTS.search(heading) else name


def is_weight_in_another_unit(heading: str) -> bool:
    return field_named_by(heading).startswith(_HEADINGS["kg"]) and bool(_OTHER_WEIGHTS.search(heading))


def is_header(cells: list[str]) -> bool:
    """Say whether these cells are headings: one names the price, and none is a figure."""
    return sum(map(bool, cells)) > 1 and "cost" in map(field_named_by, cells) and not any(map(is_figure, cells))


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell[:LONGEST_HEADING]))
