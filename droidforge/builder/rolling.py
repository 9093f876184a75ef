"""The Roll button: the one place where the site rolls a player's dice."""

from secrets import SystemRandom
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from droidforge.accounts.keys import new_id
from droidforge.accounts.visitors import ensure_owner, hold
from droidforge.builder.page import Page
from droidforge.builder.saving import marked_saved, save_page, save_token
from droidforge.builder.views import posted_page
from droidforge.sheets.models import Revision
from rules.dice import Dice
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
    what = page.placed(request.POST.get("roll", ""))
    if what is None:
        return page.respond(request)
    roll_id, revision = new_id() if page.campaign else None, None
    try:
        if roll_id:
            revision = _roll_on_record(request, page, dice, what, roll_id)
        else:
            page.change(lambda document: dice.roll(document, what, SystemRandom(), None).document)
    except MalformedError as error:
        page.form.explain(error)
    if roll_id and revision is None:
        # Showing a roll that is not on record would let a player roll until they liked it.
        page.form.become(before)
        page.form.notices.append("Nothing was rolled.")
    response = page.respond(request)
    return marked_saved(response, revision) if revision else response


@transaction.atomic
def _roll_on_record(request: HttpRequest, page: Page, dice: Dice[Any], what: str, roll_id: str) -> Revision | None:
    # The lock makes the second of two like requests wait, and then find the first one's roll.
    hold(ensure_owner(request))
    revision = Revision.objects.filter(save_token=save_token(request, page)).first()
    if revision is None:
        outcome = dice.roll(page.form.value, what, SystemRandom(), roll_id)
        page.form.become(page.system.parse(outcome.document.as_json()))
        if (revision := save_page(request, page)) is None:
            return None
        if page.campaign is None:
            raise MalformedError({"This droid": "is no longer in that campaign; save it to go on"})
        campaign, record = page.campaign.campaign, outcome.record
        rolled.send(None, request=request, revision=revision, campaign=campaign, roll_id=roll_id, record=record)
    page.form.become(revision.document)
    return revision
