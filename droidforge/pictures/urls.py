from django.urls import path

from droidforge.pictures import views

urlpatterns = [
    path("d/<slug:droid_id>/picture.png", views.picture, name="picture"),
    path("d/<slug:droid_id>/token.png", views.token, name="token"),
    path("d/<slug:droid_id>/r/<int:number>/picture.png", views.picture, name="revision-picture"),
    path("d/<slug:droid_id>/r/<int:number>/token.png", views.token, name="revision-token"),
]
