"""A file format that a droid can be written in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.result import Result


@dataclass(frozen=True)
class Export:
    slug: str
    name: str
    # What it is for, in a sentence.
    description: str
    # Given the Document, its Result and the rulebook. The Result may be an old revision's: its figures stand.
    write: Callable[[Any, Result, Any], str]
    extension: str = "json"
    media_type: str = "application/json"
    # Whether people paste it somewhere, as well as saving it.
    pasted: bool = False
    # Given the same as `write`: what will not arrive as it should, and what to do about it. Shown beside the button.
    cautions: Callable[[Any, Result, Any], list[str]] | None = None
