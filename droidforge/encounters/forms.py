"""The forms for making an encounter, changing its settings and adding units."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from secrets import SystemRandom
from typing import Any

from django import forms
from django.http import HttpRequest

from droidforge.accounts.keys import hashed, new_key
from droidforge.campaigns.models import Member
from droidforge.encounters.limits import MAX_QUANTITY, MAX_UNITS
from droidforge.encounters.models import Encounter, Sight
from droidforge.encounters.new_units import Arrival, PlainName
from droidforge.encounters.roles import Watcher
from droidforge.encounters.steps import Change, take_step
from rules.fields import MAX_AMOUNT, MAX_NAME
from rules.generator.order import MOST_DROIDS, fighting_roles
from rules.play.forms import FormField, RefusedError
from rules.registry import SYSTEMS
from rules.typed_numbers import NotANumberError, read_in_range

QUANTITY_PREFIX = "quantity-"
FIGHTERS = "fighters"
SIDES = [("no", "Opposition"), ("yes", "Party")]


class WholeNumberField(forms.Field):
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, label: str, low: int, high: int, **kwargs: Any) -> None:
        super().__init__(label=label, **kwargs)
        self.low, self.high = low, high

    def to_python(self, value: Any) -> int | None:
        if not str(value or "").strip():
            return None
        try:
            return read_in_range(str(value), self.low, self.high)
        except NotANumberError as error:
            wanted = f"a whole number from {self.low} to {self.high:,}"
            raise forms.ValidationError(f"{self.label} must be {wanted}{error.advice}.") from None


class OnceForm(forms.Form):
    """A form that is bound if the request is a post. Its token tells a repeat from the same thing asked for again."""

    token = forms.CharField(required=False, initial=new_key, widget=forms.HiddenInput)

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **kwargs)

    @property
    def key(self) -> str:
        """Return an id for this post, which a repeat of it shares."""
        sent = sorted(item for item in self.data.items() if item[0] != "csrfmiddlewaretoken")
        return hashed(repr((self.cleaned_data["token"] or new_key(), sent)))

    def submit(self, watcher: Watcher, work: Callable[[Change], str]) -> bool:
        """Take the step if the form is valid, and return whether it went through. A refusal is put on the form."""
        if self.is_valid():
            try:
                take_step(watcher, self.key, work)
            except RefusedError as error:
                self.add_error(None, error.message)
        return self.is_valid()


class SettingsForm(OnceForm):
    name = forms.CharField(max_length=MAX_NAME, widget=forms.TextInput({"dir": "auto"}))
    campaign = forms.ChoiceField(required=False, help_text="Its GMs can run it, and its players can follow it.")

    def __init__(self, request: HttpRequest, seats: Sequence[Member], **kwargs: Any) -> None:
        super().__init__(request, **kwargs)
        choices = [("", "None"), *((seat.campaign_id, seat.campaign.name) for seat in seats)]
        self.fields["campaign"].choices = choices  # type: ignore[attr-defined]
        if not seats:
            del self.fields["campaign"]


class NewEncounterForm(SettingsForm):
    name = forms.CharField(
        required=False,
        max_length=MAX_NAME,
        widget=forms.TextInput({"dir": "auto", "placeholder": "Ambush at the docks"}),
    )
    system = forms.ChoiceField(
        label="Game",
        choices=lambda: [(slug, system.name) for slug, system in SYSTEMS.items()],
        initial=next(iter(SYSTEMS)),
        widget=forms.RadioSelect,
        help_text="It decides how initiative is rolled.",
    )
    field_order = ["name", "system"]


class ArrivalForm(OnceForm):
    """The base of the forms that add units. It asks for their side, and what players see of them."""

    in_party = forms.TypedChoiceField(label="Side", choices=SIDES, coerce=lambda text: text == "yes")
    sight = forms.ChoiceField(label="Players see", choices=Sight.choices)

    def __init__(self, request: HttpRequest, encounter: Encounter, **kwargs: Any) -> None:
        super().__init__(request, **kwargs)
        self.encounter = encounter
        self.order_fields([name for name in self.fields if name not in ("in_party", "sight")])
        if not encounter.campaign_id:
            del self.fields["sight"]

    @property
    def arrival(self) -> Arrival:
        return Arrival(self.cleaned_data["in_party"], self.cleaned_data.get("sight", Sight.NAME))


class QuantitiesForm(ArrivalForm):
    """Adds from a list. Each thing listed has a field for its quantity, named by its id."""

    noun = "name"

    def clean(self) -> None:
        field = WholeNumberField("A quantity", 0, MAX_QUANTITY, required=False)
        self.quantities = {
            name.removeprefix(QUANTITY_PREFIX).replace("\0", ""): quantity
            for name, text in self.data.items()
            if name.startswith(QUANTITY_PREFIX) and (quantity := field.clean(text))
        }
        if not self.quantities:
            raise forms.ValidationError(f"Choose at least one {self.noun}: press + beside it.")
        if len(self.quantities) > MAX_UNITS:
            raise forms.ValidationError(f"An encounter can hold at most {MAX_UNITS} units.")


class DroidsForm(QuantitiesForm):
    noun = "droid"

    themselves = forms.TypedChoiceField(
        label="Sheet to use",
        choices=[("no", "Use an undamaged copy"), ("yes", "Use the live sheet")],
        coerce=lambda text: text == "yes",
        help_text="The live sheet shares its damage with the droid’s play page. Extras of a droid are copies.",
    )


class GeneratedForm(ArrivalForm):
    role = forms.ChoiceField(required=False)
    count = WholeNumberField("Different designs", 1, MOST_DROIDS, initial=1)
    quantity = WholeNumberField("Copies of each", 1, MAX_QUANTITY, initial=1)
    min_cost = WholeNumberField("Minimum cost", 0, MAX_AMOUNT, required=False)
    max_cost = WholeNumberField("Maximum cost", 0, MAX_AMOUNT, required=False)

    def __init__(self, request: HttpRequest, encounter: Encounter, **kwargs: Any) -> None:
        super().__init__(request, encounter, **kwargs)
        roles = [(slug, role.name) for slug, role in encounter.system.roles.items()]
        mixes = [("", "A mix"), (FIGHTERS, "A mix of fighters")]
        self.fields["role"].choices = [*mixes, *roles]  # type: ignore[attr-defined]
        if levels := encounter.system.levels:
            span = encounter.system.level_span
            self.fields["level"] = WholeNumberField(levels.name, span[0], span[-1], required=False)
            self.fields["level"].widget.attrs["placeholder"] = f"Any, or {span[0]} to {span[-1]}"
            self.order_fields(["role", "level"])

    @property
    def order(self) -> dict[str, Any]:
        """Return what was asked for as the generator's JSON."""
        asked = {name: self.cleaned_data.get(name) for name in ("count", "min_cost", "max_cost", "level")}
        role = self.cleaned_data["role"] or None
        if role == FIGHTERS:
            role = fighting_roles(self.encounter.system)
        return asked | {"system": self.encounter.system_slug, "role": role, "seed": self.key}


class NamesForm(ArrivalForm):
    names = forms.CharField(
        help_text="One on each line.", widget=forms.Textarea({"rows": 4, "dir": "auto", "placeholder": "The pilot"})
    )
    # A name is as often a player's character as an enemy, so neither side is assumed.
    in_party = forms.TypedChoiceField(
        label="Side",
        choices=[("", "Choose…"), *SIDES],
        coerce=lambda text: text == "yes",
        error_messages={"required": "Choose which side they are on."},
    )

    def clean_names(self) -> list[str]:
        names = [" ".join(line.split()) for line in self.cleaned_data["names"].splitlines() if line.strip()]
        if len(names) > MAX_UNITS:
            raise forms.ValidationError(f"An encounter can hold at most {MAX_UNITS} units.")
        if any(len(name) > MAX_NAME for name in names):
            raise forms.ValidationError(f"A name can have at most {MAX_NAME} characters.")
        return names

    def clean(self) -> None:
        """Check the names' figures, and what they roll initiative with by rolling it once."""
        system = self.encounter.system
        order = system.initiative
        self.initiative_inputs = order.read_form({each.name: self.data.get(each.name, "") for each in self.asked})
        try:
            order.roll(self.initiative_inputs, SystemRandom())
            self.profile = system.plain_unit.from_form(system, self.data).profile_json
        except RefusedError as error:
            raise forms.ValidationError(error.message) from None

    @property
    def asked(self) -> list[FormField]:
        """Return the game's own initiative fields, with whatever was typed in them."""
        fields = (each for each in self.encounter.system.initiative.fields if each.fold != "dice")
        return [replace(each, default=self._typed(each)) for each in fields]

    @property
    def figures(self) -> list[FormField]:
        """Return the game's fields for a plain name's figures, with whatever was typed in them."""
        system = self.encounter.system
        return [replace(each, default=self._typed(each)) for each in system.plain_unit.profile_fields(system.book)]

    @property
    def keeps(self) -> bool:
        """Return whether the names are to be kept for other encounters."""
        return bool(self.data.get("keep"))

    def _typed(self, field: FormField) -> Any:
        text = self.data.get(field.name)
        return field.default if text is None else text == "true" if field.kind == "flag" else text

    @property
    def plain_names(self) -> list[PlainName]:
        return [PlainName(name, self.profile, self.initiative_inputs) for name in self.cleaned_data["names"]]
