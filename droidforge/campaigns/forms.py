from typing import Any

from django import forms

from droidforge.builder.typed import NotANumberError, read_number
from rules.fields import MAX_AMOUNT, MAX_NAME, MAX_NOTES
from rules.registry import SYSTEMS


class BudgetField(forms.Field):
    widget = forms.TextInput({"inputmode": "numeric"})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def to_python(self, value: str | None) -> int | None:
        if not (value or "").strip():
            return None
        advice = ""
        try:
            if 0 <= (budget := read_number(value or "", whole=True)) <= MAX_AMOUNT:
                return int(budget)
        except NotANumberError as error:
            advice = f" ({error})" if str(error) else ""
        raise forms.ValidationError(f"A budget must be a whole number from 0 to {MAX_AMOUNT:,}{advice}.")


class NotesField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_NOTES, widget=forms.Textarea({"rows": 2, "dir": "auto"}), **kwargs)

    def to_python(self, value: Any) -> str:
        # Browsers count a line break as one character, and post it as two.
        return str(super().to_python(value)).replace("\r\n", "\n")


def _name(label: str) -> forms.CharField:
    return forms.CharField(label=label, max_length=MAX_NAME, widget=forms.TextInput({"dir": "auto"}))


class SettingsForm(forms.Form):
    name = _name("Campaign name")
    system_slugs = forms.MultipleChoiceField(
        label="Games allowed",
        choices=[(slug, f"{system.name} ({system.game})") for slug, system in SYSTEMS.items()],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Allow at least one game."},
    )
    budget = BudgetField(label="Budget a droid", help_text="Optional. It bounds the cost as built.")


class NewCampaignForm(SettingsForm):
    gm_name = _name("Your name at the table")


class NameForm(forms.Form):
    name = _name("Your name at the table")


class BudgetForm(forms.Form):
    budget = BudgetField()


class SubmitForm(forms.Form):
    base = forms.IntegerField(widget=forms.HiddenInput)
    note = NotesField(label="Note to the GM (optional)", required=False)


class TextForm(forms.Form):
    text = NotesField(error_messages={"required": "Write something first."})


class DecisionForm(forms.Form):
    text = NotesField(required=False)


def complaint(form: forms.Form) -> str:
    return " ".join(str(message) for messages in form.errors.values() for message in messages)
