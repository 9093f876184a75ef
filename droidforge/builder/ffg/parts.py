"""Draws the partials of `systems/ffg/parts.html`. Few change from one live update to the next, so each is kept."""

from functools import cache, lru_cache
from typing import Any

from django.template.loader import get_template
from django.utils.safestring import SafeString


@lru_cache(maxsize=256)
def part(name: str, **values: Any) -> SafeString:
    """Values are hashable, and short: no user's notes."""
    drawn: SafeString = _partial(name).render(values)
    return drawn


def filled(name: str, figures: dict[str, str], **values: Any) -> SafeString:
    """A part whose `figures` change too often to keep. They are the engine's numbers, and go in unescaped.

    Their places are held with NUL, which no Document contains.
    """
    drawn: str = part(name, **{key: text and f"\0{key}" for key, text in figures.items()}, **values)
    for key, text in figures.items():
        drawn = drawn.replace(f"\0{key}", text)
    return SafeString(drawn)


@cache
def _partial(name: str) -> Any:
    return get_template(f"systems/ffg/parts.html#{name}")
