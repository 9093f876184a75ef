"""Checks a design's dice against the rolls that a campaign has on record."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rules.dice.rolls import Record, Use
from rules.ffg.crafting import traits
from rules.ffg.crafting.attempts import Check, checks_of
from rules.ffg.crafting.copies import copies_earned
from rules.ffg.crafting.pools import Pool, symbol_words
from rules.ffg.crafting.templates import full_name
from rules.ffg.design import CONSTRUCTION, CRAFTER, Document, Roll
from rules.ffg.rulebook import Book
from rules.result import Problem, keyed
from rules.wording import counted

Build = tuple[Document, list[Check]]


def roll_uses(document: Document, rolls: Mapping[str, Record], others: Sequence[Document], book: Book) -> Iterator[Use]:
    """Yield each roll that the design uses, with any way in which it differs from the record.

    `others` are the player's other droids.
    """
    checks, rivals = checks_of(document, book), [(other, checks_of(other, book)) for other in others]
    seen: set[str] = set()
    for check in checks:
        if check.planned:
            continue
        roll_id, fault = check.attempt.roll_id or None, ""
        if roll_id:
            fault = "It uses the same roll as an earlier attempt." if roll_id in seen else ""
            fault = fault or _mismatch(check, rolls.get(roll_id)) or _overuse(check, (document, checks), rivals)
            seen.add(roll_id)
        record = rolls.get(roll_id or "")
        altered = record is not None and record.get("symbols") != dict(check.attempt.roll or ())
        yield Use(check.field, check.label, roll_id, fault, altered)
        yield from _trait_uses(check, rolls)


def dice_problems(
    document: Document, rolls: Mapping[str, Record], others: Sequence[Document], book: Book
) -> tuple[Problem, ...]:
    """Return what a GM should know of the dice: mismatches, typed or generated dice, plans, help and copies."""
    found, checks = [], checks_of(document, book)
    generated = tuple(f"{check.field}." for check in checks if check.generated)
    for use in roll_uses(document, rolls, others, book):
        if use.fault:
            message = f"{use.label} does not match its roll. {use.fault}"
            found.append(Problem(f"dice:mismatch:{use.field}", "error", use.field, message, "pool"))
        elif use.roll_id is None and not f"{use.field}.".startswith(generated):
            message = f"{use.label} has typed dice: no roll for it is on this campaign's record."
            found.append(Problem(f"dice:typed:{use.field}", "warning", use.field, message, "pool"))
    for check in checks:
        if check.generated:
            message = f"{check.label} has generated dice: the generator rolled until it passed, and no player did."
            found.append(Problem(f"dice:generated:{check.field}", "warning", check.field, message, "pool"))
        if check.planned:
            message = f"{check.label} is a plan, not yet rolled."
            found.append(Problem(f"dice:plan:{check.step}", "warning", check.field, message, "pool"))
        elif help_claimed := _help_claimed(check, first=check is checks[0]):
            message = f"{check.label} had help that the player entered: {help_claimed}."
            found.append(Problem(f"dice:help:{check.field}", "note", check.field, message, "pool"))
    if document.design.is_copy and checks and not copies_earned(checks):
        message = "This is priced as a Doppelganger's copy, but no passed construction of its bought a Doppelganger."
        found.append(Problem("dice:copy", "error", "is_copy", message, "doppelganger"))
    elif document.design.is_copy and checks:
        message = "This is a Doppelganger's copy, so its chassis is free."
        found.append(Problem("dice:copy", "note", "is_copy", message, "doppelganger"))
    return keyed(found)


def _help_claimed(check: Check, first: bool) -> str:
    claims = {
        "extra Boost": check.attempt.boost,
        "Chassis Schematic" if check.step == CONSTRUCTION else "Program Pattern": check.know_how,
        "Lessons Learned from an earlier build": check.lessons if first else 0,
        "Practice Makes Perfect from an earlier build": check.practice if first else 0,
    }
    return ", ".join(f"{count:,} {name}" for name, count in claims.items() if count)


def _mismatch(check: Check, record: Record | None) -> str:
    """Return how the check differs from its recorded roll, or "" if it matches."""
    if record is None or record["kind"] != "check":
        return "That roll is not on this campaign's record for this player."
    if (record["step"], record["template"]) != (check.step, check.template.slug):
        return f"The roll was for the {record['template_name']}, not the {full_name(check.template)}."
    if record["symbols"] != dict(check.attempt.roll or ()):
        return f"The dice showed {symbol_words(dict(Roll(**record['symbols'])), 'only blanks')}."
    if record["pool"] != check.pool.dice:
        cause = " If its homebrew was edited since, that is why." if check.template.slug.startswith("x-") else ""
        return f"The pool rolled was {Pool(**record['pool']).words}, not {check.pool.words}.{cause}"
    if record["crafter"] != check.crafter.model_dump(mode="json"):
        return "The crafter's figures have been changed since."
    return ""


def _overuse(check: Check, build: Build, rivals: list[Build]) -> str:
    """Return why this droid may not use the roll, or "". A roll serves one droid, and the copies that it earned."""
    roll_id, (document, checks) = check.attempt.roll_id, build
    sharing = [rival for rival in rivals if any(each.attempt.roll_id == roll_id for each in rival[1])]
    originals = [rival for rival in sharing if not rival[0].design.is_copy]
    if not document.design.is_copy:
        return f"{originals[0][0].title} uses the same roll." if originals else ""
    if check.step == CONSTRUCTION and not originals:
        return "It is priced as a free copy, and no droid of this player's paid for that construction."
    if originals and _construction_spends(originals[0][1]) != _construction_spends(checks):
        return f"It is not the chassis that {originals[0][0].title} built with that roll."
    copies, earned = 1 + len(sharing) - len(originals), copies_earned(checks)
    fault = f"Its construction earned {counted(earned, 'Doppelganger')}, for {copies:,} saved."
    return fault if copies > earned else ""


def _construction_spends(checks: list[Check]) -> Counter[tuple[str | None, str, str | None]]:
    """Count what the crafter bought with each passed construction roll.

    The GM's spends are left out: they are written into an original and its copy alike, but not at the same moment.
    """
    return Counter(
        (check.attempt.roll_id, spend.option, spend.choice)
        for check in checks
        if check.step == CONSTRUCTION and check.passed
        for _, option, spend in check.spends
        if option.spender == CRAFTER
    )


def _trait_uses(check: Check, rolls: Mapping[str, Record]) -> Iterator[Use]:
    """Yield the d100 that each random trait uses. The first one rolled for a spend is the one that counts.

    On a recorded roll, the GM's traits are left out, since the GM rolls for those.
    """
    roll_id = check.attempt.roll_id
    for index, option, spend in check.spends:
        if not (option.random and spend.choice) or (roll_id and option.spender != CRAFTER):
            continue
        field, label = f"{check.field}.spends.{index}", f"{option.name} in {check.label.lower()}"
        made = [
            (own_id, record)
            for own_id, record in rolls.items()
            if record["kind"] == "trait" and (record["for"], record["option"]) == (roll_id, option.slug)
        ]
        rolled = {own_id: traits.choice_for(record["d100s"], option.target, check.book) for own_id, record in made}
        matching = [own_id for own_id in rolled if traits.only_names_traits(spend.choice, rolled[own_id], check.book)]
        if roll_id and made:
            first_id, first = made[0]
            yield Use(field, label, first_id, "" if first_id in matching else f"The d100 gave {first['choice']}.")
        else:
            # Nothing ties a d100 to typed dice, so any that fits will do.
            yield Use(field, label, next(iter(matching), None))
