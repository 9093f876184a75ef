from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from droidforge.reference.tables import tables_of
from rules.registry import SYSTEMS


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    """Show the reference's contents: each game with its tables."""
    chapters = [(system, tables_of(system)) for system in SYSTEMS.values()]
    return render(request, "reference/contents.html", {"chapters": chapters})


@require_safe
def system_rules(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in SYSTEMS:
        raise Http404
    system = SYSTEMS[slug]
    tables = tables_of(system)
    rules = [(rule, [table for table in tables if table.goes_with(rule)]) for rule in system.book.rules.values()]
    printed = [(table, [rule for rule, its_tables in rules if table in its_tables]) for table in tables]
    context = {"system": system, "tables": tables, "rules": rules, "printed": printed}
    return render(request, "reference/system.html", context)
