"""A droid's picture on a page: its uploaded portrait if it has one, or else its drawing."""

from typing import Any

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from droidforge.pictures import schematic as drawn
from droidforge.sheets.models import Revision
from rules.sketch import Sketch

register = template.Library()


@register.simple_tag(takes_context=True)
def portrait(context: Context, source: Sketch | Revision, uploaded: str = "") -> SafeString:
    """Show a droid's small, square picture. Beside a Sketch, which knows no droid, `uploaded` is its portrait's key."""
    if key := _key(source, uploaded):
        return _render(context, "pictures/uploaded/small.html", {"uploaded": key})
    return _render(context, "pictures/portrait.html", drawn.portrait(source))


@register.simple_tag(takes_context=True)
def schematic(
    context: Context, source: Sketch | Revision, with_portrait: bool = False, id: str = "", uploaded: str = ""
) -> SafeString:
    """Show a droid's large picture, and its small one too if asked."""
    if key := _key(source, uploaded):
        return _render(context, "pictures/uploaded/large.html", {"uploaded": key, "with_portrait": with_portrait})
    return _render(context, "pictures/schematic.html", drawn.schematic(source, with_portrait, id))


def _key(source: Sketch | Revision, uploaded: str) -> str:
    return source.droid.shown_portrait if isinstance(source, Revision) else uploaded


def _render(context: Context, name: str, values: dict[str, Any]) -> SafeString:
    """Render a template with only these values, as an inclusion tag would."""
    assert context.template
    return context.template.engine.get_template(name).render(context.new(values))
