from django.urls import path

from droidforge.builder import saving, views

urlpatterns = [
    path("build/<slug:slug>/", views.build, name="build"),
    path("build/<slug:slug>/save/", saving.save, name="save"),
    path("d/<slug:droid_id>/edit/", views.edit, name="edit"),
]
