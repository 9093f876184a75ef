from django.urls import path

from droidforge.generator import in_builder, views

urlpatterns = [
    path("generate/", views.generate, name="generate"),
    path("generate/save/", views.save, name="generate-save"),
    path("generate/cards/", views.cards, name="generate-cards"),
    path("build/<slug:slug>/start/", in_builder.start, name="start"),
    path("build/<slug:slug>/rank/", in_builder.rank, name="rank"),
]
