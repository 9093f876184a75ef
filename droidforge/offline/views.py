"""What `static/offline/` needs from the server."""

import json
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from droidforge.accounts.visitors import owner_of
from droidforge.hosting.static_files import static_version
from droidforge.offline.permissions import playable_droids

INK = "#14263f"
# More than a browser keeps: see MOST_PAGES in static/offline/copies.js.
MOST_IDS = 100


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    """Describe the site to a browser that adds it to a home screen."""
    icons = [
        {"src": static(f"offline/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": reverse("home"),
        "name": "DroidForge",
        "short_name": "DroidForge",
        "description": "Build, share and play droids for tabletop games",
        "start_url": reverse("my-droids"),
        "scope": reverse("home"),
        # The site leans on the browser's Back button.
        "display": "minimal-ui",
        "background_color": INK,
        "theme_color": INK,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Send the service worker, led by the files that it stores. A browser installs it again when this text changes."""
    folder = settings.ASSETS_DIR / "static"
    own = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.suffix in (".css", ".js", ".svg")]
    release = {
        "version": static_version(),
        "files": [static(name) for name in sorted([*own, "django_htmx/htmx-2.min.js"])],
        "startPage": reverse("my-droids"),
        "offlinePage": reverse("offline"),
        "offlinePageDigest": sha256(_offline_html().encode()).hexdigest(),
    }
    source = (folder / "offline" / "worker.js").read_text(encoding="utf-8")
    script = f"const RELEASE = {json.dumps(release)};\n{source}"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
@cache_control(no_cache=True)
def offline_page(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_html())


def _offline_html() -> str:
    """Render the offline page with no request, so that it holds nothing of the visitor's."""
    return render_to_string("offline/page.html")


@require_safe
@never_cache
def droids_to_keep(request: HttpRequest) -> HttpResponse:
    """Answer which of the droids named by `d` are still the visitor's, and which version of the site this is."""
    droids = playable_droids(owner_of(request), request.GET.getlist("d")[:MOST_IDS])
    return JsonResponse({"droids": droids, "version": static_version()})
