"""What garages do when a droid is built or saved, on top of what campaigns do."""

from dataclasses import replace

from django.http import HttpRequest

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import owner_of
from droidforge.campaigns.permissions import entry_of
from droidforge.campaigns.saving import CampaignSaveHooks, design_in_play
from droidforge.garages import payments
from droidforge.garages.crafting import workshop
from droidforge.garages.models import Garage, GarageDroid
from droidforge.garages.permissions import garages_of, own_garage
from droidforge.garages.purse import balance
from droidforge.garages.refits.purchases import settle_service_entry
from droidforge.sheets.garage_terms import GarageTerms, WayToPay
from droidforge.sheets.models import Droid, Revision
from droidforge.sheets.save_hooks import SaveHooks
from rules.crafting import with_crafter
from rules.document import Document
from rules.system import AnySystem

# The keys of a Document that a refit is priced from.
PRICED_KEYS = ("format", "system", "design", "house_rules", "stock")


class GarageSaveHooks(CampaignSaveHooks, SaveHooks):
    def find_garage(
        self, request: HttpRequest, system: AnySystem, revision: Revision | None, garage_id: str
    ) -> GarageTerms | None:
        if not (revision or garage_id):
            return None
        garages = garages_of(owner_of(request)).filter(system_slug=system.slug).select_related("member__campaign")
        garage = (garages.filter(droids=revision.droid_id) if revision else garages.filter(id=garage_id)).first()
        return _terms_of(garage, revision) if garage else None

    def amend(self, droid: Droid, document: Document) -> Document:
        return super().amend(droid, _keep_reviewed_design(droid, document) if droid.system.crafting else document)

    def enter_garage(self, request: HttpRequest, revision: Revision, garage_id: str) -> None:
        payments.add_droid(own_garage(request, garage_id), revision.droid, made_here=True)

    def record_work(self, request: HttpRequest, revision: Revision, garage_id: str) -> None:
        workshop.record_attempts(own_garage(request, garage_id), revision)

    def pay(self, request: HttpRequest, revision: Revision, garage_id: str, payment: WayToPay) -> None:
        payments.settle(own_garage(request, garage_id), revision, *payment)

    def after_service_entry(self, owner: Owner | None, revision: Revision, undone: int | None) -> None:
        settle_service_entry(owner, revision, undone)


def _keep_reviewed_design(droid: Droid, document: Document) -> Document:
    """Leave today's crafter out of a save that changes nothing else in a reviewed plan, so it keeps its approval."""
    link = GarageDroid.objects.select_related("garage").filter(droid=droid, garage__deleted=None).first()
    if not link or not (entry := entry_of(droid.id)):
        return document
    newest, last = droid.revisions.get(number=droid.newest), payments.last_refit(droid.id)
    state = workshop.state_of(link.garage, link, last.revision if last else None)
    is_unchanged = with_crafter(droid.system, newest.document, state).design == document.design
    if is_unchanged and document.house_rules == newest.document.house_rules and design_in_play(entry.member, newest):
        return document.model_copy(update={"design": newest.document.design})
    return document


def _terms_of(garage: Garage, revision: Revision | None) -> GarageTerms:
    """Return the garage's figures for a new droid, or for a saved one as of this revision."""
    terms = GarageTerms(garage.id, garage.name, garage.system_slug, balance(garage))
    if (seat := garage.member) and not seat.left:
        terms = replace(terms, campaign=seat.campaign_id, sell_percent=seat.campaign.sell_percent)
    link = garage.droids.filter(droid=revision.droid_id).first() if revision else None
    last = payments.last_refit(revision.droid_id, up_to=revision.number) if revision else None
    if last:
        paid = {key: value for key, value in last.revision.document_json.items() if key in PRICED_KEYS}
        terms = replace(terms, paid=paid, paid_number=last.revision.number)
    return replace(terms, workshop=workshop.state_of(garage, link, last.revision if last else None))
