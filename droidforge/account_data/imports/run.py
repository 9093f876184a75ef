"""The state of one import. All that it stores can be found again, so a repeat adds only what is missing."""

from dataclasses import dataclass, field
from typing import IO

from django.db import transaction

from droidforge.account_data.imports.archive import unpack
from droidforge.account_data.json_stream import JsonReader
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import OwnerGoneError, lock_owner
from rules.wording import counted, listed

MOST_FAULTS = 10


@dataclass
class Outcome:
    """The counts of what an import added, found already here and left out."""

    imported: int = 0
    already_here: int = 0
    encounters: int = 0
    garages: int = 0
    left_out: int = 0
    # Why the first few parts were left out.
    faults: list[str] = field(default_factory=list)
    # Why it did not reach the end of the file.
    stopped: str = ""

    @property
    def is_whole(self) -> bool:
        return not (self.stopped or self.left_out)

    @property
    def summary(self) -> str:
        here = f" You already had {counted(self.already_here, 'droid')} of this file." if self.already_here else ""
        others = {"encounter": self.encounters, "garage": self.garages}
        counts = [counted(self.imported, "droid"), *(counted(count, noun) for noun, count in others.items() if count)]
        return f"Imported {listed(counts)}.{here}"


class ArchiveImport:
    """One import of an account's download: its owner, its reader and its outcome so far."""

    def __init__(self, owner: Owner, browser_token: str, file: IO[bytes]) -> None:
        self.owner, self.browser_token = owner, browser_token
        self.reader = JsonReader(unpack(file))
        self.outcome = Outcome()
        # New things get the first.
        self.salts = _salts(owner)
        # The id here of each of the file's droids that has been read.
        self.droid_ids: dict[str, str] = {}

    def lock_importer(self) -> Owner:
        """Lock and return the importing owner. A guest who has signed up meanwhile is now that account."""
        try:
            lock_owner(self.owner)
        except OwnerGoneError:
            self.owner = Owner.objects.filter(import_salts=self.salts[0]).first() or self.owner
            lock_owner(self.owner)
        return self.owner

    def leave_out(self, fault: str) -> None:
        """Count a part of the file as not imported, and keep the reason if it is among the first few."""
        self.outcome.left_out += 1
        if len(self.outcome.faults) < MOST_FAULTS:
            # It may quote the file, and is stored.
            self.outcome.faults.append(fault.encode(errors="replace").decode().replace("\0", ""))


@transaction.atomic
def _salts(owner: Owner) -> list[str]:
    """Return the values of the owner's ImportSalts, making one if there is none."""
    lock_owner(owner)
    return sorted(owner.import_salts.values_list("value", flat=True)) or [owner.import_salts.create().value]
