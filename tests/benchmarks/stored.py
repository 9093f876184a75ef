"""Whether a page slows down as other people's droids pile up."""

from copy import copy

from django.db import connection, transaction

from droidforge.accounts.keys import hashed, new_id
from droidforge.accounts.models import Browser, Owner
from droidforge.campaigns.models import Campaign, Entry, Member, Submission
from droidforge.sheets.models import Access, Droid, Revision
from tests.benchmarks.report import Row, ms
from tests.benchmarks.singly import timed
from tests.benchmarks.wire import Request
from tests.benchmarks.workload import cookies_of
from tests.support.community import populate
from tests.support.visitors import Visitor

FEW = 100
DROIDS_AN_OWNER = 10
BATCH = 2000


def stored(server, size):
    gm, player = Visitor(server), Visitor(server)
    made = populate(gm, player)
    for browser in (gm, player):
        # Uses up their messages.
        browser.get("/droids/")
    pages = {
        "Sheet": Request(f"/d/{next(iter(made.edit_links))}/", cookies_of(player)),
        "My droids": Request("/droids/", cookies_of(player)),
        "GM's queue": Request(f"{made.campaign}queue/", cookies_of(gm)),
    }
    timings = []
    for count in (FEW, size.droids):
        while (missing := count - Droid.objects.count()) > 0:
            _add_droids(min(missing, BATCH))
        if connection.vendor == "postgresql":
            # As autovacuum would have done while a real site grew.
            connection.cursor().execute("ANALYZE")
        timings.append([timed(server, [request] * size.requests) for request in pages.values()])
    for name, few, many in zip(pages, *timings, strict=True):
        growth = many.ratio / few.ratio
        measured = f"{growth:.2f} × ({ms(few.seconds)} to {ms(many.seconds)})"
        yield Row(f"{name}, with {size.droids:,} droids stored", f"1.5 × its time with {FEW}", measured, growth <= 1.5)


@transaction.atomic
def _add_droids(count):
    """Copies of a droid that waits for review. Each ten have an owner and a campaign of their own."""
    model = Submission.objects.select_related("droid", "revision").earliest("created")
    owners = Owner.objects.bulk_create(Owner() for _ in range(0, count, DROIDS_AN_OWNER))
    Browser.objects.bulk_create(Browser(token_hash=hashed(new_id()), owner=owner) for owner in owners)
    campaigns = Campaign.objects.bulk_create(Campaign(name="Another table") for _ in owners)
    seats = Member.objects.bulk_create(
        Member(campaign=campaign, owner=owner, name="Someone")
        for campaign, owner in zip(campaigns, owners, strict=True)
    )
    seats = [seats[number // DROIDS_AN_OWNER] for number in range(count)]
    droids = Droid.objects.bulk_create(_like(model.droid, id=new_id(), owner=seat.owner, newest=1) for seat in seats)
    Access.objects.bulk_create(Access(droid=droid, owner=droid.owner) for droid in droids)
    revisions = Revision.objects.bulk_create(
        (_like(model.revision, id=None, droid=droid, number=1, save_token=None) for droid in droids), batch_size=200
    )
    Entry.objects.bulk_create(Entry(droid=droid, member=seat) for droid, seat in zip(droids, seats, strict=True))
    Submission.objects.bulk_create(
        Submission(campaign=seat.campaign, member=seat, droid=revision.droid, revision=revision)
        for seat, revision in zip(seats, revisions, strict=True)
    )


def _like(row, **changes):
    row = copy(row)
    for name, value in changes.items():
        setattr(row, name, value)
    return row
