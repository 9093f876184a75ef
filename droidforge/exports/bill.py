"""A Result as text for a terminal."""

from droidforge.exports.escaping import one_line
from droidforge.sheets.display.ledger import lines_by_account
from rules.result import Result
from rules.wording import amount


def bill(title: str, result: Result) -> str:
    """Return the itemised bill and the problems."""
    lines = [title, result.summary]
    for account, entries in lines_by_account(result):
        width = max(map(len, [account.label, *(line.label for line in entries)]))
        lines.append("")
        lines += (f"{line.label:<{width}} {amount(line.amount, account.unit):>14}  {line.formula}" for line in entries)
        lines.append(f"{account.label:<{width}} {amount(result.totals[account.total], account.unit):>14}")
    if result.problems:
        lines += ["", *(f"{problem.severity.capitalize()}: {problem.message}" for problem in result.problems)]
    return "".join(one_line(line).rstrip() + "\n" for line in lines)
