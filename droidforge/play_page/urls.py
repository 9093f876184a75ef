from django.urls import path

from droidforge.play_page import views

urlpatterns = [
    path("d/<slug:droid_id>/play/", views.page, name="play"),
    path("d/<slug:droid_id>/play/news/", views.news, name="play-news"),
    path("d/<slug:droid_id>/play/events/", views.act, name="play-event"),
    path("d/<slug:droid_id>/play/before/<int:number>/", views.earlier, name="play-log"),
]
