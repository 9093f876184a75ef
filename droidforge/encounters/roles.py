"""Decides who runs an encounter, and who follows it. To anyone else it does not exist."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import owner_of
from droidforge.campaigns.models import Member
from droidforge.encounters.models import Combatant, Encounter, Sight
from droidforge.errors import MembersOnlyError
from droidforge.play.log import Viewer
from droidforge.play.models import Role
from droidforge.play.recording import Actor

WHO_MAY_WATCH = "An encounter opens for whoever runs it, and for its campaign's players once a GM shows it."


@dataclass(frozen=True)
class Watcher:
    """Someone who may see an encounter, and what they may see and do in it."""

    encounter: Encounter
    owner: Owner
    # Of the encounter's campaign.
    is_gm: bool
    runs: bool

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.owner, self.encounter.campaign_id, self.is_gm)

    def owns(self, row: Combatant) -> bool:
        return row.unit.is_own and row.editable

    def plays(self, row: Combatant) -> bool:
        """Return whether they may play a unit. A droid's own is played only by those who could from its sheet."""
        return row.editable or (self.is_gm and row.in_campaign) if row.unit.is_own else self.runs

    def sees(self, row: Combatant) -> bool:
        return row.present and (self.runs or self.owns(row) or row.sight != Sight.HIDDEN)

    def sees_figures(self, row: Combatant) -> bool:
        return row.present and not row.withheld and (self.runs or self.owns(row) or row.sight == Sight.FIGURES)

    def sees_secrets(self, row: Combatant) -> bool:
        return self.is_gm and row.unit.secrets.campaign_id == self.encounter.campaign_id

    def actor(self, row: Combatant) -> Actor:
        """Return the watcher as the author of an event on this unit, with the role that its log records."""
        if self.runs or not row.unit.droid:
            return Actor(self.owner, Role.GM)
        return Actor(self.owner, Role.OWNER if row.unit.droid.owner_id == self.owner.pk else Role.EDITOR)


def gms_of(campaign: Any) -> QuerySet[Any]:
    """Return a query for the owner ids of a campaign's present GMs."""
    return Member.objects.filter(campaign=campaign, is_gm=True, left=None).values("owner")


def run_by(owner: Owner) -> QuerySet[Encounter]:
    """Return the owner's encounters, deleted ones too. A campaign's belong to its GMs, or to whoever left it last."""
    stayed = Member.objects.filter(Q(left=None) | Q(left__gt=OuterRef("left")), campaign=OuterRef("campaign"))
    seats = Member.objects.filter(Q(is_gm=True, left=None) | Q(~Exists(stayed), left__isnull=False), owner=owner)
    return Encounter.objects.filter(Q(owner=owner, campaign=None) | Q(campaign__in=seats.values("campaign")))


def encounters_for(owner: Owner) -> QuerySet[Encounter]:
    """Return the encounters that the owner runs or follows. `seat_is_gm` is None if they are not a member."""
    seats = Member.objects.filter(owner=owner, left=None)
    followed = Encounter.objects.filter(campaign__in=seats.values("campaign"), shown=True)
    seat_is_gm = Subquery(seats.filter(campaign=OuterRef("campaign")).values("is_gm"))
    return (run_by(owner) | followed).filter(deleted=None).select_related("campaign").annotate(seat_is_gm=seat_is_gm)


def as_watcher(encounter: Encounter, owner: Owner, is_gm: bool | None) -> Watcher | None:
    """Return the owner as a watcher, or None if they may not see it. `is_gm` is None if they are not a member."""
    if is_gm is None:
        runs = run_by(owner).filter(id=encounter.id).exists()
        return Watcher(encounter, owner, is_gm=False, runs=True) if runs else None
    return Watcher(encounter, owner, is_gm=is_gm, runs=is_gm) if is_gm or encounter.shown else None


def find_watcher(owner: Owner | None, encounter_id: str) -> Watcher | None:
    if owner is None:
        return None
    for encounter in Encounter.objects.filter(id=encounter_id, deleted=None):
        seat = Member.objects.filter(owner=owner, left=None, campaign=encounter.campaign_id)
        return as_watcher(encounter, owner, next(iter(seat.values_list("is_gm", flat=True)), None))
    return None


def watcher_of(request: HttpRequest, encounter_id: str) -> Watcher:
    """Return the visitor as a Watcher of this encounter, or refuse if they may not see it."""
    if watcher := find_watcher(owner_of(request), encounter_id):
        return watcher
    raise MembersOnlyError(WHO_MAY_WATCH)


def runner_of(request: HttpRequest, encounter_id: str) -> Watcher:
    """Return the visitor as a Watcher of this encounter, or refuse unless they run it."""
    watcher = watcher_of(request, encounter_id)
    if not watcher.runs:
        raise PermissionDenied("Only the GM can do that.")
    return watcher
