from django.urls import path

from droidforge.builder import importing, rolling, saving, solving, views

urlpatterns = [
    path("build/<slug:slug>/", views.build, name="build"),
    path("build/<slug:slug>/save/", saving.save, name="save"),
    path("build/<slug:slug>/roll/", rolling.roll, name="roll"),
    path("build/<slug:slug>/solver/", solving.question, name="solver"),
    path("build/<slug:slug>/solve/", solving.answer, name="solve"),
    path("d/<slug:droid_id>/edit/", views.edit, name="edit"),
    path("import/", importing.import_document, name="import"),
    path("import/<slug:token>/", importing.imported, name="imported"),
]
