"""Reads a visitor's address and scheme from the headers that a trusted proxy adds."""

import re
from ipaddress import ip_address, ip_network
from wsgiref.types import WSGIEnvironment

from django.conf import settings


def apply_forwarded_headers(environ: WSGIEnvironment) -> None:
    """Set the request's address and scheme to the visitor's own, if it came through a trusted proxy."""
    if settings.HTTPS:
        # Only a trusted proxy can say otherwise. To assume plain HTTP would redirect every request for ever.
        environ["wsgi.url_scheme"] = "https"
    forwarded = environ.get("HTTP_X_FORWARDED_FOR")
    if not forwarded or not _is_trusted(environ["REMOTE_ADDR"]):
        return
    # Each proxy adds the address that it saw. Anything before the last untrusted one may be made up.
    addresses = [_without_port(each.strip()) for each in forwarded.split(",")]
    if visitor := next((each for each in reversed(addresses) if not _is_trusted(each)), addresses[0]):
        environ["REMOTE_ADDR"] = visitor
        if (scheme := environ.get("HTTP_X_FORWARDED_PROTO")) in ("http", "https"):
            environ["wsgi.url_scheme"] = scheme


def _without_port(address: str) -> str:
    """Drop the port that some proxies add, which would make each connection count as a new visitor."""
    match = re.fullmatch(r"([\d.]+):\d+|\[(.+)\](?::\d+)?", address)
    return (match[1] or match[2]) if match else address


def _is_trusted(address: str) -> bool:
    try:
        return any(ip_address(address) in ip_network(network) for network in settings.TRUSTED_PROXIES)
    except ValueError:
        return False
