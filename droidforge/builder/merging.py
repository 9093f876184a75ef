"""The three-way merge of two edits of one Document. Where they collide, mine wins."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from droidforge.sheets.display.choices import Describer, describer_of
from droidforge.sheets.new_ids import with_new_ids
from rules.document import Document
from rules.fields import ListRow, Model
from rules.registry import parse
from rules.schema.declarations import Declaration, declared
from rules.schema.row_ids import with_ids
from rules.schema.validation import MalformedError

# The keys and row ids that lead to a part of a Document.
Address = tuple[Hashable, ...]
_ABSENT: Any = object()
_ORDER = object()


class TheirChange(NamedTuple):
    """One change that was saved elsewhere, in words. `before` or `after` is empty where there was nothing."""

    address: Address
    label: str
    before: str
    after: str
    is_kept: bool


class Merge(NamedTuple):
    document: Document
    their_changes: list[TheirChange]


def merge(base: Document, mine: Document, theirs: Document) -> Merge:
    """Return my Document with each of their changes that does not collide with one of mine.

    A change also collides if it cannot stand beside mine, as when it uses homebrew that I removed.
    """
    base = with_ids(base)
    sides = base, with_new_ids(mine, base), with_new_ids(theirs, base)

    def without(refused: Iterable[Address]) -> Merge:
        merger = _Merger(describer_of(*sides), frozenset(refused))
        document = merger.part(declared(type(base)), _Versions(*sides), _Place())
        return Merge(parse(document.as_json()), merger.changes)

    try:
        return without(())
    except MalformedError:
        everything = _Merger(describer_of(*sides), frozenset())
        everything.part(declared(type(base)), _Versions(*sides), _Place())
    refused = [change.address for change in everything.changes if change.is_kept]
    # Twice, since their removal of homebrew must wait for their removal of what used it.
    for _ in range(2):
        refused = _still_refused(refused, refused, without)
    return without(refused)


def _still_refused(
    tried: Sequence[Address], refused: Sequence[Address], without: Callable[[Iterable[Address]], Merge]
) -> list[Address]:
    """Return `refused` less those of `tried` that leave the Document well-formed, which are found by halving."""
    taken = set(tried)
    rest = [address for address in refused if address not in taken]
    try:
        without(rest)
    except MalformedError:
        if len(tried) <= 1:
            return [*refused]
        middle = len(tried) // 2
        return _still_refused(tried[middle:], _still_refused(tried[:middle], refused, without), without)
    return rest


class _Versions(NamedTuple):
    base: Any
    mine: Any
    theirs: Any


class _Place(NamedTuple):
    """Where a part is in the Document: its address, and its label for people."""

    address: Address = ()
    label: str = ""

    def child(self, key: Hashable, label: str = "") -> "_Place":
        return _Place((*self.address, key), ": ".join(filter(None, (self.label, label))))


@dataclass
class _Merger:
    """Merges part by part, and lists their changes. It takes none of those at the `refused` addresses."""

    describer: Describer
    refused: frozenset[Address]
    changes: list[TheirChange] = field(default_factory=list)

    def part(self, declaration: Declaration, sides: _Versions, place: _Place) -> Any:
        """Return the merged value of one part, by the method that suits its kind."""
        if declaration.kind in ("rows", "set"):
            return self._rows(declaration, sides, place)
        if declaration.kind == "map":
            return self._map(declaration, sides, place)
        if declaration.kind == "group" and _have_one_subject(declaration, sides):
            return self._group(declaration, sides, place)
        return self._whole(sides, place, lambda value: self.describer.text(declaration, value))

    def _whole(self, sides: _Versions, place: _Place, words: Callable[[Any], str]) -> Any:
        """Choose between my value and theirs, and note their change if they made one."""
        base, mine, theirs = sides
        if theirs == base:
            return mine
        is_kept = mine == theirs or (mine == base and place.address not in self.refused)
        before, after = ("" if value is _ABSENT else words(value) for value in (base, theirs))
        self.changes.append(TheirChange(place.address, place.label, before, after, is_kept))
        return theirs if is_kept else mine

    def _group(self, declaration: Declaration, sides: _Versions, place: _Place) -> Model:
        """Merge key by key. A group that both sides added starts from its defaults."""
        base, mine, theirs = sides
        parts = {}
        for name, member in declaration.members(mine).items():
            info = type(mine).model_fields[name]
            was = getattr(base, name) if isinstance(base, Model) else _ABSENT if info.is_required() else info.default
            label = "" if name == "design" else member.label
            versions = _Versions(was, getattr(mine, name), getattr(theirs, name))
            parts[name] = self.part(member, versions, place.child(name, label))
        merged: Model = mine.model_copy(update=parts)
        return merged

    def _map(self, declaration: Declaration, sides: _Versions, place: _Place) -> dict[str, Any]:
        assert declaration.key and declaration.item
        merged, item = {}, declaration.item
        for key in sides.mine | sides.theirs | sides.base:
            merged[key] = self._whole(
                _Versions(*(side.get(key, _ABSENT) for side in sides)),
                place.child(key, self.describer.text(declaration.key, key)),
                lambda value: self.describer.text(item, value),
            )
        return _without_absent(merged)

    def _rows(self, declaration: Declaration, sides: _Versions, place: _Place) -> tuple[Any, ...]:
        """Merge a list row by row, matching rows by id, and then settle their order."""
        assert declaration.item
        item, lists, merged = declaration.item, _Versions(*map(_by_key, _with_shared_choices(sides))), {}
        for key in lists.base | lists.theirs | lists.mine:
            row = _Versions(*(rows.get(key, _ABSENT) for rows in lists))
            both_added_it = row.base is _ABSENT and row.mine == row.theirs
            if item.kind == "group" and not both_added_it and _have_one_subject(item, row):
                merged[key] = self._group(item, row, place.child(key, self.describer.row_name(item, row.mine)))
            else:
                merged[key] = self._whole(row, place.child(key), lambda value: self.describer.text(item, value))
        kept = _without_absent(merged)
        follows_theirs = declaration.kind == "rows" and self._takes_their_order(item, lists, place)
        return tuple(kept[key] for key in _in_order(lists, follows_theirs) if key in kept)

    def _takes_their_order(self, item: Declaration, lists: _Versions, place: _Place) -> bool:
        shared = lists.base.keys() & lists.mine.keys() & lists.theirs.keys()
        orders = _Versions(*([key for key in rows if key in shared] for rows in lists))

        def words(keys: list[Hashable]) -> str:
            return "; ".join(self.describer.text(item, lists.theirs[key]) for key in keys)

        return bool(self._whole(orders, place.child(_ORDER, "order"), words) != orders.mine)


def _have_one_subject(declaration: Declaration, sides: _Versions) -> bool:
    """Say whether both sides hold the same thing, so that its keys can be merged one by one.

    Three of one item and one of another must never come out as three of the other.
    """
    base, mine, theirs = sides
    if not isinstance(mine, Model) or type(mine) is not type(theirs):
        return False
    if isinstance(base, Model) and type(base) is not type(mine):
        return False
    keys = mine.subject_keys
    if not keys and isinstance(mine, ListRow):
        name, first = next(iter(declaration.members(mine).items()))
        keys = (name,) if first.kind == "choice" else ()
    return all(getattr(mine, key) == getattr(theirs, key) for key in keys)


def _with_shared_choices(lists: _Versions) -> _Versions:
    """Give a row that I added the id of one that they added, if the two are the same choice."""
    if not any(getattr(row, "choice_keys", ()) for row in lists.mine):
        return lists
    base, mine, theirs = ({row.id for row in rows} for rows in lists)
    their_ids: dict[Hashable, list[str]] = defaultdict(list)
    for row in lists.theirs:
        if row.choice_keys and row.id not in base and row.id not in mine:
            their_ids[_choice(row)].append(row.id)

    def shared(row: ListRow) -> ListRow:
        ids = their_ids[_choice(row)] if row.id not in base and row.id not in theirs else []
        return row.model_copy(update={"id": ids.pop(0)}) if ids else row

    return lists._replace(mine=[*map(shared, lists.mine)])


def _choice(row: ListRow) -> Hashable:
    return tuple(getattr(row, key) for key in row.choice_keys)


def _by_key(rows: Sequence[Any]) -> dict[Hashable, Any]:
    """Key rows by their ids or slugs. A row that can hold neither is known by its value, and which repeat it is."""
    seen: Counter[str] = Counter()
    keyed: dict[Hashable, Any] = {}
    for row in rows:
        if not (key := getattr(row, "id", None) or getattr(row, "slug", None)):
            seen[repr(row)] += 1
            key = repr(row), seen[repr(row)]
        keyed[key] = row
    return keyed


def _in_order(lists: _Versions, follows_theirs: bool) -> list[Hashable]:
    """Return one side's keys, with each that only the other has before the row that it stood before there."""
    leading, other = (lists.theirs, lists.mine) if follows_theirs else (lists.mine, lists.theirs)
    order, following, only_mine = [*leading], None, lists.mine.keys() - lists.base.keys() - lists.theirs.keys()
    for key in reversed([*other]):
        if key not in leading:
            index = len(order) if following is None else order.index(following)
            # What they saved happened first, which counts in a log.
            while not follows_theirs and index and order[index - 1] in only_mine:
                index -= 1
            order.insert(index, key)
        following = key
    return order


def _without_absent(entries: Mapping[Any, Any]) -> dict[Any, Any]:
    return {key: value for key, value in entries.items() if value is not _ABSENT}
