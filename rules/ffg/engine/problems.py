"""The problems of a design's skill picks, the order of its attempts, and how their symbols are spent."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.ffg.crafting.attempts import Check, build_status, net_successes
from rules.ffg.crafting.payment import left_after
from rules.ffg.crafting.pools import most_shown, symbol_words
from rules.ffg.crafting.templates import full_name
from rules.ffg.crafting.traits import unnamed_rows
from rules.ffg.design import CRAFTER, GM, PROGRAMMING, STEPS, Design
from rules.ffg.engine.droid import Droid
from rules.ffg.engine.ledger import materials
from rules.result import Fix, Problem, fix
from rules.schema.edits import Edit
from rules.wording import counted, listed

SPENDERS = {CRAFTER: "The crafter", GM: "The GM"}


def pick_problems(droid: Droid) -> Iterator[Problem]:
    """Yield an error for each way in which the picked skills do not fit the directive."""
    picks, directive, skills = droid.document.design.skills, droid.directive, droid.book.skills
    if directive is None:
        if picks:
            message = "Skills are picked, but there is no directive to give them. Choose one, or drop the picks."
            yield Problem("picks:none", "error", "skills", message, "directives", _keep_picks_fix([]))
        return
    kind, name = f"{directive.pick_kind.capitalize()} skill", full_name(directive)
    fitting = [slug for slug in dict.fromkeys(picks) if skills[slug].kind == directive.pick_kind][: directive.picks]
    wrong = [skills[slug].name for slug in dict.fromkeys(picks) if skills[slug].kind != directive.pick_kind]
    if wrong and directive.picks:
        message = f"{name} take {kind}s, which {listed(wrong)} {'is' if len(wrong) == 1 else 'are'} not."
        yield Problem("picks:kind", "error", "skills", message, "directives", _keep_picks_fix(fitting))
    if twice := [skills[slug].name for slug, count in Counter(picks).items() if count > 1]:
        message = f"Each pick must be a different skill, and these repeat: {listed(twice)}."
        yield Problem("picks:twice", "error", "skills", message, "directives", _keep_picks_fix(fitting))
    if len(picks) != directive.picks:
        wanted = counted(directive.picks, kind) if directive.picks else "no skills"
        message = f"{name} give {wanted} of your choice, and you have picked {len(picks) or 'none'}."
        mend = _keep_picks_fix(fitting) if len(picks) > directive.picks else None
        yield Problem("picks:count", "error", "skills", message, "directives", mend)


def order_problems(design: Design, checks: list[Check]) -> Iterator[Problem]:
    """Yield an error for each attempt that has no directive, follows a pass or a plan, or comes too early."""
    if design.programming and not design.directive:
        message = "There are programming attempts, but no directive. Choose one, or clear the attempts."
        mend = fix("Clear the programming", Edit("set", "design.programming", ()))
        yield Problem("no-directive", "error", "programming", message, "directives", mend)
    unbuilt = build_status(checks) == "planned"
    ended: dict[str, str] = {}
    for check in checks:
        if check.step in ended and not check.implied:
            message = f"{check.label} follows {ended[check.step]}. Only a failure can be tried again."
            yield Problem(f"late:{check.step}", "error", check.field, message, "failure", _remove_attempt_fix(check))
        elif unbuilt and check.step == PROGRAMMING and not check.planned:
            message = f"{check.label} is rolled, but the chassis is not built yet. Pass construction first."
            yield Problem("early", "error", check.field, message, "directives", _remove_attempt_fix(check))
        if not check.failed:
            ended.setdefault(check.step, "a plan" if check.planned else "a pass")


def crafter_problems(design: Design, checks: list[Check]) -> Iterator[Problem]:
    """Yield a note where attempts with typed dice kept a crafter who differs from the design's.

    Dice that the site rolled came from the old crafter's pool, so those attempts are left alone.
    """
    tapped = [check for check in checks if not (check.attempt.faces or check.attempt.roll_id)]
    for step in STEPS:
        if stale := [check for check in tapped if check.step == step and _would_differ(check, design)]:
            which = stale[0].label if len(stale) == 1 else counted(len(stale), f"{step} attempt")
            message = f"{which} kept the crafter as they were at the roll. If that was a slip, use the present one."
            edits = [Edit("set", f"design.{check.field}.crafter", design.crafter) for check in stale]
            mend = fix("Use the present crafter", *edits)
            yield Problem(f"crafter:{step}", "note", "crafter", message, "crafter", mend)


def check_problems(check: Check) -> Iterator[Problem]:
    """Yield the problems of one crafting check: its spends, trades, traits and symbols."""
    yield from _misplaced_spend_problems(check)
    yield from _trade_problems(check)
    if not check.planned:
        yield from _payment_problems(check, CRAFTER)
        yield from _payment_problems(check, GM)
        yield from _trait_problems(check)
        yield from _impossible_roll_notes(check)


def _would_differ(check: Check, design: Design) -> bool:
    """Return whether the design's present crafter would change the check's pool, price or symbols."""
    if check.crafter == design.crafter or (design.is_copy and check.step != PROGRAMMING):
        return False
    then, now = (
        (each.pool, materials(each)[0], each.talent("trades"), each.talent("extra_symbols"))
        for each in (check, replace(check, crafter=design.crafter))
    )
    return then != now


def _keep_picks_fix(picks: list[str]) -> Fix:
    return fix("Keep the picks that fit" if picks else "Drop the picks", Edit("set", "design.skills", tuple(picks)))


def _remove_attempt_fix(check: Check) -> Fix:
    return fix("Remove this attempt", Edit("remove", f"design.{check.field}"))


def _remove_spend_fix(check: Check, index: int) -> Fix:
    name = check.book.options[check.attempt.spends[index].option].name
    return fix(f"Remove {name}", Edit("remove", f"design.{check.field}.spends.{index}"))


def _misplaced_spend_problems(check: Check) -> Iterator[Problem]:
    """Yield an error for each option that belongs to the other step, or needs a pass that the check lacks."""
    for slug, index in {spend.option: index for index, spend in enumerate(check.attempt.spends)}.items():
        option, field = check.book.options[slug], f"{check.field}.spends.{index}"
        if option.step != check.step:
            message = f"{option.name} is a result of {option.step}, not of {check.step}."
            yield Problem(f"step:{option.slug}", "error", field, message, "spending", _remove_spend_fix(check, index))
        elif not check.allows(option):
            message = f"{option.name} needs a pass, and {check.label.lower()} failed."
            yield Problem(f"failed:{slug}", "error", field, message, "failed-spends", _remove_spend_fix(check, index))


def _trade_problems(check: Check) -> Iterator[Problem]:
    traded, roll, allowed = check.attempt.traded, check.attempt.roll, check.talent("trades")
    most = min(allowed, max(net_successes(roll) - 1, 0)) if roll else allowed
    if traded > most:
        why = f"Eye for Detail allows {allowed:,}" if traded > allowed else "one success must be left"
        message = f"{check.label} trades {symbol_words({'success': traded})} for advantage, but {why}."
        mend = fix(f"Trade {most or 'none'}", Edit("set", f"design.{check.field}.traded", most))
        yield Problem(f"trade:{check.step}", "error", f"{check.field}.traded", message, "eye-for-detail", mend)


def _payment_problems(check: Check, spender: str) -> Iterator[Problem]:
    """Yield an error if the spender bought too much, or a note if they have symbols left."""
    symbols, bought, field = check.symbols_for(spender), check.bought(spender), f"{check.field}.spends"
    left, who, where = left_after(symbols, bought), SPENDERS[spender], check.label.lower()
    if left is None:
        names = listed(dict.fromkeys(option.name for option in bought))
        message = f"{who} has {symbols.words(spender)} to spend on {where}, which cannot pay for {names}."
        last = max(index for index, option, _ in check.spends if option.spender == spender)
        mend = _remove_spend_fix(check, last)
        yield Problem(f"unpaid:{check.step}:{spender}", "error", field, message, "paying", mend)
    elif any(left) and any(check.allows(option) for option in check.book.options.values()):
        message = f"{who} has {left.words(spender)} unspent from {where}."
        yield Problem(f"unspent:{check.step}:{spender}", "note", field, message, "paying")


def _trait_problems(check: Check) -> Iterator[Problem]:
    """Yield a problem for each trait that is still to be rolled or named."""
    # A trait option may be taken only once, so a repeat already has its error.
    for index, option, spend in {row[1].slug: row for row in check.spends if row[1].effect == "trait"}.values():
        field = f"{check.field}.spends.{index}"
        if not (spend.choice or "").strip():
            how = "Roll the d100, or type what the table rolled" if option.random else "Name it"
            message = f"{option.name} has no trait yet. {how}."
            yield Problem(f"choice:{option.slug}", "error", field, message, "traits")
        for row in unnamed_rows(spend.choice or "", check.book):
            message = f"The d100 left a trait of {option.name} to the {row.chooser}. Put it in place of “{row.name}”."
            yield Problem(f"unnamed:{option.slug}", "warning", field, message, "traits")


def _impossible_roll_notes(check: Check) -> Iterator[Problem]:
    pool = check.pool
    for symbol, count in check.attempt.roll or ():
        if count and count > most_shown(pool, symbol, check.book):
            message = (
                f"{check.label} has {symbol_words({symbol: count})}, which its pool ({pool.words}) cannot show. "
                "Check the symbols, or enter the dice that the GM added."
            )
            yield Problem(f"unrollable:{check.step}", "note", f"{check.field}.roll", message, "pool")
            return
