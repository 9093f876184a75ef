"""A droid's life as its sheet lists it: the build, then each refit and each entry of its service log, by date."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.core.cache import caches

from droidforge.garages.models import Refit, Settlement
from droidforge.sheets.models import Revision
from rules.refit import outlay
from rules.schema.row_ids import id_from_place
from rules.terms.approval import describe_log, log_of
from rules.wording import amount

# The most steps that a sheet lists after the build, and the most revisions that it opens to date a service log.
MOST_STEPS = 200


class Row(NamedTuple):
    label: str
    price: str = ""
    time: str = ""


@dataclass
class Step:
    """One revision that built or changed the droid."""

    number: int
    when: datetime
    rows: list[Row] = field(default_factory=list)
    # How it was settled, such as "A gift", unless the purse paid.
    how: str = ""
    # For the build: whether the list leaves out steps that came after it.
    has_gap_after: bool = False


def steps_of(revision: Revision, version: str) -> list[Step]:
    """Return the build and each change up to this revision, oldest first, or nothing for a plan."""
    refits = Refit.objects.filter(droid=revision.droid_id, revision__number__lte=revision.number)
    build = refits.select_related("revision").order_by("revision__number").first()
    if build is None:
        return []
    currency, built = revision.droid.system.currency, build.revision
    rows = [Row(f"As built: {built.result.summary}", amount(outlay(built.result), currency))]
    first = Step(built.number, build.created, rows, _how(build.settlement))
    later = refits.exclude(pk=build.pk).order_by("-revision__number")[: MOST_STEPS + 1]
    steps = {
        number: Step(number, when, [_row(change, currency) for change in price.get("changes", ())], _how(settlement))
        for number, when, price, settlement in later.values_list("revision__number", "created", "price", "settlement")
    }
    last_settled = max(steps, default=built.number)
    words, priced = describe_log(revision.result, revision.droid.system_slug), _priced_entries(revision)
    dated = _log_by_revision(revision, built.number, version)
    for (number, when), indexes in dated.items():
        # A purchase that has been settled is listed by its refit.
        listed = priced if number <= last_settled else set()
        if rows := [Row(words[index]) for index in indexes if index not in listed]:
            steps.setdefault(number, Step(number, when)).rows += rows
    shown = [steps[number] for number in sorted(steps)[-MOST_STEPS:]]
    is_log_cut = revision.number - built.number > MOST_STEPS and log_of(revision.document)
    first.has_gap_after = len(shown) < len(steps) or bool(is_log_cut)
    if not is_log_cut:
        since = {index for indexes in dated.values() for index in indexes}
        first.rows += [Row(line) for index, line in enumerate(words) if index not in since]
    return [first, *shown]


def _how(settlement: str) -> str:
    return "" if settlement == Settlement.PAID else Settlement(settlement).label


def _row(change: dict[str, Any], currency: str) -> Row:
    return Row(change["label"], amount(change["amount"], currency) if change["amount"] else "", change.get("time", ""))


def _priced_entries(revision: Revision) -> set[int]:
    """Return the places of the service log's entries that have a line in the ledger."""
    prefix = f"{revision.droid.system.play_log.removeprefix('design.')}."
    fields = (line.field.removeprefix(prefix) for line in revision.result.ledger if line.field.startswith(prefix))
    return {int(each.partition(".")[0]) for each in fields}


def _log_by_revision(revision: Revision, built: int, version: str) -> dict[tuple[int, datetime], list[int]]:
    """Return the places of the log's entries since the build, by the revision that added them and its date."""
    if revision.number == built or not log_of(revision.document):
        return {}
    dated = caches["template_fragments"].get_or_set(f"log-{built}-{version}", lambda: _date_log(revision, built), None)
    return dated or {}


def _date_log(revision: Revision, built: int) -> dict[tuple[int, datetime], list[int]]:
    """Go back through the revisions, to find since which one each entry has been in the log."""
    path = revision.droid.system.play_log.replace(".", "__")
    earlier = revision.droid.revisions.filter(number__range=(built, revision.number - 1)).order_by("-number")
    undated = {index: entry.id or id_from_place(str(index)) for index, entry in enumerate(log_of(revision.document))}
    dated: dict[tuple[int, datetime], list[int]] = defaultdict(list)
    since = revision.number, revision.created
    for number, when, log in earlier.values_list("number", "created", f"document_json__{path}")[:MOST_STEPS].iterator(
        20
    ):
        # A row that was stored without an id was later given its place as one.
        held = {entry.get("id") or id_from_place(str(index)) for index, entry in enumerate(log or ())}
        for index in [index for index, row_id in undated.items() if row_id not in held]:
            dated[since].append(index)
            del undated[index]
        since = number, when
    return dict(dated)
