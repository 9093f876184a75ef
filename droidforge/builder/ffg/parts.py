"""Draws the partials of `systems/ffg/parts.html`. Few change from one live update to the next, so each is kept."""

from functools import cache, lru_cache
from typing import Any

from django.template.loader import get_template
from django.utils.safestring import SafeString


@lru_cache(maxsize=512)
def part(name: str, **values: Any) -> SafeString:
    """Values are hashable, and short: no user's notes."""
    drawn: SafeString = _partial(name).render(values)
    return drawn


@cache
def _partial(name: str) -> Any:
    return get_template(f"systems/ffg/parts.html#{name}")
