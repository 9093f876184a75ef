from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from droidforge.admin.pages import Addressed
from droidforge.admin.site import site
from droidforge.campaigns.models import Campaign, Member
from droidforge.sheets.erasing import erase_droids
from droidforge.sheets.models import Droid
from rules.wording import counted


@admin.register(Campaign, site=site)
class Campaigns(Addressed):
    list_display = fields = ("name", "games", "gms", "members", "created")
    search_fields = ["name", "members__name", "members__owner__user__username"]
    search_help_text = "A campaign’s name or address, or a member’s name or username"
    ordering = ["-created"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        return Campaign.objects.prefetch_related("members")

    def games(self, campaign: Campaign) -> str:
        return ", ".join(system.name for system in campaign.systems)

    @admin.display(description="GMs")
    def gms(self, campaign: Campaign) -> str:
        return ", ".join(member.name for member in _present(campaign) if member.is_gm)

    def members(self, campaign: Campaign) -> int:
        return len(_present(campaign))

    def describe(self, campaign: Campaign) -> str:
        members = counted(self.members(campaign), "member")
        return f"{campaign.name} ({members}), with its rules, reviews and log. Members keep their droids."

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Campaign]) -> None:
        """A droid that was deleted for good, and stayed only for a campaign's record, goes with the record."""
        campaigns = list(queryset.values_list("id", flat=True))
        remains = Droid.objects.filter(erased=True, submissions__campaign__in=campaigns)
        droids = list(remains.values_list("id", flat=True))
        Campaign.objects.filter(id__in=campaigns).delete()
        erase_droids(Droid.objects.filter(id__in=droids))


def _present(campaign: Campaign) -> list[Member]:
    return [member for member in campaign.members.all() if not member.left]
