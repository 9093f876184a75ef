"""Delete for good the droids, encounters and garages that were deleted long ago. It can run while the site does."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from datetime import timedelta
from typing import Any

import django
from django.core.management import CommandError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from droidforge.hosting.database import is_up_to_date
from rules.wording import counted

DAYS = 90
MOST_DAYS = 36_500
# One transaction each, so that saves get their turn in between.
BATCH = 200


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--days", type=_read_days, default=DAYS, help=f"how long ago, at least (default: {DAYS})")
    parser.add_argument("--dry-run", action="store_true", help="say what would go, and change nothing")


def run(arguments: Namespace) -> int:
    django.setup()
    # Models can be imported only now.
    from droidforge.account_data.deletion import erase_droids
    from droidforge.encounters.lifecycle import erase_encounters
    from droidforge.encounters.models import Encounter
    from droidforge.garages.models import Garage
    from droidforge.garages.owner_data import erase_garages
    from droidforge.sheets.models import Droid, Revision
    from droidforge.sheets.owner_data import revisions_on_record

    if not is_up_to_date():
        advice = "Check DROIDFORGE_DATA_DIR and DATABASE_URL, or start the site first."
        raise CommandError(f"There is no site of this release here. {advice}")
    before = timezone.now() - timedelta(days=arguments.days)
    old = Droid.objects.filter(deleted__lt=before, erased=False)
    old_encounters = Encounter.objects.filter(deleted__lt=before)
    old_garages = Garage.objects.filter(deleted__lt=before)
    garages = old_garages.count()
    droids, kept, encounters = old.count(), revisions_on_record(old).count(), old_encounters.count()
    revisions = Revision.objects.filter(droid__in=old).count() - kept
    if not arguments.dry_run:
        _erase_in_batches(old, erase_droids)
        _erase_in_batches(old_encounters, erase_encounters)
        _erase_in_batches(old_garages, erase_garages)
    verb, age = "Would purge" if arguments.dry_run else "Purged", counted(arguments.days, "day")
    print(f"{verb} {counted(droids, 'droid')} deleted more than {age} ago, with {counted(revisions, 'revision')}.")
    if encounters:
        print(f"{verb} {counted(encounters, 'encounter')}.")
    if garages:
        print(f"{verb} {counted(garages, 'garage')}.")
    if kept:
        print(f"Kept for GMs' records: {counted(kept, 'revision')}.")
    return 0


def _erase_in_batches(old: QuerySet[Any], erase: Callable[[QuerySet[Any]], object]) -> None:
    while old.exists():
        with transaction.atomic():
            # Locked, so that nothing can be brought back between being chosen and being erased.
            batch = list(old.select_for_update().order_by("id").values_list("id", flat=True)[:BATCH])
            erase(old.model.objects.filter(id__in=batch))


def _read_days(text: str) -> int:
    if not text.isdecimal() or int(text) > MOST_DAYS:
        raise ArgumentTypeError(f"must be a whole number from 0 to {MOST_DAYS:,}")
    return int(text)
