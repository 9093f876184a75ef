"""Keeps what users typed as text in the place where it is pasted."""

import re

# Invisible, and enough to stop a chat or a forum from seeing a mention or a tag.
BREAK = "\u200b"

# Control codes, line breaks and marks that reverse the rest of a line. Joiners stay: scripts and emoji need them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_MENTION = re.compile(r"@(?=\S)|<(?=#)")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#&^$]|:(?=[^\s\d])|(?<=www)\.|^[-+=](?!\d)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")
_TAG = re.compile(r"\[|<(?=\S)")
# A spreadsheet set to semicolons starts a cell after each one.
_FORMULA = re.compile(r'^(?=\s*[=+\-@])|(?<=;)(?="*[=+\-@])')


def one_line(text: str) -> str:
    """Replace line breaks and control characters with spaces."""
    return _CONTROLS.sub(" ", text)


def for_chat(text: str) -> str:
    """Return the text on one line, with its mentions broken so that they notify nobody."""
    return _MENTION.sub(rf"\g<0>{BREAK}", one_line(text))


def for_markdown(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", for_chat(text).strip()))


def for_bbcode(text: str) -> str:
    """Break a text's tags with an invisible space, since forums agree on no way to escape a bracket."""
    return _TAG.sub(rf"\g<0>{BREAK}", for_chat(text))


def for_spreadsheet(text: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would run as a formula."""
    return _FORMULA.sub("'", one_line(text))
