"""Empties the outbox. Each worker has a thread for each channel, so one that hangs holds up nothing else."""

import logging
import time
from threading import Event, Thread

from django.conf import settings
from django.db import Error
from django.utils import timezone

from droidforge.hosting.database import release_connection
from droidforge.notices import discord, mail, outbox
from droidforge.notices.models import Channel

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 1
SECONDS_TO_FINISH = 2


def send_next(channel: Channel) -> bool:
    """Try the channel's next notice that is due, and return whether there was one."""
    if not (notice := outbox.claim_next(channel)):
        return False
    if notice.expires < timezone.now():
        outbox.give_up(notice, "it waited too long")
        return True
    try:
        (mail if channel == Channel.MAIL else discord).deliver(notice)
    except Error:
        # The database is away. The claim runs out, and the notice is tried again.
        raise
    except Exception as error:
        # It would fail again, and hold up all that come after it.
        outbox.give_up(notice, type(error).__name__)
    return True


class Sender:
    """The threads that send notices while a worker serves."""

    def __init__(self) -> None:
        channels = {Channel.MAIL: settings.MAIL_CONFIGURED, Channel.DISCORD: settings.DISCORD}
        self._stopping = Event()
        self._threads = [Thread(target=self._run, args=[each], daemon=True) for each, on in channels.items() if on]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """Give the notices under way a moment to finish. One that takes longer is sent again after the next start."""
        self._stopping.set()
        deadline = time.monotonic() + SECONDS_TO_FINISH
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _run(self, channel: Channel) -> None:
        last_fault = ""
        while not self._stopping.wait(SECONDS_BETWEEN_LOOKS):
            try:
                try:
                    while not self._stopping.is_set() and send_next(channel):
                        pass
                finally:
                    release_connection()
                last_fault = ""
            except Exception as error:
                # The thread must outlive any fault, and the fault's text could hold an address.
                if type(error).__name__ != last_fault:
                    last_fault = type(error).__name__
                    logger.error("Notices by %s are held up, and will be tried again: %s", channel, last_fault)
