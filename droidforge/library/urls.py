from django.urls import path

from droidforge.library import cards, comparison, views

urlpatterns = [
    path("d/<slug:droid_id>/tags/", views.tag, name="tags"),
    path("d/<slug:droid_id>/duplicate/", views.duplicate, name="duplicate"),
    path("d/<slug:droid_id>/delete/", views.delete, name="delete"),
    path("d/<slug:droid_id>/undelete/", views.undelete, name="undelete"),
    path("d/<slug:droid_id>/leave/", views.leave, name="leave-droid"),
    path("droids/", views.my_droids, name="my-droids"),
    path("compare/", comparison.compare, name="compare"),
    path("cards/", cards.cards, name="cards"),
]
