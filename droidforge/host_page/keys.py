"""The secret that opens the host's page. Workers get only its digest, from the environment."""

import os
import secrets
from hashlib import sha256

VARIABLE = "DROIDFORGE_HOST_KEY_DIGEST"


def new_key() -> str:
    """Return a new key, which is the only one that this process and its later workers accept."""
    key = secrets.token_urlsafe(32)
    os.environ[VARIABLE] = _digest(key)
    return key


def forget_key() -> None:
    os.environ.pop(VARIABLE, None)


def is_host_key(key: str) -> bool:
    return secrets.compare_digest(_digest(key).encode(), os.environ.get(VARIABLE, "").encode())


def _digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()
