from django.urls import path

from droidforge.builder.views import pages, rolls, saves, solver

urlpatterns = [
    path("build/<slug:slug>/", pages.build, name="build"),
    path("build/<slug:slug>/save/", saves.save, name="save"),
    path("build/<slug:slug>/roll/", rolls.roll, name="roll"),
    path("build/<slug:slug>/solver/", solver.question, name="solver"),
    path("build/<slug:slug>/solve/", solver.answer, name="solve"),
    path("d/<slug:droid_id>/edit/", pages.edit, name="edit"),
]
