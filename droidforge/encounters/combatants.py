"""Fetches an encounter's combatants."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import OuterRef, Q, Subquery
from django.db.models.fields.json import KT

from droidforge.accounts.models import Owner
from droidforge.campaigns.models import Member
from droidforge.encounters.designs import mark_fitting, open_designs
from droidforge.encounters.models import Combatant, Encounter
from droidforge.encounters.roles import Watcher
from droidforge.encounters.turns.order import by_initiative
from droidforge.sheets.models import Access, Revision
from rules.document import droid_title


def in_order(watcher: Watcher, only: Collection[str] = ()) -> list[Combatant]:
    """Return the combatants by initiative, or only those with these ids, with the designs that fit opened."""
    rows = combatants_of(watcher.encounter, watcher.owner, only)
    mark_fitting(rows)
    open_designs([row for row in rows if row.fits])
    return by_initiative(watcher.encounter, rows)


def combatants_of(encounter: Encounter, owner: Owner, only: Collection[str] = ()) -> list[Combatant]:
    """Return the combatants as this owner may know them, in the order of joining and without their designs."""
    rows = read_combatants(encounter, only)
    set_visitor(rows, owner)
    return rows


def read_combatants(encounter: Encounter, only: Collection[str] = ()) -> list[Combatant]:
    """Return the combatants in the order of joining, or only those with these ids. Call `set_visitor` on them next.

    One that was removed in its own turn is included. Django builds these plain queries much faster than subqueries.
    """
    rows = list(
        encounter.combatants.filter(Q(removed=False) | Q(id=encounter.turn), Q(id__in=only) if only else Q())
        .select_related("unit__droid")
        .defer("unit__document_json", "unit__result_json")
        .annotate(carries_design=Q(unit__result_json__isnull=False))  # type: ignore[no-redef]
        .order_by("number")
    )
    droids = {row.unit.droid_id for row in rows}
    editors = defaultdict[str | None, set[int]](set)
    for droid, owner in Access.objects.filter(droid__in=droids).values_list("droid", "owner"):
        editors[droid].add(owner)
    members = Member.objects.filter(campaign=encounter.campaign_id, left=None).values_list("owner", "is_gm", "entries")
    gms = {owner for owner, is_gm, _ in members if is_gm}
    entered = {droid for _, _, droid in members if droid}
    for row in rows:
        row.editors = editors[row.unit.droid_id]
        row.kept_by_a_gm = not gms.isdisjoint(row.editors)
        row.in_campaign = row.unit.droid_id in entered
    return rows


def set_visitor(rows: Sequence[Combatant], owner: Owner) -> None:
    """Mark the droids that the owner may edit, and hold back what they may not know of those that have left."""
    for row in rows:
        row.editable = owner.pk in row.editors
    if departed := [row for row in rows if row.departed]:
        _keep_as_they_joined(departed)


def _keep_as_they_joined(departed: Sequence[Combatant]) -> None:
    """Give droids that have left the revision and the name that they joined with, since later ones are private."""
    by_id = {row.id: row for row in departed}
    then = Revision.objects.filter(droid=OuterRef("unit__droid"), created__lte=OuterRef("joined")).order_by("-number")
    number, name = Subquery(then.values("number")[:1]), Subquery(then.values(text=KT("document_json__name"))[:1])
    for id, revision, title in Combatant.objects.filter(id__in=by_id).values_list("id", number, name):
        by_id[id].joined_as = revision or 1, droid_title(title or "")
