"""Pocket cards: `/cards/?d=<reference>&n.<reference>=<quantity>&d=...`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from droidforge.sheets.models import Revision
from droidforge.sheets.references import Reference, read_count, read_reference, revisions_named
from rules.result import Block, Result

MOST_DROIDS = 100
MOST_CARDS = 200
# Weapons' notes can make one card as long as a book.
MOST_CHARACTERS = 4_000_000
MOST_BOXES = 100
BOXES_IN_A_GROUP = 5


@dataclass
class Stack:
    """One droid's cards."""

    key: str
    reference: Reference | None
    typed: str
    title: str = ""
    face: str = ""

    @property
    def quantity(self) -> int | None:
        return read_count(self.typed.strip().removeprefix("+") or "0")

    @property
    def numbers(self) -> range:
        return range(1, (self.quantity or 0) + 1)


@require_safe
def cards(request: HttpRequest) -> HttpResponse:
    keys = dict.fromkeys(filter(None, request.GET.getlist("d")))
    if len(keys) > MOST_DROIDS:
        fault = f"Cards are printed for at most {MOST_DROIDS} droids at a time, and this names {len(keys):,}."
        return render(request, "sheets/cards.html", {"fault": fault}, status=422)
    stacks = [Stack(key, read_reference(key), request.GET.get(f"n.{key}", "1")) for key in keys]
    fault = _quantity_fault(stacks)
    room = MOST_CHARACTERS
    for reference, revision in revisions_named(stack.reference for stack in stacks if stack.reference):
        for stack in (stack for stack in stacks if stack.reference == reference):
            stack.title = revision.document.title
            if not fault and stack.quantity:
                stack.face = _face(revision)
                room -= len(stack.face) * stack.quantity
            if room < 0:
                fault = "These cards hold too much text for one print. Choose fewer."
    found = [stack for stack in stacks if stack.title]
    context = {
        "stacks": found,
        "missing": len(stacks) - len(found),
        "count": 0 if fault else sum(len(stack.numbers) for stack in found),
        "fault": fault,
        "most": MOST_CARDS,
    }
    return render(request, "sheets/cards.html", context)


def _quantity_fault(stacks: list[Stack]) -> str:
    if any(stack.quantity is None for stack in stacks):
        return f"Each quantity must be a whole number from 0 to {MOST_CARDS}."
    count = sum(len(stack.numbers) for stack in stacks)
    return f"At most {MOST_CARDS} cards are printed at a time, and this is {count:,}." if count > MOST_CARDS else ""


def _face(revision: Revision) -> str:
    wounds = max(revision.result.wound_boxes, 0)
    # More wounds than a card has room for are written in a blank.
    boxes = wounds if wounds <= MOST_BOXES else 0
    groups = [
        range(min(BOXES_IN_A_GROUP, boxes - group * BOXES_IN_A_GROUP))
        for group in range(ceil(boxes / BOXES_IN_A_GROUP))
    ]
    context = {"revision": revision, "result": revision.result, "system": revision.droid.system, "groups": groups}
    return render_to_string("sheets/card.html", context | {"blocks": list(_blocks(revision.result))})


def _blocks(result: Result) -> Iterator[Block]:
    """The essential ones, and the rows that the player filled in, such as trained skills; less the headline."""
    headline = {(figure.label, figure.value) for figure in result.headline}
    for block in result.stat_block:
        figures = tuple(
            figure
            for figure in block.figures
            if (block.essential or (block.style == "rows" and figure.origin == "typed"))
            and (figure.label, figure.value) not in headline
        )
        if figures and block.in_play:
            yield replace(block, figures=figures)
