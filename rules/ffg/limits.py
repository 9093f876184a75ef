"""The limits that a campaign can set on FFG droids."""

from collections.abc import Iterator

from pydantic import Field

from rules.ffg.crafting.attempts import checks_of
from rules.ffg.crafting.templates import chassis_of, full_name
from rules.ffg.design import Document
from rules.ffg.engine.cybernetics import bought_implants
from rules.ffg.rulebook import Book
from rules.fields import Flag
from rules.result import Problem, Result, fix
from rules.schema.edits import Edit
from rules.terms import limits
from rules.terms.bans import name_words


class Limits(limits.Limits):
    no_restricted: Flag = Field(False, title="No restricted chassis")
    site_dice: Flag = Field(False, title="Dice must be rolled on the site")
    no_restricted_weapons: Flag = Field(False, title="No restricted weapons")
    no_restricted_cybernetics: Flag = Field(False, title="No restricted cybernetics")

    def problems(self, document: Document, result: Result, book: Book) -> Iterator[Problem]:
        chassis = chassis_of(document.design.chassis, document.house_rules, book)
        if self.no_restricted and chassis.restricted and not document.design.profile:
            message = f"The {full_name(chassis)} is restricted, and this campaign allows none that is. Choose another."
            yield Problem("limit:restricted", "error", "chassis", message, "materials")
        for index, weapon in enumerate(document.design.weapons if self.no_restricted_weapons else ()):
            mend = fix("Remove it", Edit("remove", f"design.weapons.{index}"))
            if weapon.item and book.weapons[weapon.item].restricted:
                message = f"{book.weapons[weapon.item].name} is restricted, and this campaign allows no weapon that is."
                yield Problem(f"limit:weapon:{weapon.item}", "error", f"weapons.{index}", message, "weapons", mend)
            elif not weapon.item and (listed := _restricted_namesake(weapon.name, book)):
                message = f"“{weapon.name}” is typed, and {listed} is restricted. This campaign allows no such weapon."
                yield Problem(f"limit:typed-weapon:{listed}", "error", f"weapons.{index}", message, "weapons", mend)
        for index, row in enumerate(bought_implants(document, book) if self.no_restricted_cybernetics else ()):
            if row.restricted:
                field = f"cybernetics.{index}"
                message = f"{row.name} is restricted, and this campaign allows none that is."
                mend = fix("Remove it", Edit("remove", f"design.{field}"))
                yield Problem(f"limit:cybernetic:{row.slug}", "error", field, message, "implants", mend)
        for check in checks_of(document, book) if self.site_dice else ():
            if not check.planned and not check.attempt.roll_id:
                message = f"{check.label} was not rolled here for this campaign, as its GM asks. Remove it and roll."
                yield Problem(f"limit:dice:{check.step}", "error", check.field, message, "pool")


def _restricted_namesake(name: str, book: Book) -> str:
    """Return the name of the restricted weapon that a typed name matches, or ""."""
    words = name_words(name)
    return next((row.name for row in book.weapons.values() if row.restricted and name_words(row.name) == words), "")
