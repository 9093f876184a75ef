"""The forms of a garage's pages."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms

from droidforge.accounts.keys import hashed, new_key
from droidforge.garages.models import LONGEST_REASON, Settlement
from droidforge.sheets.models import Droid
from rules.fields import MAX_AMOUNT, MAX_NAME
from rules.play.forms import RefusedError
from rules.registry import SYSTEMS
from rules.typed_numbers import NotANumberError, read_in_range

LONGEST_ECHO = 30


class AmountField(forms.Field):
    """An amount of money, read as people type it. A bad one gets a message that quotes it."""

    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, label: str = "Amount", *, low: int = 0, high: int = MAX_AMOUNT, **kwargs: Any) -> None:
        super().__init__(label=label, error_messages={"required": f"{label} needs a number."}, **kwargs)
        self.low, self.high = low, high

    def to_python(self, value: Any) -> int | None:
        if not (text := "" if value is None else str(value).strip()):
            return None
        try:
            return read_in_range(text, self.low, self.high)
        except NotANumberError as error:
            typed = text if len(text) <= LONGEST_ECHO else f"{text[:LONGEST_ECHO]}…"
            wanted = f"a whole number from {self.low:,} to {self.high:,}"
            raise forms.ValidationError(f"{self.label} must be {wanted}, not “{typed}”{error.advice}.") from None


class WriteForm(forms.Form):
    """A form that makes one write. Its token tells a repeat from the same thing asked for again."""

    token = forms.CharField(required=False, initial=new_key, widget=forms.HiddenInput)

    @property
    def key(self) -> str:
        """Return an id for this post, which a repeat of it shares."""
        return hashed(repr((self.cleaned_data["token"] or new_key(), sorted(self.cleaned_data.items()))))

    def submit(self, write: Callable[[dict[str, Any]], object]) -> bool:
        """Make the write if the form is valid, and return whether it went through. A refusal is put on the form."""
        if self.is_valid():
            try:
                write(self.cleaned_data)
            except RefusedError as error:
                self.add_error(None, error.message)
        return self.is_valid()


class NameForm(WriteForm):
    name = forms.CharField(label="Character's name", max_length=MAX_NAME, widget=forms.TextInput({"dir": "auto"}))


class NewGarageForm(NameForm):
    system = forms.ChoiceField(
        label="Game",
        choices=[(slug, f"{system.name}: {system.game}") for slug, system in SYSTEMS.items()],
        widget=forms.RadioSelect,
    )
    funds = AmountField("Starting funds", required=False, help_text="You can add money at any time.")


class EntryForm(WriteForm):
    amount = AmountField(low=1)
    reason = forms.CharField(
        label="What for", required=False, max_length=LONGEST_REASON, widget=forms.TextInput({"dir": "auto"})
    )
    kind = forms.ChoiceField(
        label="Money in or out", choices=[("income", "Income"), ("expense", "Expense")], widget=forms.RadioSelect
    )


class AddDroidForm(WriteForm):
    droid = forms.ChoiceField(
        error_messages={"invalid_choice": "That droid has been deleted, or put in another garage. Choose again."}
    )
    state = forms.ChoiceField(
        label="Add it as",
        choices=[("paid", "Already paid for: it costs nothing now"), ("plan", "A plan, to pay for later")],
        initial="paid",
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, droids: Iterable[Droid]) -> None:
        super().__init__(data)
        self.droids = {droid.id: droid for droid in droids}
        self.fields["droid"].choices = [(key, each.title) for key, each in self.droids.items()]  # type: ignore[attr-defined]


class SettleForm(WriteForm):
    number = forms.IntegerField(min_value=1, max_value=MAX_AMOUNT, widget=forms.HiddenInput)
    mark = forms.CharField(widget=forms.HiddenInput)
    # The button that was pressed.
    settlement = forms.ChoiceField(
        choices=[each for each in Settlement.choices if each[0] != Settlement.OWNED], widget=forms.HiddenInput
    )
    sale_price = AmountField("Sale price of what was taken out", required=False)

    def clean(self) -> None:
        if any(field.errors for field in self.hidden_fields()):
            raise forms.ValidationError("Nothing was paid. Check the price, and choose again.")
        if self.cleaned_data.get("sale_price") and self.cleaned_data["settlement"] == Settlement.CORRECTION:
            self.add_error("sale_price", "A correction sells nothing. Clear the sale price, or choose another button.")


class SaleForm(WriteForm):
    price = AmountField("Sale price")
