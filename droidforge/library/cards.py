"""Pocket cards: `/cards/?d=<reference>&n.<reference>=<quantity>&d=...`."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from droidforge.sheets.display.footnotes import footnotes_of
from droidforge.sheets.display.stat_block import card_blocks
from droidforge.sheets.earlier_notes import NotesFilter
from droidforge.sheets.models import Revision
from droidforge.sheets.references import Reference, read_count, read_reference, revisions_named, titles_and_sizes

MOST_DROIDS = 100
MOST_CARDS = 200
# Weapons' notes can make one card as long as a book.
MOST_CHARACTERS = 4_000_000
# The characters of stored revisions that one print may open.
MOST_STORED = 8_000_000
TOO_MUCH_TEXT = "These cards hold too much text for one print. Choose fewer."


@dataclass
class CardStack:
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
        """Return the numbers of the copies to print, from 1."""
        return range(1, (self.quantity or 0) + 1)


@require_safe
def cards(request: HttpRequest) -> HttpResponse:
    keys = dict.fromkeys(filter(None, request.GET.getlist("d")))
    if len(keys) > MOST_DROIDS:
        fault = f"Cards are printed for at most {MOST_DROIDS} droids at a time, and you chose {len(keys):,}."
        return render(request, "library/cards.html", {"fault": fault}, status=422)
    stacks = [CardStack(key, read_reference(key), request.GET.get(f"n.{key}", "1")) for key in keys]
    known = titles_and_sizes((stack.reference for stack in stacks if stack.reference), 2 * MOST_STORED)
    found, stored = [], 0
    for stack in stacks:
        if stack.reference in known:
            stack.title, size = known[stack.reference]
            if stack.quantity:
                stored += MOST_STORED + 1 if size is None else size
            found.append(stack)
    fault = _quantity_fault(stacks) or (
        TOO_MUCH_TEXT if stored > MOST_STORED else _draw_faces(found, NotesFilter(request))
    )
    context = {
        "stacks": found,
        "missing": len(stacks) - len(found),
        "count": 0 if fault else sum(len(stack.numbers) for stack in found),
        "fault": fault,
        "most": MOST_CARDS,
    }
    return render(request, "library/cards.html", context)


def _quantity_fault(stacks: list[CardStack]) -> str:
    if any(stack.quantity is None for stack in stacks):
        return f"Each quantity must be a whole number from 0 to {MOST_CARDS}."
    count = sum(len(stack.numbers) for stack in stacks)
    return f"At most {MOST_CARDS} cards are printed at a time, and this is {count:,}." if count > MOST_CARDS else ""


def _draw_faces(stacks: list[CardStack], reader: NotesFilter) -> str:
    """Draw each stack's card. Return a message if together they pass the limit on text."""
    room = MOST_CHARACTERS
    for reference, revision in revisions_named(each.reference for each in stacks if each.reference and each.quantity):
        face = _face(reader.shown(revision))
        for stack in (stack for stack in stacks if stack.reference == reference):
            stack.face = face
            room -= len(face) * len(stack.numbers)
        if room < 0:
            return TOO_MUCH_TEXT
    return ""


def _face(revision: Revision) -> str:
    """Render one droid's card as HTML."""
    result, blocks = revision.result, list(card_blocks(revision.result))
    shown = [*result.headline, *(figure for block in blocks for figure in block.figures)]
    context = {"revision": revision, "result": result, "system": revision.droid.system, "blocks": blocks}
    return render_to_string("library/card.html", context | {"footnotes": footnotes_of(shown)})
