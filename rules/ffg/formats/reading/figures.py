"""Pairs the labels at the head of a stat block with its numbers: in rows, in columns, or run together."""

import re
from itertools import groupby

from rules.ffg.formats.reading.printed import CHARACTERISTICS, DEFENSES

_THRESHOLD = r"(?:thresh(?:h?old)?|thr)"
# Where two match at one place, the first wins.
_LABELS = {
    "heading": "characteristics|attributes|derived|stats",
    "brawn": "brawn|brn|bra|br",
    "agility": "agility|agil|agi|agl|ag",
    "intellect": "intellect|intelligence|intel|int",
    "cunning": "cunning|cunn|cun|cu",
    "willpower": "will ?power|will|wil|wp",
    "presence": "presence|prescence|presense|pres|pre|prs|pr",
    "soak": "soak(?: ?value)?",
    "wounds": rf"(?:wounds?|w)\.? ?{_THRESHOLD}|wounds?|w\.?t",
    "strain": rf"(?:strain|s)\.? ?{_THRESHOLD}|strain|s\.?t",
    "silhouette": "silhouette|sil",
    "melee_defense": r"melee|m(?= ?[/|] ?r|\.? ?def)|(?<=r[/|])m",
    "ranged_defense": r"ranged|r(?= ?[/|] ?m|\.? ?def)|(?:(?<=m[/|])|(?<=m [/|] ))r",
    "defense": "defen[sc]es?|def",
}
_TOKEN = re.compile(
    "|".join(f"(?P<{slug}>{pattern})" for slug, pattern in _LABELS.items())
    + r"|(?P<number>[0-9]{1,12})|(?P<blank>n/a|none|(?<=\d )-(?= )|(?<!\S)-(?! ?\d)(?!\S))",
    re.IGNORECASE,
)
_GAP = re.compile(r"[\W_]*")
_INITIALS = re.compile(r"\b" + r"[ ,/|]{0,3}".join(rf"{slug[0]}:? ?(\d)" for slug in CHARACTERISTICS), re.IGNORECASE)
_DEFENSES_FIRST = re.compile(
    r"(\d) ?\(?(melee|ranged)\)?\W{1,3}(\d) ?\(?(melee|ranged)\b(?!\W{0,3}(?:def|\d))\)?", re.I
)
_REMARK = re.compile(r"(?<=\d) ?\([^()]{1,60}\)")
_MOST_DIGITS = 3

# A label's key, a number's digits, or "" for a dash in place of a number.
Token = str


def tokens_of(line: str) -> list[Token] | None:
    """Return a line's labels and numbers, or None if it holds anything else."""
    line = _INITIALS.sub(lambda found: " ".join(map(" ".join, zip(CHARACTERISTICS, found.groups(), strict=True))), line)
    line = _REMARK.sub("", _DEFENSES_FIRST.sub(r"\2 \1 \4 \3", line))
    tokens, end = [], 0
    for found in _TOKEN.finditer(line):
        if not _GAP.fullmatch(line, end, found.start()):
            return None
        tokens.append({"number": found[0], "blank": ""}.get(str(found.lastgroup), str(found.lastgroup)))
        end = found.end()
    return tokens if tokens and _GAP.fullmatch(line, end) else None


def has_remark(line: str) -> bool:
    """Return whether a number has words in brackets after it, which `tokens_of` leaves out."""
    return bool(_REMARK.search(_DEFENSES_FIRST.sub("", line)))


def is_number(token: Token) -> bool:
    return not token or token.isdigit()


def figures_of(tokens: list[Token]) -> dict[str, int]:
    """Return each label's number. Labels that have too few numbers get none, so that no figure moves to another."""
    tokens = [token for token in tokens if token != "heading"]
    runs = [list(run) for _, run in groupby(tokens, is_number)]
    pairs: list[tuple[str, str]] = []
    if not set(tokens) & set(CHARACTERISTICS):
        pairs += _take_bare_characteristics(runs)
    before = _spread(CHARACTERISTICS, runs.pop(0)) if runs and all(map(is_number, runs[0])) else []
    if len(before) < len(CHARACTERISTICS) and not _numbers_lead(runs):
        before = []
    for labels, numbers in zip(runs[::2], [*runs[1::2], []], strict=False):
        slots = _slots(labels)
        if len(before) > len(slots):
            before = before[-len(slots) :]
        pairs += zip(slots, before, strict=False)
        slots = slots[len(before) :]
        after = _spread(tuple(slots), numbers)
        if len(after) < len(slots):
            after = []
        pairs += zip(slots, after, strict=False)
        before = after[len(slots) :] if before else []
    return {slug: int(digits) for slug, digits in reversed(pairs) if 0 < len(digits) <= _MOST_DIGITS}


def _numbers_lead(runs: list[list[Token]]) -> bool:
    """Return whether the last characteristic has no number of its own after it, as in "3 Brawn ... 1 Presence"."""
    return any("presence" in run and (run[-1] != "presence" or run is runs[-1]) for run in runs)


def _take_bare_characteristics(runs: list[list[Token]]) -> list[tuple[str, str]]:
    """Remove the first six digits that stand with no label, as in "3/2/3/1/2/1", and return them as characteristics."""
    for index, run in enumerate(runs):
        owed = len(_slots(runs[index - 1])) if index else 0
        scores = _spread(CHARACTERISTICS, run[owed:])
        if len(scores) == len(CHARACTERISTICS) and all(len(score) == 1 and score.isdigit() for score in scores):
            del run[owed:]
            return list(zip(CHARACTERISTICS, scores, strict=True))
    return []


def _slots(labels: list[Token]) -> list[str]:
    """Return the figure that each number will be. "Defense" is two, unless "Melee" or "Ranged" stands beside it."""
    both = () if set(labels) & set(DEFENSES) else DEFENSES
    return [slot for label in labels for slot in (both if label == "defense" else (label,))]


def _spread(slots: tuple[str, ...], numbers: list[Token]) -> list[Token]:
    """Return a number for each slot where too few are printed, if there is only one way to do it."""
    if len(numbers) >= len(slots) or not all(numbers):
        return numbers
    if slots == DEFENSES and len(numbers) == 1 == len(numbers[0]):
        return numbers * 2
    # Cells that ran together. Only a threshold has two digits.
    digits, thresholds = "".join(numbers), [slot for slot in slots if slot in ("wounds", "strain")]
    spare = len(digits) - len(slots)
    if spare not in (0, len(thresholds)) or max(map(len, numbers), default=0) <= 2:
        return numbers
    remaining = iter(digits)
    return [next(remaining) + (next(remaining) if spare and slot in thresholds else "") for slot in slots]
