"""The roster, and the pages that bring a droid in, show what the rules change, and submit it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts.visitors import owner_of
from droidforge.campaigns import badges
from droidforge.campaigns.errors import CLOSED
from droidforge.campaigns.forms import SubmitForm
from droidforge.campaigns.house_rules.repricing import reprice
from droidforge.campaigns.house_rules.terms import terms_of
from droidforge.campaigns.log import events_for
from droidforge.campaigns.models import Entry, Member
from droidforge.campaigns.news import updates_itself
from droidforge.campaigns.pages import page_of, render_page, report_refusals
from droidforge.campaigns.permissions import entry_of, gm_in, has_gm, live_entries, member_in, seats_of
from droidforge.campaigns.reviews import submissions
from droidforge.campaigns.reviews.checker import Checker
from droidforge.campaigns.reviews.flags import open_flags
from droidforge.campaigns.roster import entries
from droidforge.campaigns.roster.listing import entries_for, roster_rows
from droidforge.sheets.lookup import editable_revision, find_revision
from droidforge.sheets.models import Droid, Revision
from droidforge.ui import site_of
from rules.terms.checks import meters


@require_safe
@updates_itself
def roster(request: HttpRequest, campaign_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    page = page_of(request, entries_for(me), 48)
    shown = roster_rows(me, page)
    return render_page(
        request,
        me,
        "campaigns/roster/roster.html",
        live_address=request.get_full_path(),
        page=page,
        party=[place for place in shown if place.entry.on_roster],
        aside=[place for place in shown if not place.entry.on_roster],
        spent=badges.take_spent_rolls(me),
        events=events_for(me)[:12],
        closed="" if has_gm(campaign_id) else CLOSED,
        to_answer=badges.submissions_to_answer([me]).select_related("droid").order_by("-created")[:12],
    )


def choose_campaign(request: HttpRequest, droid_id: str) -> HttpResponse:
    """Ask which campaign a droid should join. A POST takes its owner's droid out of another player's."""
    revision, owner = editable_revision(request, droid_id)
    entry, is_owner = entry_of(droid_id), revision.droid.owner_id == owner.pk
    if request.method == "POST":
        if not is_owner:
            raise PermissionDenied("Only the droid's owner can take it out of another player's campaign.")
        if entry:
            entries.take_out(entry.member, entry, "gave back to its owner")
        return redirect("choose-campaign", droid_id)
    seats = list(seats_of(owner))
    if entry and entry.member in seats:
        return redirect(entry)
    fitting = _seats_for(revision.droid, seats)
    if len(fitting) == 1 and not entry:
        return redirect("entry", fitting[0].campaign_id, droid_id)
    context = {"droid": revision.droid, "base": revision.number, "seats": fitting, "taken": entry, "is_owner": is_owner}
    return render(request, "campaigns/roster/choose_campaign.html", context)


@require_POST
def submit_from_sheet(request: HttpRequest, droid_id: str) -> HttpResponse:
    """Submit a droid in one step. Ask first only if its campaign is in doubt, or the rules there would change it."""
    revision, owner = editable_revision(request, droid_id)
    entry, seats = entry_of(droid_id), list(seats_of(owner))
    seats = [seat for seat in seats if seat == entry.member] if entry else _seats_for(revision.droid, seats)
    if chosen := request.POST.get("campaign"):
        seats = [seat for seat in seats if seat.campaign_id == chosen]
        if not seats:
            gone = "You are no longer in that campaign, or it does not use this game now."
            messages.warning(request, f"Not submitted. {entries.IN_ANOTHER_CAMPAIGN if entry else gone}")
            return redirect(revision.droid)
    if len(seats) != 1:
        return redirect("choose-campaign", droid_id)
    (me,) = seats
    for row in roster_rows(me, entries_for(me).filter(droid=droid_id)):
        if row.review or row.approved:
            return redirect(row.review or row.entry)
    if me.is_gm and not entry:
        # A GM's own droid seldom needs a review.
        return redirect("entry", me.campaign_id, droid_id)
    if reprice(revision, terms_of(me, revision.droid.system_slug)).changes_figures:
        messages.warning(request, "Not submitted yet: the campaign's rules change this droid. Check how, then submit.")
        return redirect("entry", me.campaign_id, droid_id)
    return _submit(request, me, droid_id)


def _seats_for(droid: Droid, seats: list[Member]) -> list[Member]:
    """Return the seats whose campaigns use the droid's game."""
    return [seat for seat in seats if droid.system in seat.campaign.systems]


@require_safe
@never_cache
def place(request: HttpRequest, droid_id: str) -> HttpResponse:
    """Return a droid's status for its player's sheet. It is fetched later, so that no reader waits for the checks."""
    entry = live_entries().filter(droid=droid_id, droid__deleted=None, member__in=seats_of(owner_of(request))).first()
    if entry is None:
        return HttpResponse(status=204)
    member = entry.member
    (place,) = roster_rows(member, entries_for(member).filter(droid=droid_id))
    revision = place.revision
    assert revision, "The first is always opened."
    flags = Checker(member.campaign, [member]).flags(member, droid_id, revision.document, revision.result)
    errors = 0 if place.approved else sum(flag.problem.severity == "error" for flag in open_flags(flags))
    shows_newest = request.GET.get("revision") == str(revision.number)
    context = {"member": member, "place": place, "errors": errors, "shows_newest": shows_newest}
    return render(request, "campaigns/roster/place.html", context)


@require_safe
def choose_droid(request: HttpRequest, campaign_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    mine = Droid.objects.filter(accesses__owner=me.owner_id, deleted=None, system_slug__in=me.campaign.system_slugs)
    free = mine.exclude(id__in=live_entries().values("droid")).order_by("-updated")
    return render_page(request, me, "campaigns/roster/choose_droid.html", page=page_of(request, free, 50))


@require_safe
def entry(request: HttpRequest, campaign_id: str, droid_id: str) -> HttpResponse:
    """Show a droid under the campaign's present rules."""
    return _entry_page(request, member_in(request, campaign_id), droid_id)


@require_POST
def bring_in(request: HttpRequest, campaign_id: str, droid_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    _editable_revision(me, droid_id)
    with report_refusals(request):
        entries.bring_in(me, droid_id)
        messages.info(request, f"The droid is in the campaign.{'' if me.is_gm else ' It is not submitted yet.'}")
        return redirect("entry", campaign_id, droid_id)
    return redirect(me.campaign)


@require_POST
def take_out(request: HttpRequest, campaign_id: str, droid_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    # A repeat finds the droid gone already, with this member's line about it in the log.
    if entry := _entries_of(me).filter(droid=droid_id).first():
        entries.take_out(me, entry)
    elif not me.campaign.events.filter(actor=me, droid=droid_id).exists():
        raise Http404
    messages.success(request, "The droid is out of the campaign. Its player can add it again.")
    return redirect(me.campaign)


@require_POST
def set_on_roster(request: HttpRequest, campaign_id: str, droid_id: str) -> HttpResponse:
    """Put a droid on the roster or take it off. A former GM can still show one that they had hidden."""
    on_roster = request.POST.get("on_roster") == "yes"
    me = member_in(request, campaign_id) if on_roster else gm_in(request, campaign_id)
    entry = _entry_for(me, droid_id)
    if not on_roster and not entry.member.is_gm:
        raise PermissionDenied("A player's droid cannot be taken off the roster.")
    entries.set_on_roster(me, entry, on_roster)
    return redirect(me.campaign)


@require_POST
def submit(request: HttpRequest, campaign_id: str, droid_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    if entry_of(droid_id) and _entry_for(me, droid_id).member != me:
        raise PermissionDenied("Only its player can submit a droid.")
    _editable_revision(me, droid_id)
    return _submit(request, me, droid_id)


def _submit(request: HttpRequest, me: Member, droid_id: str) -> HttpResponse:
    """Submit the droid and go to its review, or show its page in the campaign with the reason for refusing."""
    form = SubmitForm(request.POST)
    if form.is_valid():
        with report_refusals(request):
            submission = submissions.submit(me, droid_id, site=site_of(request), **form.cleaned_data)
            messages.success(request, f"Submitted to {me.campaign.name}. The GM's answer will show here.")
            return redirect(submission)
    return _entry_page(request, me, droid_id, form)


def _entry_for(me: Member, droid_id: str) -> Entry:
    return get_object_or_404(_entries_of(me), droid=droid_id)


def _entries_of(me: Member) -> QuerySet[Entry]:
    """Return the campaign's entries that this member may manage: all for a GM, and otherwise their own."""
    in_campaign = live_entries().filter(member__campaign=me.campaign_id, droid__deleted=None)
    return in_campaign if me.is_gm else in_campaign.filter(member=me)


def _editable_revision(me: Member, droid_id: str) -> Revision:
    revision, editable = find_revision(droid_id, None, me.owner)
    if not editable:
        raise Http404
    return revision


def _entry_page(request: HttpRequest, me: Member, droid_id: str, form: SubmitForm | None = None) -> HttpResponse:
    """Render a droid under the campaign's present rules, whether or not it has been brought in."""
    if entry_of(droid_id):
        member = _entry_for(me, droid_id).member
        (place,) = roster_rows(me, entries_for(me).filter(droid=droid_id))
        revision, editable = find_revision(droid_id, None, me.owner)
    else:
        member, place, revision, editable = me, None, _editable_revision(me, droid_id), True
    system, sent = revision.droid.system, member.submissions.filter(droid=droid_id)
    checker = Checker(me.campaign, [member])
    terms = checker.rules.terms(member, system.slug)
    now = reprice(revision, terms)
    return render_page(
        request,
        me,
        "campaigns/roster/entry.html",
        member=member,
        place=place,
        revision=revision,
        droid=revision.droid,
        system=system,
        editable=editable,
        now=now,
        result=now.result,
        meters=meters(now.result, terms.budget, system.currency),
        flags=checker.flags(member, droid_id, now.document, now.result),
        dice=checker.dice_report(member, droid_id, now.document),
        submissions=sent.order_by("-created").values("id", "status", "created", "revision__number")[:50],
        form=form or SubmitForm(),
    )
