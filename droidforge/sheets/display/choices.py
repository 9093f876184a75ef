"""A Document's choices in words, from their declarations."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from rules.document import Document, HomebrewRow
from rules.fields import ListRow, Model
from rules.registry import SYSTEMS
from rules.rulebook import Rulebook
from rules.schema.declarations import Declaration, children, members_of
from rules.wording import amount, number

# Key to label and text. A key holds a row's own name, never its place, so an inserted row changes one entry.
Entries = dict[str, tuple[str, str]]
# In a key, between a list whose order counts and one of its rows.
ROW = "\0"


def house_rules_in_force(document: Document) -> list[tuple[str, str]]:
    usual = type(document.house_rules)()
    if document.house_rules == usual:
        return []
    describer, declaration = describer_of(document), members_of(type(document))["house_rules"]
    defaults = dict(describer.entries(declaration, usual))
    return [entry for key, entry in describer.entries(declaration, document.house_rules) if defaults.get(key) != entry]


def choices_of(document: Document, shared_ids: frozenset[str] = frozenset(), *, as_bought: bool = False) -> Entries:
    """Return every choice in words. A row whose id is in `shared_ids`, as `ids_of` gives them, is keyed by that.

    The design that a stock droid was bought with is left out, unless `as_bought` is set.
    """
    entries: Entries = {}
    members, describer = members_of(type(document)), replace(describer_of(document), shared_ids=shared_ids)
    for name in ("name", "design", "budget", "house_rules", "appearance", "notes"):
        label = members[name].label if name != "design" else ""
        entries.update(describer.entries(members[name], getattr(document, name), name, label))
    if document.stock:
        entries["stock"] = (members["stock"].label, "Yes")
        for name, member, part in children(members["stock"], document.stock):
            if as_bought or name != "design":
                entries.update(describer.entries(member, part, f"stock.{name}", member.label))
    return entries


def ids_of(value: Model, key: str = "") -> Iterator[str]:
    """Yield each row's id, after the key of its list."""
    for name, part in vars(value).items():
        if isinstance(part, Model):
            yield from ids_of(part, f"{key}{name}.")
        elif isinstance(part, tuple):
            for row in part:
                if own := _id_key(f"{key}{name}", row):
                    yield own
                    yield from ids_of(row, f"{own}.")


def describer_of(*documents: Document) -> "Describer":
    """Return a Describer that knows the homebrew of each of these Documents of one game."""
    return Describer(SYSTEMS[documents[0].system].book, [each.house_rules.homebrew for each in documents])


@dataclass(frozen=True)
class Describer:
    """Puts a Document's values into words, with the names that the rulebook and the homebrew give them."""

    book: Rulebook
    homebrew: Sequence[Model]
    shared_ids: frozenset[str] = frozenset()
    # Each choice's names, listed once, so that a row's time does not grow with the homebrew.
    names: dict[Declaration, dict[Any, str]] = field(default_factory=dict)

    def entries(
        self, declaration: Declaration, value: Any, key: str = "", label: str = ""
    ) -> Iterator[tuple[str, tuple[str, str]]]:
        """Yield the key, label and text of each choice within a value."""
        if declaration.kind not in ("group", "map", "rows", "set"):
            if value not in ("", None):
                yield key, (label, self.text(declaration, value))
            return
        seen: Counter[str] = Counter()
        for name, member, part in children(declaration, value):
            own = _id_key(key, part) if _id_key(key, part) in self.shared_ids else ""
            if declaration.kind == "rows" and member.kind == "group" and not _name_fields(member, part):
                yield from self._numbered_row(member, part, own or f"{key}.{name}", label, int(name) + 1)
            elif own:
                yield f"{key}{ROW}{own}#1", (label, self.text(member, part))
            elif declaration.kind in ("rows", "set"):
                text = self.text(member, part)
                identity = text.partition(" (")[0]
                seen[identity] += 1
                yield f"{key}{ROW if declaration.kind == 'rows' else '.'}{identity}#{seen[identity]}", (label, text)
            else:
                title = self.text(declaration.key, name) if declaration.key else member.label
                yield from self.entries(member, part, f"{key}.{name}", f"{label}: {title}" if label else title)

    def text(self, declaration: Declaration, value: Any) -> str:
        """Return one value in words, according to its declared kind."""
        if value is None:
            return "none"
        match declaration.kind:
            case "flag":
                return "Yes" if value else "No"
            case "whole" | "weight":
                return number(value)
            case "choice":
                return self._option_name(declaration, value)
            case "group":
                return self._row(declaration, value)
            case "rows" | "set":
                return ", ".join(self.text(member, part) for _, member, part in children(declaration, value))
            case "map" if declaration.key:
                key = declaration.key
                return ", ".join(
                    sorted(f"{self.text(key, n)} {self.text(m, p)}" for n, m, p in children(declaration, value))
                )
        return str(value)

    def row_name(self, declaration: Declaration, row: Model) -> str:
        """Return what a row is called, or nothing for one that has no name."""
        members = declaration.members(row)
        return ": ".join(self.text(members[name], getattr(row, name)) for name in _name_fields(declaration, row))

    @cached_property
    def _names_by_slug(self) -> dict[str, str]:
        return self.book.names_by_slug()

    def _option_name(self, declaration: Declaration, value: Any) -> str:
        if declaration not in self.names:
            options = (option for rows in self.homebrew for option in declaration.options(self.book, rows))
            self.names[declaration] = {option: name for option, name, _ in options}
        return self.names[declaration].get(value, str(value))

    def _numbered_row(
        self, declaration: Declaration, row: Model, key: str, label: str, place: int
    ) -> Iterator[tuple[str, tuple[str, str]]]:
        """Yield an entry for each part of a row that has no name, and so is known by its place."""
        yield key, (label, f"No. {place}")
        for name, member, part in children(declaration, row):
            if part != type(row).model_fields[name].default:
                title = f"{label} {place}: {member.label}"
                if member.kind == "rows":
                    yield from self.entries(member, part, f"{key}.{name}", title)
                else:
                    yield f"{key}.{name}", (title, self.text(member, part))

    def _row(self, declaration: Declaration, row: Model) -> str:
        """Return a row's name, and then in brackets whatever is not the default."""
        head, details, named_by = self.row_name(declaration, row), [], ("slug", *_name_fields(declaration, row))
        for name, member, part in children(declaration, row):
            if name not in named_by and part != type(row).model_fields[name].default:
                label = member.label[0].lower() + member.label[1:] if member.label[1:2].islower() else member.label
                noun, _, unit = label.removesuffix(")").partition(" (")
                text = self.text(member, part)
                if name == "choice" and member.kind == "text":
                    # What a feat or a spend was taken for: a slug of any table, or the player's own words.
                    text = self._names_by_slug.get(text, text)
                quantity = amount(part, unit) if unit and member.kind == "whole" else f"{text} {unit}".strip()
                details.append(label if part is True else f"{noun} {quantity}")
        rest = ", ".join(details)
        return f"{head} ({rest})" if head and rest else head or rest or "as usual"


def _id_key(key: str, row: object) -> str:
    """Return a key made of a list's key and a row's id, or nothing if the row has no id."""
    row_id = getattr(row, "id", "") or getattr(row, "slug", "") if isinstance(row, ListRow | HomebrewRow) else ""
    return f"{key}@{row_id}" if row_id else ""


def _name_fields(declaration: Declaration, row: Model) -> tuple[str, ...]:
    """Return the fields that name a row: its first, if that is a word, or where that is empty its `item` or `name`.

    A `name` that every such row must have follows, as in "Knowledge: history".
    """
    name, member = next(each for each in declaration.members(row).items() if each[0] != "slug")
    if member.kind not in ("text", "choice"):
        return ()
    first = next((field for field in (name, "item", "name") if getattr(row, field, None)), name)
    own = type(row).model_fields.get("name")
    return (first, "name") if first != "name" and own and own.is_required() else (first,)
