"""A hacker's attempt on an android, and what it wins through each link."""

from typing import Annotated, Literal

from pydantic import Field

from rules.android.engine.hacking import hack_band
from rules.android.play.state import AndroidState
from rules.android.play.unit import AndroidTurn, AndroidUnit
from rules.fields import Count, Labels
from rules.play.actions import action
from rules.play.forms import RefusedError, Rolling
from rules.sums import Term

# The slugs of the conditions that a hack leaves.
ONE_ORDER, ANY_ORDERS, ONE_FUNCTION, TAKEN_OVER = "hacked-order", "hacked-orders", "hacked-function", "hacked-control"
FUNCTIONS = {"movement": "movement", "shooting": "shooting", "close-combat": "close combat"}


class HackForm(Rolling):
    up_front = ("skill", "hack_attack")

    skill: Count | None = Field(None, title="Hacker’s skill")
    hack_attack: Count | None = Field(None, title="Hack-Attack programs")
    function: Annotated[
        Literal["movement", "shooting", "close-combat"], Labels("Movement", "Shooting", "Close combat")
    ] = Field("shooting", title="With partial control, the hacker takes")


@action("hack", "A hacker attacks", HackForm)
def hack(unit: AndroidUnit, turn: AndroidTurn, asked: HackForm) -> None:
    """Roll a hacker's attempt, and record any control that it wins."""
    if not unit.totals["hackable"]:
        raise RefusedError("With no communicator or remote link, it cannot be hacked.")
    design, state = unit.document.design, turn.state
    terms = [
        Term("skill", design.hacker.skill if asked.skill is None else asked.skill),
        Term("Hack-Attack", design.hacker.hack_attack if asked.hack_attack is None else asked.hack_attack),
        Term("Head-Hunt", -design.head_hunt),
    ]
    total = turn.cup.roll("Hack", unit.die, terms).total
    band = hack_band(total, unit.book)
    turn.cup.judge(band.name)
    turn.say(band.description)
    if design.communicator and band.by_communicator:
        turn.say(f"By communicator: {band.by_communicator}")
        if band.slug == "full":
            state.afflict(ANY_ORDERS, "The hacker gives it orders", ANY_ORDERS)
        else:
            state.afflict(ONE_ORDER, "One hacker’s order", ONE_ORDER)
    if design.remote_link and band.by_remote_link:
        turn.say(f"By remote link: {band.by_remote_link}")
        if band.slug == "full":
            state.afflict(TAKEN_OVER, "Taken over by the hacker", TAKEN_OVER)
        else:
            name = f"The hacker runs its {FUNCTIONS[asked.function]}"
            state.afflict(f"{ONE_FUNCTION}:{asked.function}", name, ONE_FUNCTION, 1, part=asked.function)


def controller(state: AndroidState) -> str:
    """Return who controls the android now, in words: its owner, the hacker, or partly the hacker."""
    if state.having(TAKEN_OVER):
        return "The hacker"
    return "Partly the hacker" if any(map(state.having, (ONE_ORDER, ANY_ORDERS, ONE_FUNCTION))) else "Its owner"
