"""Scripts and styles use only what Safari 15.4 has. The browser tests also run without its missing functions."""

import re
from pathlib import Path

import pytest

STATIC = Path(__file__).parents[1] / "static"

# Each with the first Safari that has it.
NEWER_SCRIPT = {
    r"\.inert\b": "15.5",
    r"requestSubmit|AbortSignal\.timeout|\.showPicker\(": "16",
    r"\.to(Sorted|Reversed|Spliced)\(|\.with\(": "16",
    r"new FormData\([^()]*,|\(\?<[=!]|\bstatic \{|Array\.fromAsync|import\.meta\.resolve|CompressionStream": "16.4",
    r"\.(show|hide|toggle)Popover|URL\.canParse|\.(isSubsetOf|union|intersection|difference)\(|WellFormed\(": "17",
    r"AbortSignal\.any|\.groupBy\(|withResolvers|checkVisibility": "17.4",
    r"startViewTransition|URL\.parse|Promise\.try|RegExp\.escape|\bIterator\.|cookieStore": "18",
    r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|forEach|toArray)\(": "18.4",
    r"requestIdleCallback|scrollend|\.moveBefore\(": "later",
}
NEWER_STYLE = {
    r"overflow(-[xy])?: clip|\d(cq[whib]|cqmin|cqmax)\b": "16",
    r"@media[^{]*[<>]|\dr?lh\b": "16.4",
    r"&": "16.5",
    r"(?<!@supports \()content: [^;]*var\([^;]* / (?![^{}]*\} \})": "17.4",
}
# Add to these only what Safari 15.4 has.
FUNCTIONS = """attr blur brightness calc clamp counter drop-shadow env grayscale has inset is linear-gradient max min
    minmax not nth-child nth-last-child nth-of-type radial-gradient repeat repeating-linear-gradient rgb rotate scale
    selector translate translateX translateY url var where"""
AT_RULES = "font-face import keyframes layer media page supports"
# An older Safari skips these, and the page is whole without them: a table stays stacked, as it is on a phone.
SKIPPED_AT_RULES = "container"
NEWER_PROPERTIES = r"(?<![\w-])(backdrop-filter|user-select|hyphens|content-visibility|anchor-name|position-area):"


def source(path):
    return re.sub(r"/\*.*?\*/|^\s*//[^\n]*", "", path.read_text(), flags=re.DOTALL | re.MULTILINE)


def newer(text, features):
    return [f"{hit[0]} needs Safari {since}" for each, since in features.items() for hit in re.finditer(each, text)]


def style_faults(text):
    faults = newer(text, NEWER_STYLE) + re.findall(NEWER_PROPERTIES, text)
    faults += set(re.findall(r"([\w-]+)\(", text)) - set(FUNCTIONS.split())
    faults += set(re.findall(r"@([a-z-]+)", text)) - set(f"{AT_RULES} {SKIPPED_AT_RULES}".split())
    for block in re.findall(r"(?<!\) \{ )(?:^|(?<=\} ))[^{}\n]*\{([^{}]*)\}", text, re.MULTILINE):
        if re.search(r"(?<![\w-])content: [^;]* / ", block) and len(re.findall(r"(?<![\w-])content:", block)) < 2:
            faults.append(f"Alternative text needs a plain `content` before it: {block}")
    return faults


def test_no_script_needs_a_newer_safari():
    faults = {str(path.relative_to(STATIC)): newer(source(path), NEWER_SCRIPT) for path in STATIC.rglob("*.js")}
    assert faults
    assert {name: found for name, found in faults.items() if found} == {}


def test_no_style_needs_a_newer_safari():
    faults = {str(path.relative_to(STATIC)): style_faults(source(path)) for path in STATIC.rglob("*.css")}
    assert faults
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize(
    "style",
    [
        "a { color: color-mix(in srgb, red, blue); }",
        "a { & b { color: red; } }",
        "@media (width < 600px) { a { color: red; } }",
        '  a::before { content: "+" / ""; }',
        'a::before { content: var(--mark); content: var(--mark) / ""; }',
        "@starting-style { a { opacity: 0; } }",
    ],
)
def test_a_newer_style_is_noticed(style):
    assert style_faults(style)
