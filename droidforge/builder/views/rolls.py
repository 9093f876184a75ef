"""The Roll button: the one place where the site rolls a player's dice."""

from secrets import SystemRandom
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from droidforge.accounts.keys import new_id
from droidforge.accounts.visitors import ensure_owner, lock_owner
from droidforge.builder.page import Page
from droidforge.builder.views.pages import posted_page, reread_garage
from droidforge.builder.views.saves import mark_saved, save_page, save_token
from droidforge.sheets.models import Revision
from droidforge.sheets.save_hooks import save_hooks
from rules.dice.rolls import Dice
from rules.schema.validation import MalformedError


@require_POST
def roll(request: HttpRequest, slug: str) -> HttpResponse:
    """Roll the dice for an attempt. In a campaign or a garage, also save the droid, so that the roll stands."""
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
    is_saved = bool(page.campaign or page.garage)
    try:
        if is_saved:
            revision = _roll_and_record(request, page, dice, what, roll_id)
        else:
            page.change(lambda document: dice.roll(document, what, SystemRandom(), None).document)
    except MalformedError as error:
        page.form.explain(error)
    if is_saved and revision is None:
        # Showing a roll that is not on record would let a player roll until they liked it.
        page.form.become(before)
        page.form.notices.append("Nothing was rolled.")
    if revision:
        page.droid_id, page.base = revision.droid_id, str(revision.number)
        reread_garage(request, page)
    response = page.respond(request)
    return mark_saved(response, revision) if revision else response


@transaction.atomic
def _roll_and_record(
    request: HttpRequest, page: Page, dice: Dice[Any], what: str, roll_id: str | None
) -> Revision | None:
    """Roll, save and record together, once only. Return None if the save was refused."""
    # The lock makes the second of two like requests wait, and then find the first one's roll.
    lock_owner(ensure_owner(request))
    revision = Revision.objects.filter(save_token=save_token(request, page)).first()
    if revision is None:
        # The dice are those of today's crafter, who may have improved since the page was opened.
        reread_garage(request, page)
        outcome = dice.roll(page.form.value, what, SystemRandom(), roll_id)
        page.form.become(page.system.parse(outcome.document.as_json()))
        if (revision := save_page(request, page)) is None:
            return None
        if bool(page.campaign) != bool(roll_id):
            how = "is no longer in that campaign" if roll_id else "is now in a campaign"
            raise MalformedError({"This droid": f"{how}; save it to go on"})
        if roll_id:
            save_hooks().record_roll(request, revision, roll_id, outcome.record)
    page.form.become(revision.document)
    return revision
