"""The admin's pages of droids, campaigns, encounters, users, and owners by what they store."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import BigIntegerField, Count, Expression, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce, Length
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat
from django.template.loader import render_to_string

from droidforge.account_data.deletion import erase_droids, erase_owner, erase_user
from droidforge.accounts.models import Owner
from droidforge.admin.base import AddressSearchAdmin, RemovableAdmin
from droidforge.admin.site import site
from droidforge.campaigns.models import Campaign, Member, Submission
from droidforge.encounters.lifecycle import erase_encounters
from droidforge.encounters.models import Encounter, SavedName
from droidforge.pictures.models import Portrait
from droidforge.pictures.portraits.changes import erase_portraits
from droidforge.sheets.models import Droid, Revision
from droidforge.sheets.references import read_reference
from droidforge.sheets.stored_size import STORED_SIZE
from rules.wording import counted

STAYS = "Their garages and droids go too, even droids that others edit. Revisions submitted to a GM stay."
SIZE = Sum(STORED_SIZE)
PORTRAITS_SIZE = Sum(Length("large") + Length("small"))


@admin.register(Droid, site=site)
class DroidAdmin(RemovableAdmin):
    list_display = fields = ("droid", "game", "owned_by", "revisions", "stored", "updated", "deleted")
    list_filter = [("deleted", admin.EmptyFieldListFilter), ("owner", admin.EmptyFieldListFilter)]
    search_fields = ["name", "owner__user__username"]
    search_help_text = "A droid’s name, its owner’s username, or any link to its sheet"
    ordering = ["-updated"]
    actions = ["delete_portraits"]

    @admin.action(description="Delete the portraits of selected droids, for good", permissions=["delete"])
    def delete_portraits(self, request: HttpRequest, queryset: QuerySet[Droid]) -> None:
        erase_portraits(list(queryset.values_list("id", flat=True)))
        self.message_user(request, "Their portraits are deleted.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Droid]:
        return Droid.objects.select_related("owner__user").annotate(size=stored_by("droid"))

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        reference = read_reference(search_term)
        if reference and (linked := queryset.filter(id=reference.droid_id)).exists():
            return linked, False
        return super().get_search_results(request, queryset, search_term)

    def view_on_site(self, droid: Droid) -> str | None:  # type: ignore[override]
        return None if droid.deleted else droid.get_absolute_url()

    @admin.display(ordering="name")
    def droid(self, droid: Droid) -> str:
        return droid.title

    @admin.display(ordering="system_slug")
    def game(self, droid: Droid) -> str:
        return droid.system.name

    def owned_by(self, droid: Droid) -> str:
        return str(droid.owner or "Nobody")

    @admin.display(ordering="newest")
    def revisions(self, droid: Droid) -> int:
        return droid.newest

    @admin.display(ordering="-size")
    def stored(self, droid: Any) -> str:
        return filesizeformat(droid.size)

    def describe(self, droid: Droid) -> str:
        return f"{droid.title}, with {counted(droid.newest, 'revision')} and every review of it"

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Droid]) -> None:
        """Erase the droids with their submissions, which an owner's deletion would leave for the GM."""
        ids = queryset.values("id")
        Submission.objects.filter(droid__in=ids).delete()
        erase_droids(Droid.objects.filter(id__in=ids))


@admin.register(Campaign, site=site)
class CampaignAdmin(AddressSearchAdmin):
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
        return ", ".join(member.name for member in _present_members(campaign) if member.is_gm)

    def members(self, campaign: Campaign) -> int:
        return len(_present_members(campaign))

    def describe(self, campaign: Campaign) -> str:
        members = counted(self.members(campaign), "member")
        stays = "Members keep their droids and garages."
        return f"{campaign.name} ({members}), with its rules, reviews, shop and log. {stays}"

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Campaign]) -> None:
        """Delete the campaigns, and any erased droid that stayed only for their records."""
        campaigns = list(queryset.values_list("id", flat=True))
        remains = Droid.objects.filter(erased=True, submissions__campaign__in=campaigns)
        droids = list(remains.values_list("id", flat=True))
        Campaign.objects.filter(id__in=campaigns).delete()
        erase_droids(Droid.objects.filter(id__in=droids))


def _present_members(campaign: Campaign) -> list[Member]:
    return [member for member in campaign.members.all() if not member.left]


@admin.register(Encounter, site=site)
class EncounterAdmin(AddressSearchAdmin):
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


@admin.register(SavedName, site=site)
class SavedNameAdmin(RemovableAdmin):
    list_display = fields = ("name", "summary", "kept_by", "forgotten")
    list_select_related = ["owner__user"]
    search_fields = ["name", "owner__user__username"]
    search_help_text = "A name that a GM keeps for encounters, or that GM’s username"
    ordering = ["name"]

    def kept_by(self, saved: SavedName) -> str:
        return str(saved.owner)

    def describe(self, saved: SavedName) -> str:
        return f"{saved.name}. The encounters that it is in keep their copies."

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[SavedName]) -> None:
        SavedName.objects.filter(id__in=queryset.values("id")).delete()


def _link_to_droids(count: int, owner: Owner) -> str:
    return render_to_string("admin/droids_link.html", {"count": count, "owner_id": owner.pk})


@admin.register(User, site=site)
class UserAdmin(RemovableAdmin):
    list_display = fields = ("username", "email", "droids", "date_joined", "last_login", "is_superuser")
    search_fields = ["username", "email"]
    search_help_text = "A username or an email address"
    ordering = ["-date_joined"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.annotate(droid_count=Count("owner__droids")).select_related("owner")

    @admin.display(ordering="-droid_count")
    def droids(self, user: Any) -> str:
        return _link_to_droids(user.droid_count, user.owner) if user.droid_count else "0"

    def describe(self, user: Any) -> str:
        return f"{user.username}, with {counted(user.droid_count, 'droid')}. {STAYS}"

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            erase_user(user)


@admin.register(Owner, site=site)
class OwnerAdmin(RemovableAdmin):
    title = "Who stores most"
    list_display = fields = ("who", "stored", "droids", "created")
    search_fields = ["user__username"]
    search_help_text = "A username"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Owner]:
        counted_owners = Owner.objects.select_related("user").annotate(droid_count=Count("droids"))
        return counted_owners.annotate(size=stored_by("droid__owner")).order_by("-size")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        unowned = Revision.objects.filter(droid__owner=None).aggregate(size=SIZE)["size"] or 0
        unowned += Portrait.objects.filter(droid__owner=None).aggregate(size=PORTRAITS_SIZE)["size"] or 0
        rest = f"Droids with no owner, such as those made through the API, hold {filesizeformat(unowned)}."
        return super().changelist_view(request, {"title": self.title, "subtitle": rest})

    def who(self, owner: Owner) -> str:
        return str(owner)

    @admin.display(ordering="-size")
    def stored(self, owner: Any) -> str:
        return filesizeformat(owner.size)

    @admin.display(ordering="-droid_count")
    def droids(self, owner: Any) -> str:
        return _link_to_droids(owner.droid_count, owner)

    def describe(self, owner: Any) -> str:
        return f"{owner}, with {counted(owner.droid_count, 'droid')}. {STAYS}"

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Owner]) -> None:
        for owner in queryset:
            erase_owner(owner)


def stored_by(path: str) -> Expression:
    """Return an annotation of the size of each row's revisions and portraits. `path` leads from those to the row."""
    return _total(Revision.objects.all(), SIZE, path) + _total(Portrait.objects.all(), PORTRAITS_SIZE, path)


def _total(rows: QuerySet[Any], size: Sum, path: str) -> Expression:
    sizes = rows.filter(**{path: OuterRef("pk")}).values(path).annotate(size=size).values("size")
    return Coalesce(Subquery(sizes), 0, output_field=BigIntegerField())
