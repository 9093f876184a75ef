"""Names, counts and prices, as every game's stat blocks write them."""

import re
from decimal import Decimal

from rules.fields import MAX_NAME

NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
# Such as "4500", "4,500", "4.500", "4,500.00" or "4.5k". It never matches only the start of a number.
PRICE = (
    r"(?:[0-9]{1,3}(?:[,.][0-9]{1,2})? ?(?i:k|thousand|million)\b"
    r"|(?:[0-9]{1,3}(?:[,. ][0-9]{3}){1,2}|[0-9]{1,9})(?:\.00)?(?![,.]?[0-9]))"
)
_SCALES = {"k": 1_000, "thousand": 1_000, "million": 1_000_000}


def price_of(text: str) -> int:
    """Return the number in text that PRICE matched."""
    if scaled := re.fullmatch(r"([0-9,.]+) ?([a-z]+)", text.casefold()):
        return int(Decimal(scaled[1].replace(",", ".")) * _SCALES[scaled[2]])
    return int(re.sub(r"\D", "", text.removesuffix(".00")))


def count_of(text: str) -> int:
    """Return the number that is written in digits, or as one of NUMBER_WORDS."""
    return int(text) if text.isdecimal() else NUMBER_WORDS[text.casefold()]


def one_line(text: str) -> str:
    return " ".join(text.split())


def as_name(text: str) -> str:
    """Return text as a row's name: with a capital, and no longer than a name may be."""
    return (text[:1].upper() + text[1:])[:MAX_NAME].strip()


def words_of(name: str) -> list[str]:
    """Return a name's words in lower case, each without a plural's or a possessive's ending."""
    words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "s", name.casefold()))
    return [f"{word[:-3]}y" if word.endswith("ies") else word.removesuffix("s") for word in words]


def key_of(name: str) -> str:
    """Return a name without its case, spaces, punctuation and plurals: "Vibro blades" is "vibroblade"."""
    return "".join(words_of(name))
