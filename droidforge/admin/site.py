from collections import defaultdict
from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from rules.registry import SYSTEMS


class Site(admin.AdminSite):
    """An admin for superusers with no sign-in form of its own, so the site's limits on signing in always apply."""

    site_header = site_title = "DroidForge admin"
    index_title = "What this site holds"
    # It would list every rule table beside every page.
    enable_nav_sidebar = False
    index_template = "admin/overview.html"

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied("These pages are for the site’s operator.")
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Group the pages: the site's own data first, then each game's rule tables."""
        groups = defaultdict(list)
        for app in super().get_app_list(request, app_label):
            for entry in app["models"]:
                package, _, module = entry["model"].__module__.partition(".")
                game = module.partition(".")[0] if package == "rules" else ""
                groups[game].append(entry | {"name": getattr(self._registry[entry["model"]], "title", entry["name"])})
        names = {"": "Droids and people"} | {slug: f"Rule tables: {system.name}" for slug, system in SYSTEMS.items()}
        return [
            {"name": name, "app_label": game or "site", "app_url": reverse("admin:index"), "models": groups[game]}
            for game, name in names.items()
            if game in groups
        ]


site = Site()
