"""Many submissions at once, written straight to the database."""

from droidforge.campaigns.models import Entry, Member, Submission
from droidforge.sheets.models import Droid, Revision
from rules.registry import SYSTEMS


def submit_many(campaign, count):
    """Each is pending, and from a member of its own."""
    document = SYSTEMS["d20"].blank()
    result = SYSTEMS["d20"].evaluate(document)
    saved = {"document_json": document.as_json(), "result_json": result.as_json(), "number": 1}
    members = Member.objects.bulk_create(Member(campaign=campaign, name=f"Player {n}") for n in range(count))
    droids = Droid.objects.bulk_create(Droid(system_slug="d20", cost=result.cost) for _ in members)
    revisions = Revision.objects.bulk_create(Revision(droid=droid, **saved) for droid in droids)
    pairs = list(zip(members, revisions, strict=True))
    Entry.objects.bulk_create(Entry(member=member, droid=revision.droid) for member, revision in pairs)
    return Submission.objects.bulk_create(
        Submission(campaign=campaign, member=member, droid=revision.droid, revision=revision)
        for member, revision in pairs
    )
