"""Reads an equipment list as it is pasted from a spreadsheet."""

import csv
import io
import re
from dataclasses import dataclass, field
from typing import Any

from droidforge.builder.typed import NotANumberError, read_number
from droidforge.sheets.listing import folded
from rules.declarations import members_of
from rules.document import HomebrewItem
from rules.fields import MAX_ROWS

SEPARATORS = "\t;,|"
HEADINGS = {
    "name": ("name", "item", "item name", "equipment", "gear", "part"),
    "cost": ("price", "cost", "credits", "cr", "unit price"),
    "kg": ("weight", "kg", "mass", "wt"),
    "description": ("description", "notes", "note", "details", "effect"),
}
COLUMNS = {heading: column for column, headings in HEADINGS.items() for heading in headings}
METRIC = ("", "kg", "kgs", "kilos", "kilograms")
NOTHING = ("", "-", "–", "—", "n/a")
MOST_FAULTS = 20
NO_HEADER = "No header row was found. One row must name the columns, with at least Name and Price among them."


@dataclass
class Pasted:
    items: list[dict[str, Any]] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    # What was passed over, so that nothing goes missing unseen.
    skipped: list[str] = field(default_factory=list)


class _UnclearError(Exception):
    pass


def read_list(text: str) -> Pasted:
    lines = io.StringIO(text.removeprefix("\ufeff"), newline=None).readlines()
    found = _find_header(lines)
    if found is None:
        return Pasted(faults=[NO_HEADER])
    start, separator, header = found
    pasted, number = Pasted(), start + 1
    try:
        places = _places(header, pasted)
        for number, cells in enumerate(csv.reader(lines[start + 1 :], delimiter=separator), start + 2):
            if any(separator in cell.partition("\n")[2] and cell.count(separator) >= len(header) - 1 for cell in cells):
                raise _UnclearError("a quotation mark opens a cell and is not closed")
            if separator == "," and (split := _split_number(cells, header, places)):
                pasted.faults.append(f"Row {number}: “{split}” could be one number or two. Separate columns with “;”.")
            else:
                _add_row(pasted, number, [cell.strip() for cell in cells], header, places)
            if len(pasted.items) > MAX_ROWS:
                raise _UnclearError(f"a list can hold {MAX_ROWS} items")
            if len(pasted.faults) >= MOST_FAULTS:
                break
    except (_UnclearError, csv.Error) as error:
        pasted.faults.append(f"Row {number}: {error}.")
    if not pasted.items and not pasted.faults:
        pasted.faults.append("There are no items under the header row.")
    return pasted


def _find_header(lines: list[str]) -> tuple[int, str, list[str]] | None:
    for index, line in enumerate(lines[:MAX_ROWS]):
        for separator in SEPARATORS:
            cells = [cell.strip() for cell in next(csv.reader([line[:10_000]], delimiter=separator), [])]
            if {"name", "cost"} <= {_heading(cell)[0] for cell in cells}:
                return index, separator, cells
    return None


def _heading(cell: str) -> tuple[str | None, str]:
    """The column, and its unit: "Weight (kg)" and "weight_kg" are the same."""
    words = re.findall(r"\w+", cell.casefold().replace("_", " "))
    if column := COLUMNS.get(" ".join(words)):
        return column, ""
    column = COLUMNS.get(words[0]) if words else None
    unit = " ".join(word for word in words[1:] if word != "in")
    return (column, unit) if column in ("cost", "kg") else (None, "")


def _places(header: list[str], pasted: Pasted) -> dict[str, int]:
    places: dict[str, int] = {}
    for index, cell in enumerate(header):
        column, unit = _heading(cell)
        if column in places:
            raise _UnclearError(f"“{header[places[column]]}” and “{cell}” name the same thing; keep one of them")
        if column == "kg" and unit not in METRIC:
            raise _UnclearError(f"“{cell}” is not in kilograms, as weights must be")
        if column:
            places[column] = index
        elif cell:
            pasted.skipped.append(f"The column “{cell}” is not used.")
    return places


def _split_number(cells: list[str], header: list[str], places: dict[str, int]) -> str:
    """A price such as 1,200 with no quotes would otherwise pass as a price of 1, and 200 in the next column."""
    at = places["cost"]
    pair = ",".join(cells[at : at + 2]).strip()
    if len(cells) > len(header) or not re.fullmatch(r"\$?[1-9]\d{0,2},\d{3}( ?cr\w*)?", pair) or "," in cells[at]:
        return ""
    price_and_weight = places.get("kg") == at + 1 and re.fullmatch(r"\d{3},[1-9]\d\d", pair)
    return "" if price_and_weight else pair


def _add_row(pasted: Pasted, number: int, cells: list[str], header: list[str], places: dict[str, int]) -> None:
    # Blank, or the rules and fences of a table from a chat.
    if all(re.fullmatch(r"[-:`]*", cell) for cell in cells) or cells == header:
        return
    texts = {column: cells[index] if index < len(cells) else "" for column, index in places.items()}
    if any(cell.casefold().rstrip(":") in ("total", "totals") for cell in (texts["name"], cells[0])):
        pasted.skipped.append(f"Row {number} is a total.")
        return
    try:
        if any(cells[len(header) :]):
            raise _UnclearError("it has more cells than the header. Put quotes around a value with a comma in it")
        item = {column: _value(column, text) for column, text in texts.items()}
        if any(folded(item["name"]) == folded(other["name"]) for other in pasted.items):
            raise _UnclearError(f"“{item['name']}” is in the list twice")
        pasted.items.append(item)
    except _UnclearError as error:
        pasted.faults.append(f"Row {number}: {error}.")


def _value(column: str, text: str) -> Any:
    declaration = members_of(HomebrewItem)[column]
    wanted = f"the {declaration.label.lower()} must be {declaration.expects}"
    if column in ("name", "description"):
        if "\0" in text:
            raise _UnclearError(f"the {column} must not contain a NUL character")
        if not declaration.low <= len(text) <= declaration.high:
            raise _UnclearError(wanted if text else "it has no name")
        return " ".join(text.split()) if column == "name" else text
    if text.casefold() in NOTHING:
        if column == "kg":
            return 0
        raise _UnclearError("it has no price. Write 0 for a free item, or delete the row if it is a heading")
    try:
        if declaration.low <= (number := read_number(text, whole=column == "cost")) <= declaration.high:
            return number
    except NotANumberError as error:
        wanted += f" ({error})" if str(error) else ""
    raise _UnclearError(f"{wanted}, not “{text[:40]}”")
