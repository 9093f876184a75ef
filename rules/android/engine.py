from rules.android import turn
from rules.android.body import body_line
from rules.android.design import Document
from rules.android.hacking import hack_odds, hackable, head_hunt_lines, head_hunt_problems
from rules.android.items import carrying_problems, item_lines, load_problems, mounts_used, total_weight, unpriced_notes
from rules.android.rulebook import Book
from rules.android.sketch import sketch
from rules.android.stat_block import meters, record_sheet, stat_block, summary
from rules.result import Account, Figure, Line, Result, keyed, total
from rules.wording import number, plain_number

ACCOUNTS = (Account("cost", "Cost", "$"),)


def bill(document: Document, book: Book) -> list[Line]:
    return [body_line(document, book), *item_lines(document), *head_hunt_lines(document, book)]


def cost(document: Document, book: Book) -> int:
    return total(bill(document, book))


def evaluate(document: Document, book: Book) -> Result:
    design, ledger = document.design, keyed(bill(document, book))
    odds = {band: float(chance) for band, chance in hack_odds(design, book).items()} if hackable(design) else None
    return Result(
        totals={
            "cost": total(ledger),
            "weight": plain_number(total_weight(design)),
            "mounts_used": mounts_used(design),
            "move_actions": turn.move_actions(design, book),
            "actions": turn.actions(design),
            "move_and_shoot": turn.move_and_shoot(design, book),
            "skill": turn.skill(design),
            "hackable": hackable(design),
            "hack_odds": odds,
        },
        ledger=ledger,
        problems=keyed(
            [
                *load_problems(design),
                *carrying_problems(design),
                *head_hunt_problems(design, book),
                *unpriced_notes(design),
            ]
        ),
        accounts=ACCOUNTS,
        summary=summary(design),
        headline=(
            Figure("Speed", f"{design.speed:,} cm", origin="typed"),
            Figure("Armour", number(design.armour), origin="typed"),
            Figure("Damage", number(design.body.damage)),
        ),
        stat_block=stat_block(document, book),
        sketch=sketch(design),
        meters=meters(design),
        wound_boxes=design.body.damage,
        details=record_sheet(design, book),
    )
