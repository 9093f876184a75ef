"""Reads settings from environment variables, and says what is wrong with a malformed one."""

import os
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import quote

import environ
from django.core.exceptions import ImproperlyConfigured

from droidforge.hosting import container
from droidforge.hosting.addresses import origin_of

# For each worker. More would exhaust PostgreSQL's connections and lengthen SQLite's waits.
THREADS = 4
# For each worker's imports of accounts.
BACKGROUND_THREADS = 1
# The largest account download that can be imported.
MAX_ARCHIVE_BYTES = 200_000_000
STARTTLS_PORTS = (25, 587, 2525)
TLS_PORT, SUBMISSION_PORT = 465, 587
THIS_MACHINE = ["127.0.0.0/8", "::1", "::ffff:127.0.0.1"]


def text(name: str) -> str:
    """Return an environment variable without surrounding spaces, or "" if it is unset."""
    return os.environ.get(name, "").strip()


def switch(name: str, default: bool) -> bool:
    """Return an environment variable that is on or off, or the default if it is unset."""
    value = text(name).lower()
    if value in ("on", "true", "yes", "1"):
        return True
    if value in ("off", "false", "no", "0"):
        return False
    if value:
        raise ImproperlyConfigured(f"{name} must be on or off.")
    return default


def words(name: str) -> list[str]:
    """Return an environment variable split at commas and spaces."""
    return text(name).replace(",", " ").split()


def site_url() -> str:
    """Return DROIDFORGE_URL as a browser spells an origin, since the CSRF check compares the two."""
    typed = text("DROIDFORGE_URL")
    url = origin_of(typed)
    if typed and not url:
        raise ImproperlyConfigured(
            "DROIDFORGE_URL must be like https://droids.example.org: in ASCII, and with no path."
        )
    return url


def trusted_proxies() -> list[str]:
    """Return the networks whose forwarded headers count: by default this machine, if the site has a public address."""
    typed = words("DROIDFORGE_TRUSTED_PROXIES")
    if not typed:
        return [*THIS_MACHINE, *container.host_addresses()] if site_url() else []
    try:
        return [str(ip_network(word, strict=False)) for word in typed if word.lower() not in ("off", "none")]
    except ValueError as error:
        raise ImproperlyConfigured(f"DROIDFORGE_TRUSTED_PROXIES must list addresses or networks: {error}.") from None


def mail() -> dict[str, Any]:
    """Return Django's EMAIL_ settings. An error never quotes the mail URL, since it holds a password."""
    # Compose passes this setting on as it was typed, with any quotes around it.
    scheme, _, rest = (text("DROIDFORGE_EMAIL_URL").strip("'\"") or "dummymail://").partition("://")
    scheme = scheme.lower()
    smtp = scheme.startswith("smtp")
    if smtp:
        # People paste passwords as they are, with any / ? or # in them.
        login, at, server = rest.rpartition("@")
        rest = quote(login, safe="%:") + at + server
    try:
        config: dict[str, Any] = environ.Env.email_url_config(f"{scheme}://{rest}")
    except (ImproperlyConfigured, ValueError):
        config = {}
    if not config or (smtp and not config["EMAIL_HOST"]):
        raise ImproperlyConfigured("DROIDFORGE_EMAIL_URL must be like smtp+tls://user:password@mail.example.org:587.")
    if smtp:
        config["EMAIL_BACKEND"] = "droidforge.hosting.mail.Backend"
    if scheme == "smtp+tls" and not config["EMAIL_PORT"]:
        config["EMAIL_PORT"] = SUBMISSION_PORT
    port = config["EMAIL_PORT"]
    if port == TLS_PORT or (scheme == "smtps" and port not in STARTTLS_PORTS):
        # The server expects TLS from the first byte. Waiting for its greeting, to ask for STARTTLS, would hang.
        config |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return config


def database(data_dir: Path) -> dict[str, Any]:
    """Return Django's settings for DATABASE_URL, or else for a SQLite file in the data folder."""
    url = text("DATABASE_URL")
    scheme = url.partition("://")[0]
    if scheme in ("postgres", "postgresql"):
        return _postgresql_settings(url)
    if scheme == "sqlite":
        return _sqlite_settings(environ.Env.db_url_config(url)["NAME"])
    if url:
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    return _sqlite_settings(data_dir / "droidforge.sqlite3")


def _sqlite_settings(path: Path | str) -> dict[str, Any]:
    # Each thread's page cache, 2 MB by default, only repeats what the operating system keeps for all of them.
    pragmas = "PRAGMA journal_mode=WAL; PRAGMA cache_size=-300"
    # Most builds of SQLite would leave a deleted row's text in the file.
    pragmas += "; PRAGMA secure_delete=ON"
    # Deferred transactions fail at once when two saves meet; immediate ones queue.
    options = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": pragmas}
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "CONN_MAX_AGE": None, "OPTIONS": options}


def _postgresql_settings(url: str) -> dict[str, Any]:
    try:
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        config = {}
    if not config.get("NAME"):
        raise ImproperlyConfigured(
            "DATABASE_URL must be like postgres://user:password@host:5432/name, with the password percent-encoded."
        )
    if path := text("DROIDFORGE_DATABASE_PASSWORD_FILE"):
        config["PASSWORD"] = _read_password(path)
    # While PostgreSQL is down, a short wait keeps saves from holding every thread. The pool's retries grow further
    # and further apart, so it gives up early, and the next request starts it afresh.
    pool = {"min_size": 1, "max_size": THREADS + BACKGROUND_THREADS, "timeout": 1, "reconnect_timeout": 2}
    options = {"connect_timeout": 5, "tcp_user_timeout": 10_000, **config.get("OPTIONS", {}), "pool": pool}
    return config | {"ENGINE": "droidforge.hosting.postgresql", "OPTIONS": options, "CONN_MAX_AGE": 0}


def _read_password(path: str) -> str:
    try:
        return Path(path).read_text(encoding="utf-8").rstrip("\r\n")
    except (OSError, UnicodeError):
        raise ImproperlyConfigured(f"DROIDFORGE_DATABASE_PASSWORD_FILE names {path}, which cannot be read.") from None
