"""Brings back a download's droids. Each gets a new id, so that a file cannot claim an address that others use."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef

from droidforge.account_data.imports import archive
from droidforge.account_data.imports.archive import ArchivedDroid, ArchivedRevision, ImportSteps, name_for_message
from droidforge.account_data.imports.run import ArchiveImport
from droidforge.accounts.keys import hashed
from droidforge.library.changes import MOST_TAGS, read_tags
from droidforge.pictures.portraits.changes import set_portrait
from droidforge.pictures.portraits.images import PictureError
from droidforge.pictures.portraits.owner_data import read_archived_portrait
from droidforge.sheets.models import Access, Droid, ImportSalt, Revision, Tag
from droidforge.sheets.saving import lock_droid, new_revision
from rules.schema.validation import MalformedError

# One transaction stores this many revisions, or fewer if they take up this many bytes of the file.
BATCH = 10
BATCH_BYTES = 500_000
# How far past a batch to look for revisions that an earlier import stored, though it left out those before them.
LONGEST_GAP = 50
# Owners who are merged pool their tags, and so may pass the usual limit.
MOST_POOLED_TAGS = 10 * MOST_TAGS


def import_droids(run: ArchiveImport) -> ImportSteps:
    held = set(run.owner.accesses.values_list("droid", flat=True))
    for _ in run.reader.items():
        droid = DroidImport(run, held)
        yield from archive.read_object(run.reader, ArchivedDroid, "revisions", droid.read_history)
        droid.finish()


def import_token(salt: str, old_id: str, number: int) -> str:
    """Return the save token by which a revision of the file is found once it is stored."""
    return hashed(f"import {salt} {old_id} {number}")


class DroidImport:
    """Reads one droid of a download, and stores its revisions in batches."""

    def __init__(self, run: ArchiveImport, held: set[str]) -> None:
        self.run, self.held = run, held
        self.members: dict[str, Any] = {}
        self.salt = run.salts[0]
        # Its id here, once any of its revisions is known to be stored.
        self.id: str | None = None
        self.added = False

    def read_history(self, members: dict[str, Any]) -> ImportSteps:
        """Import the revisions that come next, unless the owner already has this droid."""
        self.members = members
        try:
            self.source = ArchivedDroid.model_validate(members)
        except ValueError:
            self.run.leave_out("A droid: Its id, tags or date could not be read.")
            yield from self.run.reader.skip()
            return
        if self.source.id in self.held:
            self.id = self.source.id
            yield from self.run.reader.skip()
        else:
            yield from self._read_revisions()

    def finish(self) -> None:
        """Record the droid's new id and count it, once all its members are read."""
        if self.id is None:
            return
        self.run.droid_ids[self.source.id] = self.id
        self.run.outcome.already_here += not self.added
        # A file whose keys were sorted has the tags after the revisions.
        if self.added and not self.source.tags and isinstance(tags := self.members.get("tags"), list) and tags:
            with transaction.atomic():
                self._add_tags(Access.objects.get(droid=self.id, owner=self.run.lock_importer()), tags)
        if self.members.get("portrait") and self.source.id not in self.held:
            self._add_portrait()

    def _add_portrait(self) -> None:
        """Store the file's portrait, unless the droid has one here."""
        droid = Droid.objects.filter(pk=self.id, portrait_key="", erased=False).first()
        if droid is None:
            return
        try:
            set_portrait(droid.id, read_archived_portrait(self.members["portrait"]))
        except PictureError:
            self.run.leave_out(f"{droid.title}: Its portrait could not be read.")

    def _read_revisions(self) -> ImportSteps:
        reader = self.run.reader
        batch: dict[int, ArchivedRevision] = {}
        start = reader.bytes_read
        for _ in reader.items():
            members = {}
            for key in reader.members():
                if key in ArchivedRevision.model_fields:
                    members[key] = reader.value()
                else:
                    yield from reader.skip()
            try:
                archived = ArchivedRevision.model_validate(members)
                batch[archived.revision] = archived
            except ValueError:
                name = name_for_message(members.get("document"), "A droid")
                self.run.leave_out(f"{name}: A revision could not be read.")
                yield
            if len(batch) >= BATCH or reader.bytes_read - start > BATCH_BYTES:
                yield from self._import(batch)
                batch, start = {}, reader.bytes_read
        yield from self._import(batch)

    def _import(self, batch: dict[int, ArchivedRevision]) -> ImportSteps:
        """Price and store those of a batch's revisions that are not yet stored."""
        ahead = range(max(batch) + 1, max(batch) + 1 + LONGEST_GAP) if batch and not self.added else ()
        stored = self._find([*batch, *ahead])
        priced = []
        for number, archived in batch.items():
            if number not in stored and (revision := self._priced(archived)):
                if stored and number < max(stored):
                    # At the end of the history, it would pass for the droid's newest design.
                    self.run.leave_out(f"{revision.droid.title}, revision {number}: Later ones were imported before.")
                else:
                    priced.append(revision)
            yield
        if priced:
            self.id, added = self._store(priced)
            self.run.outcome.imported += added and not self.added
            self.added |= added

    def _find(self, numbers: Iterable[int]) -> set[int]:
        """Return which of these revisions an earlier import stored, and set `id` and `salt` to that import's."""
        salts = [self.salt] if self.id else self.run.salts
        wanted = {import_token(salt, self.source.id, number): (salt, number) for number in numbers for salt in salts}
        # By salt, which follows a guest who signs up meanwhile.
        owned = Exists(ImportSalt.objects.filter(value__in=salts, owner=OuterRef("droid__owner")))
        rows = Revision.objects.filter(save_token__in=wanted).values_list("save_token", "droid", owned)
        if lost := [token for token, _, is_owned in rows if not is_owned]:
            # The droid has another owner now, or only a GM's record keeps it. It comes back as a new one.
            Revision.objects.filter(save_token__in=lost).update(save_token=None)
        found = sorted((*wanted[str(token)], droid_id) for token, droid_id, is_owned in rows if is_owned)
        if found:
            self.salt, _, self.id = found[0]
        return {number for salt, number, _ in found if salt == self.salt}

    def _priced(self, archived: ArchivedRevision) -> Revision | None:
        """Return an unsaved, priced revision of an unsaved droid, or None if it is malformed."""
        try:
            document = archive.read_design(archived.document)
        except MalformedError as error:
            name = name_for_message(archived.document, "A droid")
            self.run.leave_out(f"{name}, revision {archived.revision}: {error.messages[0]}")
            return None
        revision = new_revision(Droid(system_slug=document.system), document, archived.reason, None)
        revision.number, revision.started_from = archived.revision, archived.started_from
        revision.created = archived.saved
        return revision

    @transaction.atomic
    def _store(self, revisions: list[Revision]) -> tuple[str, bool]:
        """Store revisions. Return the droid's id, and whether any of them was new."""
        owner = self.run.lock_importer()
        # The other half of a double tap may have stored some of them while these were being priced.
        stored = self._find(revision.number for revision in revisions)
        droid = lock_droid(self.id) if self.id else self._new_droid(revisions[0].droid.system_slug)
        fresh = []
        for revision in revisions:
            if revision.droid.system_slug != droid.system_slug:
                self.run.leave_out(f"{revision.droid.title}, revision {revision.number}: It is of another game.")
            elif revision.number not in stored:
                revision.save_token = import_token(self.salt, self.source.id, revision.number)
                _append(droid, revision)
                fresh.append(revision)
        droid.save(force_insert=not self.id)
        Revision.objects.bulk_create(fresh)
        if not self.id:
            self._add_tags(Access.objects.create(droid=droid, owner=owner), self.source.tags)
        return droid.id, bool(fresh)

    def _new_droid(self, system_slug: str) -> Droid:
        droid = Droid(system_slug=system_slug, owner=self.run.owner, deleted=self.source.deleted, newest=0)
        droid.set_key(self.run.browser_token)
        return droid

    def _add_tags(self, access: Access, tags: list[Any]) -> None:
        try:
            texts = ArchivedDroid(id=self.source.id, tags=tags[:MOST_POOLED_TAGS]).tags
            names = [name for text in texts for name in read_tags(text)]
        except (MalformedError, ValueError):
            self.run.leave_out(f"{access.droid.title}: Its tags could not be read.")
        else:
            Tag.objects.bulk_create((Tag(access=access, name=name) for name in names), ignore_conflicts=True)


def _append(droid: Droid, revision: Revision) -> None:
    """Make the revision the droid's newest, renumbering it if need be. Save neither."""
    droid.newest += 1
    droid.name, droid.cost, droid.updated = revision.droid.name, revision.droid.cost, revision.created
    if revision.number != droid.newest or not 0 < (revision.started_from or 0) < droid.newest:
        revision.started_from = droid.newest - 1 or None
    revision.droid, revision.number = droid, droid.newest
