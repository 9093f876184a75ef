"""Describes a control for any declared field. `templates/builder/controls/` has a template for each kind."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from droidforge.builder.form.binding import Form, control_text
from droidforge.builder.form.offers import UNNAMED, Offer, Prices, button_value, is_previewed
from rules.fields import MAX_NUMBER
from rules.schema.declarations import Declaration, children
from rules.schema.edits import Edit
from rules.schema.validation import count_rows

MOST_CHIPS = 9
# Each preview prices every row, so the more rows a design has, the fewer of its choices get one.
MOST_ROWS_PRICED = 60_000
# Past so many rows in all, a list draws the fields of its first few only. The others open one at a time.
MOST_ROWS_IN_FULL, FIRST_FEW = 200, 10

# A template's context. Its "kind" names the template.
Control = dict[str, Any]
# The values on offer, each with its label and a note.
Choices = Sequence[tuple[Any, str, str]]


class ControlOption(NamedTuple):
    value: str
    label: str
    note: str = ""
    chosen: bool = False
    price_id: str = ""
    price: str = ""


class Remark(NamedTuple):
    """A problem as the form shows it beside a field, with any button that fixes it."""

    severity: str
    message: str
    path: str
    rule: str = ""
    fix_label: str = ""
    fix_edits: tuple[Edit, ...] = ()


class Preview(NamedTuple):
    """A choice whose price is shown before it is made."""

    edits: tuple[Edit, ...]
    # Whether the edits give up an option that the design has.
    held: bool
    # Whether a tap may show the new total before the reply comes.
    adds_to_total: bool


@dataclass
class Controls:
    """Makes the template contexts for one form's controls, and gathers the prices of their choices."""

    form: Form[Any]
    prices: Prices | None = None
    remarks: Sequence[Remark] = ()
    # By region: each priced choice's price, and the total that it would give.
    quotes: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    # The region being drawn.
    region: str = ""

    def __post_init__(self) -> None:
        self.homebrew = self.form.value.house_rules.homebrew
        rows = count_rows(self.form.data)
        self.previews: dict[str, list[Preview]] = defaultdict(list)
        self._previews_left = MOST_ROWS_PRICED // (rows + 20)
        # None while every row is drawn in full.
        drawn = rows - count_rows(self.form.data.get("stock"))
        self.open_row = self.form.opened if drawn > MOST_ROWS_IN_FULL else None
        self._unplaced: dict[str, list[Remark]] = {}
        for remark in self.remarks:
            self._unplaced.setdefault(remark.path, []).append(remark)

    def is_shut(self, path: str) -> bool:
        """Say whether a path is in a row that a very long form shows without its fields."""
        if self.open_row is None or not any(part.isdecimal() and int(part) >= FIRST_FEW for part in path.split(".")):
            return False
        name = f"{self.form.rows.name_of(path)}."
        wanted = (f"{each}." for each in (self.open_row, *self.form.faults))
        return not any(name.startswith(each) or each.startswith(name) for each in wanted)

    def button(self, *edits: Edit) -> str:
        """Return the value of a button named `do` that makes these edits."""
        return button_value(edit._replace(path=self.form.rows.name_of(edit.path)) for edit in edits)

    def price(self, *edits: Edit, held: bool = False, adds_to_total: bool = True) -> tuple[str, str]:
        """Return a choice's price id and price. The id counts the region's prices, so it lasts as its markup does."""
        if not (self.prices and edits and is_previewed(edits[0].path)):
            return "", ""
        return self.quote(Preview(edits, held, adds_to_total))

    def quote(self, preview: Preview) -> tuple[str, str]:
        """Price a choice, add it to the present region's quotes, and return its price id and price."""
        assert self.prices
        self._previews_left -= 1
        price, total = self.prices.quote(preview.edits, held=preview.held) if self._previews_left >= 0 else ("", "")
        self.previews[self.region].append(preview)
        quotes = self.quotes.setdefault(self.region, [])
        quotes.append((price, total if preview.adds_to_total else ""))
        return f"{self.region} {len(quotes) - 1}", price

    def place(self, path: str, *, within: bool = False) -> Control:
        """Return the spot that shows a field's problems and, with `within`, those of its parts that have no control."""
        paths = [each for each in self._unplaced if f"{each}.".startswith(f"{path}.")] if within else [path]
        remarks = [remark for each in paths for remark in self._unplaced.pop(each, ())]
        return {"kind": "place", "name": self.form.rows.name_of(path), "remarks": remarks, "fault": ""}

    def control(
        self,
        path: str,
        style: str = "",
        priced: bool = True,
        label: str | None = None,
        usual: int | None = None,
        choices: Choices | None = None,
    ) -> Control:
        """Return the control for the field at a path. The `control` tag explains the arguments."""
        if self.is_shut(path):
            return {}
        declaration, value = self.form.find(path)
        control = self.place(path)
        name, label = control["name"], declaration.label if label is None else label
        control |= {"kind": declaration.kind, "label": label, "help": declaration.help}
        if name in self.form.faults:
            control["fault"] = f"{label or declaration.label} {self.form.faults[name]}."
        if declaration.item is None and declaration.kind != "group":
            control["text"] = self.form.refused.get(name, "" if value == UNNAMED else control_text(declaration, value))
            control["placeholder"] = UNNAMED if value == UNNAMED else ""
        price = self.price if priced else _unpriced
        match declaration.kind:
            case "flag":
                control["price_id"], control["price"] = price(Edit("set", path, not value), held=value)
            case "whole" if value is None and usual is not None:
                steps = [Edit("set", path, usual + by) if usual + by >= declaration.low else None for by in (-1, 1)]
                options = self._stepper_buttons(steps, priced)
                control |= {"kind": "stepper", "options": options, "placeholder": str(usual)}
            case "whole" if style != "plain" and value is not None and declaration.high <= MAX_NUMBER:
                size, legal = int(style) if style.isdigit() else 1, range(declaration.low, declaration.high + 1)
                steps = [Edit("add", path, by) if value + by in legal else None for by in (-size, size)]
                control |= {"kind": "stepper", "options": self._stepper_buttons(steps, priced)}
            case "whole" | "weight":
                control |= {"kind": "number", "signed": declaration.low < 0}
            case "choice" | "text" if choices is not None or declaration.kind == "choice":
                options = self._choices(path, declaration, value, priced, choices)
                chips = style == "chips" or (not style and not choices and len(options) <= MOST_CHIPS)
                control |= {"kind": "chips" if chips else "menu", "options": options}
            case "set":
                control["options"] = self._checkboxes(path, declaration, value, priced, choices)
            case "group":
                control["members"] = self.members(path, style, priced)
            case "rows":
                control |= self._rows(path, declaration, value, priced)
            case "map":
                control |= self._map(path, declaration, value)
        return control

    def members(self, path: str, style: str = "", priced: bool = True) -> list[Control]:
        """Return a group's controls, less the key that says which kind of row it is."""
        if self.is_shut(path):
            return []
        declaration, value = self.form.find(path)
        if keys := value and value.keys_in_use():
            return [self._compact(f"{path}.{key}") for key in keys]
        skipped = ("slug", declaration.kinds.key if declaration.kinds else "")
        return [
            self.control(f"{path}.{name}", style, priced)
            for name, member, part in children(declaration, value)
            if name not in skipped and not (member.kind == "group" and part is None)
        ]

    def row(self, path: str, label: str, members: Sequence[Control] = ()) -> Control:
        """Return the context for one row of a list, with its problems and its Remove button."""
        row = {"kind": "row", "label": label, "members": members, "remove": self.button(Edit("remove", path))}
        parts = dict.fromkeys(("title", "note", "content", "moves"), "")
        return self.place(path, within=True) | row | parts | {"is_shut": self.is_shut(path)}

    def offers(self, offers: Iterable[Offer]) -> list[tuple[str, list[ControlOption]]]:
        """Return the offers as priced buttons, under the names of their groups."""
        return [(name, [*map(self._offer, group)]) for name, group in groupby(offers, lambda offer: offer.group)]

    def _compact(self, path: str) -> Control:
        """Return an unpriced control that takes little room: a set is folded, and an optional group is a button."""
        declaration, value = self.form.find(path)
        if declaration.kind == "group" and declaration.nullable:
            button = self.button(Edit("set", path, None if value else self.blank(declaration)))
            group = self.control(path, "plain", False) if value else {}
            return {"kind": "optional", "label": declaration.label, "group": group, "value": button}
        control = self.control(path, "plain", False)
        if declaration.kind == "set":
            control["summary"] = ", ".join(each.label for each in control["options"] if each.chosen) or "not set"
        return control

    def _offer(self, offer: Offer) -> ControlOption:
        value = self.button(*offer.edits) if offer.names_a_row else offer.value
        price = self.price(*offer.previewed, adds_to_total=offer.priced_as is None)
        return ControlOption(value, offer.label, offer.note, False, *price)

    def _stepper_buttons(self, edits: Sequence[Edit | None], priced: bool) -> list[ControlOption]:
        price = self.price if priced else _unpriced
        return [
            ControlOption(self.button(edit), word, sign, False, *price(edit)) if edit else ControlOption("", word, sign)
            for edit, word, sign in zip(edits, ("Lower", "Raise"), "−+", strict=True)
        ]

    def _choices(
        self, path: str, declaration: Declaration, value: Any, priced: bool, choices: Choices | None
    ) -> list[ControlOption]:
        """Return the options of a field that holds one choice. The present value is always among them."""
        price = self.price if priced else _unpriced
        rows = [(None, "None", "")] * declaration.nullable
        rows += declaration.options(self.form.book, self.homebrew) if choices is None else choices
        if all(each != value for each, _, _ in rows):
            rows.insert(0, (value, declaration.option_name(value, self.form.book, self.homebrew) or "Choose one", ""))
        return [
            ControlOption(control_text(declaration, each), name, note, True)
            if each == value
            else ControlOption(control_text(declaration, each), name, note, False, *price(Edit("set", path, each)))
            for each, name, note in rows
        ]

    def _checkboxes(
        self, path: str, declaration: Declaration, value: tuple[str, ...], priced: bool, choices: Choices | None
    ) -> list[ControlOption]:
        assert declaration.item
        price, options = self.price if priced else _unpriced, []
        for slug, name, note in choices or declaration.item.options(self.form.book, self.homebrew):
            held = slug in value
            toggled = tuple(each for each in value if each != slug) if held else (*value, slug)
            options.append(ControlOption(slug, name, note, held, *price(Edit("set", path, toggled), held=held)))
        return options

    def _rows(self, path: str, declaration: Declaration, value: Sequence[Any], priced: bool) -> Control:
        """Return a control for each row of a list, and the button that adds one."""
        assert declaration.item
        rows = []
        for index, part in enumerate(value):
            row, title = f"{path}.{index}", f"{declaration.label} {index + 1}"
            if self.is_shut(row):
                rows.append(self.row(row, title) | {"title": getattr(part, "name", "") or title})
                continue
            is_group = declaration.item.kind == "group"
            members = self.members(row, "plain", priced) if is_group else [self.control(row, "plain", priced, title)]
            rows.append(self.row(row, title, members))
        return {"members": rows, "add": self.button(Edit("append", path, self.blank(declaration.item)))}

    def _map(self, path: str, declaration: Declaration, value: dict[str, Any]) -> Control:
        """Return a row for each entry of a map, and a button to add each key that it lacks.

        A long list of keys with descriptions goes in a picker.
        """
        assert declaration.key and declaration.item
        rows, absent, described, source = [], [], [], declaration.key.source
        # A price starts at the listed one; a count starts at 1.
        listed = self.form.book.table(source.table) if source and declaration.item.high > MAX_NUMBER else {}
        for slug, name, note in declaration.key.options(self.form.book, self.homebrew):
            entry = f"{path}.{slug}"
            if slug in value:
                rows.append(self.row(entry, name, [self.control(entry, "plain", False, name)]))
            else:
                start = getattr(listed.get(slug), "cost", 1) if declaration.item.kind == "whole" else None
                add = Edit("set", entry, start or self.blank(declaration.item))
                absent.append(ControlOption(self.button(add), name))
                described.append(Offer(name, (add,), note))
        if not listed and sum(bool(option.note) for option in described) > MOST_CHIPS:
            return {"members": rows, "offers": described}
        return {"members": rows, "groups": [("", absent)] if absent else [], "searchable": len(absent) > MOST_CHIPS}

    def blank(self, declaration: Declaration) -> Any:
        """Return the least that a new row needs to be well-formed."""
        match declaration.kind:
            case "text" | "notes":
                return UNNAMED
            case "choice":
                return declaration.options(self.form.book, self.homebrew)[0][0]
            case "group" if declaration.model:
                members, fields = declaration.members(), declaration.model.model_fields
                row = {key: self.blank(members[key]) for key in members if fields[key].is_required() or key == "name"}
                # The form makes up the slug when the row is added.
                return row | {"slug": ""} if "slug" in row else row
        return max(declaration.low, 0)


def _unpriced(*edits: Edit, held: bool = False) -> tuple[str, str]:
    """Stand in for `Controls.price` where no price is shown."""
    return "", ""
