"""The forms of a garage's crafter."""

from django import forms
from django.http import QueryDict

from droidforge.garages.forms import AmountField, NameForm
from rules.crafting import CrafterFigure, Figures


class CrafterForm(forms.Form):
    """A field for each of a crafter's figures. Each posts what it showed too, which tells what the user changed."""

    def __init__(self, data: QueryDict | None, figures: list[CrafterFigure]) -> None:
        super().__init__(data)
        self.figures = figures
        for each in figures:
            self.fields[each.key] = AmountField(
                each.label, high=each.most, initial=each.value, required=False, show_hidden_initial=True
            )

    @property
    def rows(self) -> list[tuple[str, forms.BoundField]]:
        return [(each.group, self[each.key]) for each in self.figures]

    @property
    def changes(self) -> Figures:
        """Return the figures that were changed. An emptied field is 0."""
        return {key: self.cleaned_data[key] or 0 for key in self.changed_data if key in self.data}


class StartForm(NameForm):
    funds = AmountField("Starting funds", required=False, help_text="You can add money at any time.")
