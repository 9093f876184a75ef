import json
from collections.abc import Iterable
from typing import Any, Self

from django import forms

from droidforge.accounts.keys import new_key
from droidforge.campaigns.models import FIRST_CURRENCY
from droidforge.campaigns.settings import CURRENCIES, ClashError, SettingValues, describe_value
from rules.fields import MAX_AMOUNT, MAX_NAME, MAX_NOTES
from rules.registry import SYSTEMS
from rules.typed_numbers import NotANumberError, read_in_range
from rules.wording import listed

# By currency, the name of its field.
BUDGET_FIELDS = {
    currency: "budget" if currency == FIRST_CURRENCY else f"budget_{place}"
    for place, currency in enumerate(CURRENCIES, 1)
}


class BudgetField(forms.Field):
    widget = forms.TextInput({"inputmode": "numeric"})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def to_python(self, value: str | int | None) -> int | None:
        text = "" if value is None else str(value)
        if not text.strip():
            return None
        try:
            return read_in_range(text, 0, MAX_AMOUNT)
        except NotANumberError as error:
            message = f"A budget must be a whole number from 0 to {MAX_AMOUNT:,}{error.advice}."
            raise forms.ValidationError(message) from None


def name_field(label: str) -> forms.CharField:
    return forms.CharField(label=label, max_length=MAX_NAME, widget=forms.TextInput({"dir": "auto"}))


class BudgetForm(forms.Form):
    """A budget for each currency. A hidden field carries the values that the form started from."""

    was = forms.JSONField(required=False, widget=forms.HiddenInput)
    budget_label = "Their maximum cost per droid"
    budget_help = "Leave it empty to use the campaign's."

    def __init__(
        self,
        data: Any = None,
        *,
        stored: SettingValues | None = None,
        currencies: Iterable[str] = CURRENCIES,
        **kwargs: Any,
    ) -> None:
        super().__init__(data, **kwargs)
        self.initial = {**self.initial, **_by_field(stored or {}), "was": stored}
        for currency in currencies:
            games = listed(system.game for system in SYSTEMS.values() if system.currency == currency)
            label, help_text = f"{self.budget_label} ({currency})", f"For {games}. {self.budget_help}"
            self.fields[BUDGET_FIELDS[currency]] = BudgetField(label=label, help_text=help_text)
            slugs = (slug for slug, system in SYSTEMS.items() if system.currency == currency)
            self.fields[BUDGET_FIELDS[currency]].widget.attrs["data-games"] = " ".join(slugs)

    @property
    def started_from(self) -> SettingValues:
        """Return the values that were stored when the page was opened."""
        was = self.cleaned_data["was"]
        return was if isinstance(was, dict) else {}

    @property
    def typed(self) -> SettingValues:
        """Return the posted budgets, by currency."""
        return {key: self.cleaned_data[name] for key, name in BUDGET_FIELDS.items() if name in self.fields}

    def after_clash(self, clash: ClashError) -> Self:
        """Return the form to show when another GM changed the same values: it has an error on each of those."""
        currencies = [currency for currency in self.typed if currency in CURRENCIES]
        data = _by_field(clash.wanted) | {"was": json.dumps(clash.now)}
        again = type(self)(data, currencies=currencies, auto_id=self.auto_id)
        for key in clash.clashes:
            theirs = describe_value(key, clash.now[key])
            message = f"Not saved: this was changed to {theirs} after you opened the page. Save again to replace that."
            again.add_error(BUDGET_FIELDS.get(key, key), message)
        return again


class SettingsForm(BudgetForm):
    name = name_field("Campaign name")
    system_slugs = forms.MultipleChoiceField(
        label="Games allowed",
        choices=[(slug, f"{system.name} · {system.game}") for slug, system in SYSTEMS.items()],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Allow at least one game."},
    )
    budget_label = "Maximum cost per droid"
    budget_help = "Leave it empty for no limit. What is bought later in play does not count."

    @property
    def typed(self) -> SettingValues:
        games = [slug for slug in SYSTEMS if slug in self.cleaned_data["system_slugs"]]
        return {"name": self.cleaned_data["name"], "system_slugs": games, **super().typed}


class NewCampaignForm(SettingsForm):
    gm_name = name_field("Your name at the table")
    # Names this write, so that a repeat of it starts no second campaign.
    token = forms.CharField(required=False, initial=new_key, widget=forms.HiddenInput)


def _by_field(values: SettingValues) -> dict[str, Any]:
    """Return the settings keyed by their form fields' names."""
    return {BUDGET_FIELDS.get(key, key): value for key, value in values.items()}


class NameForm(forms.Form):
    name = name_field("Your name at the table")


class NotesField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_NOTES, widget=forms.Textarea({"rows": 2, "dir": "auto"}), **kwargs)

    def to_python(self, value: Any) -> str:
        # Browsers count a line break as one character, and post it as two.
        return str(super().to_python(value)).replace("\r\n", "\n")


class SubmitForm(forms.Form):
    base = forms.IntegerField(widget=forms.HiddenInput)
    note = NotesField(label="Note to the GM (optional)", required=False)


class TextForm(forms.Form):
    text = NotesField(error_messages={"required": "Write something first."})


class CommentForm(TextForm):
    # The id of the last comment that its writer could see.
    after = forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)


class DecisionForm(forms.Form):
    text = NotesField(required=False)


def error_text(form: forms.Form) -> str:
    return " ".join(str(message) for messages in form.errors.values() for message in messages)
