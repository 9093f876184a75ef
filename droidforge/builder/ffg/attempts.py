"""A card for each attempt: its pool, and its odds or its roll. Cards are plain data, so a region can tell a change."""

from fractions import Fraction
from typing import Any

from droidforge.builder.ffg.counters import bought, counter
from rules.ffg.crafting import odds
from rules.ffg.crafting.attempts import Check, build_status
from rules.ffg.crafting.pools import icons
from rules.ffg.design import CONSTRUCTION, CRAFTER, GM, PROGRAMMING, Attempt, Roll
from rules.ffg.engine import forecast
from rules.ffg.engine.build_log import net_symbols, outcome, pool_formula, shown_faces
from rules.ffg.engine.droid import Droid
from rules.ffg.engine.forecast import percent
from rules.ffg.engine.ledger import hours
from rules.ffg.workshop.moves import EXTRA_DICE
from rules.schema.declarations import members_of

# Earlier attempts show only what they bought, so that a long log stays quick to draw.
OPEN_SHOPS = 4
MOST_LISTED = 12
BAR_HEIGHT = 56


def attempt_cards(step: str, checks: list[Check], droid: Droid) -> list[dict[str, Any]]:
    """Return a card for each attempt at one step: construction or programming."""
    own = [check for check in checks if check.step == step]
    latest = next((check for check in reversed(checks) if not check.planned), None)
    locked = step == CONSTRUCTION and droid.document.design.is_copy
    shared = {"waiting": step == PROGRAMMING and build_status(checks) == "planned", "locked": locked}
    return [
        shared
        | {"is_open": check.planned or check is latest}
        | _dice(check)
        | _spending(check, droid, with_shop=not locked and check.index >= len(own) - OPEN_SHOPS)
        for check in own
    ]


def _dice(check: Check) -> dict[str, Any]:
    """Return the part of a card that shows the pool and its outcome."""
    attempt, labels = check.attempt, members_of(Attempt)
    return {
        "path": f"design.{check.field}",
        "label": check.label.lower(),
        "planned": check.planned,
        "implied": check.implied,
        "roll_id": attempt.roll_id,
        "verdict": ("note", "Plan") if check.planned else ("fine", "Passed") if check.passed else ("error", "Failed"),
        "hours": hours(check)[0],
        "pool": check.pool,
        "formula": pool_formula(check),
        "outcome": percent(forecast.chance_to_pass(check)) if check.planned else outcome(check),
        "net_icons": () if check.planned else icons(net_symbols(check)),
        "faces": [(die, [f"ffg/{symbol}" for symbol in face], face) for die, face in shown_faces(check)],
        "extras": [(name, labels[name].label, getattr(attempt, name)) for name in EXTRA_DICE],
        "symbols": list(attempt.roll or Roll()),
        "trades": bool(attempt.traded or (check.passed and check.talent("trades"))),
    }


def _spending(check: Check, droid: Droid, with_shop: bool) -> dict[str, Any]:
    """Return the part of a card that shows what the roll's symbols bought and could buy."""
    spenders = ((CRAFTER,) if check.planned else (CRAFTER, GM)) if with_shop else ()
    counters = [counter(check, droid, spender) for spender in spenders]
    shelved = {each.place for side in counters for each in side.bought}
    strays = [index for index in range(len(check.attempt.spends)) if index not in shelved]
    return {
        "forecast": _forecast(check) if check.planned and with_shop else None,
        "counters": counters,
        # Spends that have no shelf here.
        "strays": [bought(check, index) for index in strays[:MOST_LISTED]],
        "unlisted": len(strays[MOST_LISTED:]),
    }


def _forecast(check: Check) -> dict[str, Any]:
    """Return the odds that a planned attempt's card shows, and how each improvement would change them."""
    book, pool, bars = check.book, check.pool, forecast.advantage_bars(check)
    heights = [max(round(BAR_HEIGHT * bar.chance / (bars[0].chance or 1)), 1) for bar in bars]
    mean = odds.mean_advantage(pool, book)
    return {
        "bars": [
            (f"{bar.advantage}+" if bar.advantage else "Any", _short_percent(bar.chance), BAR_HEIGHT - height, height)
            for bar, height in zip(bars, heights, strict=True)
        ],
        "mean": f"{abs(float(mean)):.1f} {'advantage' if mean >= 0 else 'threat'}",
        "triumph": percent(odds.chance_to_show("triumph", pool, book)),
        "despair": percent(odds.chance_to_show("despair", pool, book)),
        "hopes": bool(check.bought()),
        "changes": [
            (label, percent(odds.chance_to_pass(each, book)), percent(forecast.chance_of_plan(check, each)))
            for label, each in {"As it is": pool, **forecast.improvements(check)}.items()
        ],
    }


def _short_percent(chance: Fraction) -> str:
    """Return a chance as a whole percentage, short enough to stand over a bar."""
    whole = forecast.round_half_up(100 * chance)
    return "<1%" if chance and not whole else ">99%" if whole == 100 and chance < 1 else f"{whole}%"
