"""The builder's Appearance section. Its pictures are drawn once a page, and each choice points at one."""

from typing import Any

from django import template

from droidforge.pictures.drawing import drawing, finish_of
from droidforge.pictures.shapes import BODY_SHAPES, COLOURS, HEAD_SHAPES
from rules.appearance import Appearance
from rules.schema.declarations import members_of
from rules.sketch import Sketch

register = template.Library()

# What the pictures wear until the droid has a paint.
_SAMPLE = Appearance(paint="steel", trim="ochre")


@register.inclusion_tag("builder/looks/pictures.html")
def look_pictures() -> dict[str, Any]:
    """Draw the picture of each body, head, pair of eyes, marking and degree of wear."""

    def finish(name: str, **looks: str) -> Any:
        return finish_of(_SAMPLE.model_copy(update=looks), f"look-{name}")

    choices = {name: declaration.literals for name, declaration in members_of(Appearance).items()}
    heads = [
        {"head": head, "skull": skull, "eyes": skull.eyes, "chin": -skull.top // 2, "head_zoom": 1}
        for head, skull in HEAD_SHAPES.items()
    ]
    return {
        "bodies": [({"body": body}, frame, finish(f"body-{body}")) for body, frame in BODY_SHAPES.items()],
        "heads": [(head, finish(f"head-{head['head']}")) for head in heads],
        "eye_pairs": [(eyes, finish(f"eyes-{eyes}")) for eyes in choices["eyes"] if eyes != "auto"],
        "plates": [
            finish(f"{name}-{value}", **{name: value}) for name in ("markings", "wear") for value in choices[name]
        ],
    }


@register.inclusion_tag("builder/looks/pickers.html")
def look_pickers(sketch: Sketch) -> dict[str, Any]:
    """Draw the choices for each part of a droid's appearance, with the present ones marked."""
    looks = sketch.appearance
    droid = drawing(sketch)
    automatic = {"body": sketch.body, "head": droid.frame.head, "eyes": droid.skull.eyes}

    def choice(name: str, value: Any, words: str) -> tuple[Any, ...]:
        """Return a choice's value, words, whether it is chosen, and its picture's id or, for a paint, its colour."""
        shown = automatic[name] if value == "auto" else value
        picture = ("", COLOURS[value].paint) if name in ("paint", "trim") else (f"look-{name}-{shown}", "")
        return value, words, value == getattr(looks, name), *picture

    pickers = [
        (name, declaration.label, [choice(name, value, words) for value, words in declaration.literals.items()])
        for name, declaration in members_of(Appearance).items()
    ]
    return {"pickers": pickers, "finish": finish_of(_SAMPLE if looks.paint == looks.trim == "none" else looks, "")}
