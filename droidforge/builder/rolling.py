"""The Roll button: the one place where the site rolls a player's dice."""

from secrets import SystemRandom

from django.db import transaction
from django.dispatch import Signal
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from droidforge.accounts.keys import new_id
from droidforge.builder.page import Page
from droidforge.builder.saving import marked_saved, save_page
from droidforge.builder.views import posted_page
from droidforge.sheets.models import Revision
from rules.dice import Record
from rules.validation import MalformedError

# Sent inside the transaction that saved a campaign's droid with its new roll, with `request`, `revision`, `campaign`,
# `roll_id` and `record`. A receiver that raises MalformedError undoes both.
rolled = Signal()


@require_POST
def roll(request: HttpRequest, slug: str) -> HttpResponse:
    page = posted_page(request, slug)
    dice, before = page.system.dice, page.form.value
    if dice is None:
        raise Http404
    if page.form.faults:
        page.form.notices.append("Not rolled yet: mend the marked fields first.")
        return page.respond(request)
    roll_id, revision = new_id() if page.campaign else None, None
    try:
        outcome = dice.roll(before, request.POST.get("roll", ""), SystemRandom(), roll_id)
        page.form.value = page.system.parse(outcome.document.as_json())
        if roll_id:
            revision = _save_and_record(request, page, roll_id, outcome.record)
    except MalformedError as error:
        page.form.notices += error.messages
    if roll_id and revision is None:
        # Showing a roll that is not on record would let a player roll until they liked it.
        page.form.value = before
        page.form.notices.append("Nothing was rolled.")
    response = page.respond(request)
    return marked_saved(response, revision) if revision else response


@transaction.atomic
def _save_and_record(request: HttpRequest, page: Page, roll_id: str, record: Record) -> Revision | None:
    revision = save_page(request, page)
    if revision is None:
        return None
    if page.campaign is None:
        raise MalformedError({"This droid": "is no longer in that campaign; save it to go on"})
    campaign = page.campaign.campaign
    rolled.send(None, request=request, revision=revision, campaign=campaign, roll_id=roll_id, record=record)
    page.form.value = revision.document
    return revision
