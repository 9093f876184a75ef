from rules.result import Account, Line, Result

ORIGINS = {
    "typed": "typed",
    "borrowed": "borrowed",
    "house": "house rule",
    "unconfirmed": "unconfirmed",
    "assumed": "assumed",
}


def itemised(result: Result) -> list[tuple[Account, list[Line]]]:
    """Each total that has lines, with them. The cost is there even when nothing is bought."""
    accounts = [(each, [line for line in result.ledger if line.adds_to == each.total]) for each in result.accounts]
    return [(account, lines) for account, lines in accounts if lines or account.total == "cost"]
