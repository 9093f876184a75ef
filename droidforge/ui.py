"""Tags and filters that every template has."""

from datetime import UTC, datetime

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from droidforge.accounts.visitors import COOKIE
from droidforge.hosting.addresses import Reach, origin_of, reach_of
from rules import wording
from rules.registry import SYSTEMS
from rules.system import AnySystem

register = template.Library()
register.filter(wording.amount)
register.filter(wording.counted)
register.filter(wording.number)
register.filter(wording.signed)


@register.simple_tag
def systems() -> list[AnySystem]:
    return list(SYSTEMS.values())


# It looks at cookies only, so that the masthead costs no query. An error page has no request.
@register.filter
def may_be_known(request: HttpRequest | str) -> bool:
    """Return whether the request has a guest's cookie or a session cookie."""
    cookies = getattr(request, "COOKIES", ())
    return COOKIE in cookies or settings.SESSION_COOKIE_NAME in cookies


@register.simple_tag
def absolute(request: HttpRequest, path: str) -> str:
    """Return the full URL of a path, for handing to someone else."""
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


@register.simple_tag
def link_reach(request: HttpRequest | str) -> Reach:
    """Return from where the site's links can be opened. It reads Host unchecked, so that an error page can ask too."""
    host = getattr(request, "META", {}).get("HTTP_HOST", "")
    return reach_of(settings.SITE_URL or origin_of(f"http://{host}"))


def site_of(request: HttpRequest) -> str:
    """Return the site's URL with no trailing slash, which each link in a mail starts with."""
    return absolute(request, "/").rstrip("/")


@register.simple_tag
def moment(when: datetime) -> SafeString:
    """Return a date and time in UTC, which `static/times.js` shows in the reader's own time zone."""
    utc = when.astimezone(UTC)
    stamp = utc.isoformat(timespec="seconds")
    return format_html('<time datetime="{}" data-utc>{}</time>', stamp, f"{utc.day} {utc:%b %Y, %H:%M} UTC")


@register.simple_tag
def qr(address: str, title: str) -> SafeString:
    """Return an address as a QR code in inline SVG."""
    return mark_safe(segno.make(address).svg_inline(omitsize=True, svgclass="qr", light="#fff", title=title))
