"""The one interface through which the packages above take part in a save. `settings.SAVE_HOOKS` names its class."""

from typing import Protocol

from django.conf import settings
from django.http import HttpRequest
from django.utils.module_loading import import_string

from droidforge.accounts.models import Owner
from droidforge.sheets.garage_terms import GarageTerms, WayToPay
from droidforge.sheets.models import Droid, Revision
from droidforge.sheets.terms import CampaignTerms
from rules.dice.rolls import Record
from rules.document import Document
from rules.system import AnySystem


class SaveHooks(Protocol):
    """The calls that let campaigns and garages check, change and react to a droid's save.

    All but the two that find terms run in the save's transaction, under its locks. One that raises undoes the save.
    """

    def find_terms(
        self, request: HttpRequest, system: AnySystem, revision: Revision | None, campaign_id: str
    ) -> CampaignTerms | None:
        """Return the campaign's budget, limits, bans and house rules for a droid, or None if no campaign applies.

        A saved droid is given by its newest `revision`, and a new one by `campaign_id`.
        """

    def check(self, droid: Droid, document: Document) -> None:
        """Raise MalformedError if this Document may not be stored. It runs before every save."""

    def amend(self, droid: Droid, document: Document) -> Document:
        """Return the Document to store as an existing droid's next revision."""

    def after_revise(self, revision: Revision) -> None:
        """Update whatever depends on an existing droid's newest revision."""

    def enter_droid(self, request: HttpRequest, revision: Revision, campaign_id: str) -> None:
        """Put a new droid in the campaign that it was built for."""

    def record_roll(self, request: HttpRequest, revision: Revision, roll_id: str, record: Record) -> None:
        """Store the roll that a campaign's droid was just saved with."""

    def find_garage(
        self, request: HttpRequest, system: AnySystem, revision: Revision | None, garage_id: str
    ) -> GarageTerms | None:
        """Return what the builder needs of a droid's garage, or None unless it is in one of the visitor's own.

        A saved droid is given by its newest `revision`, and a new one by `garage_id`.
        """

    def enter_garage(self, request: HttpRequest, revision: Revision, garage_id: str) -> None:
        """Put a new droid, as a plan, in the garage that it was built for. Raise RefusedError if that is full."""

    def record_work(self, request: HttpRequest, revision: Revision, garage_id: str) -> None:
        """Pay for the crafting attempts that a garage's droid was just saved with, unless that has been done."""

    def pay(self, request: HttpRequest, revision: Revision, garage_id: str, payment: WayToPay) -> None:
        """Settle a revision's build or refit, unless that has been done. Raise RefusedError to refuse."""

    def after_service_entry(self, owner: Owner | None, revision: Revision, undone: int | None) -> None:
        """Pay for a purchase that `owner` logged in play, or take back the payment for revision `undone`."""


def save_hooks() -> SaveHooks:
    hooks: SaveHooks = import_string(settings.SAVE_HOOKS)()
    return hooks
