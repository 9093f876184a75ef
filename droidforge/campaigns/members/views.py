"""The members page, and the pages behind invite and rescue links, whose keys are in the fragment."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts.visitors import browser_token, ensure_owner, owner_of
from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.forms import BudgetForm, NameForm
from droidforge.campaigns.members import membership, rescue
from droidforge.campaigns.models import Campaign, Member
from droidforge.campaigns.pages import render_page, report_refusals
from droidforge.campaigns.permissions import gm_in, member_in, seats_of
from droidforge.campaigns.settings import ClashError, own_budgets_of, set_budgets
from droidforge.ui import absolute


@require_safe
def members(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return _members_page(request, member_in(request, campaign_id))


@require_POST
def replace_invite(request: HttpRequest, campaign_id: str) -> HttpResponse:
    membership.replace_invite(gm_in(request, campaign_id), request.POST.get("version", ""))
    messages.success(request, "The campaign has a new invite link. The old one no longer works.")
    return redirect("members", campaign_id)


@require_POST
def rename(request: HttpRequest, campaign_id: str) -> HttpResponse:
    me, form = member_in(request, campaign_id), NameForm(request.POST)
    if form.is_valid():
        try:
            membership.rename(me, form.cleaned_data["name"])
            return redirect("members", campaign_id)
        except RefusedError as error:
            form.add_error("name", str(error))
    return _members_page(request, me, form=form)


@require_POST
def leave(request: HttpRequest, campaign_id: str) -> HttpResponse:
    owner = owner_of(request)
    # A repeat finds the seat already empty.
    left = owner and owner.members.filter(campaign=campaign_id, left__isnull=False).first()
    me = left or member_in(request, campaign_id)
    with report_refusals(request):
        membership.remove(me, me)
        messages.success(request, "You have left the campaign. Your droids are still yours.")
        return redirect("campaigns")
    return redirect("members", campaign_id)


@require_POST
def change(request: HttpRequest, campaign_id: str, member_id: str) -> HttpResponse:
    """Apply the button that a GM pressed for one member: budget, role, removal, readmission or rescue."""
    me, wanted = member_in(request, campaign_id), request.POST.get("do")
    # A repeat of stepping down comes from someone who is no longer a GM.
    gm = me if (wanted, member_id) == ("step-down", me.id) else gm_in(request, campaign_id)
    member = get_object_or_404(gm.campaign.members, id=member_id)
    with report_refusals(request):
        match wanted:
            case "budget":
                return _set_budgets(request, gm, member)
            case "promote" | "demote" | "step-down":
                membership.set_gm(gm, member, wanted == "promote")
            case "remove" if member != gm:
                invite = request.POST.get("replace_invite")
                membership.remove(gm, member, with_invite=invite)
                link = "" if invite is None else " The invite link is new."
                messages.success(request, f"{member.name} is removed. You can let them back in, below.{link}")
            case "readmit":
                membership.readmit(gm, member)
                messages.success(request, f"They are back in, as {member.name}.")
            case "rescue":
                key = rescue.make_key(gm, member, browser_token(request), request.POST.get("rescue_version"))
                link = _link(request, "rescue", gm, key)
                return render_page(
                    request, gm, "campaigns/members/rescue_link.html", member=member, link=link, days=rescue.LASTS.days
                )
            case _:
                raise BadRequest
    return redirect("members", campaign_id)


def _set_budgets(request: HttpRequest, gm: Member, member: Member) -> HttpResponse:
    form = _budget_form(member, request.POST)
    if form.is_valid():
        try:
            set_budgets(gm, member, form.started_from, form.typed)
            messages.success(request, f"The budget of {member.name} is saved.")
            return redirect("members", gm.campaign_id)
        except ClashError as clash:
            form = form.after_clash(clash)
    return _members_page(request, gm, refused={member.id: form})


def _budget_form(member: Member, data: QueryDict | None = None) -> BudgetForm:
    stored, currencies = own_budgets_of(member), member.campaign.currencies
    return BudgetForm(data, stored=stored, currencies=currencies, auto_id=f"%s-{member.id}")


def _members_page(
    request: HttpRequest, me: Member, form: NameForm | None = None, refused: dict[str, BudgetForm] | None = None
) -> HttpResponse:
    listed = Q(left=None) | Q(was_removed=True, owner__isnull=False) if me.is_gm else Q(left=None)
    seats = me.campaign.members.filter(listed).select_related("owner").order_by("-is_gm", "joined")
    return render_page(
        request,
        me,
        "campaigns/members/members.html",
        seats=[(seat, rescue.can_be_rescued(seat), (refused or {}).get(seat.id, _budget_form(seat))) for seat in seats],
        invite=_link(request, "join", me, me.campaign.invite_key) if me.is_gm else "",
        invite_version=membership.invite_version(me.campaign),
        form=form or NameForm(initial={"name": me.name}),
    )


def _link(request: HttpRequest, route: str, gm: Member, key: str) -> str:
    """Return an invite or rescue link, with its key in the fragment."""
    return f"{absolute(request, reverse(route, args=[gm.campaign_id]))}#{key}"


def join(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, id=campaign_id)
    # Given now, so that both halves of a double click come from the same guest.
    browser_token(request)
    if request.method != "POST":
        seated = seats_of(owner_of(request)).filter(campaign=campaign).exists()
        form = NameForm(initial={"name": request.user.get_username()})
        return render(request, "campaigns/members/join.html", {"campaign": campaign, "form": form, "seated": seated})
    key, form = request.POST.get("key", ""), NameForm(request.POST)
    if not membership.is_invite_key(campaign, key):
        return render(request, "campaigns/members/join.html", {"campaign": campaign, "refused": True}, status=403)
    if form.is_valid():
        try:
            with transaction.atomic():
                membership.join(campaign, ensure_owner(request), form.cleaned_data["name"])
            messages.success(request, "You have joined. Build a droid, or choose one that you already have.")
            return redirect(campaign)
        except RefusedError as error:
            form.add_error("name", str(error))
    return render(request, "campaigns/members/join.html", {"campaign": campaign, "form": form, "key": key})


def use_rescue_link(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, token = get_object_or_404(Campaign, id=campaign_id), browser_token(request)
    if request.method != "POST":
        return render(request, "campaigns/members/rescue.html", {"campaign": campaign})
    key = request.POST.get("key", "")
    try:
        with transaction.atomic():
            rescue.use_key(campaign, key, ensure_owner(request), token, merge="merge" in request.POST)
    except rescue.FormerSeatError as question:
        context = {"campaign": campaign, "question": question, "key": key}
        return render(request, "campaigns/members/rescue.html", context)
    except RefusedError as error:
        return render(request, "campaigns/members/rescue.html", {"campaign": campaign, "refused": error}, status=403)
    messages.success(request, "Your place in the campaign and its droids are in this browser now.")
    return redirect(campaign)
