"""What each kind of option does to a droid, and what can stand in its way. An option's row names its kind."""

from typing import NamedTuple

from rules.ffg.droid import STATS, Droid, Part, add, own
from rules.ffg.rulebook import Book, Option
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


class Obstacle(NamedTuple):
    key: str
    # Follows the option's name in a sentence.
    reason: str
    rule: str
    # Whether the spend is skipped, or takes effect all the same.
    skips: bool = False


def choices(option: Option, book: Book) -> dict[str, str]:
    """By slug, the name of each choice of the right kind. A trait's is free text, and has none."""
    match option.effect:
        case "size":
            return {slug: slug.capitalize() for slug in SIZES}
        case "new-skill":
            return {slug: row.name for slug, row in book.skills.items() if row.kind == option.target}
        case "characteristic" | "implant" | "skill-rank" | "talent-rank":
            return {slug: row.name for slug, row in book.table(f"{CHOICES[option.effect]}s").items()}
    return {}


def choice_fault(option: Option, choice: str, book: Book) -> Obstacle | None:
    """Where the choice is missing or of the wrong kind."""
    allowed = choices(option, book)
    if not allowed or choice in allowed:
        return None
    noun = CHOICES[option.effect]
    kind = f"{option.target.capitalize()} skill" if option.effect == "new-skill" else noun
    wanted = listed(allowed, "or") if option.effect == "size" else f"{'an' if kind == 'implant' else 'a'} {kind}"
    usable = noun == "skill" and choice in book.skills
    given = f", not “{book.skills[choice].name if usable else choice}”" if choice else ""
    return Obstacle("choice", f"needs a choice of {wanted}{given}", "spending", skips=not usable)


def obstacle(droid: Droid, option: Option, choice: str) -> Obstacle | None:
    """Why one more of this option would break a rule. The choice names a row of the table that it should."""
    book, constants = droid.book, droid.book.constants
    match option.effect:
        case "stat" if option.target.endswith("defense"):
            return _past(STATS[option.target], own(droid.stats[option.target]) + option.amount, constants.top_defense)
        case "characteristic":
            after = own(droid.stats[choice]) + option.amount
            return _past(book.characteristics[choice].name, after, constants.top_characteristic)
        case "size" if droid.stat("silhouette") + SIZES[choice] * option.amount < constants.least_silhouette:
            return Obstacle("limit", f"would take silhouette below {constants.least_silhouette}", "limits")
        case "new-skill" if own(droid.skills.get(choice)):
            return Obstacle("held", f"adds a new skill, and the droid has {book.skills[choice].name}", "order", True)
        case "skill-rank" if droid.is_minion:
            return Obstacle("minion", "cannot be used on a minion, which has no ranks", "minions", True)
        case "skill-rank" if not own(droid.skills.get(choice)):
            return _not_held("skill", book.skills[choice].name)
        case "skill-rank":
            return _past(book.skills[choice].name, own(droid.skills[choice]) + option.amount, constants.top_skill)
        case "talent-rank" if choice not in droid.talents:
            return _not_held("talent", book.talents[choice].name)
        case "talent-rank" if not book.talents[choice].ranked:
            reason = f"needs a ranked talent, which {book.talents[choice].name} is not"
            return Obstacle("unranked", reason, "talents", True)
    return None


def repeat_fault(droid: Droid, option: Option) -> Obstacle | None:
    if option.once and option.slug in droid.taken_slugs:
        return Obstacle("once", "can be taken only once", "repeats")
    return None


def apply(droid: Droid, option: Option, choice: str) -> None:
    part = Part(option.amount, option.name)
    droid.taken.append((option, choice))
    droid.taken_slugs.add(option.slug)
    match option.effect:
        case "stat":
            add(droid.stats, option.target, part)
        case "characteristic":
            add(droid.stats, choice, part)
        case "size":
            add(droid.stats, "silhouette", Part(SIZES[choice] * option.amount, option.name))
        case "implant":
            droid.implants.append(droid.book.implants[choice])
        case "talent" | "talent-rank":
            add(droid.talents, option.target or choice, part)
        case "new-skill" | "skill-rank":
            add(droid.skills, choice, part)
        case "flaw" if option.target:
            droid.hindrances[option.target] += option.amount


def _past(name: str, value: int, most: int) -> Obstacle | None:
    reason = f"would take {name} to {number(value)}, past its limit of {most}"
    return Obstacle("limit", reason, "limits") if value > most else None


def _not_held(noun: str, name: str) -> Obstacle:
    return Obstacle("not-held", f"needs a {noun} that the droid has of its own, and it lacks {name}", "order", True)
