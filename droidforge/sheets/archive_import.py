"""Bringing back the droids of an account's download.

Each revision is stored under a token of its own, so an import that is repeated or cut short adds only what is missing.
"""

import json
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import IO

from django.db import transaction
from django.dispatch import Signal

from droidforge.accounts.json_stream import JsonReader
from droidforge.accounts.keys import hashed
from droidforge.accounts.models import Owner
from droidforge.accounts.visitors import hold
from droidforge.sheets.archive import ArchivedDroid, ArchivedRevision, archived_droids
from droidforge.sheets.keeping import read_tags
from droidforge.sheets.models import Access, Droid, Revision, Tag
from droidforge.sheets.saving import locked_droid, new_revision
from rules.fields import MAX_NAME
from rules.registry import parse
from rules.validation import MalformedError
from rules.wording import counted

# For one request. Proxies commonly give up after a minute.
SECONDS = 45
# Revisions in one transaction.
BATCH = 10
MOST_FAULTS = 10
# Sent for each part of the file but its droids, with its `key`, the `reader` and the `run`. The receiver that reads the
# part returns True, and raises ValueError if it is damaged.
importing = Signal()


@dataclass
class Outcome:
    imported: int = 0
    already_here: int = 0
    encounters: int = 0
    revisions_left_out: int = 0
    # Why the first few were left out.
    faults: list[str] = field(default_factory=list)
    damaged: bool = False
    out_of_time: bool = False

    @property
    def summary(self) -> str:
        here = f" You already had {counted(self.already_here, 'droid')} of this file." if self.already_here else ""
        encounters = f" and {counted(self.encounters, 'encounter')}" if self.encounters else ""
        return f"Imported {counted(self.imported, 'droid')}{encounters}.{here}"


class ArchiveImport:
    def __init__(self, owner: Owner, browser_token: str) -> None:
        self.owner, self.browser_token = owner, browser_token
        self.outcome = Outcome()
        # The id here of each of the file's droids that has been read.
        self.droid_ids: dict[str, str] = {}
        self.deadline = time.monotonic() + SECONDS

    def run(self, file: IO[str]) -> Outcome:
        held = set(self.owner.accesses.values_list("droid", flat=True))
        reader = JsonReader(file, self.deadline)
        droids = archived_droids(reader, partial(self._hand_on, reader))
        try:
            while droid := self._next(droids):
                if droid.id in held:
                    self.droid_ids[droid.id] = droid.id
                    self.outcome.already_here += 1
                else:
                    self._import(droid)
        except TimeoutError:
            self.outcome.out_of_time = True
        return self.outcome

    def _hand_on(self, reader: JsonReader, key: str) -> bool:
        return any(was_read for _, was_read in importing.send(ArchiveImport, key=key, reader=reader, run=self))

    def _next(self, droids: Iterator[ArchivedDroid]) -> ArchivedDroid | None:
        try:
            droid = next(droids, None)
            if droid:
                droid.tags = read_tags(",".join(droid.tags))
        except (MalformedError, ValueError):
            self.outcome.damaged = True
            return None
        return droid

    def _import(self, source: ArchivedDroid) -> None:
        """The droid gets a new id: a file must not be able to claim an address that others have bookmarked."""
        droid_id, added = None, False
        for start in range(0, len(source.revisions), BATCH):
            if time.monotonic() > self.deadline:
                raise TimeoutError
            batch = {self._token(source, each): each for each in source.revisions[start : start + BATCH]}
            stored = _stored(batch)
            missing = (self._priced(archived, token) for token, archived in batch.items() if token not in stored)
            priced = [revision for revision in missing if revision]
            droid_id = next(iter(stored.values()), droid_id)
            if priced:
                droid_id, added = self._store(source, droid_id, priced), True
        if droid_id:
            self.droid_ids[source.id] = droid_id
        if added:
            self.outcome.imported += 1
        elif droid_id:
            self.outcome.already_here += 1

    def _token(self, source: ArchivedDroid, archived: ArchivedRevision) -> str:
        return hashed(f"import {self.owner.pk} {source.id} {archived.revision}")

    def _priced(self, archived: ArchivedRevision, token: str) -> Revision | None:
        """Its `droid` is an unsaved one, which holds this revision's game, name and cost."""
        data = json.loads(archived.document)
        try:
            document = parse(data)
        except MalformedError as error:
            name = data.get("name") if isinstance(data, dict) else ""
            self._leave_out(f"{str(name or 'A droid')[:MAX_NAME]}, revision {archived.revision}: {error.messages[0]}")
            return None
        revision = new_revision(Droid(system_slug=document.system), document, archived.reason, token)
        revision.number, revision.started_from = archived.revision, archived.started_from
        revision.created = archived.saved
        return revision

    def _leave_out(self, fault: str) -> None:
        self.outcome.revisions_left_out += 1
        if len(self.outcome.faults) < MOST_FAULTS:
            self.outcome.faults.append(fault)

    @transaction.atomic
    def _store(self, source: ArchivedDroid, droid_id: str | None, revisions: list[Revision]) -> str:
        hold(self.owner)
        # The other half of a double tap may have stored some of them while these were being priced.
        stored = _stored(str(revision.save_token) for revision in revisions)
        droid_id = next(iter(stored.values()), droid_id)
        droid = locked_droid(droid_id) if droid_id else self._new_droid(source, revisions[0].droid.system_slug)
        fresh = []
        for revision in revisions:
            if revision.droid.system_slug != droid.system_slug:
                self._leave_out(f"{revision.droid.title}, revision {revision.number}: It is of another game.")
            elif revision.save_token not in stored:
                _append(droid, revision)
                fresh.append(revision)
        droid.save(force_insert=not droid_id)
        Revision.objects.bulk_create(fresh)
        if not droid_id:
            access = Access.objects.create(droid=droid, owner=self.owner)
            Tag.objects.bulk_create(Tag(access=access, name=name) for name in source.tags)
        return droid.id

    def _new_droid(self, source: ArchivedDroid, system_slug: str) -> Droid:
        droid = Droid(system_slug=system_slug, owner=self.owner, deleted=source.deleted, newest=0)
        droid.set_key(self.browser_token)
        return droid


def _stored(tokens: Iterable[str]) -> dict[str | None, str]:
    """The droid that holds each of these revisions that is already stored."""
    return dict(Revision.objects.filter(save_token__in=list(tokens)).values_list("save_token", "droid"))


def _append(droid: Droid, revision: Revision) -> None:
    droid.newest += 1
    droid.name, droid.cost, droid.updated = revision.droid.name, revision.droid.cost, revision.created
    if revision.number != droid.newest or not 0 < (revision.started_from or 0) < droid.newest:
        revision.started_from = droid.newest - 1 or None
    revision.droid, revision.number = droid, droid.newest
