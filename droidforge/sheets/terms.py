"""A campaign's Terms in the builder. They are sent in a signed field, so that a live update needs no query."""

from dataclasses import asdict, dataclass, field

from django.core import signing

from rules.dice.rolls import Spends
from rules.system import AnySystem
from rules.terms.checks import Terms

# Saved drafts carry Terms signed with this. It must never change.
SALT = "droidforge.builder.terms"


@dataclass(frozen=True)
class CampaignTerms:
    """What the builder needs of a droid's campaign: its name, its Terms, and the GMs' spends and waivers."""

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
        """Return all of this as signed text, for a hidden field."""
        return signing.dumps(asdict(self), salt=SALT, compress=True)


def unsigned_terms(signed: str, system: AnySystem) -> CampaignTerms | None:
    """Read back what `signed` wrote. Return None if the signature is bad or the game is another."""
    try:
        data = signing.loads(signed, salt=SALT)
    except signing.BadSignature:
        return None
    return CampaignTerms(**{**data, "terms": Terms(**data["terms"])}) if data["system"] == system.slug else None
