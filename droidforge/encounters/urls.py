from django.urls import include, path

from droidforge.encounters.views import add_units, live, management

in_an_encounter = [
    path("", live.encounter, name="encounter"),
    path("news/", live.news, name="encounter-news"),
    path("tap/", live.tap, name="encounter-tap"),
    path("units/<slug:combatant_id>/", live.encounter, name="combatant"),
    path("units/<slug:combatant_id>/tap/", live.tap_unit, name="combatant-tap"),
    path("add/", add_units.my_droids, name="encounter-add"),
    path("add/roster/", add_units.roster, name="encounter-add-roster"),
    path("add/generated/", add_units.generated, name="encounter-add-generated"),
    path("add/names/", add_units.names, name="encounter-add-names"),
    path("add/names/kept/", add_units.saved_names, name="encounter-add-saved-names"),
    path("add/names/kept/forget/", add_units.forget, name="encounter-forget-name"),
    path("settings/", management.settings, name="encounter-settings"),
    path("delete/", management.delete, name="delete-encounter"),
    path("undelete/", management.undelete, name="undelete-encounter"),
    path("erase/", management.erase, name="erase-encounter"),
]
urlpatterns = [
    path("encounters/", management.encounters, name="encounters"),
    path("encounters/new/", management.new, name="new-encounter"),
    path("e/<slug:encounter_id>/", include(in_an_encounter)),
]
