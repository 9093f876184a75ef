from django.urls import path

from droidforge.generator import builder_views, views

urlpatterns = [
    path("generate/", views.generate, name="generate"),
    path("generate/save/", views.save, name="generate-save"),
    path("generate/cards/", views.cards, name="generate-cards"),
    path("build/<slug:slug>/start/", builder_views.start, name="start"),
    path("build/<slug:slug>/rank/", builder_views.rank, name="rank"),
]
