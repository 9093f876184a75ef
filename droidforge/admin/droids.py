from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat

from droidforge.admin.pages import Removable
from droidforge.admin.site import site
from droidforge.admin.storage import stored_by
from droidforge.campaigns.models import Submission
from droidforge.sheets.erasing import erase_droids
from droidforge.sheets.models import Droid
from droidforge.sheets.references import read_reference
from rules.wording import counted


@admin.register(Droid, site=site)
class Droids(Removable):
    list_display = fields = ("droid", "game", "owned_by", "revisions", "stored", "updated", "deleted")
    list_filter = [("deleted", admin.EmptyFieldListFilter), ("owner", admin.EmptyFieldListFilter)]
    search_fields = ["name", "owner__user__username"]
    search_help_text = "A droid’s name, its owner’s username, or any link to its sheet"
    ordering = ["-updated"]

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
        """Unlike its owner, the operator also takes it out of a GM's record: it may be something that must go."""
        ids = queryset.values("id")
        Submission.objects.filter(droid__in=ids).delete()
        erase_droids(Droid.objects.filter(id__in=ids))
