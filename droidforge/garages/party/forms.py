"""The GM's forms for paying the party and for a campaign's money settings."""

import json
from typing import Any, Self

from django import forms

from droidforge.accounts.keys import new_key
from droidforge.campaigns.models import Campaign
from droidforge.campaigns.settings import CURRENCIES, ClashError, SettingValues
from droidforge.garages.forms import AmountField
from droidforge.garages.models import LONGEST_REASON
from droidforge.garages.party.overview import MemberMoney
from droidforge.garages.party.payroll import Payee, describe_setting, money_settings

PARTY = "party"
# By currency, the name of its field.
FUNDS_FIELDS = {currency: f"funds_{place}" for place, currency in enumerate(CURRENCIES, 1)}


class PercentField(AmountField):
    def to_python(self, value: Any) -> int | None:
        return super().to_python(value.strip().removesuffix("%") if isinstance(value, str) else value)


class PayForm(forms.Form):
    to = forms.ChoiceField(label="Who", error_messages={"invalid_choice": "They are no longer here. Choose again."})
    amount = AmountField(low=1)
    currency = forms.ChoiceField(label="Currency")
    reason = forms.CharField(
        max_length=LONGEST_REASON,
        widget=forms.TextInput({"dir": "auto"}),
        error_messages={"required": "Say what it is for."},
    )
    # Names this write, so that a repeat of it pays nothing more.
    nonce = forms.CharField(required=False, initial=new_key, widget=forms.HiddenInput)

    def __init__(self, campaign: Campaign, party: list[MemberMoney], data: Any = None) -> None:
        super().__init__(data)
        self.payees: dict[str, Payee] = {}
        names = {PARTY: "The whole party (each)"}
        for each in party:
            if len(each.garages) > 1:
                for row in each.garages:
                    self.payees[row.garage.id] = Payee(each.member, row.garage)
                    names[row.garage.id] = f"{each.member.name}: {row.garage.name} ({row.garage.system.game})"
            if len(each.garages) < 2 or set(campaign.currencies) - each.currencies:
                self.payees[each.member.id], names[each.member.id] = Payee(each.member), each.member.name
        currencies = list(dict.fromkeys([*campaign.currencies, *(one for each in party for one in each.currencies)]))
        self._offer("to", names)
        self._offer("currency", {currency: currency for currency in currencies})
        if len(currencies) == 1:
            self.fields["currency"].widget, self.fields["currency"].initial = forms.HiddenInput(), currencies[0]
            self.fields["amount"].label = f"Amount ({currencies[0]})"

    def _offer(self, name: str, choices: dict[str, str]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices.items())

    @property
    def payee(self) -> Payee | None:
        """Return who was chosen, or None for the whole party."""
        return self.payees.get(self.cleaned_data.get("to", ""))

    def clean(self) -> None:
        garage, currency = self.payee and self.payee.garage, self.cleaned_data.get("currency")
        if garage and currency and currency != garage.system.currency:
            self.add_error("currency", f"The purse of {garage.name} is in {garage.system.currency}.")


class MoneySettingsForm(forms.Form):
    """Starting funds for each currency, and the rest. A hidden field has the values that the form started from."""

    was = forms.JSONField(required=False, widget=forms.HiddenInput)

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        stored = money_settings(campaign)
        super().__init__(data, initial=_by_field(stored) | {"was": stored})
        self.campaign = campaign
        for currency in campaign.currencies:
            self.fields[FUNDS_FIELDS[currency]] = AmountField(
                required=False,
                label=f"Starting funds ({currency})",
                help_text="Each player gets this once. Changing it does not affect players who already got theirs.",
            )
        self.fields["sell_percent"] = PercentField(
            "Selling rate (%)", high=100, help_text="At 50, a part taken out of a droid sells for half its price."
        )
        if any(system.play_log for system in campaign.systems):
            self.fields["review_purchases"] = forms.TypedChoiceField(
                label="When a player buys listed equipment for an approved droid",
                choices=[(False, "It stays approved"), (True, "It needs a new review")],
                coerce=lambda value: value == "True",
                widget=forms.RadioSelect,
            )

    @property
    def started_from(self) -> SettingValues:
        """Return the values that were stored when the page was opened."""
        was = self.cleaned_data["was"]
        return was if isinstance(was, dict) else {}

    @property
    def typed(self) -> SettingValues:
        """Return the posted settings, keyed as `money_settings` keys them."""
        currencies = {name: currency for currency, name in FUNDS_FIELDS.items()}
        return {currencies.get(name, name): value for name, value in self.cleaned_data.items() if name != "was"}

    def after_clash(self, clash: ClashError) -> Self:
        """Return the form to show when another GM changed the same values: it has an error on each of those."""
        again = type(self)(self.campaign, _by_field(clash.wanted) | {"was": json.dumps(clash.now)})
        for key in clash.clashes:
            theirs = describe_setting(key, clash.now[key])
            message = f"Not saved: this was changed to {theirs} after you opened the page. Save again to replace that."
            again.add_error(FUNDS_FIELDS.get(key, key), message)
        return again


def _by_field(values: SettingValues) -> dict[str, Any]:
    return {FUNDS_FIELDS.get(key, key): value for key, value in values.items()}
