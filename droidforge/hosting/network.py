"""This machine's addresses, read from its interfaces: nothing is sent to find them."""

import socket
from ipaddress import ip_address, ip_network

import psutil

# Home routers give out the first kind. The last is most often a container's or a virtual machine's.
LIKELIEST_FIRST = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def local_addresses() -> list[str]:
    """Return this machine's IPv4 addresses that another device might reach, the likeliest first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        ip_address(each.address)
        for name, assigned in psutil.net_if_addrs().items()
        for each in assigned
        if name in running and each.family == socket.AF_INET
    ]
    reachable = [address for address in addresses if not address.is_loopback and not address.is_link_local]
    reachable.sort(key=lambda address: [address not in network for network in LIKELIEST_FIRST])
    return [str(address) for address in reachable]
