"""The admin's base classes. They add and change nothing, since only the site's own writes keep its data whole."""

import logging
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

logger = logging.getLogger(__name__)


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    view_on_site = False
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    change_form_template = "admin/details.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class RemovableAdmin(ReadOnlyAdmin):
    """A page that can also delete. A subclass does so in `delete_queryset`."""

    def describe(self, thing: Any) -> str:
        """Return the confirmation page's line on what goes with this thing."""
        raise NotImplementedError

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """List one line a thing. Django's own list would load every revision, and stop at protected ones."""
        lines = [self.describe(thing) for thing in objs]
        return lines, {str(self.opts.verbose_name_plural): len(lines)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, self.model._default_manager.filter(pk=obj.pk))

    def log_deletions(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        """Log only a count. Django's own log would keep the names of what was removed."""
        logger.info("%s removed %s: %d", request.user.get_username(), self.opts.verbose_name_plural, len(queryset))
        return []


class AddressSearchAdmin(RemovableAdmin):
    """A page whose search also takes any address that has the thing's id in it."""

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if (linked := queryset.filter(id__in=search_term.strip().split("/")[:20])).exists():
            return linked, False
        return super().get_search_results(request, queryset, search_term)
