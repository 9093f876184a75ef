"""Reads numbers as people type them, for every form, pasted list and command."""

import re
import unicodedata

# Groups of three after a comma, a space or an apostrophe; then a fraction after a point.
_NUMBER = re.compile(r"([+-]?) ?(\d{1,30}|[1-9]\d{0,2}(?:[, '’]\d{3}){1,9}|(?=\.\d))(?:\.(\d{0,30}))?", re.ASCII)
_DECIMAL_COMMA = re.compile(r"[+-]? ?(\d*|[1-9]\d{0,2}([. '’]\d{3})+),\d*", re.ASCII)
_ONE_COMMA_GROUP = re.compile(r"[+-]? ?[1-9]\d{0,2},\d{3}", re.ASCII)
_POINT_GROUPS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+", re.ASCII)
_UNITS = re.compile(r"^\$ ?| ?(cr|credits?|kg|m|cm|xp)\.?$", re.IGNORECASE)
# Figures that only a list with that decimal mark would hold.
_DECIMAL_MARKS = {
    ",": re.compile(r"\d*,(\d\d?|\d{4,})|0?,\d+|\d{4,},\d+|\d+(\.\d{3}){2,}|\d+([. ]\d{3})+,\d+"),
    ".": re.compile(r"\d*\.(\d\d?|\d{4,})|0?\.\d+|\d{4,}\.\d+|\d+(,\d{3}){2,}|\d+([, ]\d{3})+\.\d+"),
}
_ONE_GROUP = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


class NotANumberError(ValueError):
    """Text that is no clear number. Its message, if any, says how to write the number instead."""

    @property
    def advice(self) -> str:
        """Return the message in brackets, to end a sentence with, or "" if there is none."""
        return f" ({self})" if str(self) else ""


def read_number(text: str, *, whole: bool) -> int | float:
    """Return the number in a text, with or without its unit. Raise NotANumberError if it could mean two things."""
    text = _UNITS.sub("", unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-").strip())
    if whole and _POINT_GROUPS.fullmatch(text):
        raise NotANumberError(f"a point could be a decimal mark, so write {text.replace('.', '')}")
    if not whole and _ONE_COMMA_GROUP.fullmatch(text):
        # A fourth decimal can be typed on a keypad that has no point.
        fraction = text.rstrip("0").rstrip(",") if text.endswith("0") else f"{text}0"
        raise NotANumberError(f"{text} could mean two things, so write {text.replace(',', '')} or {fraction}")
    if not whole and _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(".", "").replace(",", ".")
    match = _NUMBER.fullmatch(text)
    if match is None:
        raise NotANumberError("a comma only separates thousands" if whole and _DECIMAL_COMMA.fullmatch(text) else "")
    sign, digits, fraction = match[1], re.sub(r"\D", "", match[2]) or "0", (match[3] or "").rstrip("0")
    if fraction and whole:
        raise NotANumberError
    return float(f"{sign}{digits}.{fraction}") if fraction else int(sign + digits)


def read_in_range(text: str, low: int, high: int) -> int:
    """Return a whole number from `low` to `high`. Raise NotANumberError for any other text."""
    if not low <= (number := read_number(text, whole=True)) <= high:
        raise NotANumberError
    return int(number)


def read_bare_integer(text: str) -> int | None:
    """Return a whole number that is typed with no unit or fraction, in any script's digits, or else None."""
    if not re.fullmatch(r"[+\-−]?[\d, ]+", text := text.strip()):
        return None
    try:
        return int(read_number(re.sub(r"\d", lambda digit: str(int(digit[0])), re.sub(",? +", " ", text)), whole=True))
    except NotANumberError:
        return None


def read_list_number(figure: str, mark: str, *, whole: bool) -> int | float:
    """Return a number from a pasted list, whose decimal `mark`, if it has one, settles 1,250 and 1.250."""
    if _DECIMAL_MARKS[","].fullmatch(figure):
        figure = figure.replace(".", "").replace(",", ".")
        if whole and _ONE_GROUP.fullmatch(figure):
            raise NotANumberError
    elif mark and (group := _ONE_GROUP.fullmatch(figure)):
        if group[1] != mark:
            figure = figure.replace(group[1], "")
        elif not whole:
            figure = figure.replace(",", ".")
    return read_number(figure, whole=whole)


def shared_decimal_mark(whole: list[str], others: list[str]) -> str:
    """Return the decimal mark that a list's clear figures agree on, or "". The figures in `whole` have no fraction."""
    figures = [*whole, *others]
    marks = {mark for mark, pattern in _DECIMAL_MARKS.items() if any(map(pattern.fullmatch, figures))}
    # A whole number's comma separates thousands.
    if any("," in figure and _ONE_GROUP.fullmatch(figure) for figure in whole):
        marks.add(".")
    return marks.pop() if len(marks) == 1 else ""
