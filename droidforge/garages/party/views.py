"""A campaign's Money page, and its buttons."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.models import Member, Payment
from droidforge.campaigns.pages import render_page, report_refusals
from droidforge.campaigns.permissions import gm_in, member_in
from droidforge.campaigns.settings import ClashError
from droidforge.garages.models import Garage
from droidforge.garages.party import crafters, payroll, seats
from droidforge.garages.party.forms import MoneySettingsForm, PayForm
from droidforge.garages.party.overview import party_money
from rules.registry import SYSTEMS
from rules.wording import amount

SIGNS = {"pay": 1, "charge": -1}


@require_safe
def money(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return _money_page(request, member_in(request, campaign_id))


@require_POST
def pay(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Pay or charge one member or the whole party."""
    gm = gm_in(request, campaign_id)
    if not (sign := SIGNS.get(request.POST.get("do", ""))):
        raise BadRequest
    form = PayForm(gm.campaign, party_money(gm), request.POST)
    if not form.is_valid():
        return _money_page(request, gm, pay_form=form)
    sent, payee = form.cleaned_data, form.payee
    try:
        payroll.pay(gm, payee, sent["currency"], sign * sent["amount"], sent["reason"], sent["nonce"])
    except RefusedError as error:
        form.add_error(None, str(error))
        return _money_page(request, gm, pay_form=form)
    verb, who = "paid" if sign > 0 else "charged", payee.member.name if payee else "each player"
    messages.success(request, f"You {verb} {who} {amount(sent['amount'], sent['currency'])}.")
    return redirect("campaign-money", campaign_id)


@require_POST
def cancel_payment(request: HttpRequest, campaign_id: str, payment_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    payment = get_object_or_404(Payment, id=payment_id, member__campaign=campaign_id, is_starting_funds=False)
    with report_refusals(request):
        payroll.cancel(gm, payment)
        messages.success(request, f"You cancelled “{payment.reason}” for {payment.member.name}.")
    return redirect("campaign-money", campaign_id)


@require_POST
def save_settings(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    form = MoneySettingsForm(gm.campaign, request.POST)
    if not form.is_valid():
        return _money_page(request, gm, settings_form=form)
    try:
        payroll.save_money_settings(gm, form.started_from, form.typed)
    except ClashError as clash:
        return _money_page(request, gm, settings_form=form.after_clash(clash))
    messages.success(request, "Your changes are saved.")
    return redirect("campaign-money", campaign_id)


@require_POST
def start_garage(request: HttpRequest, campaign_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    if not (system := SYSTEMS.get(request.POST.get("system", ""))):
        raise BadRequest
    with report_refusals(request):
        return redirect(seats.garage_for(me, system))
    return redirect("campaign-money", campaign_id)


@require_POST
def attach(request: HttpRequest, campaign_id: str, garage_id: str) -> HttpResponse:
    """Put one of the visitor's garages in the campaign or, if it is there, collect what waits for it."""
    me = member_in(request, campaign_id)
    garage = get_object_or_404(Garage, id=garage_id, owner=me.owner, deleted=None)
    with report_refusals(request):
        seats.attach(garage, me)
        return redirect(garage)
    return redirect("campaign-money", campaign_id)


@require_POST
def detach(request: HttpRequest, campaign_id: str, garage_id: str) -> HttpResponse:
    me = member_in(request, campaign_id)
    garage = get_object_or_404(Garage, id=garage_id, owner=me.owner, deleted=None)
    seats.detach(garage, me)
    messages.success(request, f"This garage is out of {me.campaign.name}, whose GMs no longer see it.")
    return redirect(garage)


@require_POST
def approve_crafter(request: HttpRequest, campaign_id: str, garage_id: str) -> HttpResponse:
    gm = gm_in(request, campaign_id)
    garage = get_object_or_404(Garage, id=garage_id, member__campaign=campaign_id, member__left=None, deleted=None)
    with report_refusals(request):
        crafters.approve_crafter(gm, garage, request.POST.get("figures", ""))
        messages.success(request, f"You approved the crafter of {garage.name}.")
    return redirect("campaign-money", campaign_id)


def _money_page(
    request: HttpRequest, me: Member, pay_form: PayForm | None = None, settings_form: MoneySettingsForm | None = None
) -> HttpResponse:
    campaign, party = me.campaign, party_money(me)
    held = {row.garage.system_slug for each in party if each.member == me for row in each.garages}
    own = Garage.objects.filter(owner=me.owner_id, deleted=None, system_slug__in=campaign.system_slugs)
    return render_page(
        request,
        me,
        "garages/party/money.html",
        party=party,
        to_start=[system for system in campaign.systems if system.slug not in held],
        has_garage=bool(held),
        outside=own.exclude(member__in=Member.objects.filter(owner=me.owner_id, left=None)).order_by("created"),
        pay_form=me.is_gm and (pay_form or PayForm(campaign, party)),
        settings_form=me.is_gm and (settings_form or MoneySettingsForm(campaign)),
    )
