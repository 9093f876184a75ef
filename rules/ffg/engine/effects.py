"""What each kind of option does to a droid, and what can stand in its way. An option's row names its kind."""

from typing import NamedTuple

from rules.ffg.engine.droid import STATS, Droid, add_term, own_total
from rules.ffg.rulebook import Book, Option
from rules.sums import Term
from rules.wording import listed, number

SIZES = {"larger": 1, "smaller": -1}
# What each kind's `choice` names. Any other kind takes none.
CHOICES = {
    "characteristic": "characteristic",
    "size": "size",
    "implant": "implant",
    "new-skill": "skill",
    "skill-rank": "skill",
    "talent-rank": "talent",
    "trait": "trait",
}
# These build on what other options give, so they are applied after them, whatever the order picked.
LATE = ("skill-rank", "talent-rank")


class SpendFault(NamedTuple):
    """Why buying an option breaks a rule."""

    key: str
    # Follows the option's name in a sentence.
    reason: str
    rule: str
    # Whether the spend is skipped, or takes effect all the same.
    skips: bool = False


def choices(option: Option, book: Book) -> dict[str, str]:
    """Return the names of the option's choices, by slug. A trait's choice is free text, so it has none."""
    match option.effect:
        case "size":
            return {slug: slug.capitalize() for slug in SIZES}
        case "new-skill":
            return {slug: row.name for slug, row in book.skills.items() if row.kind == option.target}
        case "characteristic" | "implant" | "skill-rank" | "talent-rank":
            return {slug: row.name for slug, row in book.table(f"{CHOICES[option.effect]}s").items()}
    return {}


def choice_fault(option: Option, choice: str, book: Book) -> SpendFault | None:
    allowed = choices(option, book)
    if not allowed or choice in allowed:
        return None
    noun = CHOICES[option.effect]
    kind = f"{option.target.capitalize()} skill" if option.effect == "new-skill" else noun
    wanted = listed(allowed, "or") if option.effect == "size" else f"{'an' if kind == 'implant' else 'a'} {kind}"
    usable = noun == "skill" and choice in book.skills
    given = f", not “{book.skills[choice].name if usable else choice}”" if choice else ""
    return SpendFault("choice", f"needs a choice of {wanted}{given}", "spending", skips=not usable)


def rule_fault(droid: Droid, option: Option, choice: str) -> SpendFault | None:
    """Return the rule that one more of this option would break, if any. The choice must be of the right kind."""
    book, constants = droid.book, droid.book.constants
    match option.effect:
        case "stat" if option.target.endswith("defense"):
            after = own_total(droid.stats[option.target]) + option.amount
            return _limit_fault(STATS[option.target], after, constants.top_defense)
        case "characteristic":
            after = own_total(droid.stats[choice]) + option.amount
            return _limit_fault(book.characteristics[choice].name, after, constants.top_characteristic)
        case "size" if droid.stat("silhouette") + SIZES[choice] * option.amount < constants.least_silhouette:
            return SpendFault("limit", f"would take silhouette below {constants.least_silhouette}", "limits")
        case "new-skill" if own_total(droid.skills.get(choice)):
            return SpendFault("held", f"adds a new skill, and the droid has {book.skills[choice].name}", "order", True)
        case "skill-rank" if droid.is_minion:
            return SpendFault("minion", "cannot be used on a minion, which has no ranks", "minions", True)
        case "skill-rank" if not own_total(droid.skills.get(choice)):
            return _not_held_fault("skill", book.skills[choice].name)
        case "skill-rank":
            after = own_total(droid.skills[choice]) + option.amount
            return _limit_fault(book.skills[choice].name, after, constants.top_skill)
        case "talent-rank" if choice not in droid.talents:
            return _not_held_fault("talent", book.talents[choice].name)
        case "talent-rank" if not book.talents[choice].ranked:
            reason = f"needs a ranked talent, which {book.talents[choice].name} is not"
            return SpendFault("unranked", reason, "talents", True)
    return None


def repeat_fault(droid: Droid, option: Option) -> SpendFault | None:
    if option.once and option.slug in droid.taken_slugs:
        return SpendFault("once", "can be taken only once", "repeats")
    return None


def apply(droid: Droid, option: Option, choice: str) -> None:
    term = Term(option.name, option.amount)
    droid.taken.append((option, choice))
    droid.taken_slugs.add(option.slug)
    match option.effect:
        case "stat":
            add_term(droid.stats, option.target, term)
        case "characteristic":
            add_term(droid.stats, choice, term)
        case "size":
            add_term(droid.stats, "silhouette", Term(option.name, SIZES[choice] * option.amount))
        case "implant":
            droid.implants.append(droid.book.implants[choice])
        case "talent" | "talent-rank":
            add_term(droid.talents, option.target or choice, term)
        case "new-skill" | "skill-rank":
            add_term(droid.skills, choice, term)
        case "flaw" if option.target:
            droid.hindrances[option.target] += option.amount


def _limit_fault(name: str, value: int, most: int) -> SpendFault | None:
    reason = f"would take {name} to {number(value)}, past its limit of {most}"
    return SpendFault("limit", reason, "limits") if value > most else None


def _not_held_fault(noun: str, name: str) -> SpendFault:
    return SpendFault("not-held", f"needs a {noun} that the droid has of its own, and it lacks {name}", "order", True)
