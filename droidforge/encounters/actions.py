"""What the buttons of an encounter do. Each action works through a Change, and returns the words that Undo shows."""

from collections.abc import Callable, Mapping, Sequence
from secrets import SystemRandom

from django.core.exceptions import PermissionDenied

from droidforge.encounters.designs import unit_with_design
from droidforge.encounters.models import Combatant, Sight
from droidforge.encounters.roles import Watcher
from droidforge.encounters.steps import Change, take_step, undo
from droidforge.encounters.turns import initiative_log, order, shared_rounds
from rules.fields import MAX_NAME
from rules.play.forms import AnsweredError, RefusedError
from rules.play.state import is_fresh
from rules.sums import add_up
from rules.wording import counted

Texts = Mapping[str, str]
Rows = Sequence[Combatant]
GIVE_THE_TURN = "Give the turn to"


def act(watcher: Watcher, key: str, texts: Texts, chosen: Sequence[str]) -> None:
    """Take the action that a tap names, as one step. `chosen` holds the ids of the combatants that it is done to."""
    name = texts.get("action", "")
    if not watcher.runs and name not in PLAYER_ACTIONS:
        raise PermissionDenied("Only the GM can do that.")
    if name in ENCOUNTER_ACTIONS:
        take_step(watcher, key, lambda change: ENCOUNTER_ACTIONS[name](change, texts))
    elif name in UNIT_ACTIONS:
        take_step(watcher, key, lambda change: UNIT_ACTIONS[name](change, _chosen_rows(change, chosen), texts))
    else:
        raise RefusedError("An encounter has no such action. Reload the page.")


def _chosen_rows(change: Change, ids: Sequence[str]) -> Rows:
    """Return the combatants with these ids that the sender may act on, or refuse if there is none."""
    watcher = change.watcher
    rows = [row for row in change.present if row.id in ids and (watcher.runs or watcher.owns(row))]
    if not rows:
        raise RefusedError("That unit is no longer in the encounter." if ids else "Tick one or more units first.")
    return rows


def _describe(rows: Rows) -> str:
    """Return one unit's name, or a count such as "3 units"."""
    return rows[0].title if len(rows) == 1 else counted(len(rows), "unit")


def _check_unanswered(change: Change, texts: Texts, *fields: str) -> None:
    """Raise AnsweredError, which drops the tap, if it names another round or turn than the present one."""
    if any(name in texts and texts[name] != str(getattr(change.encounter, name)) for name in fields):
        raise AnsweredError


def next_turn(change: Change, texts: Texts) -> str:
    _check_unanswered(change, texts, "round", "turn")
    return _move_to(change, order.next_moment(change.encounter, change.rows))


def next_round(change: Change, texts: Texts) -> str:
    _check_unanswered(change, texts, "round")
    return _move_to(change, order.next_round(change.encounter, change.rows))


def _move_to(change: Change, moment: order.Moment) -> str:
    """Move the encounter to this round and turn. A new round also passes for its units."""
    was = change.encounter.round
    if change.encounter.ended:
        raise RefusedError("This encounter has ended.")
    if not moment.turn:
        raise RefusedError("Nobody is left to take a turn.")
    excused = shared_rounds.units_that_had_the_round(change.encounter) if 0 < was < moment.round else set()
    change.set(**moment._asdict())
    if not was:
        change.set(shown=change.encounter.campaign_id is not None)
        return "Start"
    if moment.round == was:
        return "Next turn"
    _pass_time(change, "next_round", excused)
    return f"Round {moment.round:,}"


def _pass_time(change: Change, action: str, excused: set[str]) -> None:
    """Give each unit a `next_round` or `end_encounter` event, except those whose ids are in `excused`."""
    # A design that does not fit on the board is slow to open, so it is opened only if time could matter to it.
    rows = [row for row in change.present if row.fits or not is_fresh(row.unit.state)]
    rows = [row for row in rows if row.unit_id not in excused]
    change.play(rows, lambda _: {"action": action}, only_if_changed=True)


def end(change: Change, texts: Texts) -> str:
    """End the encounter, and the effects that last no longer than it."""
    if change.encounter.ended or (texts.get("round", "0") != "0" and not change.encounter.round):
        raise AnsweredError
    change.set(ended=True, turn="")
    _pass_time(change, "end_encounter", shared_rounds.units_busy_elsewhere(change.encounter))
    return "End the encounter"


def restart(change: Change, texts: Texts) -> str:
    if not change.encounter.ended:
        raise AnsweredError
    change.set(ended=False, round=0, turn="", acted=[])
    for row in change.present:
        change.set_initiative(row, None)
    return "Start again"


def show(change: Change, texts: Texts) -> str:
    """Show the encounter to the campaign's players, or hide it from them."""
    change.set(shown=texts.get("on") == "true")
    return "Show to players" if change.encounter.shown else "Hide from players"


def roll_for_the_rest(change: Change, texts: Texts) -> str:
    """Roll initiative for each unit that has none."""
    return roll(change, [row for row in change.present if not row.initiative], {})


def roll(change: Change, rows: Rows, texts: Texts) -> str:
    """Roll initiative. A droid of the encounter's game rolls as itself, and anyone else as a plain name."""
    system = change.encounter.system
    rows = [row for row in rows if not initiative_log.changed_after(row, texts.get("after", ""))]
    change.rolled = bool(rows)
    droids = [row for row in rows if _rolls_as_itself(change, row)]
    events = change.play(droids, lambda unit: unit.playable.read_form({**texts, "action": "initiative"}))
    for row in rows:
        rolled = events[row.id].happened.initiative if row.id in events else None
        change.set_initiative(row, rolled or system.initiative.roll(row.initiative_inputs, SystemRandom()))
    return f"Roll initiative for {_describe(rows)}"


def _rolls_as_itself(change: Change, row: Combatant) -> bool:
    """Return whether it rolls initiative from its own design, and not as a plain name does."""
    return row.is_droid and not row.withheld and row.unit.system is change.encounter.system


def set_initiative(change: Change, rows: Rows, texts: Texts) -> str:
    """Set the units' initiative to the typed result, or roll it if none was typed."""
    if not texts.get("initiative", "").strip():
        return roll(change, rows, {"after": texts.get("after", "")})
    for row in rows:
        change.set_initiative(row, change.encounter.system.initiative.typed(texts["initiative"], _bonus(change, row)))
    return f"Set initiative for {_describe(rows)}"


def _bonus(change: Change, row: Combatant) -> int:
    """Return a combatant's initiative bonus."""
    if not _rolls_as_itself(change, row):
        return change.encounter.system.initiative.bonus(row.initiative_inputs)
    playable = unit_with_design(row).playable
    return add_up(playable.initiative_terms(playable.state(row.unit.state)))


def take_turn(change: Change, rows: Rows, texts: Texts) -> str:
    """Give the turn to a unit. The round goes on from its place in the order."""
    if not change.encounter.running:
        raise RefusedError("Start the encounter first.")
    if change.encounter.turn == rows[0].id:
        raise AnsweredError
    change.set(**order.at_turn_of(change.encounter.round, rows[0].id, change.rows)._asdict())
    return f"{GIVE_THE_TURN} {rows[0].title}"


def set_sight(change: Change, rows: Rows, texts: Texts) -> str:
    """Set how much players see of these units."""
    if texts.get("sight") not in Sight.values:
        raise RefusedError("Choose what players see.")
    for row in rows:
        change.set_on(row, sight=texts["sight"])
    return f"{'Hide' if texts['sight'] == Sight.HIDDEN else 'Show'} {_describe(rows)}"


def set_side(change: Change, rows: Rows, texts: Texts) -> str:
    for row in rows:
        change.set_on(row, in_party=texts.get("party") == "true")
    return f"Change sides for {_describe(rows)}"


def rename(change: Change, rows: Rows, texts: Texts) -> str:
    name = " ".join(texts.get("name", "").replace("\0", "").split())
    if not 0 < len(name) <= MAX_NAME:
        raise RefusedError(f"A name must have from 1 to {MAX_NAME} characters.")
    words = f"Rename {rows[0].title}"
    change.set_on(rows[0], name=name)
    return words


def set_figures(change: Change, rows: Rows, texts: Texts) -> str:
    """Change a plain name's name and figures. The damage that it has taken stays."""
    row, system = rows[0], rows[0].unit.system
    if row.is_droid:
        raise RefusedError("A droid's stats come from its sheet.")
    words = f"Edit {row.title}"
    change.set_on(row, profile=system.plain_unit.from_form(system, texts).profile_json)
    rename(change, rows, texts)
    return words


def remove(change: Change, rows: Rows, texts: Texts) -> str:
    for row in rows:
        change.set_on(row, removed=True)
    return f"Remove {_describe(rows)}"


def play_each(change: Change, rows: Rows, texts: Texts) -> str:
    """Send one action to several units. Each reads it in its own game's way, with its own soak, armor or shields."""
    if barred := [row for row in rows if not change.watcher.plays(row)]:
        raise RefusedError(f"{barred[0].title} has left your campaign, so only its editors can play it.")
    events = change.play(rows, lambda unit: unit.playable.read_form(texts))
    if not events:
        raise AnsweredError
    return f"{_describe(rows)}: {next(iter(events.values())).happened.title}"


ENCOUNTER_ACTIONS: dict[str, Callable[[Change, Texts], str]] = {
    "next_turn": next_turn,
    "next_round": next_round,
    "end": end,
    "restart": restart,
    "show": show,
    "roll_for_the_rest": roll_for_the_rest,
    "undo": undo,
}
UNIT_ACTIONS: dict[str, Callable[[Change, Rows, Texts], str]] = {
    "initiative": roll,
    "set_initiative": set_initiative,
    "take_turn": take_turn,
    "set_sight": set_sight,
    "set_side": set_side,
    "rename": rename,
    "set_figures": set_figures,
    "remove": remove,
    **dict.fromkeys(["damage", "repair", "condition", "set_status"], play_each),
}
# To their own units only.
PLAYER_ACTIONS = ("initiative", "set_initiative")
