"""The Roll button: the one place where the site rolls a player's dice."""

from secrets import SystemRandom
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from droidforge.accounts.keys import new_id
from droidforge.accounts.visitors import ensure_owner, lock_owner
from droidforge.builder.page import Page
from droidforge.builder.views.pages import posted_page
from droidforge.builder.views.saves import mark_saved, save_page, save_token
from droidforge.sheets.models import Revision
from droidforge.sheets.save_hooks import save_hooks
from rules.dice.rolls import Dice
from rules.schema.validation import MalformedError


@require_POST
def roll(request: HttpRequest, slug: str) -> HttpResponse:
    """Roll the dice for an attempt. In a campaign, also save the droid and record the roll."""
    page = posted_page(request, slug)
    dice, before = page.system.dice, page.form.value
    if dice is None:
        raise Http404
    if page.form.faults:
        page.form.notices.append("Not rolled yet: mend the marked fields first.")
        return page.respond(request)
    what = page.resolve_rows(request.POST.get("roll", ""))
    if what is None:
        return page.respond(request)
    roll_id, revision = new_id() if page.campaign else None, None
    try:
        if roll_id:
            revision = _roll_and_record(request, page, dice, what, roll_id)
        else:
            page.change(lambda document: dice.roll(document, what, SystemRandom(), None).document)
    except MalformedError as error:
        page.form.explain(error)
    if roll_id and revision is None:
        # Showing a roll that is not on record would let a player roll until they liked it.
        page.form.become(before)
        page.form.notices.append("Nothing was rolled.")
    response = page.respond(request)
    return mark_saved(response, revision) if revision else response


@transaction.atomic
def _roll_and_record(request: HttpRequest, page: Page, dice: Dice[Any], what: str, roll_id: str) -> Revision | None:
    """Roll, save and record together, once only. Return None if the save was refused."""
    # The lock makes the second of two like requests wait, and then find the first one's roll.
    lock_owner(ensure_owner(request))
    revision = Revision.objects.filter(save_token=save_token(request, page)).first()
    if revision is None:
        outcome = dice.roll(page.form.value, what, SystemRandom(), roll_id)
        page.form.become(page.system.parse(outcome.document.as_json()))
        if (revision := save_page(request, page)) is None:
            return None
        if page.campaign is None:
            raise MalformedError({"This droid": "is no longer in that campaign; save it to go on"})
        save_hooks().record_roll(request, revision, roll_id, outcome.record)
    page.form.become(revision.document)
    return revision
