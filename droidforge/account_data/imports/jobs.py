"""Running imports. A small one ends within its request, and a larger one goes on in the background.

A worker has one thread for them all, on which they take short turns. Each reads its upload from a file that has no
name, so nothing is left on disk even if the worker is killed.
"""

import hashlib
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from datetime import timedelta
from tempfile import TemporaryFile
from threading import BoundedSemaphore
from typing import IO

from django.db import DatabaseError, InterfaceError, close_old_connections, transaction
from django.http import HttpRequest
from django.utils import timezone

from droidforge.account_data.imports.archive import ImportSteps
from droidforge.account_data.imports.droids import import_droids
from droidforge.account_data.imports.encounters import import_encounters, import_saved_names
from droidforge.account_data.imports.garages import import_garages
from droidforge.account_data.imports.play import import_play
from droidforge.account_data.imports.refits import import_loose_refits
from droidforge.account_data.imports.run import ArchiveImport, Outcome
from droidforge.account_data.json_stream import DamagedError
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import OwnerGoneError, browser_token, ensure_owner
from droidforge.limits.quota import QuotaError, within_quota
from droidforge.sheets.models import Import

logger = logging.getLogger(__name__)

# As much as a request does itself.
REQUEST_STEPS = 50
REQUEST_BYTES = 300_000
# Of processor time, so that a busy machine does not spend it all between turns.
TURN_SECONDS = 0.1
# After each turn, requests have the processor and SQLite's write lock to themselves.
REST_SECONDS = 0.03
# In one worker. It bounds the temporary space that their files take.
MOST_AT_ONCE = 8
# In bytes. It bounds the work that a compressed file can cause.
LONGEST_FILE = 5_000_000_000
# An import that has been silent for this long has lost its worker.
SILENCE = timedelta(minutes=1)
SHOWN_FOR = timedelta(days=1)
DAMAGED = "The rest could not be read: the file is cut short or damaged. A whole copy adds only what is missing."
INTERRUPTED = "It was interrupted. Import the same file again, and it carries on from there."
OVER_QUOTA = "You have stored all that this site allows in a day. Import the same file tomorrow, and it carries on."
TOO_LONG = f"The file unpacks to more than the limit of {LONGEST_FILE // 10**9} GB."

# What reads each part of the file, by its key.
IMPORTERS = {
    "droids": import_droids,
    "play": import_play,
    "encounters": import_encounters,
    "garages": import_garages,
    "refits": import_loose_refits,
    "saved_names": import_saved_names,
}

_thread = ThreadPoolExecutor(1)
_places = BoundedSemaphore(MOST_AT_ONCE)


class BusyError(Exception):
    """This worker has as many imports as it takes."""


@dataclass(frozen=True)
class Progress:
    outcome: Outcome
    percent: int
    running: bool


def progress_of(owner: Owner) -> list[Progress]:
    """Return the progress of the owner's background imports of the last day, unfinished ones first."""
    now, found = timezone.now(), []
    for row in owner.imports.filter(updated__gt=now - SHOWN_FOR).order_by("ended", "id"):
        outcome = Outcome(**row.outcome_json)
        if not row.ended and row.updated < now - SILENCE:
            outcome.stopped = INTERRUPTED
        found.append(Progress(outcome, row.percent, running=not (row.ended or outcome.stopped)))
    return found


def remove_old_imports() -> None:
    """Remove the outcomes that are no longer shown, since they may name droids."""
    Import.objects.filter(updated__lt=timezone.now() - SHOWN_FOR).delete()


def start_import(request: HttpRequest, upload: IO[bytes]) -> Outcome | None:
    """Import a download. Return its outcome, or None if it goes on in the background."""
    if not _places.acquire(blocking=False):
        raise BusyError
    with ExitStack() as resources:
        resources.callback(_places.release)
        job = Job(request, upload, resources.enter_context(TemporaryFile()))
        if job.begin():
            return job.run.outcome
        job.go_on(resources.pop_all())
        return None


def import_steps(run: ArchiveImport) -> ImportSteps:
    """Import each part of the file in turn, yielding wherever the work can pause."""
    try:
        for key in run.reader.members():
            yield from IMPORTERS[key](run) if key in IMPORTERS else run.reader.skip()
            yield
    except DamagedError:
        run.outcome.stopped = DAMAGED


class Job:
    """One import, with its copy of the upload and the row that reports its progress."""

    def __init__(self, request: HttpRequest, upload: IO[bytes], file: IO[bytes]) -> None:
        digest = hashlib.sha256()
        upload.seek(0)
        while piece := upload.read(2**20):
            file.write(piece)
            digest.update(piece)
        self.request, self.file, self.size = request, file, file.tell()
        self.row = Import(file_digest=digest.hexdigest())
        self.run = ArchiveImport(ensure_owner(request), browser_token(request), file)
        self.steps = import_steps(self.run)

    def begin(self) -> bool:
        """Do the request's share of the work. Return whether that was all of it."""
        for count, _ in enumerate(self.steps, 1):
            if count >= REQUEST_STEPS or self.run.reader.bytes_read > REQUEST_BYTES:
                self._record_start()
                return False
        return True

    def go_on(self, resources: ExitStack) -> None:
        """Queue the next turn in the background. The resources are released after the last."""
        try:
            _thread.submit(self._take_turn, resources)
        except RuntimeError:
            # The worker is stopping.
            with resources:
                self._stop(INTERRUPTED)
                self._report()

    @transaction.atomic
    def _record_start(self) -> None:
        self.row.owner, self.row.outcome_json = self.run.lock_importer(), asdict(self.run.outcome)
        # An earlier import of this file sees that its row has gone, and leaves the rest to this one.
        self.row.owner.imports.filter(file_digest=self.row.file_digest).delete()
        self.row.save(force_insert=True)

    def _take_turn(self, resources: ExitStack) -> None:
        """Work for a short while, store the progress, and queue the next turn if there is more."""
        with resources:
            try:
                with within_quota(self.request):
                    self._work()
            except QuotaError:
                self._stop(OVER_QUOTA)
            except OwnerGoneError:
                self._stop(INTERRUPTED)
            except Exception:
                logger.exception("An import failed.")
                self._stop(INTERRUPTED)
            if self._report() and not self.row.ended:
                time.sleep(REST_SECONDS)
                self.go_on(resources.pop_all())

    def _work(self) -> None:
        """Run the import until it ends or has used TURN_SECONDS of processor time."""
        end = time.thread_time() + TURN_SECONDS
        for _ in self.steps:
            if self.run.reader.bytes_read > LONGEST_FILE:
                self._stop(TOO_LONG)
            if self.row.ended or time.thread_time() > end:
                return
        self.row.ended = True

    def _stop(self, reason: str) -> None:
        self.run.outcome.stopped, self.row.ended = reason, True

    def _report(self) -> bool:
        """Store the progress. Return whether the import is still wanted."""
        progress = {"outcome_json": asdict(self.run.outcome), "percent": 99 * self.file.tell() // self.size}
        try:
            row = Import.objects.filter(id=self.row.id)
            return bool(row.update(ended=self.row.ended, updated=timezone.now(), **progress))
        except (DatabaseError, InterfaceError):
            logger.exception("An import could not store its progress.")
            return False
        finally:
            close_old_connections()
