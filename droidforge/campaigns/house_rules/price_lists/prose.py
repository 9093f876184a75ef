"""Reads a price list that is written as running text, such as “Glow rod - 10 cr, 0.5 kg”."""

import re

from droidforge.campaigns.house_rules.price_lists.lines import BULLET, PastedLine, SplitText, depth_of, tidy
from droidforge.campaigns.house_rules.price_lists.markup import strip_markup
from droidforge.campaigns.house_rules.price_lists.values import CURRENCY, FACTOR

MOST_ITEMS_IN_A_LINE = 250

_DIGITS = r"(?:\d{1,3}(?: \d{3})+|\d(?:[\d.,'’]{0,20}\d)?)(?![.,]?\d)k?"
_MONEY = rf"(?:[$€£] ?{_DIGITS}|{_DIGITS} ?{CURRENCY}(?<![$€£](?= ?\d)))"
_BEFORE, _AFTER = r"(?:\(r\) ?)?(?:[x×] ?)?", rf"(?: ?[x×*] ?{FACTOR})?(?: each)?(?: ?\(r\))?"
_LEADER = r"(?: [-=@]+ ?|- | ?[–—:…]+ ?| ?[-._]{2,200}+ ?| ?(?:\. ){2,40}+)"
_ENDS = r"(?=$|[.,;]( |$)| ?[(\[]| [-–—|/] )"
# Each gives a name, a price, what joins them, and the rest of the line. The first to match counts.
_PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.{{1,200}}?)(?P<join>{_LEADER}|,? [(\[]?)(?P<price>{_BEFORE}{_MONEY}{_AFTER})[)\]]?(?P<rest>.*)",
        rf"(?P<name>.{{1,200}}?)(?P<join>{_LEADER})(?P<price>{_BEFORE}(?:{_DIGITS}|free){_AFTER}){_ENDS}(?P<rest>.*)",
        rf"(?P<price>{_MONEY}{_AFTER})(?P<join>{_LEADER})(?P<name>.+)(?P<rest>)",
        rf"(?P<name>(?:(?!, ?\d).){{1,200}})(?P<join>, )(?P<price>{_BEFORE}{_DIGITS}{_AFTER})(?P<rest>)",
        rf"(?P<name>.{{0,200}}?[^,;])(?P<join> )(?P<price>{_BEFORE}{_DIGITS}{_AFTER})\.?(?P<rest>)",
        r"(?P<name>.{1,200})(?P<join> [-–—] )(?P<price>.{1,30})(?P<rest>)",
    )
]
_WEIGHT = re.compile(rf"[(\[]?((?:[x×] ?)?[\d.,]{{1,20}}(?: ?[x×] ?{FACTOR})? ?kg\b(?: ?[x×] ?{FACTOR})?)[)\]]?", re.I)
_JOINS = " ,;:.-–—|/"
_NUMBERED_SECTION = re.compile(
    r"(?:(?:tier|level|part|section|chapter|table|page|rank|session)|.*\b(?:list|prices|catalog(?:ue)?|updated))"
    r":? [\d.]+",
    re.IGNORECASE,
)
_BETWEEN_ITEMS = re.compile(
    r"(?:(?<=[\d)])|(?<=cr)|(?<=cr\.)|(?<=credits))(?:[,;.] (?:and )?|;| and | [/|•·] )(?=[^\W\d])", re.IGNORECASE
)
_UNIT = r"(?:[kcm]?m|meters?|metres?|ft|feet|hours?|days?|xp)\b"
_NUMBER = r"\d[\d.,]{0,20}"
# In a name, the price of an item before it, or the first half of a range.
_PRICE_IN_NAME = re.compile(
    rf"{_MONEY}|(?<!\w){_NUMBER}\)?(?:[,;.] ?(?=[^\W\d])| (?:and|[/|•·]) | (?:to|or|for|x)$)"
    rf"|{_LEADER}{_NUMBER}(?:$| (?!{_UNIT}))",
    re.IGNORECASE,
)
_LONE_NUMBER = re.compile(rf" {_NUMBER}(?:$| (?!{_UNIT}))", re.IGNORECASE)
_PRICE_IN_REST = re.compile(rf"{_MONEY}|(?:^| |{_LEADER}){_NUMBER}(?:\)?$|[,;] | [-–—|/] )", re.IGNORECASE)
# The word as a remark of its own: not "restricted to pilots".
_RESTRICTED = re.compile(
    r" ?[(\[]r(?:estricted)?[)\]]|(?:^|[,;.] ?| [-–—|/] |(?<=kg) |(?<=\())restricted(?=$|[,;.)]| [-–—|/] )",
    re.IGNORECASE,
)
_SENTENCE_VERBS = r"costs|is|are|was|were|will|would|must|pays?|adds|includes?|gets|needs|requires|sells|takes"
# What leads up to a price in a sentence, and ends no item's name.
_BEFORE_A_SUM = r"cost|be|add|an? extra|another|of|for|at|to|by|from|about|around|only|just|over|under|than"
_SENTENCE = re.compile(rf"(?:^| )(?:(?:{_SENTENCE_VERBS})(?: |$)|(?:{_BEFORE_A_SUM})$)")


def prose_rows(lines: list[str]) -> SplitText:
    """Cut each line into a name, a price, a weight and a description. Items that share a line get a row each."""
    texts = [(depth_of(line), part) for line in lines for part in _items_in(BULLET.sub("", strip_markup(line)))]
    matches = [_match(text) for _, text in texts]
    bare = [_is_bare(found) for found in matches if found]
    rows = tidy(
        PastedLine(number, _cells(found), depth, doubt=_doubt(found, bare_is_usual=2 * sum(bare) > len(bare)))
        if found
        else PastedLine(number, [text, "", "", ""], depth)
        for number, ((depth, text), found) in enumerate(zip(texts, matches, strict=True), 1)
    )
    headings = ("Name", "Price", "Weight", "Description")
    # An empty column would wipe the weights or descriptions of items that are pasted again.
    used = [index for index in range(len(headings)) if index < 2 or any(row.cells[index] for row in rows)]
    narrowed = [row._replace(cells=[row.cells[index] for index in used]) for row in rows]
    return SplitText(narrowed, headings=tuple(headings[index] for index in used))


def may_hold_a_price(text: str) -> bool:
    """Tell whether a line that was not cut into cells could be an item all the same."""
    ends_in_a_number = re.search(rf"[^\w(]{_NUMBER}(?: ?kg)?[ |]*$", text[-60:])
    return bool(ends_in_a_number or re.search(_MONEY, text[:300], re.I)) and not _NUMBERED_SECTION.fullmatch(text)


def _match(text: str) -> re.Match[str] | None:
    """Match a line as a name and a price, or return None if it is no item."""
    if _NUMBERED_SECTION.fullmatch(text):
        return None
    return next(filter(None, (pattern.fullmatch(text) for pattern in _PATTERNS)), None)


def _is_bare(found: re.Match[str]) -> bool:
    """Tell whether nothing but a space sets the price apart from the name."""
    return found["join"] == " " and not re.search(CURRENCY, found["price"], re.IGNORECASE)


def _items_in(text: str) -> list[str]:
    """Split a line that holds several items, if each is written in the same way."""
    parts = _BETWEEN_ITEMS.split(text, MOST_ITEMS_IN_A_LINE)
    if len(parts) == 1:
        return parts
    title, colon, first = parts[0].partition(": ")
    if colon and ":" not in parts[1]:
        parts[0] = first
    matches = [found for found in map(_match, parts) if found and not found["rest"].strip(_JOINS)]
    styles = {(found["join"].strip(), _is_bare(found)) for found in matches}
    if len(matches) < len(parts) or len(styles) > 1:
        return [text]
    # "Shield 5, heavy 300" is one item, and so is "Rope - 5, or with a hook - 8".
    capitals = [part[0].isupper() for part in parts]
    if len(set(capitals[1:] if capitals[2:] else capitals)) > 1 or (_is_bare(matches[0]) and len(parts) == 2):
        return [text]
    return [f"{title}:", *parts] if colon and parts[0] == first else parts


def _cells(found: re.Match[str]) -> list[str]:
    """Return the name, price, weight and description of a matched line."""
    rest, weight = re.sub(r"^/(?=[a-z])", "per ", found["rest"]).lstrip(_JOINS), ""
    rest, marks = _RESTRICTED.subn("", rest)
    price = f"{found['price']} (R)" if marks else found["price"]
    if marks:
        rest = re.sub(r"(?<=\()[,;] ?| ?\(\)", "", rest).strip(_JOINS)
    if weighed := _WEIGHT.match(rest):
        rest, weight = rest[weighed.end() :].lstrip(_JOINS), weighed[1]
    return [found["name"], price, weight, re.sub(r"^\(([^()]*)\)$", r"\1", rest)]


def _doubt(found: re.Match[str], *, bare_is_usual: bool) -> str:
    """Return why a matched line may have been misread, or ""."""
    name, price, _, rest = (cell[:300] for cell in _cells(found))
    spaced = found["join"] == " "
    if _PRICE_IN_NAME.search(name) or _PRICE_IN_REST.search(rest) or (spaced and _LONE_NUMBER.search(name)):
        return "it has more than one number that could be a price"
    if spaced and re.search(r"\d \d", price):
        return f"“{price}” could be one number or two"
    if re.search(r"\d ?kg\)?$", name, re.IGNORECASE):
        return "its name ends in what may be its weight"
    runs_on = spaced and re.match(r" (?!per\b)[a-z]", found["rest"])
    if (_is_bare(found) and not bare_is_usual) or runs_on or _reads_as_a_sentence(name, spaced=spaced):
        return "it could be an item or a note"
    return ""


def _reads_as_a_sentence(name: str, *, spaced: bool) -> bool:
    """Tell whether the words before a price lead up to it, as in “Delivery costs 50 cr”."""
    # Capitals are kept where they may be a model's letters, as in “Walker AT”.
    words = name.lower() if name.isupper() or name.istitle() else name[:1].lower() + name[1:]
    return bool(_SENTENCE.search(words if spaced else words.rpartition(" ")[2]))
