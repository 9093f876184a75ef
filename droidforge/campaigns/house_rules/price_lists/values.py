"""Reads the value in one cell of a price list."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from rules.schema.declarations import Declaration
from rules.typed_numbers import NotANumberError, read_list_number, read_number, shared_decimal_mark

LONGEST_FIGURE = 60
NOTHING = ("", "-", "--", "–", "—", "−", "n/a", "none")
YES, NO = ("yes", "y", "true", "x", "1", "✓"), ("no", "n", "false", "0", *NOTHING)
CURRENCY = r"(?:cr(?:ed(?:it)?)?s?\b\.?|[$€£¢])"
FACTOR = r"(?:(?:(?:cost|weight|size) )?factor|[cw]f)\b"
RESTRICTED = re.compile(r"[(\[]r(?:estricted)?[)\]]|^r(?= ?\d)|(?<=[\d ])r$", re.IGNORECASE)

_TIMES_FACTOR = re.compile(rf"[x×*] ?{FACTOR}|{FACTOR} ?[x×*]|^[x×] ?(?=[\d.])|(?<=[\d ])[x×]$", re.IGNORECASE)
_FOOTNOTE = re.compile(r"\[\w{1,2}\]|[*†‡⁰¹²³⁴-⁹]")
_AROUND_A_FIGURE = re.compile(rf"(?<![a-z]){CURRENCY}|\b(?:each|ea\b\.?)|[.,]-$|(?<![a-z])(?:kgs?|kilos?)\b\.?")
_KILOGRAMS = re.compile(r"(?<![a-z])(?:kgs?|kilos?)\b", re.IGNORECASE)
_MONEY = re.compile(rf"(?<![a-z]){CURRENCY}", re.IGNORECASE)
_FIGURE = re.compile(r"[+\-−–]? ?[.,]?\d[\d.,'’ ]*[kg]?")
_FRACTIONS = {"1/2": "0.5", "½": "0.5", "1/4": "0.25", "¼": "0.25", "3/4": "0.75", "¾": "0.75"}


class UnclearError(Exception):
    """A row cannot be read. Its text finishes a sentence that starts with the row's number."""


def is_figure(cell: str) -> bool:
    """Say whether the cell is a number, once its unit, cost factor and footnote are removed."""
    return bool(_FIGURE.fullmatch(_bare(cell)))


def is_by_factor(cell: str) -> bool:
    """Say whether the cell multiplies its figure by the cost factor, as "x20" does."""
    return bool(_TIMES_FACTOR.search(" ".join(RESTRICTED.sub("", cell[:LONGEST_FIGURE]).split())))


def decimal_mark(prices: Iterable[str], weights: Iterable[str]) -> str:
    """Return the decimal mark that the list's clear figures agree on, if any. It settles 1,250 and 1.250."""
    return shared_decimal_mark([*map(_bare, prices)], [*map(_bare, weights)])


def read_value(name: str, declaration: Declaration, cell: str, mark: str) -> Any:
    """Return the cell's value for the field `name`, or raise UnclearError. `mark` is the list's decimal mark."""
    if declaration.kind in ("text", "notes"):
        return _text(name, declaration, cell)
    if declaration.kind == "flag":
        if cell.casefold() not in (*YES, *NO):
            raise UnclearError(f"“{declaration.label}” must be yes or no, not “{cell[:40]}”")
        return cell.casefold() in YES
    if _bare(cell) in NOTHING:
        if name == "cost":
            raise UnclearError("it has no price. Write 0 for a free item")
        return None if declaration.nullable else 0
    wanted = f"the {declaration.label.lower()} must be {declaration.expects}"
    if re.search(r"\d ?\n ?\d", cell):
        raise UnclearError(f"the {declaration.label.lower()} holds more than one number")
    if (name != "kg" and _KILOGRAMS.search(cell)) or (name != "cost" and _MONEY.search(cell)):
        raise UnclearError(f"“{cell[:40]}” has the wrong unit for the {declaration.label.lower()}")
    try:
        number = _number(_bare(cell), mark, whole=declaration.kind == "whole")
        if declaration.low <= number <= declaration.high:
            return number
    except NotANumberError as error:
        wanted += f" ({error})" if str(error) else ""
    raise UnclearError(f"{wanted}, not “{cell[:40]}”")


def _text(name: str, declaration: Declaration, cell: str) -> str:
    if "\0" in cell:
        raise UnclearError(f"the {name} must not contain a NUL character")
    text = " ".join(RESTRICTED.sub("", cell).split()) if name == "name" and cell.endswith((")", "]")) else cell
    text = "" if text.casefold() in NOTHING else " ".join(text.split()) if name == "name" else text
    if not declaration.low <= len(text) <= declaration.high:
        raise UnclearError(f"the {name} must be {declaration.expects}" if text else "it has no name")
    return text


def _bare(cell: str) -> str:
    """Return a figure without its unit, its cost factor, its (R) and any footnote."""
    if len(cell) > LONGEST_FIGURE:
        return cell
    text = _TIMES_FACTOR.sub("", RESTRICTED.sub("", " ".join(cell.casefold().split())).strip())
    text = _AROUND_A_FIGURE.sub("", _FOOTNOTE.sub("", text)).strip()
    # Brackets round a product are arithmetic. Round a lone figure, a spreadsheet means a minus by them.
    text = re.sub(r"[()]", "", text).strip() if is_by_factor(cell) else text
    return "0" if text in ("free", "negligible") else _FRACTIONS.get(text, text)


def _number(figure: str, mark: str, *, whole: bool) -> int | float:
    """Parse a number, which may be in thousands (5k) or in grams (500 g). `mark` is the decimal mark."""
    # 5k credits, and 500 g.
    if figure.endswith("k" if whole else "g") and _FIGURE.fullmatch(figure):
        scaled = Decimal(str(_number(figure[:-1].strip(), mark, whole=False))).scaleb(3 if whole else -3)
        return read_number(f"{scaled:f}", whole=whole)
    return read_list_number(figure, mark, whole=whole)
