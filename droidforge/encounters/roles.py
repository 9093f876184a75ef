"""Who runs an encounter, and who follows it. To anyone else it does not exist."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import owner_of
from droidforge.campaigns.models import Member
from droidforge.encounters.models import Combatant, Encounter, Sight
from droidforge.errors import MembersOnlyError
from droidforge.play.models import Role
from droidforge.play.recording import Actor


@dataclass(frozen=True)
class Watcher:
    encounter: Encounter
    owner: Owner
    # Of the encounter's campaign.
    is_gm: bool

    @property
    def made_it(self) -> bool:
        return self.encounter.owner_id == self.owner.pk

    @property
    def runs(self) -> bool:
        return self.made_it or self.is_gm

    def owns(self, row: Combatant) -> bool:
        return row.unit.is_own and row.editable

    def plays(self, row: Combatant) -> bool:
        """A droid's own unit is played only by those who could play it from its sheet."""
        return row.editable or (self.is_gm and row.in_campaign) if row.unit.is_own else self.runs

    def sees(self, row: Combatant) -> bool:
        return row.present and (self.runs or self.owns(row) or row.sight != Sight.HIDDEN)

    def sees_figures(self, row: Combatant) -> bool:
        return row.present and (self.runs or self.owns(row) or row.sight == Sight.FIGURES)

    def sees_secrets(self, row: Combatant) -> bool:
        return self.is_gm and row.unit.secrets.campaign_id == self.encounter.campaign_id

    def actor(self, row: Combatant) -> Actor:
        if self.runs or not row.unit.droid:
            return Actor(self.owner, Role.GM)
        return Actor(self.owner, Role.OWNER if row.unit.droid.owner_id == self.owner.pk else Role.EDITOR)


def encounters_for(owner: Owner) -> QuerySet[Encounter]:
    """Each has `seat_is_gm`, which is None for someone with no seat in its campaign."""
    seats = Member.objects.filter(owner=owner, left=None)
    in_campaign = Q(campaign__in=seats.filter(is_gm=True).values("campaign"))
    in_campaign |= Q(campaign__in=seats.values("campaign"), shown=True)
    seat_is_gm = Subquery(seats.filter(campaign=OuterRef("campaign")).values("is_gm"))
    visible = Encounter.objects.filter(Q(owner=owner) | in_campaign, deleted=None)
    return visible.select_related("campaign").annotate(seat_is_gm=seat_is_gm)


def watcher_of(request: HttpRequest, encounter_id: str) -> Watcher:
    owner = owner_of(request)
    if owner and (encounter := encounters_for(owner).filter(id=encounter_id).first()):
        return Watcher(encounter, owner, bool(encounter.seat_is_gm))  # type: ignore[attr-defined]
    raise MembersOnlyError("An encounter opens for whoever made it, and for its campaign's members once a GM shows it.")


def runner_of(request: HttpRequest, encounter_id: str) -> Watcher:
    watcher = watcher_of(request, encounter_id)
    if not watcher.runs:
        raise PermissionDenied("Only the GM can do that.")
    return watcher
