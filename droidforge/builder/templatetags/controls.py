"""The tags that a game's form is written with. Each needs `controls` and `regions` in the context."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.template import Context
from django.template.base import FilterExpression, NodeList, Parser, Token, token_kwargs
from django.utils.safestring import SafeString

from droidforge.builder.form.controls import Choices, Control, Controls
from droidforge.builder.form.offers import Offer
from droidforge.builder.form.pickers import PickerOption, picker_lists
from droidforge.builder.form.regions import Regions
from rules.schema.edits import Edit, Op, part_at

register = template.Library()

MOST_UNSEARCHED = 12


@register.simple_tag(takes_context=True)
def draw(context: Context, control: Control) -> SafeString:
    """Render a control with the template that its "kind" names."""
    if not control:
        return SafeString()
    assert context.template
    values = control | {name: context.get(name) for name in ("controls", "regions", "system")}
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
    """Draw any declared field.

    `style` is "plain" for no steppers and no chips, "chips", or a stepper's step. `priced=False` leaves out the
    previews. `usual` is the number that an empty field stands for. `options` replaces the values on offer, each with
    its label and a note, and makes a text field a menu.
    """
    return draw(context, context["controls"].control(path, style, priced, label, usual, options))


@register.simple_tag(takes_context=True)
def fields(context: Context, path: str, style: str = "", priced: bool = True) -> SafeString:
    """Draw a group's controls with nothing around them."""
    return draw(context, {"kind": "members", "members": context["controls"].members(path, style, priced)})


@register.simple_block_tag(takes_context=True)
def row(
    context: Context, content: str, path: str, title: str, note: str = "", inserts: Sequence[Offer] = ()
) -> SafeString:
    """Draw one row of a list, with its problems and a button that removes it.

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
    """Draw priced buttons in a row or, given a label, folded into a catalogue."""
    groups = context["controls"].offers(offered)
    if not label:
        return draw(context, {"kind": "buttons", "groups": [("", [each for _, group in groups for each in group])]})
    catalogue = {"kind": "catalogue", "label": label, "help": help, "groups": groups}
    return draw(context, catalogue | {"searchable": len(offered) > MOST_UNSEARCHED})


@register.simple_tag(takes_context=True)
def picker(
    context: Context, name: str, options: Iterable[PickerOption], label: str, help: str = "", stays: bool = False
) -> SafeString:
    """Draw a list to search and pick from. `options` is read only while it is open, so make it a generator.

    `name` tells it from the region's other pickers. It shuts after a pick, unless it `stays`.
    """
    key = f"{context['controls'].region}:{name}"
    is_open = key in context["regions"].pickers
    values = {"kind": "picker", "key": key, "label": label, "help": help, "stays": stays, "is_open": is_open}
    return draw(context, values | (picker_lists(options, context["controls"]) if is_open else {}))


@register.simple_tag(takes_context=True)
def problems(context: Context, path: str, within: bool = False) -> SafeString:
    """Draw the problems of a field that is not one control; with `within`, also any of its parts' not yet drawn."""
    return draw(context, context["controls"].place(path, within=within))


@register.simple_tag(takes_context=True)
def named(context: Context, path: str) -> str:
    """Return a field's name in the form, which has its rows' ids where the path has their places."""
    controls: Controls = context["controls"]
    return controls.form.rows.name_of(path)


@register.simple_tag(takes_context=True)
def edit(context: Context, op: Op, path: str, value: Any = None) -> str:
    """Return the value of a button that makes one edit."""
    return edits(context, [Edit(op, path, value)])


@register.simple_tag(takes_context=True)
def edits(context: Context, changes: Sequence[Edit]) -> str:
    """Return the value of a button that makes these edits."""
    controls: Controls = context["controls"]
    return controls.button(*changes)


@register.simple_tag(takes_context=True)
def price(context: Context, changes: Sequence[Edit]) -> SafeString:
    """Draw what these edits would cost. It goes inside the button or label that makes them."""
    price_id, text = context["controls"].price(*changes)
    return draw(context, {"kind": "price", "price_id": price_id, "price": text})


@register.simple_tag(takes_context=True)
def quotes(context: Context) -> str:
    """Return as JSON, by region, each priced choice's price and the total that it would give."""
    return json.dumps(context["controls"].quotes, separators=(",", ":"), ensure_ascii=False)


@register.filter
def as_options(offered: Iterable[Offer]) -> list[PickerOption]:
    """Return offers of one edit each as a picker's options."""
    return [PickerOption(offer.label, offer.note, offer.group, offer.edits[0]) for offer in offered]


@register.filter
def is_empty(value: object) -> bool:
    return not value


@register.tag
def region(parser: Parser, token: Token) -> "RegionNode":
    """`{% region name [title] [folded=...] [reads="..."] %}` wraps a part of the page that is updated by itself.

    With a title it is a section of the form; with `folded` too, one that opens and shuts. A region is never inside
    another, and is always on the page, if only empty. `reads` lists the Document's paths and the template variables
    that its markup depends on, apart from prices. A variable that refers to a row must hold the row's path.
    Without `reads` the region is rendered on every update.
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
        reads = values["reads"].split() if "reads" in values else None
        if not (changed := regions.update(values["name"], reads, context, self.nodelist.render)):
            return SafeString()
        values |= {"kind": "region", "checksum": changed[0], "content": changed[1]}
        return draw(context, {"title": "", "folds": values.get("folded") is not None} | values)
