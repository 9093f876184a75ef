"""Read-only pages of the rule tables. Each start loads them from the fixtures again, so an edit would not last."""

from django.apps import apps
from django.http import HttpRequest

from droidforge.admin.base import ReadOnlyAdmin
from droidforge.admin.site import site


class RuleTableAdmin(ReadOnlyAdmin):
    search_fields = ["slug", "name"]
    list_per_page = 500

    def get_list_display(self, request: HttpRequest) -> list[str]:  # type: ignore[override]
        """Return every column but the long texts, which are left to each row's own page."""
        figures = [field.name for field in self.opts.fields if field.get_internal_type() != "TextField"]
        return ["name", *(name for name in figures if name not in ("name", "position"))]


site.register(apps.get_app_config("rules").get_models(), RuleTableAdmin)
