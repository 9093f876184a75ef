"""Whether a garage's page slows down over a long campaign."""

from django.db import connection, transaction

from droidforge.garages import payments
from droidforge.garages.lifecycle import create_garage
from droidforge.garages.models import EntryKind, PurseEntry, Settlement
from droidforge.sheets.models import Droid
from droidforge.sheets.saving import create_droid, revise
from rules.registry import SYSTEMS
from tests.benchmarks.report import Row, ms
from tests.benchmarks.singly import queries, timed
from tests.benchmarks.wire import Request
from tests.benchmarks.workload import cookies_of
from tests.support.forms import save_droid
from tests.support.visitors import Visitor


def garages(server, size):
    visitor = Visitor(server)
    owner = Droid.objects.get(id=save_droid(visitor)).owner
    # Uses up the "Saved" message.
    visitor.get("/droids/")
    cookies, (droids, entries) = cookies_of(visitor), (4, 100) if size.quick else (100, 5000)
    for slug in ["ffg"] if size.quick else SYSTEMS:
        small, large = _filled(owner, SYSTEMS[slug], 2, 2), _filled(owner, SYSTEMS[slug], droids, entries)
        if connection.vendor == "postgresql":
            connection.cursor().execute("ANALYZE")
        sheets = timed(server, [Request(f"/d/{row.droid_id}/", cookies) for row in large.droids.order_by("created")])
        pages = [Request(each.get_absolute_url(), cookies) for each in (small, large)]
        page, (few, many) = timed(server, pages[1:] * (size.requests // 3)), map(queries, pages)
        ratio = page.ratio / sheets.ratio
        yield Row(
            f"A garage with {droids} droids and {entries:,} entries, {slug}",
            "2 × a sheet's first view; the queries of one with 2",
            f"{ratio:.1f} × ({ms(page.seconds)} against {ms(sheets.seconds)}); {many} queries against {few}",
            ratio < 2 and many == few,
        )


@transaction.atomic
def _filled(owner, system, droids, entries):
    """Each droid is paid for, and every tenth has been changed since. Typed entries make up the number."""
    garage = create_garage(owner, "Vex", system.slug)
    examples = [example.document for example in system.examples.values()]
    for number in range(droids):
        design, changed = (
            examples[place % len(examples)].model_copy(update={"name": f"Unit {droids}-{number}"})
            for place in (number, number + 1)
        )
        revision = create_droid(design, owner, "benchmark")
        payments.add_droid(garage, revision.droid)
        payments.settle(garage, revision, Settlement.PAID)
        if number % 10 == 0:
            revise(revision.droid_id, changed, 1)
    PurseEntry.objects.bulk_create(
        PurseEntry(garage=garage, kind=EntryKind.INCOME, cause=f"typed:{number}", amount=250, reason="A job well done")
        for number in range(entries - garage.entries.count())
    )
    return garage
