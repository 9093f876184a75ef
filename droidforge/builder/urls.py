from django.urls import path

from droidforge.builder import importing, rolling, saving, views

urlpatterns = [
    path("build/<slug:slug>/", views.build, name="build"),
    path("build/<slug:slug>/save/", saving.save, name="save"),
    path("build/<slug:slug>/roll/", rolling.roll, name="roll"),
    path("d/<slug:droid_id>/edit/", views.edit, name="edit"),
    path("import/", importing.import_document, name="import"),
    path("import/<slug:token>/", importing.imported, name="imported"),
]
