from django.urls import URLPattern, URLResolver, include, path

from droidforge.campaigns import views
from droidforge.campaigns.discord import views as discord
from droidforge.campaigns.house_rules import views as rules
from droidforge.campaigns.house_rules.price_lists import views as paste
from droidforge.campaigns.members import views as members
from droidforge.campaigns.reviews import views as review
from droidforge.campaigns.rolls import views as rolls
from droidforge.campaigns.roster import views as roster

in_a_review = [
    path("", review.review, name="review"),
    path("comment/", review.comment, name="comment"),
    path("waive/", review.waive, name="waive"),
    path("decide/", review.decide, name="decide"),
    path("withdraw/", review.withdraw, name="withdraw"),
]
in_a_campaign: list[URLPattern | URLResolver] = [
    path("", roster.roster, name="campaign"),
    path("log/", views.log, name="campaign-log"),
    path("settings/", views.settings, name="campaign-settings"),
    path("discord/", discord.discord, name="campaign-discord"),
    path("discord/delivery/", discord.delivery, name="discord-delivery"),
    path("discord/test/", discord.test, name="test-discord"),
    path("discord/disconnect/", discord.disconnect, name="disconnect-discord"),
    path("join/", members.join, name="join"),
    path("rescue/", members.use_rescue_link, name="rescue"),
    path("members/", members.members, name="members"),
    path("members/invite/", members.replace_invite, name="replace-invite"),
    path("members/rename/", members.rename, name="rename-member"),
    path("members/leave/", members.leave, name="leave"),
    path("members/<slug:member_id>/", members.change, name="change-member"),
    path("rules/<slug:slug>/", rules.rules, name="campaign-rules"),
    path("rules/<slug:slug>/save/", rules.save, name="save-campaign-rules"),
    path("rules/<slug:slug>/paste/", paste.paste, name="paste-equipment"),
    path("queue/", review.queue, name="queue"),
    path("droids/", roster.choose_droid, name="choose-droid"),
    path("droids/<slug:droid_id>/", roster.entry, name="entry"),
    path("droids/<slug:droid_id>/bring-in/", roster.bring_in, name="bring-in"),
    path("droids/<slug:droid_id>/take-out/", roster.take_out, name="take-out"),
    path("droids/<slug:droid_id>/roster/", roster.set_on_roster, name="set-on-roster"),
    path("droids/<slug:droid_id>/submit/", roster.submit, name="submit"),
    path("rolls/<slug:roll_id>/", rolls.spend, name="spend-roll"),
    path("reviews/<slug:submission_id>/", include(in_a_review)),
]
urlpatterns = [
    path("campaigns/", views.campaigns, name="campaigns"),
    path("campaigns/new/", views.new, name="new-campaign"),
    path("campaigns/badge/", views.badge, name="campaign-badge"),
    path("d/<slug:droid_id>/campaign/", roster.choose_campaign, name="choose-campaign"),
    path("d/<slug:droid_id>/campaign/submit/", roster.submit_from_sheet, name="submit-from-sheet"),
    path("d/<slug:droid_id>/campaign/place/", roster.place, name="droid-place"),
    path("c/<slug:campaign_id>/", include(in_a_campaign)),
]
