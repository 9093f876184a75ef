"""Each attempt in words: its pool, its roll, and what was bought with it."""

from rules.ffg.crafting.attempts import Check
from rules.ffg.crafting.pools import face_symbols, symbol_words, tally
from rules.ffg.design import CONSTRUCTION, Spend
from rules.ffg.engine.effects import CHOICES, choices
from rules.ffg.engine.forecast import chance_to_pass, percent
from rules.ffg.rulebook import Book
from rules.result import Figure
from rules.wording import counted


def shown_faces(check: Check) -> list[tuple[str, tuple[str, ...]]]:
    """Return the faces that the site rolled, or nothing if they no longer add up to the attempt's symbols."""
    shown, roll = face_symbols(check.attempt.faces, check.book), check.attempt.roll
    return shown if roll and tally(shown) == dict(roll) else []


def pool_formula(check: Check) -> str:
    book, attempt = check.book, check.attempt
    know_how = "Chassis Schematic" if check.step == CONSTRUCTION else "Program Pattern"
    changes = {
        f"eased {check.know_how:,} by {know_how}": check.know_how,
        f"eased {check.lessons:,} by Lessons Learned": check.lessons,
        f"upgraded {counted(attempt.upgrades, 'time')}": attempt.upgrades,
        f"{check.practice:,} Boost from Practice Makes Perfect": check.practice,
        f"{check.talent('boost'):,} Boost from talents": check.talent("boost"),
        f"{attempt.boost:,} Boost from the GM": attempt.boost,
        f"{attempt.setback:,} Setback from the GM": attempt.setback,
        f"{attempt.setback - check.pool.setback:,} Setback removed by talents": attempt.setback - check.pool.setback,
    }
    skill = f"Intellect {check.crafter.intellect:,} and {book.skills[check.skill].name} {check.rank:,}"
    against = f"{skill} against {book.difficulty_name(check.template.difficulty)}"
    return "; ".join([against, *(words for words, applies in changes.items() if applies)])


def net_symbols(check: Check) -> dict[str, int]:
    """Return the symbols that are left of a roll after cancelling."""
    roll = check.attempt.roll
    assert roll
    successes, advantage = check.successes, check.advantage
    counts = {"success": successes, "failure": -successes, "advantage": advantage, "threat": -advantage}
    return {name: n for name, n in {**counts, "triumph": roll.triumph, "despair": roll.despair}.items() if n > 0}


def outcome(check: Check) -> str:
    """Return how the check went or, for a plan, its chance to pass, in words."""
    if check.planned:
        return f"Planned; the chance to pass is {percent(chance_to_pass(check))}"
    return f"{'Passed' if check.passed else 'Failed'} with {symbol_words(net_symbols(check), 'no symbols left')}"


def spend_words(spend: Spend, book: Book) -> str:
    """Return the name of the spend's option, with any choice in brackets."""
    option = book.options[spend.option]
    choice = (spend.choice or "").strip() if option.effect in CHOICES else ""
    return f"{option.name} ({choices(option, book).get(choice, choice)})" if choice else option.name


def log_entry(check: Check) -> Figure:
    attempt, text = check.attempt, f"{outcome(check)}."
    formula = f"{check.pool.words}: {pool_formula(check)}."
    text += " Generated dice." if check.generated else ""
    if attempt.spends:
        bought = ", ".join(spend_words(spend, check.book) for _, _, spend in check.spends)
        text += f" {'Hoping for' if check.planned else 'Spent on'} {bought}." if bought else ""
    if attempt.roll:
        formula += f" Rolled {symbol_words(dict(attempt.roll), 'only blanks')}."
        formula += f" Traded {symbol_words({'success': check.traded})} for advantage." if check.traded else ""
    typed = not check.planned and not shown_faces(check)
    return Figure(check.label, text, formula, "pool", "typed" if typed else "rules", check.pool.icons)
