"""A control as a value, and its markup from `builder/controls.html`.

Rendering is the slow part of a live update, and little but prices changes from one to the next. So a control is
rendered once, with gaps for its prices and inner controls, and is filled in each time.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from django.template.loader import get_template
from django.utils.safestring import SafeString

from droidforge.builder.offers import Offer

# Longer controls hold users' notes, which would make the cache's size unbounded in bytes.
LONGEST_CACHED = 5000
# Users' text is escaped, so it is never taken for a gap.
_GAP = re.compile(r"<gap (\d+)>")


class Option(NamedTuple):
    value: str
    label: str
    note: str = ""
    price: str = ""
    chosen: bool = False
    group: str = ""


class Remark(NamedTuple):
    severity: str
    message: str
    fix_label: str = ""
    fix_value: str = ""
    path: str = ""
    rule: str = ""


class Control(NamedTuple):
    partial: str
    path: str
    label: str = ""
    help: str = ""
    text: str = ""
    fault: str = ""
    remarks: tuple[Remark, ...] = ()
    options: tuple[Option, ...] = ()
    # A group's, list's or row's controls, already drawn.
    inner: str = ""
    button: str = ""
    placeholder: str = ""
    # What a flag would add or save.
    price: str = ""


def draw(control: Control) -> SafeString:
    partial, path, label, help, text, fault, remarks, options, inner, button, placeholder, price = control
    unpriced = tuple([(value, name, note, bool(cost), on, group) for value, name, note, cost, on, group in options])
    length = len(text) + sum([len(option.note) for option in options])
    form = (_form if length > LONGEST_CACHED else _cached_form)(
        (partial, path, label, help, text, fault, remarks), unpriced, bool(inner), button, placeholder, bool(price)
    )
    return _filled(form, [inner, price, *[option.price for option in options]])


def draw_offers(offers: Sequence[Offer], prices: Sequence[str], label: str, help: str) -> SafeString:
    """As a row of buttons or, given a label, folded into a catalogue."""
    is_long = sum([len(offer.note) for offer in offers]) > LONGEST_CACHED
    form = (_offers_form if is_long else _cached_offers_form)(tuple(offers), tuple(map(bool, prices)), label, help)
    return _filled(form, ["", "", *prices])


def _form(
    head: tuple[Any, ...], options: Sequence[tuple[Any, ...]], inner: bool, button: str, placeholder: str, price: bool
) -> list[str]:
    """Markup and the numbers of its gaps, turn about."""
    gapped = tuple(
        Option(value, name, note, _gap(number, priced), chosen, group)
        for number, (value, name, note, priced, chosen, group) in enumerate(options, 2)
    )
    control = Control._make([*head, gapped, _gap(0, inner), button, placeholder, _gap(1, price)])
    offers = _buttons(gapped) if control.partial in ("map", "buttons", "catalogue") else []
    return _GAP.split(_partial(control.partial).render(control._asdict() | {"offers": offers}))


_cached_form = lru_cache(maxsize=2048)(_form)


def _offers_form(offers: tuple[Offer, ...], priced: tuple[bool, ...], label: str, help: str) -> list[str]:
    options = [(o.value, o.label, o.note, has, False, o.group) for o, has in zip(offers, priced, strict=True)]
    return _form(("catalogue" if label else "buttons", "", label, help, "", "", ()), options, False, "", "", False)


_cached_offers_form = lru_cache(maxsize=128)(_offers_form)


def _buttons(options: Sequence[Option]) -> list[tuple[str, SafeString]]:
    """By group. A long list seldom changes by more than one button, so each is rendered by itself."""
    groups = groupby(options, lambda option: option.group)
    return [(name, SafeString("".join(map(_button, group)))) for name, group in groups]


@lru_cache(maxsize=2048)
def _button(option: Option) -> str:
    return _partial("offer").render({"option": option})  # type: ignore[no-any-return]


def _gap(number: int, wanted: bool) -> str:
    return SafeString(f"<gap {number}>") if wanted else ""


def _filled(form: list[str], fillings: list[str]) -> SafeString:
    pieces = form.copy()
    pieces[1::2] = [fillings[int(number)] for number in form[1::2]]
    return SafeString("".join(pieces))


@cache
def _partial(name: str) -> Any:
    return get_template(f"builder/controls.html#{name}")
