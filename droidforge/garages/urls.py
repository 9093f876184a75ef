from django.urls import URLPattern, URLResolver, include, path

from droidforge.garages.crafting import views as crafting
from droidforge.garages.views import droids, management, purse

in_a_garage = [
    path("", purse.garage, name="garage"),
    path("entries/", purse.add_entry, name="add-purse-entry"),
    path("entries/<int:entry_id>/take-back/", purse.take_back, name="take-back-purse-entry"),
    path("add/", droids.add, name="add-garage-droid"),
    path("droids/<slug:droid_id>/", droids.droid, name="garage-droid"),
    path("droids/<slug:droid_id>/sell/", droids.sell, name="sell-garage-droid"),
    path("droids/<slug:droid_id>/remove/", droids.remove, name="remove-garage-droid"),
    path("crafter/", crafting.edit, name="garage-crafter"),
    path("settings/", management.settings, name="garage-settings"),
    path("delete/", management.delete, name="delete-garage"),
    path("undelete/", management.undelete, name="undelete-garage"),
    path("erase/", management.erase, name="erase-garage"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("droidforge.garages.shop.urls")),
    path("garages/", management.garages, name="garages"),
    path("garages/new/", management.new, name="new-garage"),
    path("d/<slug:droid_id>/start-garage/", crafting.start, name="garage-from-droid"),
    path("g/<slug:garage_id>/", include(in_a_garage)),
]
