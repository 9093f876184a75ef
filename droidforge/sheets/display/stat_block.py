"""Which parts of a Result go where: the stat block, what follows the bill, a pocket card, and boxes to tick."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from rules.result import Block, Figure, Origin, Result, Track

# A longer track is written in a blank.
MOST_BOXES = 100
BOXES_IN_A_GROUP = 5


class Boxes(NamedTuple):
    track: Track
    # The boxes' numbers or step names, a list for each member of a group or else for each five.
    groups: list[list[str]]


def leading_blocks(result: Result) -> list[Block]:
    """Return the blocks that come before the bill: those that a player looks up in play."""
    return [block for block in result.stat_block if block.figures and not _is_aside(block)]


def aside_blocks(result: Result) -> list[Block]:
    """Return the blocks that follow the bill: reminders and records."""
    return [block for block in result.stat_block if block.figures and _is_aside(block)]


def unfolded_blocks(result: Result) -> list[Block]:
    """Return the leading blocks without the figures that a sheet folds away."""
    kept = ((block, tuple(each for each in block.figures if not each.fold)) for block in leading_blocks(result))
    return [replace(block, figures=figures) for block, figures in kept if figures]


def folded_blocks(result: Result) -> list[Block]:
    """Return a block for each of a sheet's folds: the figures that name one, then the reminders and records."""
    folds = []
    for block in leading_blocks(result):
        for title in dict.fromkeys(each.fold for each in block.figures if each.fold):
            folds.append(Block(title, block.style, tuple(each for each in block.figures if each.fold == title)))
    return [*folds, *aside_blocks(result)]


def card_blocks(result: Result) -> Iterator[Block]:
    """Yield the blocks for a pocket card, without the figures that its headline already has."""
    headline = {(figure.label, figure.value) for figure in result.headline}
    for block in result.stat_block:
        figures = [each for each in _for_a_card(block) if each.on_card and (each.label, each.value) not in headline]
        if figures and block.card == "names":
            names = tuple(Figure(each.label, "", origin=each.origin) for each in figures)
            yield replace(block, style="list", figures=names)
        elif figures:
            yield replace(block, figures=tuple(figures))


def shared_origin(block: Block) -> Origin:
    """Return the origin that all of a block's figures share, so that it is marked once, or else "rules"."""
    origins = {figure.origin for figure in block.figures}
    return origins.pop() if len(origins) == 1 else "rules"


def without_empty_columns(block: Block) -> Block:
    columns = zip(*(figure.cells for figure in block.figures), strict=False)
    filled = [any(cell.text for cell in column) for column in columns]
    if all(filled):
        return block
    figures = tuple(replace(figure, cells=tuple(compress(figure.cells, filled))) for figure in block.figures)
    return replace(block, figures=figures, columns=tuple(compress(block.columns, [True, *filled])))


def boxes_of(result: Result) -> list[Boxes]:
    """Return the boxes to tick for each of the Result's tracks or, if it has none, for its damage."""
    tracks = result.tracks or (Track("Damage", max(result.wound_boxes, 0)),)
    return [Boxes(track, _group_boxes(track)) for track in tracks]


def _is_aside(block: Block) -> bool:
    return block.aside or not block.in_play


def _for_a_card(block: Block) -> tuple[Figure, ...]:
    """Return those of a block's figures that may go on a pocket card."""
    if block.card:
        return () if block.card == "nothing" else block.figures
    if not block.in_play:
        return ()
    if block.essential:
        return block.figures
    # Rows that the player filled in, such as trained skills.
    return tuple(figure for figure in block.figures if block.style == "rows" and figure.origin == "typed")


def _group_boxes(track: Track) -> list[list[str]]:
    """Return the names of a track's boxes in groups, or none if there are too many to draw."""
    if track.steps:
        return [list(track.steps)]
    if track.boxes > MOST_BOXES:
        return []
    names, size = [str(box + 1) for box in range(track.boxes)], track.per_member or BOXES_IN_A_GROUP
    return [names[start : start + size] for start in range(0, len(names), size)]
