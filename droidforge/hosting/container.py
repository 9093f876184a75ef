"""Reads a Docker container's gateway and volumes."""

import re
from ipaddress import IPv4Address
from pathlib import Path

MARKER, MOUNTS, ROUTES = Path("/.dockerenv"), Path("/proc/self/mountinfo"), Path("/proc/net/route")


def host_addresses() -> list[str]:
    """Return the address that the container's host appears to connect from, which is its gateway."""
    if not (MARKER.exists() and ROUTES.exists()):
        return []
    routes = (line.split() for line in ROUTES.read_text().splitlines()[1:])
    return [str(IPv4Address(bytes.fromhex(via)[::-1])) for _, to, via, *_ in routes if to == "00000000"]


def is_unnamed_volume(folder: Path) -> bool:
    """Return whether the folder is an anonymous Docker volume, which a replacement container would not reuse."""
    if not MOUNTS.exists():
        return False
    mounts = (line.split()[3:5] for line in MOUNTS.read_text(errors="replace").splitlines())
    return any(at == str(folder) and re.search(r"/[0-9a-f]{64}/_data$", source) for source, at in mounts)
