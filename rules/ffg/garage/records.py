"""The record of a droid's attempts, through which each pays once and earns once, whatever is saved afterwards.

A Document alone cannot say that: an attempt can be undone, cleared or restored, and the next one takes its row's id.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Annotated

from annotated_types import MinLen
from pydantic import BaseModel, ConfigDict

from rules.crafting import Charge, Figures
from rules.ffg.crafting.attempts import Check, checks_of
from rules.ffg.crafting.templates import full_name
from rules.ffg.design import CONSTRUCTION, CarriedOver, Design, Document, EarlierWork
from rules.ffg.engine.ledger import hours, is_free, materials
from rules.ffg.garage.figures import CARRIED, KNOW_HOW
from rules.ffg.rulebook import Book
from rules.fields import MAX_NAME, MAX_NUMBER, Amount, Count, Map, Rows, Text
from rules.schema.row_ids import with_ids

# Past this many, the oldest attempts that have left the design are forgotten.
MOST_RECORDS = 600
# How many corrections of one attempt's symbols are remembered.
MOST_VERSIONS = 20
EARLIER = "earlier"


class Record(BaseModel):
    """One rolled attempt, or one row of earlier work, as the garage last saw it."""

    model_config = ConfigDict(extra="forbid")

    # A digest of its step, template and row, or EARLIER.
    place: Text
    # A digest of each version of its dice. For earlier work, the row's id.
    dice: Annotated[Rows[Text], MinLen(1)]
    template: Text = ""
    tapped: bool = False
    present: bool = True
    # The id of the earlier work that it became.
    cleared_by: Text = ""
    price: Amount = 0
    hours: Amount = 0
    # What it paid itself, and what was covered by the plan that was paid for in revision `covered_in`.
    paid: Amount = 0
    covered: Amount = 0
    covered_in: Amount = 0
    # The revision that charged for it, its place among that one's charges, and how much has been taken back.
    charged_in: Amount = 0
    charge: Amount = 0
    refunded: Amount = 0
    # False if it was made outside the garage, or repeats another droid's roll. Then it earns nothing.
    own: bool = True
    # A digest of its dice and spends, which a duplicate shares.
    twin: Text = ""
    # What it used of the lessons and practice that were carried over.
    took: CarriedOver | None = None
    # By figure: what it has given the crafter, and what was used up before the design stopped earning it.
    granted: Map[Text, Count] = {}
    used: Map[Text, Count] = {}


@dataclass
class Workshop:
    """A crafter and the record of one droid, which `see` brings up to date with a Document."""

    book: Book
    figures: Figures
    records: list[Record]
    # What is left of the materials that were paid for as a plan, in revision `settled`.
    credit: int = 0
    settled: int = 0
    # The revision that is being put on record, if one is.
    number: int = 0
    charges: list[Charge] = field(default_factory=list)
    # The record of each rolled attempt in the Document last seen, by its field.
    matched: dict[str, Record] = field(default_factory=dict)

    def adopt(self, document: Document) -> None:
        """Put on record, as someone else's work, each attempt of the Document that is not there yet."""
        document = with_ids(document)
        known = {digest for record in self.records for digest in record.dice}
        found = [*map(_earlier_record, document.design.earlier_work)]
        found += [_new_record(check) for check in _rolled(document, checks_of(document, self.book))]
        for record in found:
            if record.dice[0] not in known:
                record.own = False
                self.records.append(record)

    def see(self, document: Document, twins: Collection[str] = ()) -> None:
        """Charge for each new attempt, and give the crafter what the design now earns."""
        if document.stock:
            self.adopt(document.as_bought())
        document = with_ids(document)
        checks, rows = checks_of(document, self.book), {row.id for row in document.design.earlier_work}
        is_new = [self._see_earlier_work(row, document.design) for row in document.design.earlier_work]
        waiting = [record for record in self.records if record.place != EARLIER and record.cleared_by not in rows]
        earnings: dict[int, Figures] = {}
        for check in _rolled(document, checks):
            record = self.matched[check.field] = self._see_attempt(check, waiting, twins)
            record.present, record.cleared_by = True, ""
            earnings[id(record)] = _earnings(check, record, is_last=check is checks[-1])
        for record in waiting:
            record.present = False
        for record in self.records:
            if record.own and record.cleared_by not in rows:
                self._grant(record, earnings.get(id(record), {}))
        if any(is_new):
            self._keep_know_how(document.design)
        gone = [record for record in waiting if not record.granted][: max(len(self.records) - MOST_RECORDS, 0)]
        self.records = [record for record in self.records if not any(record is each for each in gone)]

    def on_the_bill(self, document: Document) -> Iterator[Record]:
        """Yield the records of the work that the Document last seen is billed for."""
        rows = {row.id for row in with_ids(document).design.earlier_work}
        yield from self.matched.values()
        for record in self.records:
            if (record.dice[0] if record.place == EARLIER else record.cleared_by) in rows:
                yield record

    def _see_earlier_work(self, row: EarlierWork, design: Design) -> bool:
        """Charge a new row for those of its attempts that were cleared before any save. Say whether it is new."""
        if any(record.place == EARLIER and record.dice[0] == row.id for record in self.records):
            return False
        work, rows = _earlier_record(row), {each.id for each in design.earlier_work}
        for record in self.records:
            was_here = record.present or (record.cleared_by and record.cleared_by not in rows)
            if record.place != EARLIER and was_here and row.name.endswith(f" at the {record.template}"):
                record.present, record.cleared_by = False, row.id
                work.price, work.hours = max(work.price - record.price, 0), max(work.hours - record.hours, 0)
        if row.name.endswith(" chassis"):
            self._keep_carried(design.carried_over, [each for each in self.records if each.cleared_by == row.id])
        self._charge(work, row.name)
        return True

    def _see_attempt(self, check: Check, waiting: list[Record], twins: Collection[str]) -> Record:
        """Return a rolled attempt's record, and take it out of `waiting`. One that has none is new, and pays."""
        seen, label = _new_record(check), f"{check.label}, {full_name(check.template)}"
        same = [at for at, record in enumerate(waiting) if seen.dice[0] in record.dice]
        # Other symbols for real dice that are still in the design are a correction, and no second attempt.
        same = same or [
            at
            for at, record in enumerate(waiting)
            if seen.tapped and record.tapped and record.present and record.place == seen.place
        ]
        if not same:
            seen.own = not seen.twin or seen.twin not in twins
            if seen.own and check.field == f"{CONSTRUCTION}.0":
                seen.took = self._take(check)
            self._charge(seen, f"{label}: {'passed' if check.passed else 'failed'}")
            return seen
        record = waiting.pop(same[-1])
        if record.own and record.hours != seen.hours:
            self.charges.append(Charge(f"{label}: its hours corrected", 0, seen.hours - record.hours))
        record.dice = tuple(dict.fromkeys((*record.dice, *seen.dice)))[-MOST_VERSIONS:]
        record.hours, record.twin = seen.hours, seen.twin
        return record

    def _charge(self, record: Record, label: str) -> None:
        """Add a new record, and charge for whatever of its materials was not paid for as a plan."""
        record.covered = min(self.credit, record.price)
        record.paid, record.covered_in = record.price - record.covered, self.settled if record.covered else 0
        self.credit -= record.covered
        self.records.append(record)
        if record.price or record.hours:
            label += " (materials paid for earlier)" if record.covered else ""
            record.charged_in, record.charge = self.number, len(self.charges)
            self.charges.append(Charge(label, record.paid, record.hours))

    def _take(self, check: Check) -> CarriedOver:
        """Use up the lessons and practice that a first attempt claims, as far as the crafter still has them."""
        taken = {name: min(getattr(check, name), self.figures.get(name, 0)) for name in CARRIED}
        for name, count in taken.items():
            self._add(name, -count)
        return CarriedOver(**taken)

    def _grant(self, record: Record, earned: Figures) -> None:
        """Give the crafter what an attempt earns, or take back what it no longer does."""
        for key in sorted(earned.keys() | record.granted.keys()):
            due = max(earned.get(key, 0) - record.used.get(key, 0), 0)
            change = due - record.granted.get(key, 0)
            if (short := -change - self.figures.get(key, 0)) > 0:
                record.used[key] = record.used.get(key, 0) + short
            self._add(key, change)
            record.granted = {each: count for each, count in (record.granted | {key: due}).items() if count}

    def _keep_carried(self, carried: CarriedOver, cleared: list[Record]) -> None:
        """Keep the lessons and practice that a cleared construction left in the design, unless they are here already.

        If none of its attempts was ever saved, the first has also used up what the crafter had.
        """
        for name, count in carried:
            change = count - sum(each.granted.get(name, 0) for each in cleared) - self.figures.get(name, 0)
            self._add(name, max(change, 0) if cleared else change)

    def _keep_know_how(self, design: Design) -> None:
        """Keep the schematics and patterns of cleared attempts, which the design has moved into its own crafter."""
        for name in KNOW_HOW.values():
            for slug, count in getattr(design.crafter, name).items():
                self._add(f"{name}.{slug}", max(count - self.figures.get(f"{name}.{slug}", 0), 0))

    def _add(self, key: str, change: int) -> None:
        if change:
            self.figures[key] = min(max(self.figures.get(key, 0) + change, 0), MAX_NUMBER)


def _rolled(document: Document, checks: list[Check]) -> list[Check]:
    """Return the rolled checks. A Doppelganger copy's construction is its original's, and is left out."""
    return [check for check in checks if not check.planned and not is_free(check, document)]


def _earnings(check: Check, record: Record, is_last: bool) -> Figures:
    """Return what a rolled attempt gives the crafter. What the droid's own next attempt takes stays with the droid."""
    # `lessons_used` counts those that the record knows to be used, which `_grant` takes off.
    lessons = check.gained("lesson") - max(check.attempt.lessons_used - record.used.get("lessons", 0), 0)
    return {
        f"{KNOW_HOW[check.step]}.{check.template.slug}": check.gained("schematic") + check.gained("pattern"),
        "lessons": lessons if is_last else 0,
        "practice": check.gained("practice") if check.passed else 0,
    }


def _new_record(check: Check) -> Record:
    attempt = check.attempt
    place, faces = _digest(check.step, check.template.slug, attempt.id), sorted(attempt.faces.items())
    dice = _digest(place, faces or list(attempt.roll or ()))
    spends = [(spend.id, spend.option) for spend in attempt.spends]
    # Real dice often fall alike, so without a spend's id nothing says that two such rolls are one.
    twin = _digest(dice, () if faces else (spends, check.know_how)) if faces or spends else ""
    return Record(
        place=place,
        dice=(dice,),
        template=full_name(check.template)[:MAX_NAME],
        tapped=not faces,
        price=materials(check)[0],
        hours=hours(check)[0],
        twin=twin,
    )


def _earlier_record(row: EarlierWork) -> Record:
    return Record(place=EARLIER, dice=(row.id,), price=row.cost, hours=row.hours)


def _digest(*parts: object) -> str:
    """Return a short hash. Records store these: never change what goes into one."""
    return sha256(repr(parts).encode()).hexdigest()[:10]
