"""The admin's pages of garages, of the droids in campaigns' shops, and of what GMs paid and approved."""

from typing import Any

from django.contrib import admin
from django.db.models import BigIntegerField, Count, Expression, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.http import HttpRequest

from droidforge.admin.base import AddressSearchAdmin, ReadOnlyAdmin, RemovableAdmin
from droidforge.admin.site import site
from droidforge.campaigns.models import CrafterApproval, Payment
from droidforge.garages.models import Garage, Listing, PurseEntry
from droidforge.garages.owner_data import erase_garages
from rules.wording import number


@admin.register(Garage, site=site)
class GarageAdmin(AddressSearchAdmin):
    list_display = fields = ("name", "game", "owned_by", "in_campaign", "balance", "purse_entries", "deleted")
    search_fields = ["name", "owner__user__username", "member__campaign__name"]
    search_help_text = "A garage’s name or address, its owner’s username, or its campaign’s name"
    ordering = ["-created"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Garage]:
        garages = Garage.objects.select_related("owner__user", "member__campaign")
        return garages.annotate(total=_of_entries(Sum("amount")), entry_count=_of_entries(Count("id")))

    def game(self, garage: Garage) -> str:
        return garage.system.name

    def owned_by(self, garage: Garage) -> str:
        return str(garage.owner)

    def in_campaign(self, garage: Garage) -> str | None:
        return garage.member.campaign.name if garage.member and not garage.member.left else None

    def balance(self, garage: Any) -> str:
        return number(int(garage.total))

    @admin.display(ordering="-entry_count")
    def purse_entries(self, garage: Any) -> str:
        return number(garage.entry_count)

    def describe(self, garage: Garage) -> str:
        return f"{garage.name}, with its purse. Its owner keeps the droids."

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Garage]) -> None:
        erase_garages(Garage.objects.filter(id__in=queryset.values("id")))


def _of_entries(aggregate: Expression) -> Expression:
    """Return an annotation of an aggregate over each garage's entries. It is worked out only for the rows shown."""
    figures = PurseEntry.objects.filter(garage=OuterRef("pk")).values("garage").annotate(figure=aggregate)
    return Coalesce(Subquery(figures.values("figure")), 0, output_field=BigIntegerField())


@admin.register(Listing, site=site)
class ListingAdmin(RemovableAdmin):
    title = "Shop listings"
    list_display = ("on_sale", "in_campaign", "price", "created", "sold", "withdrawn")
    fields = (*list_display, "description", "gm_note")
    search_fields = ["droid__name", "campaign__name", "description", "gm_note"]
    search_help_text = "A droid’s name, a campaign’s name, or words of the description or the GM’s note"
    ordering = ["-created"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Listing]:
        return Listing.objects.select_related("droid", "campaign")

    @admin.display(description="Droid")
    def on_sale(self, listing: Listing) -> str:
        return listing.droid.title

    def in_campaign(self, listing: Listing) -> str:
        return listing.campaign.name

    def describe(self, listing: Listing) -> str:
        return f"The listing of {listing.droid.title} in {listing.campaign.name}. The droid and any payment stay."

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Listing]) -> None:
        Listing.objects.filter(id__in=queryset.values("id")).delete()


class MemberRecordAdmin(ReadOnlyAdmin):
    """A page of rows that belong to a campaign's member, and go only with that member or campaign."""

    list_select_related = ["member__campaign"]
    search_fields = ["member__name", "member__campaign__name"]
    search_help_text = "A member’s name, or a campaign’s"
    ordering = ["-created"]

    def for_member(self, row: Payment | CrafterApproval) -> str:
        return f"{row.member.name}, in {row.member.campaign.name}"


@admin.register(Payment, site=site)
class PaymentAdmin(MemberRecordAdmin):
    title = "GMs’ payments"
    list_display = fields = ("for_member", "amount", "currency", "reason", "is_starting_funds", "delivered", "created")


@admin.register(CrafterApproval, site=site)
class CrafterApprovalAdmin(MemberRecordAdmin):
    list_display = fields = ("for_member", "figures", "created")
