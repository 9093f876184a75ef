"""What becomes of a plan's wishes once its dice fall, whether the site rolls them or they are tapped in."""

from dataclasses import replace

from rules.ffg.checks import Check
from rules.ffg.design import CRAFTER, Attempt, Roll, Spend
from rules.ffg.payment import left_after
from rules.ffg.rulebook import Option


def wished(plan: Check) -> tuple[Spend, ...]:
    """The spends in a plan that are the crafter's to make. A random trait loses its choice, to be rolled."""
    own = [(option, spend) for _, option, spend in plan.spends if option.spender == CRAFTER]
    return tuple(Spend(option=option.slug) if option.random else spend for option, spend in own)


def granted(check: Check, wishes: tuple[Spend, ...]) -> tuple[Spend, ...]:
    """Those that a pass pays for, first wished first."""
    kept: list[Spend] = []
    paid: list[Option] = []
    for spend in wishes if check.passed else ():
        option = check.book.options[spend.option]
        if left_after(check.purse(CRAFTER), [*paid, option]) is not None:
            paid.append(option)
            kept.append(spend)
    return tuple(kept)


def retapped(check: Check, attempts: tuple[Attempt, ...], roll: Roll | None) -> tuple[Attempt, ...]:
    """The step's attempts once this one shows `roll`. None turns it back into a plan.

    Any tap may be the last, so each settles the wishes afresh: a pass keeps them all in `wishes`, and a failure in the
    plan that follows it.
    """
    before, after = attempts[: check.index], attempts[check.index + 1 :]
    attempt = check.attempt.model_copy(update={"roll": roll, "crafter": check.crafter if roll else None})
    if after and not (check.failed and len(after) == 1 and after[0].roll is None):
        return (*before, attempt.model_copy(update={"roll": roll or Roll(), "crafter": check.crafter}), *after)
    retry, options = after[0] if after else Attempt(), check.book.options
    own = () if check.planned else tuple(each for each in attempt.spends if options[each.option].spender == CRAFTER)
    gms = () if check.planned else tuple(each for each in attempt.spends if options[each.option].spender != CRAFTER)
    wishes = wished(check) if check.planned else _with_choices(attempt.wishes, own) or (*own, *retry.spends)
    if roll is None:
        plan = attempt.model_copy(update={"spends": wishes, "wishes": (), "traded": 0, "origin": None})
        return before if plan == Attempt() else (*before, plan)
    now = replace(check, attempt=attempt)
    if now.passed:
        return (*before, attempt.model_copy(update={"spends": (*granted(now, wishes), *gms), "wishes": wishes}))
    if check.failed:
        return (*before, attempt, *after)
    still = tuple(spend for spend in gms if now.allows(options[spend.option]))
    failure = attempt.model_copy(update={"spends": still, "wishes": ()})
    return (*before, failure, Attempt(spends=wishes)) if wishes else (*before, failure)


def _with_choices(wishes: tuple[Spend, ...], bought: tuple[Spend, ...]) -> tuple[Spend, ...]:
    """A wish that was granted may have been given another choice since."""
    waiting: dict[str, list[Spend]] = {}
    for spend in reversed(bought):
        waiting.setdefault(spend.option, []).append(spend)
    return tuple(waiting[wish.option].pop() if waiting.get(wish.option) else wish for wish in wishes)
