from collections.abc import Iterator

from pydantic import Field

from rules import limits
from rules.edits import Edit
from rules.ffg.checks import checks_of
from rules.ffg.design import Document
from rules.ffg.rulebook import Book
from rules.ffg.templates import chassis_of, full_name
from rules.fields import Flag
from rules.result import Problem, Result, fix


class Limits(limits.Limits):
    no_restricted: Flag = Field(False, title="No restricted chassis")
    site_dice: Flag = Field(False, title="Dice must be rolled on the site")
    no_restricted_weapons: Flag = Field(False, title="No restricted weapons")

    def problems(self, document: Document, result: Result, book: Book) -> Iterator[Problem]:
        chassis = chassis_of(document.design.chassis, document.house_rules, book)
        if self.no_restricted and chassis.restricted:
            message = f"The {full_name(chassis)} is restricted, and this campaign allows none that is. Choose another."
            yield Problem("limit:restricted", "error", "chassis", message, "materials")
        for index, weapon in enumerate(document.design.weapons if self.no_restricted_weapons else ()):
            if weapon.item and book.weapons[weapon.item].restricted:
                message = f"{book.weapons[weapon.item].name} is restricted, and this campaign allows no weapon that is."
                mend = fix("Remove it", Edit("remove", f"design.weapons.{index}"))
                yield Problem(f"limit:weapon:{weapon.item}", "error", f"weapons.{index}", message, "weapons", mend)
        for check in checks_of(document, book) if self.site_dice else ():
            if not check.planned and not check.attempt.roll_id:
                message = f"{check.label} was not rolled here for this campaign, as its GM asks. Remove it and roll."
                yield Problem(f"limit:dice:{check.step}", "error", check.field, message, "pool")
