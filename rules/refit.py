"""Prices any change to a finished droid, in every game."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rules.document import Document, Weapon
from rules.fields import MAX_AMOUNT
from rules.kept import kept_of
from rules.play.rolls import Cup
from rules.result import Line, Result, unnumbered
from rules.wording import number, times

MOST_NAMED = 4

# A game's engine with its rulebook. It prices a design by its parts, whatever the Document's `stock`.
Engine = Callable[[Any], Result]


class Check(NamedTuple):
    """One roll that a change calls for."""

    skill: str
    difficulty: int
    # What the kind of work adds to the roll.
    modifier: int = 0
    by_itself: bool = False


class Work(NamedTuple):
    """The check that a change calls for and the time that it takes, in words, and the rolls that the check needs."""

    check: str | None = None
    time: str | None = None
    rolls: tuple[Check, ...] = ()

    @property
    def words(self) -> list[str]:
        """Return whichever of the check and the time it has."""
        return [text for text in (self.check, self.time) if text]


class Change(NamedTuple):
    """One thing that a refit adds, alters or removes, with its price and the work that it takes."""

    label: str
    amount: int
    work: Work = Work()


@dataclass(frozen=True)
class Labor:
    """What a game's rules say of the work of a refit."""

    # Given a line that is added, altered or removed, the Document that has its field, that one's Result and the book.
    fitting: Callable[[Line, Any, Result, Any], Work]
    # Rolls a check into the Cup. It is also given the bonus typed for its skill, the Document after the change, the
    # Result before it, and the rulebook.
    roll: Callable[[Cup, Check, int, Any, Result, Any], None]
    # Given the Documents before and after, the Result before and the rulebook: work that has no line in the ledger.
    reprogramming: Callable[[Any, Any, Result, Any], Iterable[Change]] = lambda before, after, result, book: ()
    # Whether a roll needs the worker's skill bonus, which no Document holds.
    asks_bonus: bool = False


@dataclass(frozen=True)
class RefitPrice:
    cost: int
    removed_value: int
    # Their amounts add up to the cost.
    changes: tuple[Change, ...]
    # Whether anything comes out that could be sold, even if it has no price.
    takes_out: bool = False

    @property
    def needs_settling(self) -> bool:
        """Say whether it fits, alters or takes out anything, even at no price."""
        return bool(self.changes or self.takes_out)

    def as_json(self) -> dict[str, Any]:
        changes = [
            {
                "label": label,
                "amount": amount,
                **{key: text for key, text in (("check", check), ("time", time)) if text},
            }
            for label, amount, (check, time, _) in self.changes
        ]
        return {"cost": self.cost, "removed_value": self.removed_value, "changes": changes}


class Stages(NamedTuple):
    """The Results of a design before a change, of what the change keeps of it, and of the design after."""

    old: Result
    kept: Result
    new: Result

    @classmethod
    def of(cls, before: Document, after: Document, engine: Engine) -> "Stages":
        """Evaluate each stage that differs. The two Documents must have the same house rules."""
        new, kept = engine(after), kept_of(before.design, after.design)
        old = new if before.design == after.design else engine(before)
        return cls(old, old if kept is before.design else engine(before.model_copy(update={"design": kept})), new)

    def added(self, accounts: Collection[str]) -> list[Line]:
        """Return the lines of these accounts that the change adds or alters. They never add up to less than 0."""
        lines = [*map(self._itemized, self._changed(accounts))]
        if (saved := -sum(line.amount for line in lines)) > 0:
            lines.append(Line("no-refund", "Changes", "Nothing is refunded", f"0 − ({number(-saved)})", saved, "", ""))
        return lines

    def _changed(self, accounts: Collection[str]) -> Iterator[Line]:
        return _differences(_lines(self.kept, accounts), _lines(self.new, accounts))

    def _itemized(self, line: Line) -> Line:
        """Return the line, naming what it pays for if it is the price of a whole account, such as a game's points."""
        if all(account.total != line.key for account in self.new.accounts):
            return line
        names = [each.label for each in self._changed([line.key])]
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1:,} more"]
        return replace(line, label=f"{line.label} ({'; '.join(names)})") if names else line

    def removed(self, accounts: Collection[str]) -> list[Line]:
        """Return a line of 0 for each that the change takes out, whole or in part. Its field is the old design's."""
        lines = []
        for line, stays in _unequal_pairs(_lines(self.kept, accounts), _lines(self.old, accounts)):
            if line and not (stays and stays.label == line.label):
                label = f"Removed: {line.label}" + (f", down to {stays.label}" if stays else "")
                formula = f"Worth {number(line.amount - (stays.amount if stays else 0))}, which is not refunded"
                key = f"removed:{unnumbered(line.key)}"
                lines.append(replace(line, key=key, label=label, formula=formula, amount=0, origin="rules"))
        return lines


def refit(before: Document, after: Document, engine: Engine, book: Any, labor: Labor | None = None) -> RefitPrice:
    """Price the change from one design to another, by their parts, under the house rules of `after`."""
    house_rules = with_homebrew_of(after.house_rules, before.house_rules)
    before, after = (each.model_copy(update={"house_rules": house_rules}) for each in (before, after))
    stages = Stages.of(before, after, engine)
    accounts = _money_accounts(stages.new)
    old, kept, new = map(outlay, stages)
    taken_out, fitted = _unpriced_weapon_changes(before, after, stages)
    removed = [*stages.removed(accounts), *taken_out]
    sides = (before, stages.old, removed), (after, stages.new, [*stages.added(accounts), *fitted])
    changes = [
        Change(line.label, line.amount, labor.fitting(line, document, result, book) if labor and line.field else Work())
        for document, result, lines in sides
        for line in lines
    ]
    changes += labor.reprogramming(before, after, stages.old, book) if labor else ()
    return RefitPrice(max(new - kept, 0), max(old - kept, 0), tuple(changes), old > kept or bool(removed))


def outlay(result: Result) -> int:
    """Return a droid's cost plus what it has spent in play."""
    return sum(int(result.totals[name]) for name in _money_accounts(result))


def price_at_rate(worth: int, percent: int) -> int:
    """Return what something sells for at a campaign's selling rate, rounded down."""
    return min(worth * percent // 100, MAX_AMOUNT)


def _money_accounts(result: Result) -> list[str]:
    """Return the names of the accounts that are in the same money as the cost."""
    money = next(each.unit for each in result.accounts if each.total == "cost")
    return [each.total for each in result.accounts if each.unit == money]


def _unpriced_weapon_changes(before: Document, after: Document, stages: Stages) -> tuple[list[Line], list[Line]]:
    """Return lines of 0 for the weapons that no ledger shows, such as loot: those taken out, and those fitted."""
    if before.design.weapons == after.design.weapons:
        return [], []
    # A row that keeps its id is the same weapon, even if it is renamed or given a price.
    now = {row.id: row.name for row in after.design.weapons if row.id and row.item is None}
    gained: Counter[str] = Counter()
    for sign, side in ((-1, before), (1, after)):
        for row in side.design.weapons:
            if row.item is None:
                gained[now.get(row.id, row.name)] += sign * row.quantity

    def lines(document: Document, result: Result, counts: Counter[str], prefix: str) -> Iterator[Line]:
        billed = {line.field for line in result.ledger}
        rows: tuple[Weapon, ...] = document.design.weapons
        for index, row in enumerate(rows):
            name, field = now.get(row.id, row.name), f"weapons.{index}"
            if row.item is None and field not in billed and (count := min(counts[name], row.quantity)):
                counts[name] -= count
                yield Line(f"weapon:{name}", "Weapons", f"{prefix}{times(name, count)}", "No price", 0, field, "")

    return [*lines(before, stages.old, -gained, "Removed: ")], [*lines(after, stages.new, +gained, "")]


def with_homebrew_of(house_rules: Any, other: Any) -> Any:
    """Return the house rules with each row of the other's homebrew whose slug they lack."""
    tables = {}
    for table, rows in house_rules.homebrew:
        slugs = {row.slug for row in rows}
        tables[table] = (*rows, *(row for row in getattr(other.homebrew, table) if row.slug not in slugs))
    return house_rules.model_copy(update={"homebrew": house_rules.homebrew.model_copy(update=tables)})


def _lines(result: Result, accounts: Collection[str]) -> list[Line]:
    """Return the ledger lines that add to these accounts."""
    return [line for line in result.ledger if line.adds_to in accounts]


def _differences(kept: list[Line], new: list[Line]) -> Iterator[Line]:
    """Yield lines that add up to the new ones less the kept ones."""
    for line, was in _unequal_pairs(kept, new):
        if line and not was:
            yield replace(line, key=unnumbered(line.key))
        elif line and was and line.amount != was.amount:
            label = line.label if line.label == was.label else f"{line.label}, from {was.label}"
            formula = f"{number(line.amount)} now − {number(was.amount)} before"
            yield replace(line, key=unnumbered(line.key), label=label, formula=formula, amount=line.amount - was.amount)
        elif was and not line and was.amount:
            key, formula = f"ended:{unnumbered(was.key)}", f"0 now − {number(was.amount)} before"
            yield Line(key, was.section, f"No longer: {was.label}", formula, -was.amount, "", was.rule, was.adds_to)


def _unequal_pairs(kept: list[Line], lines: list[Line]) -> Iterator[tuple[Line | None, Line | None]]:
    """Yield each line that no kept line equals, with a kept line of its key, and then the kept lines left over."""
    equal: dict[object, list[Line]] = defaultdict(list)
    for line in kept:
        equal[unnumbered(line.key), line.label, line.amount].append(line)
    unequal = []
    for line in lines:
        if twins := equal[unnumbered(line.key), line.label, line.amount]:
            twins.pop()
        else:
            unequal.append(line)
    spare: dict[str, list[Line]] = defaultdict(list)
    for line in (line for twins in equal.values() for line in twins):
        spare[unnumbered(line.key)].append(line)
    for line in unequal:
        namesakes = spare[unnumbered(line.key)]
        yield line, namesakes.pop(0) if namesakes else None
    yield from ((None, line) for namesakes in spare.values() for line in namesakes)
