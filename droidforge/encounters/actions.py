"""What the buttons of an encounter do. Each action changes it through a Change, and returns its name for Undo."""

from collections.abc import Callable, Mapping, Sequence
from secrets import SystemRandom

from django.core.exceptions import PermissionDenied

from droidforge.encounters import order
from droidforge.encounters.models import Combatant, Sight
from droidforge.encounters.roles import Watcher
from droidforge.encounters.steps import Change, take_step, undo
from rules.fields import MAX_NAME
from rules.units.forms import RefusedError
from rules.wording import counted

Texts = Mapping[str, str]
Rows = Sequence[Combatant]


def act(watcher: Watcher, key: str, texts: Texts, chosen: Sequence[str]) -> None:
    """`chosen` holds the ids of the combatants that it is done to."""
    name = texts.get("action", "")
    if not watcher.runs and name not in PLAYERS_MAY:
        raise PermissionDenied("Only the GM can do that.")
    if name in ON_THE_WHOLE:
        take_step(watcher, key, lambda change: ON_THE_WHOLE[name](change, texts))
    elif name in ON_THE_CHOSEN:
        take_step(watcher, key, lambda change: ON_THE_CHOSEN[name](change, _chosen(change, chosen), texts))
    else:
        raise RefusedError("An encounter has no such action. Reload the page.")


def _chosen(change: Change, ids: Sequence[str]) -> Rows:
    watcher = change.watcher
    rows = [row for row in change.present if row.id in ids and (watcher.runs or watcher.owns(row))]
    if not rows:
        raise RefusedError("That unit is no longer in the encounter." if ids else "Tick one or more units first.")
    return rows


def _named(rows: Rows) -> str:
    return rows[0].title if len(rows) == 1 else counted(len(rows), "unit")


def next_turn(change: Change, texts: Texts) -> str:
    return _move_to(change, order.next_moment(change.encounter, change.rows))


def next_round(change: Change, texts: Texts) -> str:
    return _move_to(change, order.next_round(change.encounter, change.rows))


def _move_to(change: Change, moment: order.Moment) -> str:
    was = change.encounter.round
    if change.encounter.ended:
        raise RefusedError("This encounter has ended.")
    if not moment.turn:
        raise RefusedError("Nobody is left to take a turn.")
    change.set(round=moment.round, turn=moment.turn)
    if not was:
        change.set(shown=change.encounter.campaign_id is not None)
        return "Start"
    if moment.round == was:
        return "Next turn"
    change.play(change.present, lambda _: {"action": "next_round"}, only_if_changed=True)
    return f"Round {moment.round:,}"


def end(change: Change, texts: Texts) -> str:
    change.set(ended=True, turn="")
    change.play(change.present, lambda _: {"action": "end_encounter"}, only_if_changed=True)
    return "End the encounter"


def restart(change: Change, texts: Texts) -> str:
    change.set(ended=False, round=0, turn="")
    for row in change.present:
        change.set_on(row, initiative_json={})
    return "Start again"


def show(change: Change, texts: Texts) -> str:
    change.set(shown=texts.get("on") == "true")
    return "Show to players" if change.encounter.shown else "Hide from players"


def roll_for_the_rest(change: Change, texts: Texts) -> str:
    return roll(change, [row for row in change.present if not row.initiative], {})


def roll(change: Change, rows: Rows, texts: Texts) -> str:
    """A droid of the encounter's game rolls as itself. Anyone else rolls as a plain name."""
    system = change.encounter.system
    droids = [row for row in rows if row.is_droid and row.unit.system is system]
    events = change.play(droids, lambda row: row.unit.playable.read_form({**texts, "action": "initiative"}))
    for row in rows:
        rolled = events[row.id].happened.initiative if row.id in events else None
        rolled = rolled or system.initiative.roll(row.initiative_inputs, SystemRandom())
        change.set_on(row, initiative_json=rolled.as_json())
    return f"Roll initiative for {_named(rows)}"


def set_initiative(change: Change, rows: Rows, texts: Texts) -> str:
    if not texts.get("initiative", "").strip():
        return roll(change, rows, {})
    typed = change.encounter.system.initiative.typed(texts["initiative"])
    for row in rows:
        change.set_on(row, initiative_json=typed.as_json())
    return f"Set initiative for {_named(rows)}"


def take_turn(change: Change, rows: Rows, texts: Texts) -> str:
    if not change.encounter.running:
        raise RefusedError("Start the encounter first.")
    change.set(turn=rows[0].id)
    return f"Give the turn to {rows[0].title}"


def set_sight(change: Change, rows: Rows, texts: Texts) -> str:
    if texts.get("sight") not in Sight.values:
        raise RefusedError("Choose what players see.")
    for row in rows:
        change.set_on(row, sight=texts["sight"])
    return f"{'Hide' if texts['sight'] == Sight.HIDDEN else 'Show'} {_named(rows)}"


def set_side(change: Change, rows: Rows, texts: Texts) -> str:
    for row in rows:
        change.set_on(row, in_party=texts.get("party") == "true")
    return f"Change sides for {_named(rows)}"


def rename(change: Change, rows: Rows, texts: Texts) -> str:
    name = " ".join(texts.get("name", "").replace("\0", "").split())
    if not 0 < len(name) <= MAX_NAME:
        raise RefusedError(f"A name must have from 1 to {MAX_NAME} characters.")
    words = f"Rename {rows[0].title}"
    change.set_on(rows[0], name=name)
    return words


def remove(change: Change, rows: Rows, texts: Texts) -> str:
    for row in rows:
        change.set_on(row, removed=True)
    return f"Remove {_named(rows)}"


def play_each(change: Change, rows: Rows, texts: Texts) -> str:
    """Each unit reads the form in its own game's way, and so applies its own soak, armor or shields."""
    if barred := [row for row in rows if not change.watcher.plays(row)]:
        raise RefusedError(f"{barred[0].title} has left your campaign, so only its editors can play it.")
    events = change.play(rows, lambda row: row.unit.playable.read_form(texts))
    return f"{_named(rows)}: {events[rows[0].id].happened.title}"


ON_THE_WHOLE: dict[str, Callable[[Change, Texts], str]] = {
    "next_turn": next_turn,
    "next_round": next_round,
    "end": end,
    "restart": restart,
    "show": show,
    "roll_for_the_rest": roll_for_the_rest,
    "undo": undo,
}
ON_THE_CHOSEN: dict[str, Callable[[Change, Rows, Texts], str]] = {
    "initiative": roll,
    "set_initiative": set_initiative,
    "take_turn": take_turn,
    "set_sight": set_sight,
    "set_side": set_side,
    "rename": rename,
    "remove": remove,
    **dict.fromkeys(["damage", "repair", "condition", "set_status"], play_each),
}
# To their own units only.
PLAYERS_MAY = ("initiative", "set_initiative")
