"""A droid as a PNG: a picture for link previews, and a round token for virtual tabletops."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

import resvg_py
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from droidforge.pictures.drawing import drawing
from droidforge.pictures.portraits.changes import shown_portraits
from droidforge.pictures.schematic import picture_scale
from droidforge.sheets.lookup import find_revision
from droidforge.sheets.models import Revision
from rules.sketch import Sketch

# In pixels: the height and the half width that the droid may fill, and in a token the room above its head.
PICTURE_ROOM, PICTURE_REACH, TOKEN_REACH, TOKEN_HEADROOM = 480, 320, 180, 68
MOST_PICTURE_ZOOM, MOST_TOKEN_ZOOM = 3, 2.1


def picture_svg(sketch: Sketch) -> str:
    """Return the SVG for a link preview. It has no words, so it needs no font."""
    droid = drawing(sketch)
    zoom = min(PICTURE_ROOM / droid.height, PICTURE_REACH / droid.reach, MOST_PICTURE_ZOOM)
    context = {"droid": droid, "styles": _styles(), "zoom": f"{zoom:.3f}", **picture_scale(sketch, droid, zoom)}
    return render_to_string("pictures/drawing/picture.html", context)


def token_svg(sketch: Sketch) -> str:
    """Return the SVG for a round token. It shows the head, and as much below it as fits."""
    droid = drawing(sketch)
    zoom = min(TOKEN_REACH / droid.reach, MOST_TOKEN_ZOOM)
    # A short droid stands in the middle.
    headroom = max(TOKEN_HEADROOM, 200 - droid.height * zoom / 2)
    context = {"droid": droid, "styles": _styles(), "zoom": f"{zoom:.3f}", "origin": round(headroom - droid.top * zoom)}
    return render_to_string("pictures/drawing/token.html", context)


def picture_of(revision: Revision) -> str:
    """Return the SVG for a saved droid's link preview: its portrait if it has one, or else its drawing."""
    return _portrait_svg(revision, "pictures/uploaded/picture.html") or picture_svg(revision.sketch)


def token_of(revision: Revision) -> str:
    """Return the SVG for a saved droid's token: its portrait if it has one, or else its drawing."""
    return _portrait_svg(revision, "pictures/uploaded/token.html") or token_svg(revision.sketch)


def _portrait_svg(revision: Revision, template: str) -> str:
    """Return the template with the droid's portrait in it, or "" if it has none."""
    key = revision.droid.shown_portrait
    portrait = shown_portraits().filter(key=key).first() if key else None
    return render_to_string(template, {"jpeg": b64encode(portrait.large).decode()}) if portrait else ""


def as_png(svg: str) -> bytes:
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))


def _styles() -> str:
    return Path(str(finders.find("pictures/drawing.css"))).read_text(encoding="utf-8")


@require_safe
def picture(request: HttpRequest, droid_id: str, number: int | None = None) -> HttpResponse:
    """Send the droid's picture for link previews, as a PNG."""
    return _respond(request, picture_of(find_revision(droid_id, number)[0]))


@require_safe
def token(request: HttpRequest, droid_id: str, number: int | None = None) -> HttpResponse:
    """Send the droid's round token for virtual tabletops, as a PNG."""
    return _respond(request, token_of(find_revision(droid_id, number)[0]))


def _respond(request: HttpRequest, svg: str) -> HttpResponse:
    """Return the SVG as a PNG, or 304 if the browser already has it."""
    # Of the SVG, so that an unchanged picture is answered before it is rendered.
    etag = f'"{sha256(svg.encode()).hexdigest()[:32]}"'
    response = get_conditional_response(request, etag) or HttpResponse(as_png(svg), content_type="image/png")
    response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
    return response
