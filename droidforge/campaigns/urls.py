from django.urls import URLPattern, URLResolver, include, path

from droidforge.campaigns.views import campaign, droids, joining, members, paste, queue, review, rolls, rules

in_a_review = [
    path("", review.review, name="review"),
    path("comment/", review.comment, name="comment"),
    path("waive/", review.waive, name="waive"),
    path("decide/", review.decide, name="decide"),
    path("withdraw/", review.withdraw, name="withdraw"),
]
in_a_campaign: list[URLPattern | URLResolver] = [
    path("", campaign.roster, name="campaign"),
    path("log/", campaign.log, name="campaign-log"),
    path("settings/", campaign.settings, name="campaign-settings"),
    path("join/", joining.join, name="join"),
    path("rescue/", joining.rescue, name="rescue"),
    path("members/", members.members, name="members"),
    path("members/invite/", members.replace_invite, name="replace-invite"),
    path("members/rename/", members.rename, name="rename-member"),
    path("members/leave/", members.leave, name="leave"),
    path("members/<slug:member_id>/", members.change, name="change-member"),
    path("rules/<slug:slug>/", rules.rules, name="campaign-rules"),
    path("rules/<slug:slug>/save/", rules.save, name="save-campaign-rules"),
    path("rules/<slug:slug>/paste/", paste.paste, name="paste-equipment"),
    path("queue/", queue.queue, name="queue"),
    path("droids/", droids.choose_droid, name="choose-droid"),
    path("droids/<slug:droid_id>/", droids.entry, name="entry"),
    path("droids/<slug:droid_id>/bring-in/", droids.bring_in, name="bring-in"),
    path("droids/<slug:droid_id>/take-out/", droids.take_out, name="take-out"),
    path("droids/<slug:droid_id>/roster/", droids.set_on_roster, name="set-on-roster"),
    path("droids/<slug:droid_id>/submit/", droids.submit, name="submit"),
    path("rolls/<slug:roll_id>/", rolls.spend, name="spend-roll"),
    path("reviews/<slug:submission_id>/", include(in_a_review)),
]
urlpatterns = [
    path("campaigns/", campaign.campaigns, name="campaigns"),
    path("campaigns/new/", campaign.new, name="new-campaign"),
    path("campaigns/badge/", campaign.badge, name="campaign-badge"),
    path("d/<slug:droid_id>/campaign/", droids.choose_campaign, name="choose-campaign"),
    path("d/<slug:droid_id>/campaign/place/", droids.place, name="droid-place"),
    path("c/<slug:campaign_id>/", include(in_a_campaign)),
]
