"""What a garage's page lists: its droids and its entries, as rows of ready text, in a fixed number of queries."""

import json
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from typing import Any

from django.core.cache import caches
from django.core.paginator import Page, Paginator
from django.db.models import Case, F, JSONField, OuterRef, Q, Subquery, Sum, When
from django.utils import timezone

from droidforge.garages.models import EntryKind, Garage, PurseEntry, Refit
from droidforge.garages.payments import needs_settling, why_it_stays
from droidforge.garages.purse import Totals
from droidforge.sheets.models import Droid, Revision
from rules.document import droid_title
from rules.registry import parse_stored
from rules.system import AnySystem
from rules.wording import amount, signed

DROIDS_A_PAGE, ENTRIES_A_PAGE = 25, 25
# Each is a state's words, and the tone that they are shown in.
PLAN, PAID, CHANGED = ("A plan", "note"), ("Paid for", "fine"), ("Changes not paid for", "warning")

Row = dict[str, Any]


def droid_rows(garage: Garage, page_number: str) -> tuple[Page[Any], list[Row]]:
    """Return a page of the garage's droids, last saved first, and each one's state and worth."""
    refits = Refit.objects.filter(droid=OuterRef("pk")).order_by("-revision__number")
    droids = Droid.objects.filter(garage_droid__garage=garage, deleted=None).order_by("-updated", "id")
    listed = droids.annotate(settled=Subquery(refits.values("revision")[:1])).values("id", "name", "settled")
    page = Paginator(listed, DROIDS_A_PAGE).get_page(page_number[:9])
    on_page = list(page)
    newest, documents = _revisions_of(on_page)
    system, rows = garage.system, []
    for droid in (each for each in on_page if each["id"] in newest):
        revision_id, totals = newest[droid["id"]]
        state = PAID if droid["settled"] else PLAN
        before, after = documents.get(droid["settled"]), documents.get(revision_id)
        if before and after and _differ_in_price(system, before, after):
            state = CHANGED
        worth = amount(sum(totals.get(name, 0) for name in _money_accounts(system)), system.currency)
        title = droid_title(droid["name"])
        rows.append({"id": droid["id"], "title": title, "state": state[0], "tone": state[1], "worth": worth})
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


def _revisions_of(droids: list[Any]) -> tuple[dict[str, tuple[int, Row]], dict[int, Row | None]]:
    """Return each droid's newest revision id and totals, and the Documents of those saved since they were paid for."""
    settled = [droid["settled"] for droid in droids if droid["settled"]]
    paid_for = [droid["id"] for droid in droids if droid["settled"]]
    is_newest = Q(number=F("droid__newest"))
    is_needed = Q(droid__in=paid_for) & ~(is_newest & Q(pk__in=settled))
    revisions = Revision.objects.filter(is_newest | Q(pk__in=settled), droid__in=[droid["id"] for droid in droids])
    wanted = Case(When(is_needed, then="document_json"), output_field=JSONField())
    rows = list(revisions.order_by("number").values_list("pk", "droid", "result_json__totals", wanted))
    return {droid: (pk, totals) for pk, droid, totals, _ in rows}, {pk: document for pk, _, _, document in rows}


def _differ_in_price(system: AnySystem, before: Row, after: Row) -> bool:
    """Say whether the change between two stored Documents needs settling. Each worker remembers its answers."""
    if before["design"] == after["design"]:
        return False
    key = f"unpaid:{sha256(json.dumps([system.book.digest, before, after]).encode()).hexdigest()}"
    return bool(
        caches["boards"].get_or_set(
            key, lambda: needs_settling(system.refit(parse_stored(before), parse_stored(after)))
        )
    )


@cache
def _money_accounts(system: AnySystem) -> list[str]:
    """Return the names of the totals that add up to a droid's outlay."""
    return [account.total for account in system.evaluate(system.blank()).accounts if account.unit == system.currency]
