"""The templates' context for the board, and for one unit's own page."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from droidforge.encounters.board import offers
from droidforge.encounters.board.cards import Card, card_fragment, make_card, sketch_of
from droidforge.encounters.board.fragments import Fragment, digest, render_fragments
from droidforge.encounters.board.snapshot import BoardSnapshot, read_events
from droidforge.encounters.combatants import in_order, set_visitor
from droidforge.encounters.designs import design_key, mark_fitting
from droidforge.encounters.models import Combatant, Encounter, Step
from droidforge.encounters.own_units import disable_actions, encounter_summary
from droidforge.encounters.roles import Watcher
from droidforge.play.gm_secrets import secret_rolls
from droidforge.play.log import LogLine, lines_of


def board_context(board: BoardSnapshot, watcher: Watcher, seen: Collection[str]) -> dict[str, Any]:
    """Return the board, less the fragments whose checksums are in `seen`, which the browser has."""
    encounter = watcher.encounter
    set_visitor(board.rows, watcher.owner)
    mark_fitting(board.rows)
    rows, step = [row for row in board.rows if watcher.sees(row)], board.latest_step
    lines = lines_of(board.events([row for row in rows if watcher.sees_figures(row)]), watcher.viewer, board.names)
    latest = _latest_lines(lines, encounter, step)
    cards = {row.unit_id: make_card(watcher, row, latest.get(row.unit_id)) for row in rows}
    secrets = secret_rolls(row.unit.droid for row in rows if watcher.is_gm and row.unit.droid)
    order = [
        card_fragment(watcher, row, cards[row.unit_id], secrets.get((row.unit.droid_id, encounter.campaign_id), {}))
        for row in rows
    ]
    log = [_line_fragment(cards[line.unit_id], line) for line in lines]
    can_fill = watcher.runs and _wants_opposition(encounter, rows)
    order_checksum = digest(watcher.runs, can_fill, [row.id for row in rows])[:10]
    log_checksum = digest([fragment.key for fragment in log])[:10]
    # If units have come, gone or moved, the browser gets every card again.
    new_order, new_log = order_checksum not in seen, log_checksum not in seen
    html = _render_groups(
        cards_html=[fragment for fragment in order if new_order or fragment.checksum not in seen],
        log_html=log if new_log else [],
        several_html=[_several_fragment(encounter, rows)] if watcher.runs else [],
    )
    return html | {
        "new_order": new_order,
        "new_log": new_log,
        "can_fill": can_fill,
        "checksums": [order_checksum, log_checksum, *(fragment.checksum for fragment in order)],
        "cards": list(cards.values()),
        "acting": next((card for card in cards.values() if card.has_turn), None),
        "unrolled": sum(not card.initiative for card in cards.values()),
        "latest_step": step if watcher.runs else None,
    }


def unit_context(watcher: Watcher, combatant_id: str) -> dict[str, Any] | None:
    """Return one unit with all its rolls, or None if the watcher may not see its figures."""
    row = next((row for row in in_order(watcher, [combatant_id]) if watcher.sees_figures(row)), None)
    if row is None:
        return None
    lines = lines_of(read_events([row.id]), watcher.viewer)
    view = row.unit.playable.view(row.unit.state, gm=watcher.sees_secrets(row))
    if row.unit.is_own and (fight := encounter_summary(row.unit, watcher.owner)):
        view = disable_actions(view, fight.barred)
    card = replace(make_card(watcher, row, lines[0] if lines else None), view=view, sketch=sketch_of(row))
    html = _render_groups(log_html=[_line_fragment(card, line, page=row.id) for line in lines])
    return html | {"card": card, "offers": list(view.offers()) if card.plays else []}


def _wants_opposition(encounter: Encounter, rows: Sequence[Combatant]) -> bool:
    """Return whether to offer to fill it from the generator: it is empty, or has not begun and has only the party."""
    is_waiting = not (encounter.round or encounter.ended) and all(row.in_party for row in rows)
    return bool(encounter.system.roles) and (is_waiting or not rows)


def _render_groups(**groups: Sequence[Fragment]) -> dict[str, Any]:
    """Return the HTML of each named group of fragments, all rendered in one batch."""
    html = render_fragments([fragment for group in groups.values() for fragment in group])
    return {name: [html[fragment.key] for fragment in group] for name, group in groups.items()}


def _line_fragment(card: Card, line: LogLine, page: str = "") -> Fragment:
    """Return a line of the log as a fragment. `page` is the combatant's id, if the line is on its own page."""
    context: dict[str, Any] = {name: getattr(card, name) for name in ("encounter_id", "id", "title", "plays")}
    context["page"] = page
    # An event is large, and only its words ever change.
    shown = line.number, line.when, line.event.words, line.who, line.undone, line.can_undo, line.secret
    return Fragment("encounters/log_line.html", digest(context, shown), lambda: context | {"line": line})


def _several_fragment(encounter: Encounter, rows: Sequence[Combatant]) -> Fragment:
    """Return the buttons for ticked units, which ask what the first droid of the encounter's game would."""
    droid = next((row for row in rows if design_key(row) and row.fits and row.unit.system is encounter.system), None)
    key = digest(encounter.id, encounter.campaign_id, droid and (design_key(droid), droid.unit.members))
    return Fragment("encounters/several.html", key, lambda: {"offers": offers.for_several(encounter, droid)}, droid)


def _latest_lines(log: Sequence[LogLine], encounter: Encounter, step: Step | None) -> dict[str, LogLine]:
    """Return the lines of the latest action, by unit id. There are none once the encounter has moved on."""
    fresh = [line for line in log if line.when > encounter.updated or (step and line.event.id == step.key)]
    return {line.unit_id: line for line in fresh if line.event.id == fresh[0].event.id}
