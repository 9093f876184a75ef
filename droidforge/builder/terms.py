"""A campaign's Terms in the builder. They ride in a signed field, so that a live update needs no query."""

from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import cast

from django.core import signing
from django.dispatch import Signal
from django.http import HttpRequest

from droidforge.sheets.models import Revision
from rules.system import AnySystem
from rules.terms import Terms

# Sent with `request`, `system`, and either the newest `revision` or the `campaign` id that a new droid is for.
# A receiver returns CampaignTerms, or None.
terms_wanted = Signal()
# Sent inside a first save's transaction, with `request`, `revision` and `campaign`.
built_for = Signal()


@dataclass(frozen=True)
class CampaignTerms:
    campaign: str
    title: str
    system: str
    terms: Terms

    def signed(self) -> str:
        return signing.dumps(asdict(self), salt=__name__, compress=True)


def stored_terms(
    request: HttpRequest, system: AnySystem, revision: Revision | None, campaign: str
) -> CampaignTerms | None:
    if revision is None and not campaign:
        return None
    answers = terms_wanted.send(None, request=request, system=system, revision=revision, campaign=campaign)
    return next((cast(CampaignTerms, terms) for _, terms in answers if terms), None)


@lru_cache(maxsize=16)
def unsigned_terms(field: str, system: AnySystem) -> CampaignTerms | None:
    try:
        data = signing.loads(field, salt=__name__)
    except signing.BadSignature:
        return None
    return CampaignTerms(**{**data, "terms": Terms(**data["terms"])}) if data["system"] == system.slug else None
