"""The keys that rate limits and the quota count under. They are hashes, so no address is stored."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from droidforge.accounts.visitors import owner_of


def network_key(request: HttpRequest, activity: str) -> str:
    """Return the key that counts this activity for the request's IP address."""
    return salted_hmac(activity, _network(request.META["REMOTE_ADDR"])).hexdigest()


def owner_key(request: HttpRequest, activity: str) -> str:
    """Return the key that counts this activity for the request's owner, or "" if it has none."""
    owner = owner_of(request)
    return salted_hmac(activity, f"owner {owner.pk}").hexdigest() if owner else ""


def visitor_key(request: HttpRequest, activity: str) -> str:
    """Return the owner's key. A browser that owns nothing yet, or a program, is known by what it sends."""
    sent = f"{request.COOKIES.get(settings.CSRF_COOKIE_NAME, '')} {request.headers.get('Authorization', '')}"
    return owner_key(request, activity) or network_key(request, f"{activity} {sent!a}")


def _network(remote: str) -> str:
    """Return the address or, for IPv6, the /64 that one household has."""
    try:
        address = ip_address(remote)
    except ValueError:
        return remote
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return remote
