"""The site's address: reading one as it was typed, and telling how far it reaches."""

import os
import re
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from django.core.management import CommandError

Reach = Literal["computer", "network", "anywhere"]
USUAL_PORTS = {"http": 80, "https": 443}
HOME_NETWORK_ENDINGS = (".local", ".lan", ".home.arpa", ".internal")


def origin_of(typed: str) -> str:
    """Return an address as a browser spells an origin, or "" if it is not just a scheme, a host and a port."""
    match = re.fullmatch(r"(https?)://([a-z0-9._-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?/*", typed.strip().lower())
    if not match:
        return ""
    scheme, host, port = match.groups()
    try:
        number = urlsplit(match[0]).port
    except ValueError:
        return ""
    return f"{scheme}://{host}:{number}" if port and number != USUAL_PORTS[scheme] else f"{scheme}://{host}"


def use_public_address(typed: str) -> None:
    """Make the address given to `serve --url` the site's own, here and in the workers. A bare name means HTTPS."""
    url = origin_of(typed if "://" in typed else f"https://{typed.strip()}")
    if not url:
        raise CommandError("--url must be like https://droids.example.org: in ASCII, and with no path.")
    if reach_of(url) == "computer":
        raise CommandError(f"{url} works only on this computer. Give --url the public address that the tunnel shows.")
    os.environ.update(DROIDFORGE_URL=url, DROIDFORGE_LOCAL_HTTP="on")


def reach_of(url: str) -> Reach:
    """Return from where an address can be opened, judged by its host alone."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        if f".{host}".endswith(".localhost"):
            return "computer"
        return "network" if host.endswith(HOME_NETWORK_ENDINGS) else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "anywhere" if address.is_global else "network"
