"""The builder's Appearance section. Its pictures are drawn once a page, and each choice points at one."""

from typing import Any

from django import template

from droidforge.sheets.drawing import drawing, finish_of
from droidforge.sheets.shapes import COLOURS, FRAMES, SKULLS
from rules.appearance import Appearance
from rules.declarations import members_of
from rules.sketch import Sketch

register = template.Library()

# What the pictures wear until the droid has a paint.
_SAMPLE = Appearance(paint="silver", trim="orange")


@register.inclusion_tag("builder/looks/pictures.html")
def look_pictures() -> dict[str, Any]:
    def finish(name: str, **looks: str) -> Any:
        return finish_of(_SAMPLE.model_copy(update=looks), f"look-{name}")

    choices = {name: declaration.literals for name, declaration in members_of(Appearance).items()}
    heads = [
        {"head": head, "skull": skull, "eyes": skull.eyes, "chin": -skull.top // 2, "head_zoom": 1}
        for head, skull in SKULLS.items()
    ]
    return {
        "bodies": [({"body": body}, frame, finish(f"body-{body}")) for body, frame in FRAMES.items()],
        "heads": [(head, finish(f"head-{head['head']}")) for head in heads],
        "eye_pairs": [(eyes, finish(f"eyes-{eyes}")) for eyes in choices["eyes"] if eyes != "auto"],
        "plates": [
            finish(f"{name}-{value}", **{name: value}) for name in ("markings", "wear") for value in choices[name]
        ],
    }


@register.inclusion_tag("builder/looks/pickers.html")
def look_pickers(sketch: Sketch) -> dict[str, Any]:
    looks = sketch.appearance
    droid = drawing(sketch)
    automatic = {"body": sketch.body, "head": droid.frame.head, "eyes": droid.skull.eyes}

    def picture(name: str, value: Any) -> tuple[str, str]:
        """Returns a picture's id and a colour. A paint has only the colour, and any other choice only the id."""
        if name in ("paint", "trim"):
            return "", COLOURS[value].paint
        return f"look-{name}-{automatic[name] if value == 'auto' else value}", ""

    pickers = [
        (
            name,
            declaration.label,
            [
                (value, words, value == getattr(looks, name), *picture(name, value))
                for value, words in declaration.literals.items()
            ],
        )
        for name, declaration in members_of(Appearance).items()
    ]
    return {"pickers": pickers, "finish": finish_of(_SAMPLE if looks.paint == looks.trim == "none" else looks, "")}
