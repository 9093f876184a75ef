"""A Document's choices in words, from their declarations."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rules.declarations import Declaration, children, members_of
from rules.document import Document
from rules.fields import Model
from rules.registry import SYSTEMS
from rules.rulebook import Rulebook
from rules.wording import amount, number

# Key to label and text. A key holds a row's own name, never its place, so an inserted row changes one entry.
Entries = dict[str, tuple[str, str]]
# In a key, between a list whose order counts and one of its rows.
ROW = "\0"


def house_rules_in_force(document: Document) -> list[tuple[str, str]]:
    """Each house rule that is not the default, as label and value."""
    usual = type(document.house_rules)()
    if document.house_rules == usual:
        return []
    describer, declaration = _describer(document), members_of(type(document))["house_rules"]
    defaults = dict(describer.entries(declaration, usual))
    return [entry for key, entry in describer.entries(declaration, document.house_rules) if defaults.get(key) != entry]


def choices_of(document: Document) -> Entries:
    entries: Entries = {}
    members, describer = members_of(type(document)), _describer(document)
    for name in ("name", "design", "budget", "house_rules", "appearance", "notes"):
        label = members[name].label if name != "design" else ""
        entries.update(describer.entries(members[name], getattr(document, name), name, label))
    return entries


def _describer(document: Document) -> "_Describer":
    return _Describer(SYSTEMS[document.system].book, document.house_rules.homebrew)


@dataclass(frozen=True)
class _Describer:
    book: Rulebook
    homebrew: Model
    # Each choice's names, listed once, so that a row's time does not grow with the homebrew.
    names: dict[Declaration, dict[Any, str]] = field(default_factory=dict)

    def entries(
        self, declaration: Declaration, value: Any, key: str = "", label: str = ""
    ) -> Iterator[tuple[str, tuple[str, str]]]:
        if declaration.kind not in ("group", "map", "rows", "set"):
            if value not in ("", None):
                yield key, (label, self.text(declaration, value))
            return
        seen: Counter[str] = Counter()
        for name, member, part in children(declaration, value):
            if declaration.kind == "rows" and member.kind == "group" and not _name_field(member, part):
                yield from self._numbered_row(member, part, f"{key}.{name}", label, int(name) + 1)
            elif declaration.kind in ("rows", "set"):
                text = self.text(member, part)
                identity = text.partition(" (")[0]
                seen[identity] += 1
                yield f"{key}{ROW if declaration.kind == 'rows' else '.'}{identity}#{seen[identity]}", (label, text)
            else:
                title = self.text(declaration.key, name) if declaration.key else member.label
                yield from self.entries(member, part, f"{key}.{name}", f"{label}: {title}" if label else title)

    def text(self, declaration: Declaration, value: Any) -> str:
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

    @cached_property
    def _names_by_slug(self) -> dict[str, str]:
        return self.book.names_by_slug()

    def _option_name(self, declaration: Declaration, value: Any) -> str:
        if declaration not in self.names:
            options = declaration.options(self.book, self.homebrew)
            self.names[declaration] = {option: name for option, name, _ in options}
        return self.names[declaration].get(value, str(value))

    def _numbered_row(
        self, declaration: Declaration, row: Model, key: str, label: str, place: int
    ) -> Iterator[tuple[str, tuple[str, str]]]:
        """A row with no name, such as an attempt, is known by its place. Each part of it is an entry."""
        yield key, (label, f"No. {place}")
        for name, member, part in children(declaration, row):
            if part != type(row).model_fields[name].default:
                title = f"{label} {place}: {member.label}"
                if member.kind == "rows":
                    yield from self.entries(member, part, f"{key}.{name}", title)
                else:
                    yield f"{key}.{name}", (title, self.text(member, part))

    def _row(self, declaration: Declaration, row: Model) -> str:
        """Its name, then in brackets whatever is not the default."""
        head, details, name_field = "", [], _name_field(declaration, row)
        for name, member, part in children(declaration, row):
            if name == name_field:
                head = self.text(member, part)
            elif name != "slug" and part != type(row).model_fields[name].default:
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


def _name_field(declaration: Declaration, row: Model) -> str | None:
    """A row is named by its first field, if that is a word. Where that is empty, its `item` or `name` stands in."""
    name, member = next(each for each in declaration.members(row).items() if each[0] != "slug")
    if member.kind not in ("text", "choice"):
        return None
    return next((field for field in (name, "item", "name") if getattr(row, field, None)), name)
