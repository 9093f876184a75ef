"""Figures as people read them."""

import re
from collections.abc import Iterable
from decimal import Decimal

_PLURAL_UNIT = re.compile(r"\b(level|point|pt|space|square|system|year)s\b")


def plain_number(value: int | Decimal) -> int | float:
    """Return the value as a JSON number, with no needless fraction."""
    return int(value) if value == int(value) else float(value)


def number(value: int | float | Decimal) -> str:
    """Write a number with commas and a true minus sign."""
    text = f"{value:,}" if isinstance(value, int) else f"{Decimal(str(value)).normalize():,f}"
    return text.replace("-", "−")


def signed(value: int) -> str:
    return f"+{value:,}" if value >= 0 else f"−{-value:,}"


def amount(value: int, unit: str) -> str:
    """Write a number with its unit: "$5", "5 cr" or "1 square"."""
    if unit == "$":
        return f"${value:,}" if value >= 0 else f"−${-value:,}"
    return f"{number(value)} {agreeing(value, unit)}"


def agreeing(value: int | float | Decimal, words: str) -> str:
    """Return the words that follow a number, with their unit in the singular after a 1: "square of speed"."""
    return _PLURAL_UNIT.sub(r"\1", words, count=1) if abs(value) == 1 else words


def terms(*values: int) -> str:
    """Write out a sum: 3 − 1 + 0."""
    rest = "".join(f" + {value:,}" if value >= 0 else f" − {-value:,}" for value in values[1:])
    return number(values[0]) + rest


def counted(count: int, noun: str) -> str:
    """Write a count with its noun: "2 rounds"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def times(name: str, quantity: int) -> str:
    """Write a name with its quantity, if that is not 1: "Comlink × 2"."""
    return name if quantity == 1 else f"{name} × {quantity:,}"


def listed(names: Iterable[str], last: str = "and") -> str:
    """Join names as a sentence does: "a, b and c"."""
    *head, tail = [*names] or [""]
    return f"{', '.join(head)} {last} {tail}" if head else tail
