"""Draws a control for any field from its declaration."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from django.utils.safestring import SafeString, mark_safe

from droidforge.builder.adapter import Form, shown
from droidforge.builder.markup import Control, Option, Remark, Stencil, draw, offers_stencil, stencil
from droidforge.builder.offers import Offer, Prices, button_value, is_previewed
from rules.declarations import Declaration, children, declared
from rules.document import field_path
from rules.edits import Edit, part_named
from rules.fields import MAX_NUMBER, Model
from rules.result import Problem

MOST_CHIPS = 9
MOST_STENCILS = 4096
_STENCILS: dict[tuple[Any, ...], Stencil] = {}


def remark(problem: Problem) -> Remark:
    label, value = (problem.fix.label, button_value(problem.fix.edits)) if problem.fix else ("", "")
    return Remark(problem.severity, problem.message, label, value, field_path(problem.field), problem.rule)


@dataclass
class Controls:
    form: Form[Any]
    prices: Prices | None = None
    homebrew: Model | None = None
    remarks: dict[str, tuple[Remark, ...]] = field(default_factory=dict)

    def add_remarks(self, remarks: Iterable[Remark]) -> None:
        for each in remarks:
            self.remarks[each.path] = (*self.remarks.get(each.path, ()), each)

    def find(self, path: str) -> tuple[Declaration, Any]:
        declaration, value = self._root, self.form.value
        for name in path.split("."):
            child = declaration.child(name, value)
            assert child, f"{path} is not declared"
            declaration, value = child, part_named(value, name)
        return declaration, value

    def label_of(self, path: str) -> str:
        """An entry of a list or a map goes by the name of the whole."""
        return self.find(path)[0].label or self.label_of(path.rpartition(".")[0])

    def draw(
        self,
        path: str,
        declaration: Declaration,
        value: Any,
        *,
        priced: bool,
        style: str = "",
        label: str | None = None,
        usual: int | None = None,
    ) -> SafeString:
        """`style` is "plain" for a number with no steppers or a choice as a menu; "chips" for a choice as buttons."""
        label = declaration.label if label is None else label
        how = (path, declaration, priced and self.prices is not None, style, label, usual)
        if not self._looks_the_same_everywhere(path, declaration, value):
            return stencil(self._control(value, *how)).filled(self._price)
        key = (type(self.form.book), *how, value if declaration.kind != "map" else None)
        known = _STENCILS.get(key)
        if known is None:
            if len(_STENCILS) >= MOST_STENCILS:
                _STENCILS.clear()
            known = _STENCILS[key] = stencil(self._control(value, *how))
        return known.filled(self._price)

    def _looks_the_same_everywhere(self, path: str, declaration: Declaration, value: Any) -> bool:
        """Whether its own value settles all of it but the prices."""
        if path in self.remarks or path in self.form.faults or declaration.kind == "group":
            return False
        if declaration.kind in ("rows", "map", "notes") and value:
            return False
        return not (declaration.kind in ("choice", "set", "map") and self._has_homebrew)

    def _control(
        self, value: Any, path: str, declaration: Declaration, priced: bool, style: str, label: str, usual: int | None
    ) -> Control:
        fault = self.form.faults.get(path)
        control = Control(
            declaration.kind,
            path,
            label,
            declaration.help,
            self.form.refused.get(path, shown(declaration, value))
            if declaration.item is None and declaration.kind != "group"
            else "",
            f"{label or declaration.label} {fault}." if fault else "",
            self.remarks.get(path, ()),
        )
        match declaration.kind:
            case "flag":
                control = control._replace(priced=_preview(priced, Edit("set", path, not value)))
            case "whole" if value is None and usual is not None:
                control = control._replace(
                    partial="stepper", options=self._first_steps(path, usual, priced), placeholder=str(usual)
                )
            case "whole" if style != "plain" and value is not None and declaration.high <= MAX_NUMBER:
                step = int(style) if style.isdigit() else 1
                control = control._replace(
                    partial="stepper", options=self._steps(path, declaration, value, step, priced)
                )
            case "whole" | "weight":
                control = control._replace(partial="number", button="signed" if declaration.low < 0 else "")
            case "choice":
                options = self._choices(path, declaration, value, priced)
                chips = style == "chips" or (not style and len(options) <= MOST_CHIPS)
                control = control._replace(partial="chips" if chips else "menu", options=options)
            case "set":
                control = control._replace(options=self._members(path, declaration, value, priced))
            case "group":
                control = control._replace(inner=self.fields(path, declaration, value, priced=priced, style=style))
            case "rows":
                control = self._rows(control, declaration, value, priced)
            case "map":
                control = self._map(control, declaration, value)
        return control

    def fields(self, path: str, declaration: Declaration, value: Any, *, priced: bool, style: str = "") -> SafeString:
        """A group's controls, less the key that says which kind of row it is."""
        skipped = ("slug", declaration.kinds.key if declaration.kinds else "")
        return _joined(
            self.draw(f"{path}.{name}", member, part, priced=priced, style=style)
            for name, member, part in children(declaration, value)
            if name not in skipped and not (member.kind == "group" and part is None)
        )

    def row(self, path: str, title: str, inner: str, *, note: str = "", removes: str = "") -> SafeString:
        remove = _removal(removes or path)
        return draw(Control("row", path, title, note, remarks=self.remarks.get(path, ()), inner=inner, button=remove))

    def offers(self, offers: Sequence[Offer], label: str = "", help: str = "") -> SafeString:
        return offers_stencil(offers, self.prices is not None, label, help).filled(self._price)

    def _price(self, edits: tuple[Edit, ...]) -> str:
        return self.prices.of(edits) if self.prices else ""

    def _steps(self, path: str, declaration: Declaration, value: int, step: int, priced: bool) -> tuple[Option, ...]:
        return tuple(
            Option(f'[["add","{path}",{by}]]', word, priced=_preview(priced, Edit("add", path, by)), chosen=True)
            if declaration.low <= value + by <= declaration.high
            else Option("", word)
            for by, word in ((-step, "Lower"), (step, "Raise"))
        )

    def _first_steps(self, path: str, usual: int, priced: bool) -> tuple[Option, ...]:
        """From an empty field, which stands for `usual`."""
        edits = {"Lower": Edit("set", path, usual - 1), "Raise": Edit("set", path, usual + 1)}
        return tuple(Option(button_value([edit]), word, priced=_preview(priced, edit)) for word, edit in edits.items())

    def _choices(self, path: str, declaration: Declaration, value: Any, priced: bool) -> tuple[Option, ...]:
        rows = [(None, "None", "")] if declaration.nullable else []
        return tuple(
            Option(shown(declaration, each), name, note, chosen=True)
            if each == value
            else Option(shown(declaration, each), name, note, _preview(priced, Edit("set", path, each)))
            for each, name, note in [*rows, *declaration.options(self.form.book, self.homebrew)]
        )

    def _members(self, path: str, declaration: Declaration, value: tuple[str, ...], priced: bool) -> tuple[Option, ...]:
        assert declaration.item

        def toggled(slug: str) -> Edit:
            return Edit("set", path, tuple(held for held in value if held != slug) if slug in value else (*value, slug))

        return tuple(
            Option(slug, name, note, _preview(priced, toggled(slug)), slug in value)
            for slug, name, note in declaration.item.options(self.form.book, self.homebrew)
        )

    @cached_property
    def _root(self) -> Declaration:
        return declared(type(self.form.value))

    @cached_property
    def _has_homebrew(self) -> bool:
        return any(rows for _, rows in self.homebrew or ())

    def _rows(self, control: Control, declaration: Declaration, value: Sequence[Any], priced: bool) -> Control:
        assert declaration.item
        item, rows = declaration.item, []
        for index, part in enumerate(value):
            path, title = f"{control.path}.{index}", f"{declaration.label} {index + 1}"
            if item.kind == "group":
                inner = self.fields(path, item, part, priced=priced, style="plain")
            else:
                inner = self.draw(path, item, part, priced=priced, style="plain", label=title)
            rows.append(self.row(path, "", inner, note=title))
        add = button_value([Edit("append", control.path, self._blank(item, value))])
        return control._replace(inner=_joined(rows), button=add)

    def _map(self, control: Control, declaration: Declaration, value: dict[str, Any]) -> Control:
        assert declaration.key and declaration.item
        item, rows, absent = declaration.item, [], []
        for slug, name, _ in declaration.key.options(self.form.book, self.homebrew):
            path = f"{control.path}.{slug}"
            if slug in value:
                inner = self.draw(path, item, value[slug], priced=False, style="plain", label=name)
                rows.append(draw(Control("row", "", help=name, inner=inner, button=_removal(path))))
            else:
                absent.append((slug, name))
        return control._replace(inner=_joined(rows), options=self._map_offers(control.path, declaration, absent))

    def _map_offers(self, path: str, declaration: Declaration, absent: list[tuple[str, str]]) -> tuple[Option, ...]:
        assert declaration.key and declaration.item
        source = declaration.key.source
        # A price starts at the listed one; a count starts at 1.
        listed = self.form.book.table(source.table) if source and declaration.item.high > MAX_NUMBER else {}
        return tuple(
            [Option(f'[["set","{path}.{slug}",{getattr(listed.get(slug), "cost", 1)}]]', name) for slug, name in absent]
        )

    def _blank(self, declaration: Declaration, siblings: Sequence[Any] = ()) -> Any:
        """The least that a new row needs to be well-formed."""
        match declaration.kind:
            case "text" | "notes":
                return "Unnamed"
            case "choice":
                return declaration.options(self.form.book, self.homebrew)[0][0]
            case "group" if declaration.model:
                members, fields = declaration.members(), declaration.model.model_fields
                row = {name: self._blank(members[name]) for name in members if fields[name].is_required()}
                return row | {"slug": _free_slug(siblings)} if "slug" in row else row
        return max(declaration.low, 0)


def _preview(priced: bool, edit: Edit) -> tuple[Edit, ...]:
    return (edit,) if priced and is_previewed(edit.path) else ()


@lru_cache(maxsize=1024)
def _removal(path: str) -> str:
    return button_value([Edit("remove", path)])


def _joined(parts: Iterable[str]) -> SafeString:
    return mark_safe("".join(parts))


def _free_slug(rows: Sequence[Any]) -> str:
    numbers = [int(tail) for row in rows if (tail := row.slug.removeprefix("x-")).isdecimal()]
    return f"x-{max(numbers, default=0) + 1}"
