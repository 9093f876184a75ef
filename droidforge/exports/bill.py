from droidforge.exports.escaping import one_line
from droidforge.sheets.ledger import itemised
from rules.result import Result
from rules.wording import amount


def bill(title: str, result: Result) -> str:
    """The itemised bill and the problems, for a terminal."""
    lines = [title, result.summary]
    for account, entries in itemised(result):
        width = max(map(len, [account.label, *(line.label for line in entries)]))
        lines.append("")
        lines += (f"{line.label:<{width}} {amount(line.amount, account.unit):>14}  {line.formula}" for line in entries)
        lines.append(f"{account.label:<{width}} {amount(result.totals[account.total], account.unit):>14}")
    if result.problems:
        lines += ["", *(f"{problem.severity.capitalize()}: {problem.message}" for problem in result.problems)]
    return "".join(one_line(line).rstrip() + "\n" for line in lines)
