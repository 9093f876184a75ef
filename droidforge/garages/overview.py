"""What a garage's page lists: its droids and its entries, as rows of ready text, in a fixed number of queries."""

import json
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from operator import itemgetter
from typing import Any, NamedTuple

from django.core.cache import caches
from django.core.paginator import Page, Paginator
from django.db.models import Case, F, JSONField, OuterRef, Q, Subquery, Sum, When
from django.utils import timezone

from droidforge.garages.crafting import workshop
from droidforge.garages.models import EntryKind, Garage, GarageDroid, PurseEntry, Refit
from droidforge.garages.payments import why_it_stays
from droidforge.garages.purse import Totals
from droidforge.sheets.models import Droid, Revision
from rules.crafting import price_due
from rules.document import droid_title
from rules.registry import parse_stored
from rules.schema.row_ids import with_ids
from rules.system import AnySystem
from rules.wording import amount, signed

DROIDS_A_PAGE, ENTRIES_A_PAGE = 25, 25
# Each is a state's words, and the tone that they are shown in.
PLAN, PAID, CHANGED = ("A plan", "note"), ("Paid for", "fine"), ("Changes not paid for", "warning")
BEGUN = "In the workshop", "note"

Row = dict[str, Any]


class Stored(NamedTuple):
    """The part of a revision that the list reads. The last two are None unless it was saved since it was paid for."""

    droid_id: str
    number: int
    totals: Row
    document: Any
    attempts: Any


def droid_rows(garage: Garage, page_number: str) -> tuple[Page[Any], list[Row]]:
    """Return a page of the garage's droids, last saved first, and each one's state and worth."""
    refits = Refit.objects.filter(droid=OuterRef("pk")).order_by("-revision__number")
    droids = Droid.objects.filter(garage_droid__garage=garage, deleted=None).order_by("-updated", "id")
    begun = Q(garage_droid__workshop__0__isnull=False)
    listed = droids.values("id", "name", "portrait_key", settled=Subquery(refits.values("revision")[:1]), begun=begun)
    page = Paginator(listed, DROIDS_A_PAGE).get_page(page_number[:9])
    on_page = list(page)
    stored = _revisions_of(on_page)
    newest = {revision.droid_id: revision for revision in stored.values()}
    system, rows = garage.system, []
    for droid in (each for each in on_page if each["id"] in newest):
        revision, (state, tone) = newest[droid["id"]], PAID if droid["settled"] else BEGUN if droid["begun"] else PLAN
        settled = stored.get(droid["settled"], revision)
        if settled is not revision and (owed := _owed(garage, settled, revision)) is not None:
            state, tone = CHANGED
            state += f": {amount(owed, system.currency)}" if owed else ""
        worth = amount(sum(revision.totals.get(name, 0) for name in _money_accounts(system)), system.currency)
        title = droid_title(droid["name"])
        rows.append({**droid, "title": title, "state": state, "tone": tone, "worth": worth})
    return page, rows


def entry_rows(garage: Garage, totals: Totals, page_number: str, *, by_gm: bool) -> tuple[Page[Any], list[Row]]:
    """Return a page of the purse's entries, newest first, each with the balance that it left."""
    page = Paginator(range(totals.entries), ENTRIES_A_PAGE).get_page(page_number[:9])
    start = (page.number - 1) * ENTRIES_A_PAGE
    known = garage.entries.annotate(taken_back=F("reversal"), droid_name=F("droid__name"))
    entries = list(known.order_by("-pk")[start : start + ENTRIES_A_PAGE])
    left = totals.balance
    if start and entries:
        left = int(garage.entries.filter(pk__lte=entries[0].pk).aggregate(left=Sum("amount"))["left"])
    return page, list(_worded(entries, left, garage, by_gm))


def _worded(entries: list[Any], left: int, garage: Garage, by_gm: bool) -> Iterator[Row]:
    currency, zone, labels = garage.system.currency, timezone.get_current_timezone(), dict(EntryKind.choices)
    for entry in entries:
        title = droid_title(entry.droid_name) if entry.droid_id else ""
        day = entry.created.astimezone(zone)
        hours = f"{signed(entry.hours)} h" if entry.hours else ""
        remarks = f"{day.day} {day:%b %Y}", hours, _author(entry, garage), "taken back" if entry.taken_back else ""
        yield {
            "id": str(entry.pk),
            "kind": labels[entry.kind],
            "droid": title,
            "reason": "" if entry.reason == title else entry.reason,
            "amount": ("+" if entry.amount > 0 else "") + amount(entry.amount, currency),
            "left": amount(left, currency),
            "remarks": " · ".join(filter(None, remarks)),
            "taken_back": entry.taken_back is not None,
            "may_take_back": entry.taken_back is None and not why_it_stays(entry, by_gm=by_gm),
        }
        left -= entry.amount


def _author(entry: PurseEntry, garage: Garage) -> str:
    """Say who made an entry. Outside a campaign it can only be the owner, which needs no saying."""
    if entry.by_gm:
        return "by a GM"
    return "by the player" if garage.member_id else ""


def _revisions_of(droids: list[Any]) -> dict[int, Stored]:
    """Return these droids' settled and newest revisions, by id and oldest first."""
    settled = [droid["settled"] for droid in droids if droid["settled"]]
    paid_for = [droid["id"] for droid in droids if droid["settled"]]
    is_newest, is_settled = Q(number=F("droid__newest")), Q(pk__in=settled)
    saved_since = Q(droid__in=paid_for) & ~(is_newest & is_settled)
    large = ("document_json", "droid__garage_droid__workshop")
    if_needed = (Case(When(saved_since, then=name), output_field=JSONField()) for name in large)
    revisions = Revision.objects.filter(is_newest | is_settled, droid__in=[droid["id"] for droid in droids])
    rows = revisions.values_list("pk", "droid", "number", "result_json__totals", *if_needed)
    return {row[0]: Stored(*row[1:]) for row in sorted(rows, key=itemgetter(2))}


def _owed(garage: Garage, settled: Stored, newest: Stored) -> int | None:
    """Return the price of a droid's unpaid changes, or None if it has none. Each worker remembers its answers."""
    if not (settled.document and newest.document):
        return None
    if all(settled.document.get(key) == newest.document.get(key) for key in ("design", "stock")):
        return None

    def work_out() -> int | None:
        before = Revision(number=settled.number, document_json=settled.document)
        state = workshop.state_of(garage, GarageDroid(workshop=newest.attempts or []), before)
        price = price_due(garage.system, with_ids(before.document), parse_stored(newest.document), state)
        return price.cost if price.needs_settling else None

    key = sha256(json.dumps([garage.system.book.digest, garage.crafter, settled, newest]).encode()).hexdigest()
    owed: int | None = caches["unpaid"].get_or_set(key, work_out)
    return owed


@cache
def _money_accounts(system: AnySystem) -> list[str]:
    """Return the names of the totals that add up to a droid's outlay."""
    return [account.total for account in system.evaluate(system.blank()).accounts if account.unit == system.currency]
