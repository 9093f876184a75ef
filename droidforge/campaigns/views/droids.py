"""A droid's place in a campaign: bringing it in, seeing what the rules change, and submitting it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts.visitors import owner_of
from droidforge.campaigns import entries, reviewing
from droidforge.campaigns.checker import Checker
from droidforge.campaigns.flags import standing
from droidforge.campaigns.forms import SubmitForm
from droidforge.campaigns.models import Entry, Member
from droidforge.campaigns.roles import entry_of, gm_in, live_entries, member_in, seats_of
from droidforge.campaigns.roster import entries_for, places
from droidforge.campaigns.ruled import ruled
from droidforge.campaigns.views.pages import page_of, refusals_told, show
from droidforge.sheets.lookup import editable_revision, find_revision
from droidforge.sheets.models import Droid, Revision
from droidforge.ui import site_of
from rules.terms import meters


def choose_campaign(request: HttpRequest, droid_id: str) -> HttpResponse:
    revision, owner = editable_revision(request, droid_id)
    entry = entry_of(droid_id)
    if request.method == "POST":
        if revision.droid.owner_id != owner.pk:
            raise PermissionDenied("Only the droid's owner can take it out of another player's campaign.")
        if entry:
            entries.take_out(entry.member, entry, "gave back to its owner")
        return redirect("choose-campaign", droid_id)
    seats = list(seats_of(owner))
    if entry and entry.member in seats:
        return redirect(entry)
    fitting = [seat for seat in seats if revision.droid.system in seat.campaign.systems]
    if len(fitting) == 1 and not entry:
        return redirect("entry", fitting[0].campaign_id, droid_id)
    return render(
        request,
        "campaigns/choose_campaign.html",
        {"droid": revision.droid, "seats": fitting, "taken": entry, "is_owner": revision.droid.owner_id == owner.pk},
    )


@require_safe
@never_cache
def place(request: HttpRequest, droid_id: str) -> HttpResponse:
    """Where its player's droid stands. The sheet asks once it is drawn, so that no reader waits for the checking."""
    entry = live_entries().filter(droid=droid_id, droid__deleted=None, member__in=seats_of(owner_of(request))).first()
    if entry is None:
        return HttpResponse(status=204)
    member = entry.member
    (place,) = places(member, entries_for(member).filter(droid=droid_id))
    revision = place.revision
    assert revision, "The first is always opened."
    flags = Checker(member.campaign, [member]).flags(member, droid_id, revision.document, revision.result)
    errors = 0 if place.approved else sum(flag.problem.severity == "error" for flag in standing(flags))
    last = place.submission
    under_review = last if last and last.revision_id == revision.pk and place.status != "draft" else None
    context = {"member": member, "place": place, "errors": errors, "under_review": under_review}
    return HttpResponse(render_to_string("campaigns/place.html", context))


@require_safe
def choose_droid(request: HttpRequest, campaign_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    mine = Droid.objects.filter(accesses__owner=me.owner_id, deleted=None, system_slug__in=me.campaign.system_slugs)
    free = mine.exclude(id__in=live_entries().values("droid")).order_by("-updated")
    return show(request, me, "choose_droid", page=page_of(request, free, 50))


@require_safe
def entry(request: HttpRequest, campaign_id: str, droid_id: str) -> HttpResponse:
    return _entry_page(request, member_in(request, campaign_id), droid_id)


@require_POST
def bring_in(request: HttpRequest, campaign_id: str, droid_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    _editable(me, droid_id)
    with refusals_told(request):
        entries.bring_in(me, droid_id)
        messages.success(request, "The droid is in the campaign.")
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
    messages.success(request, "The droid is out of the campaign. Its player can bring it in again.")
    return redirect(me.campaign)


@require_POST
def set_on_roster(request: HttpRequest, campaign_id: str, droid_id: str) -> HttpResponse:
    """A former GM can still show a droid of their own that they had hidden."""
    on_roster = request.POST.get("on_roster") == "yes"
    me = member_in(request, campaign_id) if on_roster else gm_in(request, campaign_id)
    entry = _entry_for(me, droid_id)
    if not on_roster and not entry.member.is_gm:
        raise PermissionDenied("A player's droid cannot be taken off the roster.")
    entries.set_on_roster(me, entry, on_roster)
    return redirect(me.campaign)


@require_POST
def submit(request: HttpRequest, campaign_id: str, droid_id: str) -> HttpResponse:
    me, form = member_in(request, campaign_id), SubmitForm(request.POST)
    if _entry_for(me, droid_id).member != me:
        raise PermissionDenied("Only its player can submit a droid.")
    _editable(me, droid_id)
    if form.is_valid():
        with refusals_told(request):
            submission = reviewing.submit(me, droid_id, site=site_of(request), **form.cleaned_data)
            messages.success(request, "Submitted. The GM's answer will show here.")
            return redirect(submission)
    return _entry_page(request, me, droid_id, form)


def _entry_for(me: Member, droid_id: str) -> Entry:
    return get_object_or_404(_entries_of(me), droid=droid_id)


def _entries_of(me: Member) -> QuerySet[Entry]:
    """One's own, or for a GM anyone's."""
    in_campaign = live_entries().filter(member__campaign=me.campaign_id, droid__deleted=None)
    return in_campaign if me.is_gm else in_campaign.filter(member=me)


def _editable(me: Member, droid_id: str) -> Revision:
    revision, editable = find_revision(droid_id, None, me.owner)
    if not editable:
        raise Http404
    return revision


def _entry_page(request: HttpRequest, me: Member, droid_id: str, form: SubmitForm | None = None) -> HttpResponse:
    if entry_of(droid_id):
        member = _entry_for(me, droid_id).member
        (place,) = places(me, entries_for(me).filter(droid=droid_id))
        revision, editable = find_revision(droid_id, None, me.owner)
    else:
        member, place, revision, editable = me, None, _editable(me, droid_id), True
    system, submissions = revision.droid.system, member.submissions.filter(droid=droid_id)
    checker = Checker(me.campaign, [member])
    terms = checker.rules.terms(member, system.slug)
    now = ruled(revision, terms)
    return show(
        request,
        me,
        "entry",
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
        submissions=submissions.order_by("-created").values("id", "status", "created", "revision__number")[:50],
        form=form or SubmitForm(),
    )
