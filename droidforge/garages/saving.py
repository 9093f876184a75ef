"""What garages do when a droid is built or saved, on top of what campaigns do."""

from dataclasses import replace

from django.http import HttpRequest

from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import owner_of
from droidforge.campaigns.saving import CampaignSaveHooks
from droidforge.garages import payments
from droidforge.garages.crafting import workshop
from droidforge.garages.models import Garage
from droidforge.garages.permissions import garages_of, own_garage
from droidforge.garages.purse import balance
from droidforge.garages.refits.purchases import settle_service_entry
from droidforge.sheets.garage_terms import GarageTerms, Payment
from droidforge.sheets.models import Revision
from droidforge.sheets.save_hooks import SaveHooks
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

    def enter_garage(self, request: HttpRequest, revision: Revision, garage_id: str) -> None:
        payments.add_droid(own_garage(request, garage_id), revision.droid, made_here=True)

    def record_work(self, request: HttpRequest, revision: Revision, garage_id: str) -> None:
        workshop.record_attempts(own_garage(request, garage_id), revision)

    def pay(self, request: HttpRequest, revision: Revision, garage_id: str, payment: Payment) -> None:
        payments.settle(own_garage(request, garage_id), revision, *payment)

    def after_service_entry(self, owner: Owner | None, revision: Revision, undone: int | None) -> None:
        settle_service_entry(owner, revision, undone)


def _terms_of(garage: Garage, newest: Revision | None) -> GarageTerms:
    """Return the garage's figures for a new droid, or for a saved one with this newest revision."""
    terms = GarageTerms(garage.id, garage.name, garage.system_slug, balance(garage))
    if (seat := garage.member) and not seat.left:
        terms = replace(terms, campaign=seat.campaign_id, sell_percent=seat.campaign.sell_percent)
    link = garage.droids.filter(droid=newest.droid_id).first() if newest else None
    last = payments.last_refit(newest.droid_id) if newest else None
    if last:
        paid = {key: value for key, value in last.revision.document_json.items() if key in PRICED_KEYS}
        terms = replace(terms, paid=paid, paid_revision=f"{last.droid_id} {last.revision.number}")
    return replace(terms, workshop=workshop.state_of(garage, link, last.revision if last else None))
