"""The page on which a GM connects a Discord channel."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from droidforge.accounts.keys import hashed
from droidforge.campaigns.discord import webhooks
from droidforge.campaigns.discord.forms import WebhookForm
from droidforge.campaigns.errors import RefusedError
from droidforge.campaigns.pages import render_page, report_refusals
from droidforge.campaigns.permissions import gm_in
from droidforge.notices.models import Notice, Topic, Webhook

FIRST_TOPICS = [Topic.SUBMISSIONS, Topic.ANSWERS, Topic.APPROVALS]


def discord(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Show how delivery stands, with the form, and on a POST save it."""
    me, context = gm_in(request, campaign_id), _delivery(campaign_id)
    webhook = context["webhook"]
    initial = {"topics": webhook.topics if webhook else FIRST_TOPICS}
    form = WebhookForm(request.POST if request.method == "POST" else None, initial=initial)
    if webhook and webhook.token:
        form.ask_for_replacement()
    if settings.DISCORD and form.is_valid():
        try:
            webhooks.save_webhook(me, form.cleaned_data["webhook_key"], form.cleaned_data["topics"])
        except RefusedError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "Your changes are saved.")
            return redirect("campaign-discord", campaign_id)
    return render_page(request, me, "campaigns/discord/page.html", form=form, allowed=settings.DISCORD, **context)


@require_safe
@never_cache
def delivery(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Answer a poll with how delivery stands, or with 204 if the page shows that already."""
    me, context = gm_in(request, campaign_id), _delivery(campaign_id)
    if request.GET.get("seen") == context["version"]:
        return HttpResponse(status=204)
    return render(request, "campaigns/discord/page.html#delivery", context | {"campaign": me.campaign})


@require_POST
def test(request: HttpRequest, campaign_id: str) -> HttpResponse:
    me = gm_in(request, campaign_id)
    with report_refusals(request):
        webhooks.send_test(me, request.POST.get("tests", ""))
    return redirect("campaign-discord", campaign_id)


@require_POST
def disconnect(request: HttpRequest, campaign_id: str) -> HttpResponse:
    me = gm_in(request, campaign_id)
    with report_refusals(request):
        webhooks.disconnect(me)
        messages.success(request, "Discord is disconnected, and the address is erased.")
    return redirect("campaign-discord", campaign_id)


def _delivery(campaign_id: str) -> dict[str, Any]:
    """Return the webhook, how many posts wait, and a hash of all that the page says of them."""
    waiting = Notice.objects.filter(webhook=campaign_id).count()
    webhook = Webhook.objects.filter(campaign=campaign_id).first()
    shown = webhook and (webhook.is_working, webhook.fault, webhook.delivered, webhook.given_up, webhook.tests)
    return {"webhook": webhook, "waiting": waiting, "version": hashed(repr((shown, waiting)))[:12]}
