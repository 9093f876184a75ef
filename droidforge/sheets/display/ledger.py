from collections import Counter

from rules.result import Account, Line, Result


def lines_by_account(result: Result) -> list[tuple[Account, list[Line]]]:
    """Return each total that has lines, with those lines. The cost is there even when nothing is bought."""
    accounts = [(each, [line for line in result.ledger if line.adds_to == each.total]) for each in result.accounts]
    return [(account, lines) for account, lines in accounts if lines or account.total == "cost"]


def spent_by_section(result: Result) -> dict[str, int]:
    """Return what each section costs after its discounts, for those that cost anything."""
    sections: Counter[str] = Counter()
    for line in result.ledger:
        if line.adds_to == "cost":
            sections[line.section] += line.amount
    return {section: cost for section, cost in sections.items() if cost > 0}
