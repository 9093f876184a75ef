from django.urls import include, path

from droidforge.encounters.views import adding, keeping, running

in_an_encounter = [
    path("", running.encounter, name="encounter"),
    path("news/", running.news, name="encounter-news"),
    path("tap/", running.tap, name="encounter-tap"),
    path("units/<slug:combatant_id>/", running.combatant, name="combatant"),
    path("units/<slug:combatant_id>/tap/", running.tap_unit, name="combatant-tap"),
    path("add/", adding.my_droids, name="encounter-add"),
    path("add/roster/", adding.roster, name="encounter-add-roster"),
    path("add/generated/", adding.generated, name="encounter-add-generated"),
    path("add/names/", adding.names, name="encounter-add-names"),
    path("settings/", keeping.settings, name="encounter-settings"),
    path("delete/", keeping.delete, name="delete-encounter"),
    path("undelete/", keeping.undelete, name="undelete-encounter"),
    path("erase/", keeping.erase, name="erase-encounter"),
]
urlpatterns = [
    path("encounters/", keeping.encounters, name="encounters"),
    path("encounters/new/", keeping.new, name="new-encounter"),
    path("e/<slug:encounter_id>/", include(in_an_encounter)),
]
