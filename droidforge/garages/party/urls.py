from django.urls import include, path

from droidforge.garages.party import views

in_money = [
    path("", views.money, name="campaign-money"),
    path("pay/", views.pay, name="pay-party"),
    path("payments/<slug:payment_id>/cancel/", views.cancel_payment, name="cancel-payment"),
    path("settings/", views.save_settings, name="money-settings"),
    path("garages/", views.start_garage, name="start-garage"),
    path("garages/<slug:garage_id>/bring-in/", views.attach, name="attach-garage"),
    path("garages/<slug:garage_id>/take-out/", views.detach, name="detach-garage"),
    path("garages/<slug:garage_id>/crafter/", views.approve_crafter, name="approve-crafter"),
]
urlpatterns = [path("c/<slug:campaign_id>/money/", include(in_money))]
