"""Where a request comes from."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    return resolve(request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", ""))


def resolve(peer: str, forwarded_for: str) -> str:
    """The client's address, believing only the entries that trusted proxies appended."""
    hops = [*filter(None, map(str.strip, forwarded_for.split(","))), peer]
    hop = hops[-1 - settings.TRUSTED_PROXIES] if len(hops) > settings.TRUSTED_PROXIES else peer
    try:
        address = ip_address(hop)
    except ValueError:
        return peer
    if isinstance(address, IPv6Address):
        # One household has a whole /64, and can change its address within that at will.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
