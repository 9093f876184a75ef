"""Strips the markup that a stat block picks up on its way. Every pattern is bounded, so the time is linear."""

import html
import re
import unicodedata

_CHARACTERS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u2032", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\0\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)
_HTML_BREAKS = "br|p|div|li|ul|ol|dl|dt|tr|table|tbody|thead|h[1-6]|hr|pre|blockquote|section|details|summary"
_HTML_INLINE = "a|b|i|u|s|em|strong|span|font|small|big|sup|sub|code|center|img|abbr|ins|del|mark|html|body|nowiki"
_BB_BREAKS = r"\*|hr|br|tr|table|list|ul|ol|li|quote|spoiler|sblock|code|h[1-6]|heading"
_BB_INLINE = "b|i|u|s|url|size|color|colour|font|center|left|right|indent|sup|sub"
_LINK_TARGET = r'(?:https?:|[/#.])[^()\s]{0,500}(?:\([^()\s]{0,100}\))?(?: "[^"\n]{0,500}")?'
_STEPS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"<!--[^<>]{0,2000}-->", ""),
        (rf"</?(?:{_HTML_BREAKS})(?:[\s/][^<>]{{0,1000}})?>", "\n"),
        (r"</?(?:td|th|dd)(?:\s[^<>]{0,1000})?>", " "),
        (rf"</?(?:{_HTML_INLINE})(?:[\s/][^<>]{{0,1000}})?>", ""),
        (r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{0,200})\]\]", r"\1"),
        (rf"(?<!\\)!?\[([^\[\]\n]{{0,200}})\]\({_LINK_TARGET}\)", r"\1"),
        (r"\[https?://[^\s\[\]]{1,500} ([^\[\]\n]{0,200})\]", r"\1"),
        (rf"\[/?(?:{_BB_BREAKS})(?:=[^\[\]\n]{{0,500}})?\]", "\n"),
        (r"\[/?t[dh]\]", " "),
        (rf"\[/?(?:{_BB_INLINE})(?:=[^\[\]\n]{{0,500}})?\]", ""),
        (r"\[edit(?: \| edit source| source)?\]", ""),
    )
]
_LINE_MARKS = re.compile(r"^(?:> ?){0,5}(?:#{1,6} |={2,6} ?|[-*+\u2022\u25aa] )?")
# A lone asterisk after a figure is a footnote's mark, and one escaped with a backslash is text: both stay.
_EMPHASIS = re.compile(r"\\([!-/:-@\[-`{-~])|\*{2,}|_{2,}|'{2,}|`+")
_ITALICS = re.compile(r"(?<![\w*\\])([*_])(?=\S)([^*_]{1,300})(?<=[^\s\\])\1(?![\w*])")
_RULED = re.compile(r"[-=_*|:+~ \u2500-\u257f]{3,}")
# Python refuses to read a number of thousands of digits.
_ENDLESS_ENTITY = re.compile(r"&#(?=\d{8})")


def clean(text: str) -> str:
    """Return text without HTML, Markdown, BBCode or wiki markup, and with plain dashes, quotes and spaces.

    Lines stay lines, trimmed. A ruled line becomes a blank one, and a run of blank lines becomes one. The cells of a
    table's row are parted by spaces.
    """
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    text = unicodedata.normalize("NFKC", html.unescape(_ENDLESS_ENTITY.sub("& #", text))).translate(_CHARACTERS)
    lines = "\n".join(_clean_line(" ".join(line.split())) for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", lines).strip()


def _clean_line(line: str) -> str:
    if _RULED.fullmatch(line):
        return ""
    if line.startswith("|") and line.endswith("|"):
        line = re.sub(r"(?<!\\)\|", " ", line).strip()
    if line.startswith("=="):
        line = line.rstrip("=")
    line = _ITALICS.sub(r"\2", _LINE_MARKS.sub("", line, count=1))
    return " ".join(_EMPHASIS.sub(lambda found: found[1] or "", line).removesuffix("\\").split())
