"""Long lists of free choices, such as feats. A picker's options are made and drawn only while it is open."""

from collections.abc import Iterable
from typing import NamedTuple

from droidforge.builder.form.controls import Control, Controls
from rules.schema.edits import Edit


class PickerOption(NamedTuple):
    label: str
    note: str
    group: str
    edit: Edit
    # Why the droid cannot take it now, as a sentence. It is then listed apart, and can still be picked.
    obstacle: str = ""
    # A builder's command to run in place of `edit`, which then only says what a ban would apply to.
    command: str = ""


class PickerButton(NamedTuple):
    name: str
    value: str
    label: str
    note: str
    obstacle: str


def picker_lists(options: Iterable[PickerOption], controls: Controls) -> Control:
    """Return the buttons by group: those that the droid can take `now`, and those for `later`."""
    now: dict[str, list[PickerButton]] = {}
    later: dict[str, list[PickerButton]] = {}
    for option in options:
        is_banned = controls.prices and controls.prices.is_banned((option.edit,))
        obstacle = "Banned in this campaign." if is_banned else option.obstacle
        name, value = ("command", option.command) if option.command else ("do", controls.button(option.edit))
        button = PickerButton(name, value, option.label, option.note, obstacle)
        (later if obstacle else now).setdefault(option.group, []).append(button)
    return {"now": [*now.items()], "later": [*later.items()], "later_count": sum(map(len, later.values()))}
