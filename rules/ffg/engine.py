from collections.abc import Iterator
from typing import Any

from rules.ffg import stat_block
from rules.ffg.assembly import assemble
from rules.ffg.checks import Check, checks_of, last_checks, status
from rules.ffg.design import STEPS, Document
from rules.ffg.droid import STATS, Droid
from rules.ffg.droid import total as sum_of
from rules.ffg.forecast import chance_of_plan, chance_to_pass
from rules.ffg.ledger import cost_lines, hour_lines
from rules.ffg.problems import check_problems, order_problems, pick_problems
from rules.ffg.rulebook import Book
from rules.ffg.sketch import sketch
from rules.result import Account, Figure, Result, keyed, total
from rules.wording import number

ACCOUNTS = (Account("cost", "Cost", "cr"), Account("hours", "Time", "h"))


def cost(document: Document, book: Book) -> int:
    return total(cost_lines(checks_of(document, book), document))


def evaluate(document: Document, book: Book) -> Result:
    checks = checks_of(document, book)
    droid, spend_problems = assemble(document, checks, book)
    ledger = keyed([*cost_lines(checks, document), *hour_lines(checks, document)])
    problems = keyed(
        [
            *order_problems(document.design, checks),
            *pick_problems(droid),
            *spend_problems,
            *(problem for check in checks for problem in check_problems(check)),
        ]
    )
    return Result(
        totals={
            "status": status(checks),
            **{account.total: total(ledger, account.total) for account in ACCOUNTS},
            **_droid_totals(droid),
            **dict(_odds(checks)),
        },
        ledger=ledger,
        problems=problems,
        accounts=ACCOUNTS,
        summary=stat_block.summary(droid, checks),
        headline=(
            Figure("Soak", number(droid.stat("soak"))),
            Figure("Wounds", number(droid.stat("wounds"))),
            Figure("Defense", f"{droid.stat('melee_defense'):,} / {droid.stat('ranged_defense'):,}"),
        ),
        stat_block=stat_block.stat_block(droid, checks),
        sketch=sketch(droid, planned=status(checks) == "planned"),
        wound_boxes=droid.stat("wounds") * (document.design.group_size if droid.is_minion else 1),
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


def _odds(checks: list[Check]) -> Iterator[tuple[str, float | None]]:
    last = last_checks(checks)
    for step in STEPS:
        yield f"{step}_odds", float(chance_to_pass(last[step])) if step in last else None
        yield f"{step}_plan_odds", float(chance_of_plan(last[step])) if step in last else None
