"""Settles a plan's wishes, the options that it hopes to buy, once its dice are rolled or tapped in."""

from dataclasses import replace

from rules.ffg.crafting.attempts import Check
from rules.ffg.crafting.payment import left_after
from rules.ffg.design import CRAFTER, Attempt, Roll, Spend
from rules.ffg.rulebook import Option
from rules.schema.row_ids import next_id


def plan_wishes(plan: Check) -> tuple[Spend, ...]:
    """Return the options that the crafter hopes to buy with an unrolled check. Random traits are left blank."""
    own = [(option, spend) for _, option, spend in plan.spends if option.spender == CRAFTER]
    return tuple(Spend(option=option.slug) if option.random else spend for option, spend in own)


def affordable_wishes(check: Check, wishes: tuple[Spend, ...]) -> tuple[Spend, ...]:
    """Return the hoped-for spends that a passed check's symbols pay for, taken in order."""
    kept: list[Spend] = []
    paid: list[Option] = []
    for spend in wishes if check.passed else ():
        option = check.book.options[spend.option]
        if left_after(check.symbols_for(CRAFTER), [*paid, option]) is not None:
            paid.append(option)
            kept.append(spend)
    return tuple(kept)


def append_attempt(attempts: tuple[Attempt, ...], attempt: Attempt) -> tuple[Attempt, ...]:
    """Return the attempts with one more. A new one gets the id that the workshop gave it while it was only implied."""
    return (*attempts, attempt.model_copy(update={"id": attempt.id or next_id([each.id for each in attempts])}))


def set_roll(check: Check, attempts: tuple[Attempt, ...], roll: Roll | None) -> tuple[Attempt, ...]:
    """Return the step's attempts once this check shows `roll`. None turns it back into a plan.

    Symbols are entered one at a time, so each call works out afresh which wishes are bought. A pass keeps them all in
    `wishes`, and a failure keeps them in the plan that follows it.
    """
    before, after = attempts[: check.index], attempts[check.index + 1 :]
    attempt = check.attempt.model_copy(update={"roll": roll, "crafter": check.crafter if roll else None})
    *_, attempt = append_attempt(before, attempt)
    if after and not (check.failed and len(after) == 1 and after[0].roll is None):
        return (*before, attempt.model_copy(update={"roll": roll or Roll(), "crafter": check.crafter}), *after)
    retry, options = after[0] if after else Attempt(), check.book.options
    own = () if check.planned else tuple(each for each in attempt.spends if options[each.option].spender == CRAFTER)
    gms = () if check.planned else tuple(each for each in attempt.spends if options[each.option].spender != CRAFTER)
    wishes = plan_wishes(check) if check.planned else _with_choices(attempt.wishes, own) or (*own, *retry.spends)
    if roll is None:
        plan = attempt.model_copy(update={"spends": wishes, "wishes": (), "traded": 0, "origin": None})
        return before if plan == Attempt() else (*before, plan)
    now = replace(check, attempt=attempt)
    if now.passed:
        spends = (*affordable_wishes(now, wishes), *gms)
        return (*before, attempt.model_copy(update={"spends": spends, "wishes": wishes}))
    if check.failed:
        return (*before, attempt, *after)
    still = tuple(spend for spend in gms if now.allows(options[spend.option]))
    failure = attempt.model_copy(update={"spends": still, "wishes": ()})
    return append_attempt((*before, failure), Attempt(spends=wishes)) if wishes else (*before, failure)


def _with_choices(wishes: tuple[Spend, ...], bought: tuple[Spend, ...]) -> tuple[Spend, ...]:
    """Return the wishes, each replaced by its bought spend if it has one, since its choice may have changed."""
    waiting: dict[str, list[Spend]] = {}
    for spend in reversed(bought):
        waiting.setdefault(spend.option, []).append(spend)
    return tuple(waiting[wish.option].pop() if waiting.get(wish.option) else wish for wish in wishes)
