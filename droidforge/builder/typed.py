"""Numbers as people type them."""

import re
import unicodedata

# Groups of three after a comma, a space or an apostrophe; then a fraction after a point.
_NUMBER = re.compile(r"([+-]?) ?(\d{1,30}|[1-9]\d{0,2}(?:[, '’]\d{3}){1,9}|(?=\.\d))(?:\.(\d{0,30}))?", re.ASCII)
_DECIMAL_COMMA = re.compile(r"[+-]? ?(\d*|[1-9]\d{0,2}([. '’]\d{3})+),\d*", re.ASCII)
_ONE_COMMA_GROUP = re.compile(r"[+-]? ?[1-9]\d{0,2},\d{3}", re.ASCII)
_POINT_GROUPS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+", re.ASCII)
_UNITS = re.compile(r"^\$ ?| ?(cr|credits?|kg|m|cm|xp)\.?$", re.IGNORECASE)


class NotANumberError(ValueError):
    """Its text, if any, says how to write the number instead."""


def read_number(text: str, *, whole: bool) -> int | float:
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
