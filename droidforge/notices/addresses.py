"""Reading the address of a Discord webhook, as people paste it."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs

_ADDRESS = re.compile(
    r"(?:https?://)?(?:(?:www|ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/"
    r"(?P<id>\d{1,20})/(?P<token>[\w-]{1,200})(?:/github|/slack)?/?(?:\?(?P<query>[^#\s]*))?(?:#\S*)?",
    re.ASCII | re.IGNORECASE,
)


class Address(NamedTuple):
    """All that is kept of an address. It has no host, so nothing pasted can send a post anywhere else."""

    discord_id: str
    token: str
    thread_id: str


def read_address(text: str) -> Address | None:
    """Return the parts of a webhook's address, or None if the text is not one."""
    if not (found := _ADDRESS.fullmatch(text.strip().strip("<>\"'"))):
        return None
    thread_id = parse_qs(found["query"] or "").get("thread_id", [""])[0]
    return Address(found["id"], found["token"], thread_id) if re.fullmatch("[0-9]{0,20}", thread_id) else None
