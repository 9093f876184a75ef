"""Numbers as people type them."""

import re
import unicodedata

# Groups of three after a comma, a space or an apostrophe; then a fraction after a point.
_NUMBER = re.compile(r"([+-]?) ?(\d{1,30}|[1-9]\d{0,2}(?:[, '’]\d{3}){1,9}|(?=\.\d))(?:\.(\d{0,30}))?", re.ASCII)
_DECIMAL_COMMA = re.compile(r"[+-]?[\d. ]*,\d+", re.ASCII)
_POINT_GROUPS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+", re.ASCII)
_UNITS = re.compile(r"^\$ ?| ?(cr|credits?|kg|m|cm|xp)\.?$", re.IGNORECASE)


class NotANumberError(ValueError):
    """Its text, if any, says how to write the number instead."""


def read_number(text: str, *, whole: bool) -> int | float:
    text = _UNITS.sub("", unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-").strip())
    if whole and _POINT_GROUPS.fullmatch(text):
        raise NotANumberError(f"a point could be a decimal mark, so write {text.replace('.', '')}")
    match = _NUMBER.fullmatch(text)
    if match is None:
        advice = "a comma only separates thousands" + ("" if whole else "; write decimals with a point")
        raise NotANumberError(advice if _DECIMAL_COMMA.fullmatch(text) else "")
    sign, digits, fraction = match[1], re.sub(r"\D", "", match[2]) or "0", (match[3] or "").rstrip("0")
    if fraction and whole:
        raise NotANumberError
    return float(f"{sign}{digits}.{fraction}") if fraction else int(sign + digits)
