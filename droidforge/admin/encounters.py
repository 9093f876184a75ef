from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from droidforge.admin.pages import Addressed
from droidforge.admin.site import site
from droidforge.encounters.keeping import erase_encounters
from droidforge.encounters.models import Encounter


@admin.register(Encounter, site=site)
class Encounters(Addressed):
    list_display = fields = ("name", "game", "made_by", "in_campaign", "updated", "deleted")
    search_fields = ["name", "owner__user__username", "combatants__name", "combatants__unit__name"]
    search_help_text = "An encounter’s name or address, its maker’s username, or a unit’s name"
    ordering = ["-updated"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Encounter]:
        return Encounter.objects.select_related("owner__user", "campaign")

    def game(self, encounter: Encounter) -> str:
        return encounter.system.name

    def made_by(self, encounter: Encounter) -> str:
        return str(encounter.owner)

    def in_campaign(self, encounter: Encounter) -> str | None:
        return encounter.campaign.name if encounter.campaign else None

    def describe(self, encounter: Encounter) -> str:
        return f"{encounter.name}, with its units and their logs. A droid that played as itself keeps its own log."

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Encounter]) -> None:
        erase_encounters(Encounter.objects.filter(id__in=queryset.values("id")))
