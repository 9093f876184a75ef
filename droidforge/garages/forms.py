"""The forms of a garage's pages."""

from typing import Any

from django import forms

from rules.fields import MAX_AMOUNT
from rules.typed_numbers import NotANumberError, read_number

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
        advice = ""
        try:
            if self.low <= (number := read_number(text, whole=True)) <= self.high:
                return int(number)
        except NotANumberError as error:
            advice = f" ({error})" if str(error) else ""
        typed = text if len(text) <= LONGEST_ECHO else f"{text[:LONGEST_ECHO]}…"
        limits = f"from {self.low:,} to {self.high:,}"
        raise forms.ValidationError(f"{self.label} must be a whole number {limits}, not “{typed}”{advice}.")
