"""A campaign's Terms in the builder. They ride in a signed field, so that a live update needs no query."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import cast

from django.core import signing
from django.dispatch import Signal
from django.http import HttpRequest

from droidforge.sheets.models import Revision
from rules.dice import Spends
from rules.system import AnySystem
from rules.terms import Terms

# For programs written against 1.0.0, whose receivers answer as `hooks.find_terms` does. The site uses the hook.
terms_wanted = Signal()
# Sent inside a first save's transaction, with `request`, `revision` and `campaign`.
built_for = Signal()


@dataclass(frozen=True)
class CampaignTerms:
    campaign: str
    title: str
    system: str
    terms: Terms
    # By roll id, the spends that a GM has decided on. The player can read this field, so it holds no secret.
    gm_spends: dict[str, Spends] = field(default_factory=dict)
    # The droid's revisions that only wrote those in. Every save repeats them, so they make no tab stale.
    gm_revisions: list[int] = field(default_factory=list)
    # The marks of the problems that a GM has waived.
    waived: list[str] = field(default_factory=list)

    def signed(self) -> str:
        return signing.dumps(asdict(self), salt=__name__, compress=True)


@dataclass
class Hooks:
    """What a higher package supplies when it starts."""

    # Returns the Terms for a droid's newest revision or, without one, for a new droid in the campaign with this id.
    find_terms: Callable[[HttpRequest, AnySystem, Revision | None, str], CampaignTerms | None] = lambda *_: None


hooks = Hooks()


def stored_terms(
    request: HttpRequest, system: AnySystem, revision: Revision | None, campaign: str
) -> CampaignTerms | None:
    if revision is None and not campaign:
        return None
    if terms := hooks.find_terms(request, system, revision, campaign):
        return terms
    answers = terms_wanted.send(None, request=request, system=system, revision=revision, campaign=campaign)
    return next((cast(CampaignTerms, terms) for _, terms in answers if terms), None)


def unsigned_terms(signed: str, system: AnySystem) -> CampaignTerms | None:
    try:
        data = signing.loads(signed, salt=__name__)
    except signing.BadSignature:
        return None
    return CampaignTerms(**{**data, "terms": Terms(**data["terms"])}) if data["system"] == system.slug else None
