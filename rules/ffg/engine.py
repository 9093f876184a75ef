from collections import Counter
from collections.abc import Iterator
from typing import Any

from rules.ffg import stat_block
from rules.ffg.arms import Arm
from rules.ffg.assembly import assemble
from rules.ffg.checks import Check, checks_of, last_checks, status
from rules.ffg.copies import copy_problems
from rules.ffg.design import STEPS, Document
from rules.ffg.droid import STATS, Droid
from rules.ffg.droid import total as sum_of
from rules.ffg.forecast import chance_of_plan, chance_to_pass
from rules.ffg.ledger import cost_lines, earlier_lines, gear_lines, hour_lines, whole_price
from rules.ffg.problems import check_problems, crafter_problems, order_problems, pick_problems
from rules.ffg.rulebook import Book
from rules.ffg.sketch import sketch
from rules.ffg.training import arms_of, attack, group_steps, skill_check
from rules.result import Account, Result, keyed, total

ACCOUNTS = (Account("cost", "Cost", "cr"), Account("hours", "Time", "h"))


def cost(document: Document, book: Book) -> int:
    return whole_price(document, book)


def evaluate(document: Document, book: Book) -> Result:
    checks = checks_of(document, book)
    droid, spend_problems = assemble(document, checks, book)
    arms, making = arms_of(droid), [*cost_lines(checks, document), *hour_lines(checks, document)]
    ledger = keyed([*earlier_lines(document), *making, *gear_lines(document, book)])
    problems = keyed(
        [
            *order_problems(document.design, checks),
            *pick_problems(droid),
            *spend_problems,
            *(problem for check in checks for problem in check_problems(check)),
            *copy_problems(document.design, book),
            *crafter_problems(document.design, checks),
        ]
    )
    return Result(
        totals={
            "status": status(checks),
            **{account.total: total(ledger, account.total) for account in ACCOUNTS},
            **_droid_totals(droid),
            **dict(_odds(checks)),
            **_play_totals(droid, arms),
        },
        ledger=ledger,
        problems=problems,
        accounts=ACCOUNTS,
        summary=stat_block.summary(droid, checks),
        headline=stat_block.headline(droid),
        stat_block=stat_block.stat_block(droid, checks),
        sketch=sketch(droid, planned=status(checks) == "planned"),
        wound_boxes=droid.stat("wounds") * (document.design.group_size if droid.is_minion else 1),
        tracks=stat_block.tracks(droid),
        edition=2,
    )


def _droid_totals(droid: Droid) -> dict[str, Any]:
    return {
        "type": droid.type,
        "characteristics": {slug: droid.stat(slug) for slug in droid.book.characteristics},
        **{slug: droid.stat(slug) for slug in STATS},
        "strain": droid.strain,
        "skills": {} if droid.is_minion else {slug: droid.rank(slug) for slug in sorted(droid.skills)},
        "group_skills": sorted(droid.skills) if droid.is_minion else [],
        "talents": {slug: sum_of(parts) for slug, parts in sorted(droid.talents.items())},
        "copies": droid.copies,
    }


def _play_totals(droid: Droid, arms: list[Arm]) -> dict[str, Any]:
    return {
        "pools": {slug: skill_check(droid, slug).as_json() for slug in droid.book.skills},
        "weapons": [_weapon_totals(droid, arm) for arm in arms],
        "group_steps": [
            step._asdict()
            | {"pools": {slug: skill_check(droid, slug, step).as_json() for slug in sorted(droid.skills)}}
            for step in group_steps(droid)
        ],
        "flaws": dict(Counter(option.slug for option, _ in droid.of_effect("flaw", "secret"))),
    }


def _weapon_totals(droid: Droid, arm: Arm) -> dict[str, Any]:
    dice = attack(droid, arm)
    return vars(arm) | {
        "qualities": [quality._asdict() for quality in arm.qualities],
        "damage": arm.damage(droid.stat("brawn")),
        "pool": dice.as_json() if dice else None,
    }


def _odds(checks: list[Check]) -> Iterator[tuple[str, float | None]]:
    last = last_checks(checks)
    for step in STEPS:
        yield f"{step}_odds", float(chance_to_pass(last[step])) if step in last else None
        yield f"{step}_plan_odds", float(chance_of_plan(last[step])) if step in last else None
