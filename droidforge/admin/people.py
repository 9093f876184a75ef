"""Users; and owners, who are users and guests together, by how much they store."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat
from django.template.loader import render_to_string

from droidforge.accounts import owners
from droidforge.accounts.models import Owner
from droidforge.admin.pages import Removable
from droidforge.admin.site import site
from droidforge.admin.storage import stored_by, stored_by_nobody
from rules.wording import counted

STAYS = "Droids that others edit, and revisions submitted to a GM, stay."


def _link_to_droids(count: int, owner: Owner) -> str:
    return render_to_string("admin/droids_link.html", {"count": count, "owner_id": owner.pk})


@admin.register(User, site=site)
class Users(Removable):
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
            owners.erase_user(user)


@admin.register(Owner, site=site)
class Owners(Removable):
    title = "Who stores most"
    list_display = fields = ("who", "stored", "droids", "created")
    search_fields = ["user__username"]
    search_help_text = "A username"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Owner]:
        counted_owners = Owner.objects.select_related("user").annotate(droid_count=Count("droids"))
        return counted_owners.annotate(size=stored_by("droid__owner")).order_by("-size")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        rest = f"Droids with no owner, such as those made through the API, hold {filesizeformat(stored_by_nobody())}."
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
            owners.erase(owner)
