"""Secret keys: 256 bits each, and stored only as a hash."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256

from django.db import models


def new_key() -> str:
    return secrets.token_urlsafe(32)


def hashed(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()


def new_id() -> str:
    """Return a random id that is short enough to send and, at 70 bits, too long to guess. No letters look alike."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(14))


class SecretLink(models.Model):
    """A row that a secret link opens.

    The key is derived from the cookie of the browser that made the link. So that browser can show it again at any
    time, and nobody who reads the database can.
    """

    key_hash = models.CharField(max_length=64, blank=True, db_index=True)
    key_salt = models.CharField(max_length=64, blank=True)

    class Meta:
        abstract = True

    def set_key(self, browser_token: str) -> str:
        """Make a new key that this browser can show again, and return it. The caller saves the row."""
        self.key_salt = new_key()
        key = self._derived(browser_token)
        self.key_hash = hashed(key)
        return key

    def key_for(self, browser_token: str) -> str | None:
        """Return the key if this browser made it, and otherwise None."""
        key = self._derived(browser_token)
        return key if self.opens_with(key) else None

    def opens_with(self, key: str) -> bool:
        return hmac.compare_digest(self.key_hash, hashed(key))

    @property
    def key_version(self) -> str:
        """Return a public name for the present key, for a form that asks to replace it."""
        return hashed(self.key_salt)[:16]

    def replaced_since(self, version: str, browser_token: str) -> bool:
        """Return whether this browser has already replaced the key that its form named."""
        return version not in ("", self.key_version) and self.key_for(browser_token) is not None

    def _derived(self, browser_token: str) -> str:
        """Return the key that this row's salt and this browser's token give."""
        digest = hmac.digest(browser_token.encode(), self.key_salt.encode(), "sha256")
        return urlsafe_b64encode(digest).decode().rstrip("=")
