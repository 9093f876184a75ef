"""Removes old data while `serve` runs, so that a host need schedule nothing."""

import logging
import time

from django.core.management import call_command
from django.db import Error

from droidforge.account_data.imports.jobs import remove_old_imports
from droidforge.hosting.database import disconnect
from droidforge.hosting.sqlite_files import empty_log, remove_old_copies
from droidforge.notices.outbox import remove_stranded
from droidforge.pictures.portraits.changes import erase_expired_portraits

logger = logging.getLogger(__name__)

MINUTE, HOUR = 60, 3600


def remove_expired() -> None:
    """Delete old copies of the database, old imports' reports, and expired sessions, notices and portraits."""
    remove_old_copies()
    call_command("clearsessions")
    remove_old_imports()
    remove_stranded()
    erase_expired_portraits()


class Housekeeper:
    def __init__(self) -> None:
        self.next_minute = self.next_hour = time.monotonic()

    def run_if_due(self) -> None:
        """Empty SQLite's log once a minute, and remove what has expired once an hour."""
        if (now := time.monotonic()) < self.next_minute:
            return
        self.next_minute = now + MINUTE
        try:
            if now >= self.next_hour:
                self.next_hour = now + HOUR
                remove_expired()
            empty_log()
        except (Error, OSError) as error:
            logger.error("Old data was not cleared out, and will be tried again: %s", type(error).__name__)
        finally:
            disconnect()
