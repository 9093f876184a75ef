from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from droidforge.campaigns import membership, rescue
from droidforge.campaigns.forms import BudgetForm, NameForm
from droidforge.campaigns.models import Member
from droidforge.campaigns.refusal import RefusedError
from droidforge.campaigns.roles import gm_in, member_in
from droidforge.campaigns.views.pages import refusals_told, show
from droidforge.ui import absolute


@require_safe
def members(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return _members_page(request, member_in(request, campaign_id))


@require_POST
def replace_invite(request: HttpRequest, campaign_id: str) -> HttpResponse:
    membership.replace_invite(gm_in(request, campaign_id))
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
    me = member_in(request, campaign_id)
    with refusals_told(request):
        membership.remove(me, me)
        messages.success(request, "You have left the campaign. Your droids are still yours.")
        return redirect("campaigns")
    return redirect("members", campaign_id)


@require_POST
def change(request: HttpRequest, campaign_id: str, member_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    member = get_object_or_404(gm.campaign.members, id=member_id)
    with refusals_told(request):
        match request.POST.get("do"):
            case "budget":
                form = BudgetForm(request.POST)
                if not form.is_valid():
                    return _members_page(request, gm, budget_form=form, budget_of=member)
                membership.set_budget(gm, member, form.cleaned_data["budget"])
                messages.success(request, f"The budget of {member.name} is saved.")
            case "promote" | "demote" as wanted:
                membership.set_gm(gm, member, wanted == "promote")
            case "remove" if member != gm:
                membership.remove(gm, member)
                messages.success(request, f"{member.name} is removed. You can let them back in, below.")
            case "readmit":
                membership.readmit(gm, member)
            case "rescue":
                link = _link(request, "rescue", gm, rescue.make_key(gm, member))
                return show(request, gm, "rescue_link", member=member, link=link, days=rescue.LASTS.days)
            case _:
                raise BadRequest
    return redirect("members", campaign_id)


def _members_page(request: HttpRequest, me: Member, **forms: Any) -> HttpResponse:
    listed = Q(left=None) | Q(was_removed=True, owner__isnull=False) if me.is_gm else Q(left=None)
    seats = me.campaign.members.filter(listed).select_related("owner").order_by("-is_gm", "joined")
    context = {
        "seats": [(seat, rescue.can_be_rescued(seat)) for seat in seats],
        "invite": _link(request, "join", me, me.campaign.invite_key) if me.is_gm else "",
        "form": NameForm(initial={"name": me.name}),
    }
    return show(request, me, "members", **context | forms)


def _link(request: HttpRequest, route: str, gm: Member, key: str) -> str:
    return f"{absolute(request, reverse(route, args=[gm.campaign_id]))}#{key}"
