"""The checks and time of a drone's refit: installing and removing parts, and reprogramming."""

from collections import Counter
from collections.abc import Iterator

from rules.drone.design import Document
from rules.drone.rulebook import Book
from rules.drone.saga.design import Saga
from rules.play.rolls import Cup
from rules.refit import Change, Check, Labor, Work
from rules.result import Line, Result
from rules.sums import Term
from rules.wording import amount, signed

# Mounting a weapon is harder, except on a droid of this degree.
WEAPON_PENALTY, FIGHTING_DEGREE = -5, 4


def fitting(line: Line, document: Document, result: Result, book: Book) -> Work:
    """Return the Mechanics check and the time to install or remove what a ledger line prices."""
    if not (slug := _modification(line, document, book)):
        return Work()
    row = book.modifications[slug]
    is_fighter = document.design.saga and document.design.saga.degree == FIGHTING_DEGREE
    rolls = [Check("Mechanics", row.dc, WEAPON_PENALTY if slug == "mounted" and not is_fighter else 0)]
    if slug == "processor":
        rolls.append(Check("Use Computer", row.dc))
    return Work(". ".join(filter(None, [f"Mechanics DC {row.dc}", row.description])), row.time, tuple(rolls))


def roll(cup: Cup, check: Check, bonus: int, document: Document, result: Result, book: Book) -> None:
    """Roll a skill check with the worker's bonus."""
    cup.check(check.skill, [Term(check.skill, bonus), Term("for this work", check.modifier)], check.difficulty)


def reprogramming(before: Document, after: Document, result: Result, book: Book) -> Iterator[Change]:
    """Yield each skill, feat or talent that takes another's place. One that fills a free slot needs no programmer."""
    if not (before.design.saga and after.design.saga):
        return
    homebrew = [row for _, rows in after.house_rules.homebrew for row in rows]
    names = book.names_by_slug() | {row.slug: row.name for row in homebrew}
    old, new = (_programs(saga, names, book) for saga in (before.design.saga, after.design.saga))
    modifying = result.totals["modifying"]
    for (kind, had), (_, has) in zip(old, new, strict=True):
        row = book.reprogramming[kind]
        check = (
            f"Use Computer DC {modifying['reprogram_dc']}{f', at {signed(row.modifier)}' if row.modifier else ''}. "
            f"A programmer who lacks it needs a package, for {amount(row.package or 0, 'cr')}. "
            f"A hired one charges {amount(modifying['hired'][kind], 'cr')} in all."
        )
        rolls = (Check("Use Computer", modifying["reprogram_dc"], row.modifier),)
        for gone, come in zip((had - has).elements(), (has - had).elements(), strict=False):
            yield Change(f"Reprogrammed: {come}, in place of {gone}", 0, Work(check, row.time, rolls))


def _modification(line: Line, document: Document, book: Book) -> str:
    """Return the slug of the table's row for a line, or nothing for a discount, a surcharge or what stands apart."""
    field, _, rest = line.field.partition(".")
    if line.key.removeprefix("removed:").startswith(("free:", "surcharge", "restricted:")) or field == "saga":
        return ""
    if field == "locomotion" or any(field == drive.flag for drive in book.drives.values()):
        return "locomotion"
    if field == "weapons":
        return "mounted"
    item = document.design.parts[int(rest)].item if field == "parts" else ""
    if item and any(item == row.part for row in book.processors.values()):
        return "processor"
    if item in book.appendages:
        return "appendage"
    return "accessory" if getattr(book.parts.get(item), "carried", True) else ""


def _programs(saga: Saga, names: dict[str, str], book: Book) -> list[tuple[str, Counter[str]]]:
    """Return the names of its trained skills, feats and talents, each set with its slug in the reprogramming table."""

    def named(name: str, choice: str | None) -> str:
        return f"{name} ({names.get(choice, choice)})" if choice else name

    def name_in(table: str, slug: str) -> str:
        return book.table(table)[slug].name if slug in book.table(table) else names.get(slug, slug)

    feats = [named(name_in("feats", row.feat), row.choice) for row in saga.feats]
    talents = [named(name_in("talents", row.talent), row.choice) for row in saga.picked_talents]
    return [
        ("trained-skill", Counter(name_in("skills", slug) for slug in saga.trained_skills)),
        ("feat-or-talent", Counter([*feats, *saga.other_feats])),
        ("feat-or-talent", Counter([*talents, *saga.talents])),
    ]


LABOR = Labor(fitting, roll, reprogramming, asks_bonus=True)
