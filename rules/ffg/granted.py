"""The talents and the free implant that a droid has, which a GM may ban though no row of its design names them."""

from collections.abc import Iterator

from rules.ffg.crafting.attempts import checks_of
from rules.ffg.crafting.templates import directive_of
from rules.ffg.design import Document
from rules.ffg.rulebook import Book


def granted(document: Document, book: Book) -> Iterator[tuple[str, str]]:
    """Yield the key that would ban each such talent or implant, with the design's field that gives it."""
    design = document.design
    if design.profile:
        yield from ((f"talents:{slug}", f"profile.talents.{slug}") for slug in design.profile.talents)
        return
    if design.directive:
        talents = directive_of(design.directive, document.house_rules, book).talents
        yield from ((f"talents:{slug}", "directive") for slug in talents)
    for check in checks_of(document, book):
        for index, option, spend in check.spends:
            if option.effect == "implant":
                yield f"cybernetics:{(spend.choice or '').strip()}", f"{check.field}.spends.{index}"
            elif option.effect == "talent":
                yield f"talents:{option.target}", f"{check.field}.spends.{index}"
