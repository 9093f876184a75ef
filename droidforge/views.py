"""The home page and the health checks."""

import logging

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from droidforge.accounts.usual_game import usual_game
from droidforge.errors import try_later
from droidforge.hosting.database import storage_fault
from rules.registry import SYSTEMS

logger = logging.getLogger(__name__)

MOST_EXAMPLES = 4


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Show the games, the visitor's own first, and a few examples: of that game, or else one of each."""
    game = usual_game(request)
    systems = sorted(SYSTEMS.values(), key=lambda system: system.slug != game)
    featured, *others = [(systems[0], example) for example in systems[0].examples.values()]
    if not game:
        others[1:] = [(system, next(iter(system.examples.values()))) for system in systems[1:]]
    return render(request, "home.html", {"games": systems, "featured": featured, "examples": others[:MOST_EXAMPLES]})


def ping(request: HttpRequest) -> HttpResponse:
    """Answer "ok" while the process lives. The benchmark measures other views against this empty one."""
    return HttpResponse("ok", content_type="text/plain")


def healthz(request: HttpRequest) -> HttpResponse:
    """Answer "ok" if the database answers and has room for a save, and 503 if not."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    if fault := storage_fault():
        logger.error(fault)
        return try_later(request, 503, "This site cannot store anything just now.", 60)
    return ping(request)
