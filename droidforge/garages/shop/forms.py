"""The shop's forms: one for each source of droids, and one for a listing's price and texts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.db.models import F

from droidforge.accounts.keys import hashed
from droidforge.campaigns.forms import NotesField
from droidforge.campaigns.house_rules.terms import CampaignRules, terms_of
from droidforge.campaigns.models import Member
from droidforge.garages.forms import AmountField
from droidforge.garages.shop.listings import Label, on_sale
from droidforge.generator.batch_query import error_messages
from droidforge.generator.randomness import generate, order_from
from droidforge.library.search import Search, listed_droids
from droidforge.sheets.models import Revision
from droidforge.sheets.stored_size import load_revisions
from rules.document import Document
from rules.fields import MAX_AMOUNT
from rules.reading.droids import read_droids
from rules.registry import SYSTEMS
from rules.result import Result
from rules.schema.validation import MalformedError
from rules.system import AnySystem
from rules.terms.checks import apply_terms
from rules.wording import amount

MOST_AT_ONCE = 24
TOO_MANY = f"Put at most {MOST_AT_ONCE} droids on sale at a time."


@dataclass(frozen=True)
class Candidate:
    """A droid that a GM is about to put on sale."""

    document: Document
    # Under the campaign's house rules.
    result: Result
    # Empty for a droid that is not saved yet.
    droid_id: str = ""
    remarks: Sequence[str] = ()
    label: Label | None = None

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.document.system]

    @property
    def key(self) -> str:
        """Return a name for the droid, so that a price typed for one is never put on another."""
        return self.droid_id or hashed(self.document.model_dump_json())[:12]

    @property
    def suggested(self) -> Label:
        """Return the label that its form opens with. A saved droid's notes may be private, so they are left out."""
        price = max(min(self.result.cost, MAX_AMOUNT), 0)
        return self.label or Label(price, "" if self.droid_id else self.document.notes)


class LabelForm(forms.Form):
    price = AmountField("Price")
    description = NotesField(label="Description, for players (optional)", required=False)
    gm_note = NotesField(label="Note, for GMs alone (optional)", required=False)

    def __init__(self, data: Any, label: Label, system: AnySystem, **kwargs: Any) -> None:
        super().__init__(data, initial=label._asdict(), **kwargs)
        self.fields["price"].help_text = f"In {system.currency}."

    @property
    def typed(self) -> Label:
        return Label(*(self.cleaned_data[name] for name in Label._fields))


class CandidateForm(LabelForm):
    """A candidate's label, and whether it goes on sale at all."""

    use_required_attribute = False
    wanted = forms.BooleanField(required=False, initial=True)

    def visible_fields(self) -> list[forms.BoundField]:
        """Return the label's fields. The page draws the checkbox itself, beside the droid's name."""
        return [self[name] for name in Label._fields]


class SourceForm(forms.Form):
    """Asks which droids to put on sale. Once it is valid, `candidates` holds them."""

    def __init__(self, data: Any, gm: Member, seed: str) -> None:
        super().__init__(data)
        self.gm, self.seed, self.rules = gm, seed, CampaignRules(gm.campaign)
        self.candidates: list[Candidate] = []
        self.left_out: list[str] = []

    def find(self) -> list[Candidate]:
        """Return the droids that the cleaned fields ask for. It may raise MalformedError or ValidationError."""
        raise NotImplementedError

    def clean(self) -> None:
        if not self.errors:
            try:
                self.candidates = self.find()
            except MalformedError as error:
                raise forms.ValidationError(error_messages(error, text="The text")) from None

    def candidate(self, document: Document, **details: Any) -> Candidate:
        ruled = apply_terms(document, self.rules.terms(self.gm, document.system))
        return Candidate(ruled, SYSTEMS[document.system].evaluate(ruled), **details)


class OwnDroidsForm(SourceForm):
    droids = forms.MultipleChoiceField(
        label="Your droids",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick a droid first.", "invalid_choice": "One of those droids has been deleted."},
    )

    def __init__(self, data: Any, gm: Member, seed: str) -> None:
        super().__init__(data, gm, seed)
        # One that has just gone on sale stays valid, so that a repeated post gets the first one's answer.
        listed = set(on_sale(gm.campaign).values_list("droid", flat=True)) - set(data.getlist("droids") if data else ())
        self.choices = [
            (droid.id, f"{droid.title} · {amount(droid.cost, droid.system.currency)}")
            for droid in Search().among(listed_droids(gm.owner))
            if droid.own and droid.system in gm.campaign.systems and droid.id not in listed
        ]
        self.fields["droids"].choices = self.choices  # type: ignore[attr-defined]

    def find(self) -> list[Candidate]:
        ids = list(dict.fromkeys(self.cleaned_data["droids"]))
        if len(ids) > MOST_AT_ONCE:
            raise forms.ValidationError(TOO_MANY)
        revisions = load_revisions(Revision.objects.filter(droid__in=ids, number=F("droid__newest")), ids)
        if len(revisions) < len(ids):
            raise forms.ValidationError("Those droids are too large to open together. Tick fewer at a time.")
        earlier = {each.droid_id: Label.of(each) for each in self.gm.campaign.listings.filter(droid__in=ids, sold=None)}
        return [self.candidate(revisions[id].document, droid_id=id, label=earlier.get(id)) for id in ids]


class GeneratorForm(SourceForm):
    kind = forms.ChoiceField(label="Kind of droid")
    count = AmountField("Number of droids", low=1, high=MOST_AT_ONCE, initial=4)
    min_cost = AmountField("Lowest cost", required=False)
    max_cost = AmountField("Highest cost", required=False)

    def __init__(self, data: Any, gm: Member, seed: str) -> None:
        super().__init__(data, gm, seed)
        self.choices = [(system.name, _kinds_of(system)) for system in gm.campaign.systems if system.roles]
        self.fields["kind"].choices = self.choices  # type: ignore[attr-defined]
        if games := [system for system in gm.campaign.systems if system.levels]:
            spans = (f"{system.name}: {system.level_span[0]} to {system.level_span[-1]}." for system in games)
            self.fields["level"] = AmountField("Level", required=False, help_text=f"Empty for any. {' '.join(spans)}")

    def find(self) -> list[Candidate]:
        slug, _, role = self.cleaned_data["kind"].partition(":")
        asked = {name: self.cleaned_data.get(name) for name in ("count", "min_cost", "max_cost", "level")}
        order = order_from(asked | {"system": slug, "role": role or None, "seed": self.seed})
        # A budget limits what a player builds, and not what a shop may stock.
        droids = generate(order, replace(terms_of(self.gm, slug), budget=None))
        return [Candidate(droid.document, droid.result) for droid in droids]


class StatBlockForm(SourceForm):
    text = forms.CharField(
        label="Stat block",
        help_text="One or several, as a book, a wiki or a forum prints them.",
        widget=forms.Textarea({"rows": 10, "dir": "auto"}),
        error_messages={"required": "Paste a stat block first."},
    )

    def find(self) -> list[Candidate]:
        readable = [system.slug for system in self.gm.campaign.systems if system.reader]
        droids, self.left_out = read_droids(self.cleaned_data["text"], readable[0] if len(readable) == 1 else None)
        if (system := SYSTEMS[droids[0].document.system]) not in self.gm.campaign.systems:
            raise forms.ValidationError(f"That is a droid of {system.game}, which this campaign does not use.")
        if len(droids) > MOST_AT_ONCE:
            raise forms.ValidationError(f"That text holds {len(droids):,} droids. {TOO_MANY}")
        candidates = []
        for droid in droids:
            remarks = [
                f"{each.figure} is not printed, so it is taken to be {each.ours}."
                for each in droid.differences
                if each.printed is None and each.ours is not None
            ]
            remarks += [f"Not understood: {line}" for line in droid.unread]
            candidates.append(self.candidate(droid.document, remarks=remarks))
        return candidates


def _kinds_of(system: AnySystem) -> list[tuple[str, str]]:
    roles = [(f"{system.slug}:{slug}", role.name) for slug, role in system.roles.items()]
    return [(system.slug, f"A mix ({system.name})"), *roles]
