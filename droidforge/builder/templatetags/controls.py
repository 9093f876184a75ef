"""The tags that a game's form is written with. Each needs `controls` and `regions` in the context."""

import json
from collections.abc import Sequence
from typing import Any

from django import template
from django.template import Context
from django.template.base import FilterExpression, NodeList, Parser, Token, token_kwargs
from django.utils.safestring import SafeString

from droidforge.builder.controls import Choices, Control, Controls
from droidforge.builder.offers import Offer
from droidforge.builder.regions import Regions
from rules.edits import Edit, Op, part_at

register = template.Library()

MOST_UNSEARCHED = 12


@register.simple_tag(takes_context=True)
def draw(context: Context, control: Control) -> SafeString:
    if context.get("prices_only") or not control:
        return SafeString()
    assert context.template
    values = control | {name: context.get(name) for name in ("controls", "system")}
    return context.template.engine.get_template(f"builder/controls/{control['kind']}.html").render(context.new(values))


@register.simple_tag(takes_context=True)
def control(
    context: Context,
    path: str,
    style: str = "",
    priced: bool = True,
    label: str | None = None,
    usual: int | None = None,
    options: Choices | None = None,
) -> SafeString:
    """Draws any declared field.

    `style` is "plain" for no steppers and no chips, "chips", or a stepper's step. `priced=False` leaves out the
    previews. `usual` is the number that an empty field stands for. `options` replaces the values on offer,
    each with its label and a note, and makes a text field a menu.
    """
    return draw(context, context["controls"].control(path, style, priced, label, usual, options))


@register.simple_tag(takes_context=True)
def fields(context: Context, path: str, style: str = "", priced: bool = True) -> SafeString:
    """Draws a group's controls with nothing around them."""
    return draw(context, {"kind": "members", "members": context["controls"].members(path, style, priced)})


@register.simple_block_tag(takes_context=True)
def row(
    context: Context, content: str, path: str, title: str, note: str = "", inserts: Sequence[Offer] = ()
) -> SafeString:
    """Draws one row of a list, with its problems and a button that removes it.

    `inserts` is for a list whose order counts. The row can then be moved, and what those offers append can go above it.
    """
    controls: Controls = context["controls"]
    values = controls.row(path, title) | {"title": title, "note": note, "content": SafeString(content.strip())}
    if inserts and not values["is_shut"]:
        rows, _, index = path.rpartition(".")
        places = range(len(part_at(controls.form.data, rows)))
        moves = {"up": -1, "down": 1}.items()
        values["moves"] = [(way, int(index) + by in places and edit(context, "move", path, by)) for way, by in moves]
        values["inserts"] = [(each.label, edit(context, "insert", path, each.edits[0].value)) for each in inserts]
    return draw(context, values)


@register.simple_tag(takes_context=True)
def offers(context: Context, offered: Sequence[Offer], label: str = "", help: str = "") -> SafeString:
    """Draws priced buttons in a row or, given a label, folded into a catalogue."""
    groups = context["controls"].offers(offered)
    if not label:
        return draw(context, {"kind": "buttons", "groups": [("", [each for _, group in groups for each in group])]})
    searchable = len(offered) > MOST_UNSEARCHED
    return draw(
        context, {"kind": "catalogue", "label": label, "help": help, "groups": groups, "searchable": searchable}
    )


@register.simple_tag(takes_context=True)
def problems(context: Context, path: str, within: bool = False) -> SafeString:
    """Draws the problems of a field that is not one control; with `within`, also any of its parts' not yet drawn."""
    return draw(context, context["controls"].place(path, within=within))


@register.simple_tag(takes_context=True)
def named(context: Context, path: str) -> str:
    """Gives a field's name in the form, which has its rows' ids where the path has their places."""
    controls: Controls = context["controls"]
    return controls.form.rows.name_of(path)


@register.simple_tag(takes_context=True)
def edit(context: Context, op: Op, path: str, value: Any = None) -> str:
    """Gives the value of a `do` button that makes one edit."""
    return edits(context, [Edit(op, path, value)])


@register.simple_tag(takes_context=True)
def edits(context: Context, changes: Sequence[Edit]) -> str:
    controls: Controls = context["controls"]
    return controls.button(*changes)


@register.simple_tag(takes_context=True)
def price(context: Context, changes: Sequence[Edit]) -> SafeString:
    """Draws what these edits would cost. It goes inside the button or label that makes them."""
    price_id, text = context["controls"].price(*changes)
    return draw(context, {"kind": "price", "price_id": price_id, "price": text})


@register.simple_tag(takes_context=True)
def quotes(context: Context) -> str:
    """Gives the prices of the regions so far, as JSON."""
    return json.dumps(context["controls"].quotes, separators=(",", ":"), ensure_ascii=False)


@register.filter
def is_empty(value: object) -> bool:
    return not value


@register.tag
def region(parser: Parser, token: Token) -> "RegionNode":
    """`{% region name [title] [folded=...] [reads="..."] %}` wraps a part of the page that is updated by itself.

    With a title it is a section of the form; with `folded` too, one that opens and shuts. A region is never inside
    another, and is always on the page, if only empty. `reads` lists the Document's paths and the template variables
    that its markup depends on, apart from prices. Without `reads` it is rendered on every update.
    """
    words = token.split_contents()[1:]
    arguments = {}
    for name in ("name", "title", "folded"):
        if words and not token_kwargs(words[:1], parser):
            arguments[name] = parser.compile_filter(words.pop(0))
    arguments |= token_kwargs(words, parser)
    content = parser.parse(("endregion",))
    parser.delete_first_token()
    return RegionNode(content, arguments)


class RegionNode(template.Node):
    def __init__(self, nodelist: NodeList, arguments: dict[str, FilterExpression]) -> None:
        self.nodelist, self.arguments = nodelist, arguments

    def render(self, context: Context) -> SafeString:
        regions: Regions = context["regions"]
        values: Control = {key: argument.resolve(context) for key, argument in self.arguments.items()}
        regions.controls.region = name = values["name"]
        if "reads" in values:
            content = None
            checksum = regions.checksum(name, [regions.read(source, context) for source in values["reads"].split()])
        else:
            content = self.nodelist.render(context)
            checksum = regions.checksum(name, content)
        if checksum not in regions.drawn:
            content = self.nodelist.render(context) if content is None else content
            values |= {"kind": "region", "checksum": checksum, "content": content}
            return draw(context, {"title": "", "folds": values.get("folded") is not None} | values)
        if content is None and name in regions.priced:
            # The same tags run, so that they price the same choices, but they draw nothing.
            with context.push(prices_only=True):
                self.nodelist.render(context)
        return SafeString()
